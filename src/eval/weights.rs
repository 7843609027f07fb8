//! The fitted numbers and their file. `docs/formats.md` describes the bytes.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::Nearness;
use super::nnue::{CHANNELS, StoredNnue, Vector};
use crate::game::{Colour, Rule};
use crate::position::{Code, RECENT_MOVES, Threats};
use crate::util::FileKind;

const FILE: FileKind =
    FileKind { name: "weights file", magic: b"FFWT", versions: &[TABLES_ONLY, WITH_NETWORK] };
const TABLES_ONLY: u8 = 1;
const WITH_NETWORK: u8 = 2;

/// The tables of one side to move, in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightTable {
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

impl WeightTable {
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

    /// Where the table lies among those of its side.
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
    tables: Vec<i16>,
    /// It corrects these very tables, and fits no others.
    pub network: Option<StoredNnue>,
}

impl Weights {
    pub fn new(tables: Vec<i16>) -> Result<Self> {
        let sizes = [WeightTable::TOTAL, 2 * WeightTable::TOTAL];
        ensure!(sizes.contains(&tables.len()), "the tables have the wrong size");
        Ok(Self { tables, network: None })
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

    /// All the tables for one side to move.
    pub fn side(&self, mover: Colour) -> &[i16] {
        &self.tables[mover as usize * WeightTable::TOTAL % self.tables.len()..]
            [..WeightTable::TOTAL]
    }

    pub fn table(&self, mover: Colour, table: WeightTable) -> &[i16] {
        &self.side(mover)[table.range()]
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match FILE.open(bytes)? {
            (TABLES_ONLY, body) => Self::new(numbers(body).collect()),
            (_, body) => Self::with_network(body),
        }
    }

    fn with_network(body: &[u8]) -> Result<Self> {
        let (&[rule, sides], rest) = body.split_first_chunk().context("it is cut short")?;
        let rule = Rule::from_code(rule).context("its rule is unknown")?;
        let table_bytes = usize::from(sides) * size_of::<[i16; WeightTable::TOTAL]>();
        let (tables, rows) = rest.split_at_checked(table_bytes).context("it is cut short")?;
        let (rows, []) = rows.as_chunks::<{ 2 * CHANNELS }>() else { bail!("it is cut short") };
        let vector = |row: &[u8; _]| {
            Vector(std::array::from_fn(|at| i16::from_le_bytes([row[2 * at], row[2 * at + 1]])))
        };
        let network = StoredNnue::new(rule, rows.iter().map(vector).collect())?;
        Ok(Self { network: Some(network), ..Self::new(numbers(tables).collect())? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let sides = (self.tables.len() / WeightTable::TOTAL) as u8;
        let (version, mut body) = match &self.network {
            Some(network) => (WITH_NETWORK, vec![network.rule().code(), sides]),
            None => (TABLES_ONLY, Vec::new()),
        };
        let rows = self.network.iter().flat_map(StoredNnue::rows).flat_map(|row| &row.0);
        body.extend(self.tables.iter().chain(rows).flat_map(|number| number.to_le_bytes()));
        FILE.seal(version, &body)
    }
}

fn numbers(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::checksum;

    #[test]
    fn tables_alone_keep_the_layout_of_version_one() {
        let body = [1, 2].repeat(19_716);
        let bytes = [b"FFWT\x01".as_slice(), &body, &checksum(&body).to_le_bytes()].concat();
        let weights = Weights::from_bytes(&bytes).unwrap();
        assert_eq!(
            (weights.table(Colour::White, WeightTable::Attack)[7], &weights.network),
            (513, &None)
        );
        assert_eq!(weights.to_bytes(), bytes);
    }

    #[test]
    fn a_body_of_the_wrong_size_is_refused_though_its_checksum_is_right() {
        let whole = Weights::embedded(Rule::Freestyle).to_bytes();
        let body = &whole[5..whole.len() - 4];
        let with_start = |start: [u8; 2]| [&start, &body[2..]].concat();
        let cut = |length: usize| body[..length].to_vec();
        let bodies = [cut(0), cut(2), cut(body.len() - 1), cut(body.len() - 64)];
        for body in bodies.into_iter().chain([[0, 0], [0, 255], [1, 1], [77, 1]].map(with_start)) {
            let bytes = [&whole[..5], &body, &checksum(&body).to_le_bytes()].concat();
            assert!(Weights::from_bytes(&bytes).is_err());
        }
    }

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
