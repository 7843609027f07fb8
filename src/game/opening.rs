//! The state of an opening rule in progress: who must act next, and which actions are allowed.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};

use super::opening_rule::{Step, Task};
use super::{Board, Cell, Colour, OpeningRule, ParseError, Rule, Size};

/// Something that a player does on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays, places, offers or picks this cell, depending on what is due.
    Cell(Cell),
    Keep,
    Swap,
    /// Takes the [`ThirdWay`] instead of keeping or swapping colours.
    More,
    /// Declares the number of fifth moves that Black must offer.
    Declare(usize),
    /// No opening rule asks for this, but a player may do it at any time.
    Resign,
}

/// What an opening asks of the player whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Due {
    /// Put the stone with this number at most `reach` cells from the centre.
    Place {
        stone: usize,
        colour: Colour,
        reach: usize,
    },
    /// Keep this colour, swap, or take a third way if the rule has one.
    Choose {
        colour: Colour,
        third: Option<ThirdWay>,
    },
    /// Name the number of fifth moves.
    Declare {
        most: usize,
    },
    Offer {
        number: usize,
        of: usize,
    },
    /// Keep one of these offers as the fifth stone.
    Pick(Vec<Cell>),
}

/// The option that some rules give a player besides keeping or swapping colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThirdWay {
    /// In swap2, the player adds two stones and lets the opponent choose a colour.
    TwoStones,
    /// In Taraguchi-10, Black offers ten fifth moves.
    TenOffers,
}

/// The effect of an accepted [`Action`], for a front end to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// An ordinary move, outside any opening.
    Plays(Cell),
    Places(Cell),
    Offers(Cell),
    Picks(Cell),
    Keeps(Colour),
    SwapsTo(Colour),
    TakesThirdWay,
    Declares(usize),
}

/// Why the opening rule refuses an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    #[error("the opening rule asks for something else")]
    NotDue,
    #[error("the number of fifth moves must be from 1 to {most}")]
    BadCount { most: usize },
    #[error("the first stone belongs in the centre")]
    OffCentre,
    #[error("{cell} is outside the central {side}x{side}")]
    TooFar { cell: Cell, side: usize },
    #[error("{0} is not among the offers")]
    NotOffered(Cell),
    #[error("{0} is not free")]
    Taken(Cell),
    #[error("{0} is offered already")]
    OfferedAlready(Cell),
    #[error("{0} is the same move as {1}, by symmetry")]
    SameAsOffer(Cell, Cell),
}

