//! A game between a person and the engine, with its opening rule and with undo and redo.
//!
//! The terminal and the browser front ends both use this module. It returns data rather than
//! messages, and each front end words them in its own way.

use anyhow::Result;

use super::level::Strength;
use super::{Analyst, opening};
use crate::eval::Score;
use crate::game::referee::Ban;
use crate::game::{
    Action, Cell, Colour, Deed, Due, Ending, Game, MoveError, NamedOpening, Opening, OpeningError,
    OpeningRule, Outcome, Rule, Size,
};
use crate::util::Random;

/// The actions that one side takes in a turn: a single move, or several steps of an opening rule.
pub type Turn = Vec<Action>;

/// A game between a person and the engine, with its full history for undo and redo.
#[derive(Clone, Debug)]
pub struct HumanGame {
    /// The state at the start, and after each turn.
    stages: Vec<Stage>,
    turns: Vec<Turn>,
    /// The number of turns in effect. Later turns have been undone, and can be redone.
    played: usize,
    opening_rule: Option<OpeningRule>,
}

/// The state of the game between two turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub game: Game,
    pub human: Colour,
    /// Present while an opening rule is under way.
    pub opening: Option<Opening>,
    pub has_resigned: bool,
    /// What the latest turn did.
    pub deeds: Vec<Deed>,
}

/// How the game has ended, or who must act next.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Resigned,
    HumanWon,
    EngineWon,
    FullBoard,
    Foul(Ban),
    EnginesTurn,
    /// The opening rule asks something of the person.
    Opening(Due),
    HumansMove,
}

/// Why a turn is not allowed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error("no opening rule is under way")]
    NoOpening,
    #[error("an opening needs an empty board")]
    BoardNotEmpty,
}

/// What the engine would do next.
pub struct Advice {
    pub actions: Turn,
    /// The score of the move, or `None` during an opening rule.
    pub score: Option<Score>,
}

impl HumanGame {
    /// Starts a game from a position. Its stones cannot be undone, and a review does not grade
    /// them.
    pub fn from_position(game: Game, human: Colour) -> Self {
        let stage = Stage { game, human, opening: None, has_resigned: false, deeds: Vec::new() };
        Self { stages: vec![stage], turns: Vec::new(), played: 0, opening_rule: None }
    }

    /// A game on an empty board. Under an opening rule, whoever has Black opens.
    pub fn new(
        rule: Rule,
        size: Size,
        human: Colour,
        opening_rule: Option<OpeningRule>,
    ) -> Result<Self> {
        let mut begun = Self { opening_rule, ..Self::from_position(Game::new(rule, size), human) };
        begun.stages[0].opening =
            opening_rule.map(|it| Opening::new(it, size, rule)).transpose()?;
        Ok(begun)
    }

    /// Puts a named opening's stones on the board before the game begins.
    pub fn begin_with(mut self, opening: NamedOpening) -> Result<Self, Refusal> {
        let stones = self.stage().turn_for(opening)?;
        self.stages = vec![Stage { deeds: Vec::new(), ..self.stage().after(&stones)? }];
        Ok(self)
    }

    pub fn stage(&self) -> &Stage {
        &self.stages[self.played]
    }

