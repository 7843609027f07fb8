//! Where each of the network's weights lies. All are rows of [`CHANNELS`] numbers: first one for
//! each line feature, then the head, or one head for each side to move.

use std::ops::Range;

use super::{CHANNELS, Link};
use crate::eval::Nearness;
use crate::game::{Colour, Rule};
use crate::position::{LineTable, Threats};

/// How many of the latest moves a cell's nearness is measured to.
pub const NEAR_MOVES: usize = 2;

/// The parts of a head, in the order of the file. A matrix has one row for each of its inputs.
///
/// A new part must go last, and must correct nothing while it is zero, so that stored networks can
/// be padded with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The first layer's bias, by the mover's threats.
    OwnThreats,
    /// More of that bias, by the opponent's threats.
    TheirThreats,
    /// More of that bias, for each nat of the tables' value.
    ClassicalValue,
    /// From the accumulated features of the mover, and then of the opponent, to the first layer.
    First,
    SecondBias,
    /// From the first layer to the second.
    Second,
    /// From the second layer to the value.
    ValueHead,
    PolicyBias,
    /// From the first layer to the weights that score a move's features, for each viewer.
    PolicyHead,
    /// Added to a move's line vectors, by the age of a recent move, nearness to it, and viewer.
    Nearness,
    /// Added to the line vectors of a move or a junction, by viewer and [`Link`].
    Links,
    /// From the first layer to the correction of the risk.
    RiskHead,
}

impl Part {
    pub const ALL: [Self; 12] = [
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
    ];
    pub const HEAD_ROWS: usize = Self::RiskHead.range().end;

    const fn rows(self) -> usize {
        match self {
            Self::OwnThreats | Self::TheirThreats => Threats::STATES_SHORT_OF_FIVE,
            Self::First | Self::PolicyHead => 2 * CHANNELS,
            Self::Second => CHANNELS,
            Self::ClassicalValue | Self::SecondBias | Self::ValueHead | Self::RiskHead => 1,
            Self::PolicyBias => 2,
            Self::Nearness => NEAR_MOVES * Nearness::COUNT * 2,
            Self::Links => 2 * Link::COUNT,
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

    /// The rows of the head that serves a side to move.
    pub fn head(self, mover: Colour) -> Range<usize> {
        let start = self.features + (mover as usize).min(self.heads - 1) * Part::HEAD_ROWS;
        start..start + Part::HEAD_ROWS
    }
}