/// An opening in progress, with the steps of its rule that remain.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub rule: OpeningRule,
    pub board: Board,
    /// The number of fifth moves that Black must offer, once it is fixed or declared.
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

    /// The step that is due, or `None` once the opening is over.
    pub fn step(&self) -> Option<Step> {
        self.steps.first().copied()
    }

    /// The remaining steps. A player who takes a [`ThirdWay`] replaces them with other steps.
    pub fn steps(&self) -> &'static [Step] {
        self.steps
    }

    /// Applies an action to the step that is due. A refused action changes nothing.
    pub fn act(&mut self, action: Action) -> Result<Deed, OpeningError> {
        let (&(colour, task), mut rest) = self.steps.split_first().ok_or(OpeningError::NotDue)?;
        let deed = match (task, action) {
            (Task::Place { .. } | Task::Pick, Action::Cell(cell)) => {
                self.check_cell(cell)?;
                self.board.play(cell);
                self.offers.clear();
                if task == Task::Pick { Deed::Picks(cell) } else { Deed::Places(cell) }
            }
            (Task::Offer, Action::Cell(cell)) => {
                self.check_cell(cell)?;
                self.offers.push(cell);
                rest = if Some(self.offers.len()) == self.offers_due { rest } else { self.steps };
                Deed::Offers(cell)
            }
            (Task::Choose { .. }, Action::Keep) => Deed::Keeps(colour),
            (Task::Choose { .. }, Action::Swap) => {
                self.is_swapped = !self.is_swapped;
                Deed::SwapsTo(!colour)
            }
            (Task::Choose { third: Some(steps) }, Action::More) => {
                rest = steps;
                Deed::TakesThirdWay
            }
            (Task::Declare { most }, Action::Declare(count)) if (1..=most).contains(&count) => {
                self.offers_due = Some(count);
                Deed::Declares(count)
            }
            (Task::Declare { most }, Action::Declare(_)) => {
                return Err(OpeningError::BadCount { most });
            }
            _ => return Err(OpeningError::NotDue),
        };
        self.steps = rest;
        Ok(deed)
    }

    /// Records all the offers at once. They are not compared with each other for symmetry, because
    /// the host has already accepted them.
    pub fn with_offers(mut self, offers: Vec<Cell>) -> Result<Self> {
        ensure!(matches!(self.step(), Some((_, Task::Offer))), OpeningError::NotDue);
        offers.iter().try_for_each(|&cell| self.check_cell(cell))?;
        (self.offers, self.steps) = (offers, &self.steps[1..]);
        Ok(self)
    }

    /// Checks that the cell may be placed, offered or picked in the step that is due.
    pub fn check_cell(&self, cell: Cell) -> Result<(), OpeningError> {
        let distance = cell.gaps(self.board.size().centre()).0;
        match self.step() {
            _ if !self.board.is_free(cell) => Err(OpeningError::Taken(cell)),
            Some((_, Task::Place { reach })) if distance <= reach => Ok(()),
            Some((_, Task::Place { reach: 0 })) => Err(OpeningError::OffCentre),
            Some((_, Task::Place { reach })) => {
                Err(OpeningError::TooFar { cell, side: 2 * reach + 1 })
            }
            Some((_, Task::Pick)) if self.offers.contains(&cell) => Ok(()),
            Some((_, Task::Pick)) => Err(OpeningError::NotOffered(cell)),
            Some((_, Task::Offer)) => {
                match self.board.twins(cell).find(|it| self.offers.contains(it)) {
                    Some(twin) if twin == cell => Err(OpeningError::OfferedAlready(cell)),
                    Some(twin) => Err(OpeningError::SameAsOffer(cell, twin)),
                    None => Ok(()),
                }
            }
            _ => Err(OpeningError::NotDue),
        }
    }

    /// The step that is due, with the details that a front end needs to prompt the player.
    pub fn due(&self) -> Option<Due> {
        let (colour, task) = self.step()?;
        let third_way = |steps: &[Step]| match steps {
            [(_, Task::Offer), ..] => ThirdWay::TenOffers,
            _ => ThirdWay::TwoStones,
        };
        Some(match task {
            Task::Place { reach } => Due::Place {
                stone: self.board.moves().len() + 1,
                colour: self.board.to_move,
                reach,
            },
            Task::Choose { third } => Due::Choose { colour, third: third.map(third_way) },
            Task::Declare { most } => Due::Declare { most },
            Task::Offer => Due::Offer { number: self.offers.len() + 1, of: self.offers_due? },
            Task::Pick => Due::Pick(self.offers.clone()),
        })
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
            Self::Resign => out.pad("resign"),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_named = |action: &Self| action.to_string().eq_ignore_ascii_case(text);
        let word = [Self::Keep, Self::Swap, Self::More, Self::Resign].into_iter().find(is_named);
        word.or(text.parse().ok().map(Self::Declare))
            .map_or_else(|| text.parse().map(Self::Cell), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(rule: OpeningRule, actions: &str) -> Opening {
        let mut opening = Opening::new(rule, Size::FIFTEEN, Rule::Renju).unwrap();
        for action in actions.split_whitespace() {
            opening.act(action.parse().unwrap()).unwrap();
        }
        opening
    }

    #[test]
    fn swaps_change_hands_and_the_picked_offer_is_the_fifth_stone() {
        let opening = after(OpeningRule::Soosyrv, "h8 h9 i9 swap g7 2 keep i8 j10 j10");
        assert_eq!((opening.step(), opening.is_swapped), (None, true));
        assert_eq!(crate::game::notation::write_pos(opening.board.moves(), ""), "h8h9i9g7j10");
    }

    #[test]
    fn what_a_rule_forbids_is_refused() {
        let [g8, g9, i8] = ["g8", "g9", "i8"].map(|name| name.parse().unwrap());
        let place = |stone, colour, reach| Due::Place { stone, colour, reach };
        for (rule, actions, refused, reason, due) in [
            (
                OpeningRule::Rif,
                "",
                "h9",
                "the first stone belongs in the centre",
                place(1, Colour::Black, 0),
            ),
            (
                OpeningRule::Rif,
                "h8 h9",
                "h11",
                "h11 is outside the central 5x5",
                place(3, Colour::Black, 2),
            ),
            (
                OpeningRule::Rif,
                "h8 h9 h10",
                "more",
                "the opening rule asks for something else",
                Due::Choose { colour: Colour::White, third: None },
            ),
            (
                OpeningRule::Rif,
                "h8 h9 h10 keep h7 g8 g9",
                "i8",
                "i8 is not among the offers",
                Due::Pick(vec![g8, g9]),
            ),
            (
                OpeningRule::Soosyrv,
                "h8 h9 i9 keep g7",
                "9",
                "the number of fifth moves must be from 1 to 8",
                Due::Declare { most: 8 },
            ),
            (
                OpeningRule::Taraguchi,
                "h8 keep h9 swap i9 keep",
                "h12",
                "h12 is outside the central 7x7",
                place(4, Colour::White, 3),
            ),
        ] {
            let mut opening = after(rule, actions);
            assert_eq!(opening.act(refused.parse().unwrap()).unwrap_err().to_string(), reason);
            assert_eq!(opening.due(), Some(due));
        }
        let offering = after(OpeningRule::Rif, "h8 h9 h10 keep h7 g8");
        assert_eq!(offering.check_cell(i8), Err(OpeningError::SameAsOffer(i8, g8)));
    }
}
