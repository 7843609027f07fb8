//! The evaluation's weights: the classical ones, and optionally a network.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::Nearness;
use super::nnue::StoredNnue;
use crate::game::{Colour, Rule};
use crate::position::{Code, RECENT_MOVES, Threats};

/// The parts of one set of classical weights, in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassicalPart {
    /// The value of a free cell, indexed by the mover's code there.
    OwnValue,
    /// The value of a free cell, indexed by the opponent's code there.
    TheirValue,
    /// The value of the threats that both sides can make, indexed by [`super::standoff_index`].
    Standoff,
    /// A move's policy score, indexed by the mover's code on its cell.
    Attack,
    /// A move's policy score, indexed by the opponent's code on its cell.
    Defence,
    /// A move's policy score, indexed by its nearness to each of the recent moves.
    Nearness,
}

impl ClassicalPart {
    pub const ALL: [Self; 6] = [
        Self::OwnValue,
        Self::TheirValue,
        Self::Standoff,
        Self::Attack,
        Self::Defence,
        Self::Nearness,
    ];
    /// The number of weights in one set.
    pub const TOTAL: usize = Self::Nearness.range().end;

    /// Where the part lies in its set.
    pub const fn range(self) -> Range<usize> {
        let length = match self {
            Self::Standoff => Threats::STANDOFFS,
            Self::Nearness => RECENT_MOVES * Nearness::COUNT,
            _ => Code::COUNT,
        };
        self.start()..self.start() + length
    }

    pub const fn start(self) -> usize {
        match self {
            Self::OwnValue => 0,
            Self::TheirValue => Code::COUNT,
            Self::Standoff => 2 * Code::COUNT,
            Self::Attack => 2 * Code::COUNT + Threats::STANDOFFS,
            Self::Defence => 3 * Code::COUNT + Threats::STANDOFFS,
            Self::Nearness => 4 * Code::COUNT + Threats::STANDOFFS,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// One set that serves both colours, or one for Black to move and one for White.
    pub(super) classical: Vec<i16>,
    /// It is trained to correct these classical weights, and does not suit others.
    pub network: Option<StoredNnue>,
}

impl Weights {
    pub fn new(classical: Vec<i16>) -> Result<Self> {
        let sizes = [ClassicalPart::TOTAL, 2 * ClassicalPart::TOTAL];
        ensure!(sizes.contains(&classical.len()), "the classical weights have the wrong size");
        Ok(Self { classical, network: None })
    }

    pub fn embedded(rule: Rule) -> Self {
        if cfg!(target_os = "unknown") {
            unreachable!("a page downloads the weights of its rule, and hands them in");
        }
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("../../weights/freestyle.weights"),
            Rule::Standard => include_bytes!("../../weights/standard.weights"),
            Rule::Renju => include_bytes!("../../weights/renju.weights"),
            Rule::Caro | Rule::CaroOverline => include_bytes!("../../weights/caro.weights"),
        };
        Self::from_bytes(bytes).expect("the embedded weights are whole")
    }

    /// How many sets of classical weights there are: one, or one for each side to move.
    pub(super) fn sets(&self) -> u8 {
        (self.classical.len() / ClassicalPart::TOTAL) as u8
    }

    /// The set of classical weights for one side to move.
    pub fn side(&self, mover: Colour) -> &[i16] {
        &self.classical[mover as usize * ClassicalPart::TOTAL % self.classical.len()..]
            [..ClassicalPart::TOTAL]
    }

    pub fn part(&self, mover: Colour, part: ClassicalPart) -> &[i16] {
        &self.side(mover)[part.range()]
    }
}
