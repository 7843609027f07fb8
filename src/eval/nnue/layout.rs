//! The order of the network's weights, which are rows of [`CHANNELS`] numbers.
//!
//! First comes one row for each line feature. Then comes the head, which holds all other weights.
//! Renju has one head for each side to move.

use std::ops::Range;

use super::{CHANNELS, CellRole, Link, Support};
use crate::eval::Nearness;
use crate::game::{Colour, Rule};
use crate::position::{LineTable, Threats};

/// The network sees a cell's nearness to this many recent moves.
pub const NEAR_MOVES: usize = 2;

/// The parts of a head, in the order of the file. A matrix has one row for each of its inputs.
///
/// A new part must go last, and must correct nothing while it is zero, so that stored networks can
/// be padded with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The first layer's bias, with one row for each set of threats that the mover can have.
    OwnThreats,
    /// Added to that bias, with one row for each set of the opponent's threats.
    TheirThreats,
    /// Added to that bias, multiplied by the classical value in nats.
    ClassicalValue,
    /// Two matrices into the first layer: from the mover's accumulator, and from the opponent's.
    First,
    SecondBias,
    /// The matrix from the first layer to the second.
    Second,
    /// The weights from the second layer to the value's correction.
    ValueHead,
    /// The bias of the policy's query, for each viewer.
    PolicyBias,
    /// The matrix from the first layer to the policy's query, for each viewer.
    PolicyHead,
    /// Added to a move's vector. Indexed by a recent move's age, the nearness to it, and viewer.
    Nearness,
    /// Added to the vector of a move or a junction. Indexed by viewer and [`Link`].
    Links,
    /// The weights from the first layer to the risk's correction.
    RiskHead,
    /// Added to the vector of a junction or a move. Indexed by [`CellRole`], viewer and [`Support`].
    Supports,
}

impl Part {
    pub const ALL: [Self; 13] = [
        Self::OwnThreats,
        Self::TheirThreats,
        Self::ClassicalValue,
        Self::First,
        Self::SecondBias,
        Self::Second,
        Self::ValueHead,
        Self::PolicyBias,
        Self::PolicyHead,
        Self::Nearness,
        Self::Links,
        Self::RiskHead,
        Self::Supports,
    ];
    pub const HEAD_ROWS: usize = Self::Supports.range().end;

    pub const fn rows(self) -> usize {
        match self {
            Self::OwnThreats | Self::TheirThreats => Threats::STATES_SHORT_OF_FIVE,
            Self::First | Self::PolicyHead => 2 * CHANNELS,
            Self::Second => CHANNELS,
            Self::ClassicalValue | Self::SecondBias | Self::ValueHead | Self::RiskHead => 1,
            Self::PolicyBias => 2,
            Self::Nearness => NEAR_MOVES * Nearness::COUNT * 2,
            Self::Links => 2 * Link::COUNT,
            Self::Supports => CellRole::COUNT * 2 * Support::COUNT,
        }
    }

    /// Where the part lies in its head.
    #[inline(always)]
    pub const fn range(self) -> Range<usize> {
        let (mut start, mut earlier) = (0, 0);
        while earlier < self as usize {
            start += Self::ALL[earlier].rows();
            earlier += 1;
        }
        start..start + self.rows()
    }
}

/// How many line features and heads a rule's network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub features: usize,
    pub heads: usize,
}

impl Layout {
    pub fn of(rule: Rule) -> Self {
        let heads = if rule.treats_colours_alike() { 1 } else { 2 };
        Self { features: LineTable::of(rule).feature_count(), heads }
    }

    pub fn rows(self) -> usize {
        self.features + self.heads * Part::HEAD_ROWS
    }

    /// The rows of the head for a side to move.
    pub fn head(self, mover: Colour) -> Range<usize> {
        let start = self.features + (mover as usize).min(self.heads - 1) * Part::HEAD_ROWS;
        start..start + Part::HEAD_ROWS
    }
}
