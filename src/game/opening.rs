//! An opening under way: it knows who has to do what, and refuses all else.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::opening_rule::{ANYWHERE, Step, Task};
use super::{Board, Cell, OpeningRule, Rule, Size, notation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Place, offer or pick it.
    Cell(Cell),
    Keep,
    Swap,
    /// The third way of a choice: two more stones, or ten offers.
    More,
    Declare(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub rule: OpeningRule,
    pub board: Board,
    /// How many fifth moves are due, once that is known.
    pub offers_due: Option<usize>,
    pub offers: Vec<Cell>,
    /// Whether the player who opened has White now.
    pub is_swapped: bool,
    steps: &'static [Step],
}

impl Opening {
    pub fn new(rule: OpeningRule, size: Size, game: Rule) -> Result<Self> {
        let is_renju = game == Rule::Renju && size.has_centre() && size.width() >= 9;
        ensure!(
            is_renju || !rule.is_for_renju(),
            "the {rule} opening is for renju, on a board with a centre such as 15x15"
        );
        Ok(Self {
            rule,
            board: Board::new(size, game),
            offers_due: rule.offers(),
            offers: Vec::new(),
            is_swapped: false,
            steps: rule.steps(),
        })
    }

    /// `None` once the opening is over, and the game goes on by turns.
    pub fn step(&self) -> Option<Step> {
        self.steps.first().copied()
    }

    /// The tasks that are left, unless somebody takes a third way.
    pub fn steps(&self) -> &'static [Step] {
        self.steps
    }

    /// Does the step that is due. A refused action changes nothing.
    pub fn act(&mut self, action: Action) -> Result<()> {
        let (&(_, task), mut rest) = self.steps.split_first().context("the opening is over")?;
        match (task, action) {
            (Task::Place { .. } | Task::Pick, Action::Cell(cell)) => {
                self.check_cell(cell)?;
                self.board.play(cell);
                self.offers.clear();
            }
            (Task::Offer, Action::Cell(cell)) => {
                self.check_cell(cell)?;
                self.offers.push(cell);
                rest = if Some(self.offers.len()) == self.offers_due { rest } else { self.steps };
            }
            (Task::Choose { .. }, Action::Keep) => {}
            (Task::Choose { .. }, Action::Swap) => self.is_swapped = !self.is_swapped,
            (Task::Choose { third: Some(steps) }, Action::More) => rest = steps,
            (Task::Declare { most }, Action::Declare(count)) if (1..=most).contains(&count) => {
                self.offers_due = Some(count);
            }
            _ => bail!("{}", self.prompt()),
        }
        self.steps = rest;
        Ok(())
    }

    /// Takes all the offers at once, from a referee who has accepted them.
    pub fn with_offers(mut self, offers: Vec<Cell>) -> Result<Self> {
        ensure!(matches!(self.step(), Some((_, Task::Offer))), "{}", self.prompt());
        offers.iter().try_for_each(|&cell| self.check_cell(cell))?;
        (self.offers, self.steps) = (offers, &self.steps[1..]);
        Ok(self)
    }

    /// Whether the step that is due may take this cell.
    pub fn check_cell(&self, cell: Cell) -> Result<()> {
        ensure!(self.board.is_free(cell), "{cell} is not free.");
        match self.step() {
            Some((_, Task::Place { reach }))
                if cell.gaps(self.board.size().centre()).0 <= reach => {}
            Some((_, Task::Pick)) if self.offers.contains(&cell) => {}
            Some((_, Task::Offer)) => {
                ensure!(!self.offers.contains(&cell), "{cell} is offered already.");
                if let Some(twin) = self.board.twins(cell).find(|twin| self.offers.contains(twin)) {
                    bail!("{cell} is the same move as {twin}, by symmetry.");
                }
            }
            _ => bail!("{}", self.prompt()),
        }
        Ok(())
    }

    /// What is due, in words for the player who has to do it.
    pub fn prompt(&self) -> String {
        let Some((colour, task)) = self.step() else { return "The opening is over.".into() };
        let (stone, due) = (self.board.moves().len() + 1, self.offers_due.unwrap_or(0));
        let place = format!("Place stone {stone}, a {} one,", self.board.to_move.name());
        match task {
            Task::Place { reach: 0 } => format!("{place} in the centre."),
            Task::Place { reach: ANYWHERE } => format!("{place} anywhere."),
            Task::Place { reach } => format!("{place} within the central {0}x{0}.", 2 * reach + 1),
            Task::Choose { third } => {
                let third = match third {
                    None => "",
                    Some([(_, Task::Offer), ..]) => " Or say more, and offer ten fifth moves.",
                    Some(_) => " Or say more, add two stones and hand the choice over.",
                };
                format!("You have {colour}: keep it, or swap?{third}")
            }
            Task::Declare { most } => {
                format!("How many fifth moves must Black offer, from 1 to {most}?")
            }
            Task::Offer => format!("Offer fifth move {} of {due}.", self.offers.len() + 1),
            Task::Pick => {
                format!("Pick the fifth move: {}.", notation::write_pos(&self.offers, " "))
            }
        }
    }

    /// An action for the step that is due, in words that follow the name of whoever takes it.
    pub fn describe(&self, action: Action) -> String {
        let Some((colour, task)) = self.step() else { return String::new() };
        match (action, task) {
            (Action::Cell(cell), Task::Offer) => format!("offers {cell}"),
            (Action::Cell(cell), Task::Pick) => format!("picks {cell}"),
            (Action::Cell(cell), _) => format!("places {cell}"),
            (Action::Keep, _) => format!("keeps {colour}"),
            (Action::Swap, _) => format!("swaps to {}", !colour),
            (Action::More, _) => "leaves the choice open".into(),
            (Action::Declare(count), _) => format!("sets the number of fifth moves at {count}"),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(out),
            Self::Keep => out.pad("keep"),
            Self::Swap => out.pad("swap"),
            Self::More => out.pad("more"),
            Self::Declare(count) => count.fmt(out),
        }
    }
}