    pub fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening_rule
    }

    /// The person's colour before any swap.
    pub fn first_colour(&self) -> Colour {
        self.stages[0].human
    }

    /// The number of initial stones that a review does not grade. They were either part of the
    /// starting position, or placed under an opening rule, where the aim is balance rather than the
    /// best move.
    pub fn preset(&self) -> usize {
        let deeds = self.stages[..=self.played].iter().flat_map(|stage| &stage.deeds);
        let placed = deeds.filter(|deed| matches!(deed, Deed::Places(_) | Deed::Picks(_)));
        self.stages[0].game.moves().len() + placed.count()
    }

    /// What the engine has done since the person last acted.
    #[cfg(any(test, target_os = "unknown"))]
    pub fn engines_deeds(&self) -> Vec<Deed> {
        let first = (0..self.played).rfind(|&index| self.is_humans(index)).map_or(0, |it| it + 1);
        self.stages[first + 1..=self.played].iter().flat_map(|stage| stage.deeds.clone()).collect()
    }

    /// Plays a turn for the side that must act, and discards the turns that could be redone. A
    /// refused turn changes nothing.
    pub fn take_turn(&mut self, turn: Turn) -> Result<(), Refusal> {
        self.go_on_to(self.stage().after(&turn)?, turn);
        Ok(())
    }

    /// Plays a move from a game record. Unlike [`Self::take_turn`], this accepts a forbidden move,
    /// which loses the game.
    pub fn replay_move(&mut self, cell: Cell) -> Result<(), Refusal> {
        let mut next = Stage { deeds: vec![Deed::Plays(cell)], ..self.stage().clone() };
        next.game.check_is_free(cell)?;
        next.game.ending = Ending::after_playing(&mut next.game.board, cell);
        self.go_on_to(next, vec![Action::Cell(cell)]);
        Ok(())
    }

    fn go_on_to(&mut self, next: Stage, turn: Turn) {
        self.stages.truncate(self.played + 1);
        self.turns.truncate(self.played);
        self.stages.push(next);
        self.turns.push(turn);
        self.played += 1;
    }

    /// Undoes the person's latest turn and all later turns. Returns false if the person has had no
    /// turn.
    pub fn undo(&mut self) -> bool {
        let latest = (0..self.played).rfind(|&index| self.is_humans(index));
        self.played = latest.unwrap_or(self.played);
        latest.is_some()
    }

    /// Redoes the person's next turn and the engine's answer. Returns false if there is nothing to
    /// redo.
    pub fn redo(&mut self) -> bool {
        let (before, all) = (self.played, self.turns.len());
        self.played = (before + 1..all).find(|&index| self.is_humans(index)).unwrap_or(all);
        self.played > before
    }

    /// Whether the person took this turn. A resignation is always the person's, even if it came
    /// while the engine was thinking.
    fn is_humans(&self, turn: usize) -> bool {
        self.stages[turn].is_humans_turn() || self.turns[turn] == [Action::Resign]
    }
}

impl Stage {
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.has_resigned.then_some(Outcome::Win(!self.human)))
    }

    pub fn is_humans_turn(&self) -> bool {
        let step = self.opening.as_ref().and_then(Opening::step);
        step.map_or(self.game.to_move(), |(colour, _)| colour) == self.human
    }

    pub fn status(&self) -> Status {
        match (self.game.ending(), self.opening.as_ref().and_then(Opening::due)) {
            _ if self.has_resigned => Status::Resigned,
            (Ending::Five(_), _) if self.game.to_move() != self.human => Status::HumanWon,
            (Ending::Five(_), _) => Status::EngineWon,
            (Ending::FullBoard, _) => Status::FullBoard,
            (Ending::Foul(ban), _) => Status::Foul(*ban),
            _ if !self.is_humans_turn() => Status::EnginesTurn,
            (_, Some(due)) => Status::Opening(due),
            (_, None) => Status::HumansMove,
        }
    }

    /// The fifth moves that are on offer.
    pub fn offers(&self) -> &[Cell] {
        self.opening.as_ref().map_or(&[], |opening| &opening.offers)
    }

    /// The turn that places a named opening's three stones.
    pub fn turn_for(&self, opening: NamedOpening) -> Result<Turn, Refusal> {
        if !self.game.moves().is_empty() {
            return Err(Refusal::BoardNotEmpty);
        }
        let (mut stage, mut turn) = (self.clone(), Turn::new());
        for cell in opening.moves(self.game.size()) {
            // Taraguchi's rule offers a swap after every stone. Decline it to place the next one.
            let must_choose = stage.opening.as_ref().is_some_and(|it| it.check_cell(cell).is_err());
            for action in
                must_choose.then_some(Action::Keep).into_iter().chain([Action::Cell(cell)])
            {
                stage.act(action)?;
                turn.push(action);
            }
        }
        Ok(turn)
    }

    /// Decides what the engine would do for the side that must act.
    pub fn advise(
        &self,
        analyst: &mut Analyst,
        strength: Strength,
        random: &mut Random,
    ) -> Result<Advice> {
        Ok(match &self.opening {
            Some(opening) => {
                Advice { actions: opening::decide(analyst, opening, random)?, score: None }
            }
            None => {
                let line = strength.play(analyst, &self.game.board, random);
                Advice { actions: vec![Action::Cell(line.first_move())], score: Some(line.score) }
            }
        })
    }

    fn after(&self, turn: &[Action]) -> Result<Self, Refusal> {
        let mut next = Self { deeds: Vec::new(), ..self.clone() };
        turn.iter().try_for_each(|&action| next.act(action))?;
        Ok(next)
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(MoveError::GameOver.into());
        }
        if let Action::Cell(cell) = action {
            self.game.check_is_free(cell)?;
        }
        match (&mut self.opening, action) {
            (_, Action::Resign) => self.has_resigned = true,
            (Some(opening), _) => {
                self.deeds.push(opening.act(action)?);
                self.human = if action == Action::Swap { !self.human } else { self.human };
                self.game.board = opening.board.clone();
                self.opening.take_if(|opening| opening.step().is_none());
            }
            (None, Action::Cell(cell)) => {
                self.game.play(cell)?;
                self.deeds.push(Deed::Plays(cell));
            }
            (None, _) => return Err(Refusal::NoOpening),
        }
        Ok(())
    }
}

