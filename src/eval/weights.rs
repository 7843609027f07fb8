//! The fitted numbers and their file. `docs/formats.md` describes the bytes.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Nearness;
use crate::game::{Colour, Rule};
use crate::position::{Code, RECENT_MOVES, Threats};
use crate::util::checksum;

const MAGIC: &[u8; 4] = b"FFWT";
const VERSION: u8 = 1;

/// The tables of one side to move, in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// The value of a free cell, by the mover's code there.
    OwnValue,
    /// The value of a free cell, by the opponent's code there.
    TheirValue,
    /// The value of the threats in hand, by [`super::standoff_index`].
    Standoff,
    /// A move's score, by the mover's code on its cell.
    Attack,
    /// A move's score, by the opponent's code on its cell.
    Defence,
    /// A move's score, by its nearness to each of the recent moves.
    Nearness,
}

impl Table {
    pub const ALL: [Self; 6] = [
        Self::OwnValue,
        Self::TheirValue,
        Self::Standoff,
        Self::Attack,
        Self::Defence,
        Self::Nearness,
    ];
    /// The weights in all the tables of one side.
    pub const TOTAL: usize = Self::Nearness.range().end;
    const STANDOFFS: usize = Threats::STATES_SHORT_OF_FIVE.pow(2);

    /// Where the table lies among those of its side.
    pub const fn range(self) -> Range<usize> {
        let length = match self {
            Self::Standoff => Self::STANDOFFS,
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
            Self::Attack => 2 * Code::COUNT + Self::STANDOFFS,
            Self::Defence => 3 * Code::COUNT + Self::STANDOFFS,
            Self::Nearness => 4 * Code::COUNT + Self::STANDOFFS,
        }
    }
}

/// One set of tables that serves both colours, or one for Black to move and one for White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Vec<i16>);

impl Weights {
    pub fn new(numbers: Vec<i16>) -> Result<Self> {
        let sizes = [Table::TOTAL, 2 * Table::TOTAL];
        ensure!(sizes.contains(&numbers.len()), "the tables have the wrong size");
        Ok(Self(numbers))
    }

    pub fn embedded(rule: Rule) -> Self {
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("../../weights/freestyle.weights"),
            Rule::Standard => include_bytes!("../../weights/standard.weights"),
            Rule::Renju => include_bytes!("../../weights/renju.weights"),
            Rule::Caro | Rule::CaroOverline => include_bytes!("../../weights/caro.weights"),
        };
        Self::from_bytes(bytes).expect("the embedded weights are whole")
    }

    /// All the tables for one side to move.
    pub fn side(&self, mover: Colour) -> &[i16] {
        &self.0[mover as usize * Table::TOTAL % self.0.len()..][..Table::TOTAL]
    }

    pub fn table(&self, mover: Colour, table: Table) -> &[i16] {
        &self.side(mover)[table.range()]
    }

    pub fn load(path: &Path) -> Result<Self> {
        /// More than any weights file, so that a wrong path cannot fill the memory.
        const MOST_BYTES: u64 = 1 << 20;
        let read = || -> Result<Self> {
            ensure!(path.metadata()?.is_file(), "it is not a file");
            let mut bytes = Vec::new();
            File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
            Self::from_bytes(&bytes)
        };
        read().with_context(|| format!("cannot use the weights in {}", path.display()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Some([version, rest @ ..]) = bytes.strip_prefix(MAGIC) else {
            bail!("it is not a Fivefold weights file");
        };
        ensure!(*version == VERSION, "its format version {version} needs a newer Fivefold");
        let (numbers, stored_sum) = rest.split_last_chunk().context("it is cut short")?;
        ensure!(checksum(numbers) == u32::from_le_bytes(*stored_sum), "it is damaged");
        Self::new(numbers.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers: Vec<u8> = self.0.iter().flat_map(|number| number.to_le_bytes()).collect();
        [MAGIC.as_slice(), &[VERSION], &numbers, &checksum(&numbers).to_le_bytes()].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_back_whole_or_not_at_all() {
        for rule in Rule::ALL {
            let weights = Weights::embedded(rule);
            let bytes = weights.to_bytes();
            assert_eq!(Weights::from_bytes(&bytes).unwrap(), weights);
            for place in [0, 4, 5, 1000, bytes.len() - 1] {
                let mut damaged = bytes.clone();
                damaged[place] ^= 2;
                assert!(Weights::from_bytes(&damaged).is_err());
                assert!(Weights::from_bytes(&bytes[..place]).is_err());
            }
        }
    }
}
