//! Opening rules, which limit the first player's advantage. Each rule is a list of steps.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

use super::Colour::{self, Black, White};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningRule {
    Swap,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv,
    Taraguchi,
}

/// A task, and the colour whose player has to do it. The opener has Black until somebody swaps.
pub type Step = (Colour, Task);

/// What a player must do in one step of an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Put the next stone at most this far from the centre.
    Place { reach: usize },
    /// Keep the colours or swap them. If the rule has a third option, `third` holds the steps that
    /// follow from taking it.
    Choose { third: Option<&'static [Step]> },
    /// Name the number of fifth moves.
    Declare { most: usize },
    /// Offer fifth moves, one at a time, until the required number is reached.
    Offer,
    /// Keep one of the offers as the fifth stone.
    Pick,
}

/// The `reach` of a stone that may go on any cell.
pub const ANYWHERE: usize = usize::MAX;

const fn place(by: Colour, reach: usize) -> Step {
    (by, Task::Place { reach })
}

const fn may_swap(by: Colour) -> Step {
    (by, Task::Choose { third: None })
}

const CENTRE: [Step; 3] = [place(Black, 0), place(Black, 1), place(Black, 2)];
const FREE: Step = place(Black, ANYWHERE);
const FOURTH: Step = place(White, ANYWHERE);
const OFFER: Step = (Black, Task::Offer);
const PICK: Step = (White, Task::Pick);
const TWO_MORE: &[Step] = &[place(White, ANYWHERE), place(White, ANYWHERE), may_swap(Black)];

const SWAP: &[Step] = &[FREE, FREE, FREE, may_swap(White)];
const SWAP2: &[Step] = &[FREE, FREE, FREE, (White, Task::Choose { third: Some(TWO_MORE) })];
const RIF: &[Step] = &[CENTRE[0], CENTRE[1], CENTRE[2], may_swap(White), FOURTH, OFFER, PICK];
const YAMAGUCHI: &[Step] = &[
    CENTRE[0],
    CENTRE[1],
    CENTRE[2],
    // The rule itself sets no limit. Twelve is enough for any playable opening.
    (Black, Task::Declare { most: 12 }),
    may_swap(White),
    FOURTH,
    OFFER,
    PICK,
];
const SOOSYRV: &[Step] = &[
    CENTRE[0],
    CENTRE[1],
    CENTRE[2],
    may_swap(White),
    FOURTH,
    (White, Task::Declare { most: 8 }),
    may_swap(Black),
    OFFER,
    PICK,
];
const TARAGUCHI: &[Step] = &[
    place(Black, 0),
    may_swap(White),
    place(White, 1),
    may_swap(Black),
    place(Black, 2),
    may_swap(White),
    place(White, 3),
    (Black, Task::Choose { third: Some(&[OFFER, PICK]) }),
    place(Black, 4),
    may_swap(White),
];

impl OpeningRule {
    pub const ALL: [Self; 6] =
        [Self::Swap, Self::Swap2, Self::Rif, Self::Yamaguchi, Self::Soosyrv, Self::Taraguchi];

    pub fn name(self) -> &'static str {
        match self {
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv => "soosyrv-8",
            Self::Taraguchi => "taraguchi-10",
        }
    }

    pub fn steps(self) -> &'static [Step] {
        match self {
            Self::Swap => SWAP,
            Self::Swap2 => SWAP2,
            Self::Rif => RIF,
            Self::Yamaguchi => YAMAGUCHI,
            Self::Soosyrv => SOOSYRV,
            Self::Taraguchi => TARAGUCHI,
        }
    }

    /// The number of fifth moves, where the rule fixes it.
    pub fn offers(self) -> Option<usize> {
        match self {
            Self::Rif => Some(2),
            Self::Taraguchi => Some(10),
            _ => None,
        }
    }

    pub fn is_for_renju(self) -> bool {
        !matches!(self, Self::Swap | Self::Swap2)
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// Reads a rule's name. The suffix is optional: `soosyrv-8`, `soosyrv8` and `soosyrv` all parse.
impl FromStr for OpeningRule {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |rule: &Self| {
            let (word, number) = rule.name().split_once('-').unwrap_or((rule.name(), ""));
            [rule.name(), word, &format!("{word}{number}")]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_named).context(
            "the opening rules are swap, swap2, rif, yamaguchi, soosyrv-8 and taraguchi-10",
        )
    }
}
