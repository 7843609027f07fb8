//! Where a game between a person and the engine stands, opening rule included.

use anyhow::{Result, bail, ensure};

use super::level::Strength;
use super::{Analyst, opening};
use crate::eval::Score;
use crate::game::{
    Action, Board, Cell, Colour, Ending, NamedOpening, Opening, OpeningRule, Outcome, referee,
};
use crate::util::Random;

#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub board: Board,
    pub ending: Ending,
    pub human: Colour,
    /// While an opening rule is under way.
    pub opening: Option<Opening>,
    pub has_resigned: bool,
    /// How many of the first stones were given, or placed under an opening rule. Those are meant to
    /// be level and not good, so a review does not grade them.
    pub preset: usize,
}

/// What the engine would do next.
pub struct Advice {
    pub actions: Vec<Action>,
    /// Only for an ordinary move.
    pub score: Option<Score>,
}

impl Duel {
    pub fn new(board: Board, human: Colour) -> Self {
        Self { board, ending: Ending::Open, human, opening: None, has_resigned: false, preset: 0 }
    }

    /// A game on an empty board. Under an opening rule, whoever has Black opens.
    pub fn begin(empty: Board, human: Colour, rule: Option<OpeningRule>) -> Result<Self> {
        let opening = rule.map(|rule| Opening::new(rule, empty.size(), empty.rule)).transpose()?;
        let preset = rule.map_or(0, |rule| if rule == OpeningRule::Swap { 3 } else { 5 });
        Ok(Self { opening, preset, ..Self::new(empty, human) })
    }

    pub fn is_over(&self) -> bool {
        self.has_resigned || self.ending != Ending::Open
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.outcome(&self.board).or(self.has_resigned.then_some(Outcome::Win(!self.human)))
    }

    pub fn is_humans_turn(&self) -> bool {
        let step = self.opening.as_ref().and_then(Opening::step);
        step.map_or(self.board.to_move, |(colour, _)| colour) == self.human
    }

    /// The fifth moves that are on offer.
    pub fn offers(&self) -> &[Cell] {
        self.opening.as_ref().map_or(&[], |opening| &opening.offers)
    }

    /// Acts for whoever's turn it is. A refused action changes nothing.
    pub fn act(&mut self, action: Action) -> Result<()> {
        ensure!(!self.is_over(), "The game is over.");
        if let Action::Cell(cell) = action {
            ensure!(
                self.board.size().contains(cell),
                "That is off the {} board.",
                self.board.size()
            );
            ensure!(self.board.is_free(cell), "{cell} is taken.");
        }
        match (&mut self.opening, action) {
            (Some(opening), _) => {
                opening.act(action)?;
                self.human = if action == Action::Swap { !self.human } else { self.human };
                self.board = opening.board.clone();
                self.opening.take_if(|opening| opening.step().is_none());
                Ok(())
            }
            (None, Action::Cell(cell)) => self.play(cell),
            (None, _) => bail!("No opening rule is under way: play a cell."),
        }
    }

    /// Acts, and says what was done, in words that follow the name of whoever did it.
    pub fn act_and_tell(&mut self, actions: &[Action]) -> Result<String> {
        let mut told = Vec::new();
        for &action in actions {
            let opening = self.opening.as_ref();
            told.push(opening.map_or_else(|| format!("plays {action}"), |it| it.describe(action)));
            self.act(action)?;
        }
        Ok(told.join(", "))
    }

    pub fn open_with(&mut self, opening: NamedOpening) -> Result<()> {
        ensure!(self.board.moves().is_empty(), "An opening needs an empty board.");
        for cell in opening.moves(self.board.size()) {
            // Taraguchi's rule offers a swap after every stone.
            if self.opening.as_ref().is_some_and(|opening| opening.check_cell(cell).is_err()) {
                self.act(Action::Keep)?;
            }
            self.act(Action::Cell(cell))?;
        }
        Ok(())
    }

    fn play(&mut self, cell: Cell) -> Result<()> {
        // With nothing but banned cells left, Black has to play one and lose.
        if let (Some(ban), Some(_)) =
            (referee::ban(&self.board, cell), referee::legal_moves(&self.board).next())
        {
            bail!("{cell} is banned for Black: {ban}.");
        }
        self.ending = Ending::after_playing(&mut self.board, cell);
        Ok(())
    }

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
                let line = strength.play(analyst, &self.board, random);
                Advice { actions: vec![Action::Cell(line.first_move())], score: Some(line.score) }
            }
        })
    }

    /// How things stand, for the player.
    pub fn status(&self) -> String {
        match (&self.ending, &self.opening) {
            _ if self.has_resigned => "You resigned. Fivefold wins.".into(),
            (Ending::Five(_), _) if self.board.to_move != self.human => "You win!".into(),
            (Ending::Five(_), _) => "Fivefold wins.".into(),
            (Ending::FullBoard, _) => "Draw: the board is full.".into(),
            (Ending::Foul(ban), _) => format!("Foul: {ban}."),
            _ if !self.is_humans_turn() => "Thinking...".into(),
            (_, Some(opening)) => opening.prompt(),
            (_, None) => "Your move.".into(),
        }
    }

    /// The cells that Black may not play, while it is Black's turn.
    pub fn bans(&self) -> Vec<Cell> {
        referee::banned_cells(&self.board).filter(|_| !self.is_over()).collect()
    }
}

impl Advice {
    pub fn hint(&self) -> String {
        let actions: Vec<String> = self.actions.iter().map(Action::to_string).collect();
        let outlook = match self.score {
            Some(score) if score.is_win() => " It wins by force.",
            Some(score) if score.is_loss() => " Best play would beat it, but it holds out longest.",
            _ => "",
        };
        format!("Hint: {}.{outlook}", actions.join(", "))
    }

    pub fn cell(&self) -> Option<Cell> {
        if let [Action::Cell(cell), ..] = self.actions[..] { Some(cell) } else { None }
    }
}
