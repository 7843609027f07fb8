//! The game against the engine that is under way.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::Context;
use super::document::Document;
use super::history::History;
use super::job::{Advice, Job};
use super::line::{Line, Position, ban_name};
use super::notice::{Done, Notice};
use super::played_game::PlayedGame;
use super::study::moved::Shift;
use crate::analysis::human_game::{HumanGame, Status};
use crate::analysis::level::Strength;
use crate::game::opening_rule::ANYWHERE;
use crate::game::{Action, Colour, Deed, Due, Rule, Size, ThirdWay};
use crate::record::Tree;

#[derive(Serialize, Deserialize)]
pub struct Play {
    /// The game is stored once the person has done something in it.
    id: Option<String>,
    /// Each of the person's turns begins a version, and the engine's answer joins it.
    history: History<PlayedGame>,
    #[serde(skip)]
    hint: Hint,
}

#[derive(Default)]
enum Hint {
    #[default]
    None,
    Wanted,
    Given(Advice),
}

impl Default for Play {
    fn default() -> Self {
        let line = Line::empty(Rule::default(), Size::FIFTEEN);
        let game = PlayedGame::from_line(line, Colour::Black, Strength::CASUAL, None);
        Self { id: None, history: History::new(game), hint: Hint::None }
    }
}

impl Play {
    /// Takes up a new or a stored game. Each of the person's turns in it can be undone. A finished game
    /// stays as it is stored, so playing on from an earlier move makes another.
    pub fn new(id: Option<String>, stored: PlayedGame) -> Done<Self> {
        let mut history = History::new(PlayedGame { turns: Vec::new(), ..stored.clone() });
        let mut game = history.now.replay().map_err(|problem| match stored.start[..] {
            [] => Notice::NeedsRenjuBoard,
            _ => problem.into(),
        })?;
        for turn in stored.turns {
            if game.stage().is_humans_turn() || turn == [Action::Resign] {
                history.push(history.now.clone());
            }
            game.take_turn(turn.clone())?;
            history.now.turns.push(turn);
        }
        Ok(Self { id: id.filter(|_| !game.stage().is_over()), history, hint: Hint::None })
    }

    pub fn played(&self) -> &PlayedGame {
        &self.history.now
    }

    fn game(&self) -> HumanGame {
        self.played().replay().expect("every version has been replayed before")
    }

    pub fn line(&self) -> Line {
        self.played().line(&self.game())
    }

    pub fn to_tree(&self) -> Tree {
        self.played().to_tree(&self.game())
    }

    pub fn document(&self) -> Option<Document> {
        Document::of_played(self.id.clone()?, self.played()).ok()
    }

    /// The person places a stone, makes a choice of the opening rule, or resigns.
    pub fn act(&mut self, action: Action, context: &Context) -> Done {
        let mut game = self.game();
        let stage = game.stage();
        if !(stage.is_humans_turn() || stage.is_over() || action == Action::Resign) {
            return Err(Notice::Thinking);
        }
        game.take_turn(vec![action])?;
        let mut next = self.played().clone();
        next.turns.push(vec![action]);
        self.id.get_or_insert_with(|| context.new_id());
        self.edit(next);
        Ok(())
    }

    /// Takes effect from the engine's next move. A finished game keeps its level.
    pub fn set_level(&mut self, level: Strength) {
        if level != self.played().level && !self.game().stage().is_over() {
            self.edit(PlayedGame { level, ..self.played().clone() });
        }
    }

    /// Goes on under another rule or on another board. The stones so far become the start.
    pub fn set_board(&mut self, rule: Rule, size: Size) -> Done {
        let (line, game) = (self.line(), self.game());
        let shift = Shift::between(line.size, size, line.turns.iter().flat_map(|it| it.cells()))?;
        let turns = line.turns.iter().map(|turn| shift.turn(turn)).collect();
        let PlayedGame { level, date, opening_rule, .. } = self.played().clone();
        let line = Line { rule, size, turns, ..line };
        let mut next = PlayedGame::from_line(line, game.stage().human, level, date);
        next.opening_rule = opening_rule.filter(|_| next.start.is_empty());
        if next.replay().is_err() {
            next.opening_rule = None;
        }
        next.replay()?;
        self.edit(next);
        Ok(())
    }

