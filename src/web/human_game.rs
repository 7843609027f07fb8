//! Requests about a game against the engine. The page stores the game's turns, and each request
//! replays them into a [`HumanGame`], which applies the rules, undo and redo.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Text;
use super::view::{self, Turn};
use crate::analysis::human_game::{HumanGame, Status};
use crate::analysis::json::{joined, names};
use crate::game::opening_rule::ANYWHERE;
use crate::game::{
    Action, Board, Cell, Colour, Deed, Due, Game, OpeningRule, Outcome, Rule, Size, ThirdWay,
};

/// A game against the engine, as the page stores it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    rule: Text<Rule>,
    size: Text<Size>,
    /// The player's colour before any swap.
    colour: Text<Colour>,
    opening_rule: Option<Text<OpeningRule>>,
    /// The moves that were already on the board when the game began.
    start: Vec<Text<Turn>>,
    /// What each side did at each of its turns.
    turns: Vec<Vec<Text<Action>>>,
    /// How many of the last turns have been taken back.
    undone: usize,
}

/// A game, and an optional step to apply to it. The reply describes the game after that step.
#[derive(Deserialize)]
pub struct Request {
    game: Match,
    step: Option<Step>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Step {
    Turn(Vec<Text<Action>>),
    Undo,
    Redo,
}

impl Request {
    pub fn answer(&self) -> Result<Value> {
        let mut game = self.game.replay()?;
        match &self.step {
            Some(Step::Turn(actions)) => game.take_turn(actions.iter().map(|it| it.0).collect())?,
            Some(Step::Undo) => ensure!(game.undo(), "there is no move to take back"),
            Some(Step::Redo) => ensure!(game.redo(), "there is nothing to redo"),
            None => {}
        }
        self.game.view(&game)
    }
}

impl Match {
    /// Rebuilds the game by playing all its turns, and then undoing those that were taken back.
    pub fn replay(&self) -> Result<HumanGame> {
        let mut game = match self.start[..] {
            [] => HumanGame::new(
                self.rule.0,
                self.size.0,
                self.colour.0,
                self.opening_rule.map(|it| it.0),
            )?,
            _ => HumanGame::from_position(Game::of_set_up(self.start_board()?), self.colour.0),
        };
        for actions in &self.turns {
            game.take_turn(actions.iter().map(|it| it.0).collect())?;
        }
        while game.turns().1 < self.undone && game.undo() {}
        Ok(game)
    }

    /// The starting position. Its moves are preset, so they are not checked one by one for fouls or
    /// fives.
    fn start_board(&self) -> Result<Board> {
        let mut board = Board::new(self.size.0, self.rule.0);
        self.start.iter().try_for_each(|turn| turn.0.take(&mut board, usize::MAX).map(drop))?;
        Ok(board)
    }

    fn view(&self, game: &HumanGame) -> Result<Value> {
        let (stage, (turns, undone)) = (game.stage(), game.turns());
        let start = self.start.iter().map(|turn| turn.0.name());
        let played =
            stage.game.moves()[self.start_board()?.moves().len()..].iter().map(Cell::to_string);
        let winner = match stage.outcome() {
            Some(Outcome::Win(colour)) => Some(colour.name()),
            _ => None,
        };
        let own = json!({
            "turns": turns.iter().map(|turn| of_actions(turn)).collect::<Value>(),
            "undone": undone,
            "canUndo": game.clone().undo(),
            "path": start.chain(played).collect::<Value>(),
            "preset": game.preset(),
            "human": stage.human.name(),
            "isHumansTurn": stage.is_humans_turn(),
            "isOver": stage.is_over(),
            "winner": winner,
            "status": of_status(stage.status()),
            "deeds": game.engines_deeds().into_iter().map(of_deed).collect::<Value>(),
            "offers": names(stage.offers()),
        });
        Ok(joined(view::of_position(&stage.game.board, stage.game.ending()), own))
    }
}

pub fn of_actions(actions: &[Action]) -> Value {
    actions.iter().map(Action::to_string).collect()
}

fn of_status(status: Status) -> Value {
    let kind = |kind: &str| json!({ "kind": kind });
    match status {
        Status::Resigned => kind("resigned"),
        Status::HumanWon => kind("won"),
        Status::EngineWon => kind("lost"),
        Status::FullBoard => kind("full"),
        Status::Foul(ban) => json!({ "kind": "foul", "ban": ban.to_string() }),
        Status::EnginesTurn => kind("thinking"),
        Status::HumansMove => kind("move"),
        Status::Opening(Due::Place { stone, colour, reach }) => {
            let square = (reach != ANYWHERE).then(|| 2 * reach + 1);
            json!({ "kind": "place", "stone": stone, "colour": colour.name(), "square": square })
        }
        Status::Opening(Due::Choose { colour, third }) => {
            let third = third.map(|it| if it == ThirdWay::TwoStones { "stones" } else { "offers" });
            json!({ "kind": "choose", "colour": colour.name(), "third": third })
        }
        Status::Opening(Due::Declare { most }) => json!({ "kind": "declare", "most": most }),
        Status::Opening(Due::Offer { number, of }) => {
            json!({ "kind": "offer", "number": number, "of": of })
        }
        Status::Opening(Due::Pick(_)) => kind("pick"),
    }
}

/// A deed's kind, and the cell, colour or number that it is about.
fn of_deed(deed: Deed) -> Value {
    let (kind, object) = match deed {
        Deed::Plays(cell) => ("plays", cell.to_string()),
        Deed::Places(cell) => ("places", cell.to_string()),
        Deed::Offers(cell) => ("offers", cell.to_string()),
        Deed::Picks(cell) => ("picks", cell.to_string()),
        Deed::Keeps(colour) => ("keeps", colour.name().into()),
        Deed::SwapsTo(colour) => ("swaps", colour.name().into()),
        Deed::TakesThirdWay => ("defers", String::new()),
        Deed::Declares(count) => ("declares", count.to_string()),
    };
    json!({ "kind": kind, "object": object })
}