impl Advice {
    pub fn cell(&self) -> Option<Cell> {
        if let [Action::Cell(cell), ..] = self.actions[..] { Some(cell) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game_after(opening_rule: Option<OpeningRule>, human: Colour, turns: &str) -> HumanGame {
        let mut game = HumanGame::new(Rule::Renju, Size::FIFTEEN, human, opening_rule).unwrap();
        for turn in turns.split(", ") {
            game.take_turn(turn.split(' ').map(|it| it.parse().unwrap()).collect()).unwrap();
        }
        game
    }

    #[test]
    fn undo_and_redo_step_over_the_engines_answers() {
        let mut game = game_after(None, Colour::White, "h8, h9, i9, g7, j10");
        let mut stones_after =
            |step: fn(&mut HumanGame) -> bool| (step(&mut game), game.stage().game.moves().len());
        let (undo, redo) = (HumanGame::undo, HumanGame::redo);
        let steps = [undo, undo, undo, redo, redo, redo].map(&mut stones_after);
        assert_eq!(steps, [(true, 3), (true, 1), (false, 1), (true, 3), (true, 5), (false, 5)]);
    }

    #[test]
    fn a_new_turn_ends_redo_and_a_refused_one_does_not() {
        let mut game = game_after(None, Colour::Black, "h8, h9, i9, resign");
        assert_eq!(game.stage().status(), Status::Resigned);
        assert!(game.undo() && game.stage().status() == Status::EnginesTurn && game.undo());
        assert!(game.take_turn(vec!["h8".parse().unwrap()]).is_err() && game.clone().redo());
        game.take_turn(vec!["a1".parse().unwrap()]).unwrap();
        assert!(!game.redo());
    }

    #[test]
    fn only_the_stones_of_the_opening_are_preset() {
        for (turns, preset) in [("h8 h9 i9, swap, a1", 3), ("h8 h9 i9, more a1 a2, keep a3", 5)] {
            assert_eq!(game_after(Some(OpeningRule::Swap2), Colour::White, turns).preset(), preset);
        }
    }

    #[test]
    fn undo_takes_a_swap_back() {
        let mut game = game_after(Some(OpeningRule::Swap), Colour::White, "h8 h9 i9, swap, a1");
        assert_eq!((game.stage().human, game.preset()), (Colour::Black, 3));
        assert_eq!(game.engines_deeds(), [Deed::Plays("a1".parse().unwrap())]);
        assert!(game.undo() && game.stage().human == Colour::White);
        assert!(matches!(game.stage().status(), Status::Opening(Due::Choose { .. })));
    }
}
