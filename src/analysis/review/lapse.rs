//! The kinds of fault that a player can train.

use std::fmt;

use crate::game::Cell;

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Habit {
    /// There was a win by continuous fours, and the move let it go.
    MissedFours,
    /// There was a win by threes and other direct threats, and the move let it go.
    MissedThrees,
    /// The opponent had an open three, and the move lost although another held.
    WrongDefence,
    /// The move allowed a win by fours or threes, although another held.
    OverlookedAttack,
    /// Black lost by a forbidden move, or by a four whose block is forbidden.
    Foul,
}

impl Habit {
    /// Every habit.
    pub const ALL: [Self; 5] = [
        Self::MissedFours,
        Self::MissedThrees,
        Self::WrongDefence,
        Self::OverlookedAttack,
        Self::Foul,
    ];

    /// The name that the command line and JSON use, such as `missed-fours`.
    pub fn name(self) -> &'static str {
        match self {
            Self::MissedFours => "missed-fours",
            Self::MissedThrees => "missed-threes",
            Self::WrongDefence => "wrong-defence",
            Self::OverlookedAttack => "overlooked-attack",
            Self::Foul => "foul",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|habit| habit.name() == name)
    }
}

/// The habit in a player's words, such as `missed wins by fours`.
impl fmt::Display for Habit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::MissedFours => "missed wins by fours",
            Self::MissedThrees => "missed wins by threes",
            Self::WrongDefence => "wrong defences against a three",
            Self::OverlookedAttack => "overlooked attacks",
            Self::Foul => "losses by a foul",
        })
    }
}

/// One move's fault, with its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lapse {
    /// The kind of fault.
    pub habit: Habit,
    /// The main line of the proof, from the position before the move: the win that was missed, or the
    /// move and the win that it allows.
    pub proof: Vec<Cell>,
}