impl FromStr for Action {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |action: &Self| action.to_string().eq_ignore_ascii_case(text);
        let word = [Self::Keep, Self::Swap, Self::More].into_iter().find(is_named);
        word.or(text.parse().ok().map(Self::Declare))
            .map_or_else(|| text.parse().map(Self::Cell), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(rule: OpeningRule, actions: &str) -> Result<Opening> {
        let mut opening = Opening::new(rule, Size::FIFTEEN, Rule::Renju)?;
        actions.split(' ').try_for_each(|action| opening.act(action.parse()?))?;
        Ok(opening)
    }

    #[test]
    fn swaps_change_hands_and_the_picked_offer_is_the_fifth_stone() {
        let opening = after(OpeningRule::Soosyrv, "h8 h9 i9 swap g7 2 keep i8 j10 j10").unwrap();
        assert_eq!((opening.step(), opening.is_swapped), (None, true));
        assert_eq!(notation::write_pos(opening.board.moves(), ""), "h8h9i9g7j10");
    }

    #[test]
    fn what_a_rule_forbids_is_refused() {
        for (rule, actions, problem) in [
            (OpeningRule::Rif, "h9", "in the centre"),
            (OpeningRule::Rif, "h8 h9 h11", "central 5x5"),
            (OpeningRule::Rif, "h8 h9 h10 more", "keep it, or swap"),
            (OpeningRule::Rif, "h8 h9 h10 keep h7 g8 i8", "i8 is the same move as g8"),
            (OpeningRule::Rif, "h8 h9 h10 keep h7 g8 g9 i8", "Pick the fifth move: g8 g9"),
            (OpeningRule::Soosyrv, "h8 h9 i9 keep g7 9", "from 1 to 8"),
            (OpeningRule::Taraguchi, "h8 keep h9 swap i9 keep h12", "central 7x7"),
        ] {
            let found = after(rule, actions).unwrap_err().to_string();
            assert!(found.contains(problem), "{actions}: {found}");
        }
    }
}