    fn edit(&mut self, next: PlayedGame) {
        self.history.push(next);
        self.hint = Hint::None;
    }

    pub fn undo(&mut self) {
        self.history.undo();
        self.hint = Hint::None;
    }

    pub fn redo(&mut self) {
        self.history.redo();
        self.hint = Hint::None;
    }

    pub fn ask_for_hint(&mut self) {
        let game = self.game();
        if game.stage().is_humans_turn() && !game.stage().is_over() {
            self.hint = Hint::Wanted;
        }
    }

    pub fn job(&self) -> Option<Job> {
        let advise = |level: Strength| Job::Advise { game: self.played().clone(), level };
        match (self.game().stage().status(), &self.hint) {
            (Status::EnginesTurn, _) => Some(advise(self.played().level)),
            (_, Hint::Wanted) => Some(advise(Strength::FULL)),
            _ => None,
        }
    }

    /// Takes the answer to [`Self::job`].
    pub fn take(&mut self, advice: Advice) -> Done {
        let mut game = self.game();
        if game.stage().is_humans_turn() {
            self.hint = Hint::Given(advice);
        } else {
            game.take_turn(advice.actions.clone())?;
            self.history.now.turns.push(advice.actions);
        }
        Ok(())
    }

    pub fn position(&self) -> Position {
        let mut game = self.game().stage().game.clone();
        game.set_up = self.line().position().game.set_up;
        Position::of(game)
    }

    /// The `PlayView` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        let game = self.game();
        let stage = game.stage();
        let hint = match &self.hint {
            Hint::None => Value::Null,
            Hint::Wanted => json!("wanted"),
            Hint::Given(advice) => json!(advice),
        };
        json!({
            "human": stage.human,
            "level": self.played().level,
            "openingRule": self.played().opening_rule,
            "isOver": stage.is_over(),
            "status": of_status(stage.status()),
            "deeds": game.engines_deeds().into_iter().map(of_deed).collect::<Value>(),
            "offers": stage.offers(),
            "hint": hint,
            "canUndo": self.history.can_undo(),
            "canRedo": self.history.can_redo(),
        })
    }
}

fn of_status(status: Status) -> Value {
    let kind = |kind: &str| json!({ "kind": kind });
    match status {
        Status::Resigned => kind("resigned"),
        Status::HumanWon => kind("won"),
        Status::EngineWon => kind("lost"),
        Status::FullBoard => kind("full"),
        Status::Foul(ban) => json!({ "kind": "foul", "ban": ban_name(ban) }),
        Status::EnginesTurn => kind("thinking"),
        Status::HumansMove => kind("move"),
        Status::Opening(Due::Place { stone, colour, reach }) => {
            let square = (reach != ANYWHERE).then(|| 2 * reach + 1);
            json!({ "kind": "place", "stone": stone, "colour": colour, "square": square })
        }
        Status::Opening(Due::Choose { colour, third }) => {
            let third = third.map(|it| if it == ThirdWay::TwoStones { "stones" } else { "offers" });
            json!({ "kind": "choose", "colour": colour, "third": third })
        }
        Status::Opening(Due::Declare { most }) => json!({ "kind": "declare", "most": most }),
        Status::Opening(Due::Offer { number, of }) => {
            json!({ "kind": "offer", "number": number, "of": of })
        }
        Status::Opening(Due::Pick(_)) => kind("pick"),
    }
}

fn of_deed(deed: Deed) -> Value {
    match deed {
        Deed::Plays(cell) | Deed::Places(cell) => json!({ "kind": "plays", "cell": cell }),
        Deed::Offers(cell) => json!({ "kind": "offers", "cell": cell }),
        Deed::Picks(cell) => json!({ "kind": "picks", "cell": cell }),
        Deed::Keeps(colour) | Deed::SwapsTo(colour) => json!({ "kind": "takes", "colour": colour }),
        Deed::TakesThirdWay => json!({ "kind": "defers" }),
        Deed::Declares(count) => json!({ "kind": "declares", "count": count }),
    }
}
