//! A game against the engine. The page keeps what was done, and it is replayed for each question.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Text;
use super::view::{self, Turn};
use crate::analysis::duel::Duel;
use crate::analysis::json::{joined, names};
use crate::game::{
    Action, Board, Cell, Colour, Ending, Opening, OpeningRule, Outcome, Rule, Size, Task,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    rule: Text<Rule>,
    size: Text<Size>,
    /// The player's, before any swap.
    colour: Text<Colour>,
    opening_rule: Option<Text<OpeningRule>>,
    /// The moves that were there when the game began.
    start: Vec<Text<Turn>>,
    /// What each side did at each of its turns.
    turns: Vec<Vec<Text<Action>>>,
    has_resigned: bool,
}

impl Match {
    /// Also gives the engine's latest actions in words.
    pub fn replay(&self) -> Result<(Duel, Vec<String>)> {
        let empty = Board::new(self.size.0, self.rule.0);
        let mut duel = Duel::begin(empty, self.colour.0, self.opening_rule.map(|rule| rule.0))?;
        if !self.start.is_empty() {
            duel.board = self.start_board()?;
            (duel.ending, duel.preset) =
                (Ending::of_set_up(&mut duel.board), duel.board.moves().len());
        }
        let mut news = Vec::new();
        for actions in &self.turns {
            let (actions, is_humans): (Vec<Action>, _) =
                (actions.iter().map(|it| it.0).collect(), duel.is_humans_turn());
            let told = duel.act_and_tell(&actions)?;
            if is_humans { news.clear() } else { news.push(told) }
        }
        duel.has_resigned = self.has_resigned;
        Ok((duel, news))
    }

    /// The moves at the start were given, so they are judged only as a whole.
    fn start_board(&self) -> Result<Board> {
        let mut board = Board::new(self.size.0, self.rule.0);
        self.start.iter().try_for_each(|turn| turn.0.take(&mut board, usize::MAX).map(drop))?;
        Ok(board)
    }

    pub fn view(&self) -> Result<Value> {
        let (duel, news) = self.replay()?;
        let start = self.start.iter().map(|turn| turn.0.name());
        let stones_at_start = self.start_board()?.moves().len();
        let played = duel.board.moves()[stones_at_start..].iter().map(Cell::to_string);
        let opening = duel.opening.as_ref().filter(|_| duel.is_humans_turn() && !duel.is_over());
        let own = json!({
            "path": start.chain(played).collect::<Value>(),
            "preset": duel.preset,
            "human": duel.human.name(),
            "isHumansTurn": duel.is_humans_turn(),
            "isOver": duel.is_over(),
            "winner": duel.outcome().and_then(|it| if let Outcome::Win(colour) = it { Some(colour.name()) } else { None }),
            "status": duel.status(),
            "news": (!news.is_empty()).then(|| format!("Fivefold {}.", news.join(", "))),
            "offers": names(duel.offers()),
            "choices": opening.map_or(Vec::new(), choices).iter().map(Action::to_string).collect::<Value>(),
        });
        Ok(joined(view::of_position(&duel.board, &duel.ending), own))
    }
}

/// The actions that are not cells.
fn choices(opening: &Opening) -> Vec<Action> {
    match opening.step() {
        Some((_, Task::Choose { third })) => {
            [Action::Keep, Action::Swap].into_iter().chain(third.map(|_| Action::More)).collect()
        }
        Some((_, Task::Declare { most })) => (1..=most).map(Action::Declare).collect(),
        _ => Vec::new(),
    }
}
