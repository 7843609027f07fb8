//! Weights as bytes. `docs/formats.md` describes them.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use super::nnue::{CHANNELS, Layout, Part, StoredNnue, Vector};
use super::{WeightTable, Weights};
use crate::game::Rule;
use crate::util::FileKind;

const FILE: FileKind = FileKind {
    name: "weights file",
    magic: Weights::MARK,
    versions: &[TABLES_ONLY, WITH_NETWORK, WITH_DIMENSIONS],
};
const TABLES_ONLY: u8 = 1;
const WITH_NETWORK: u8 = 2;
const WITH_DIMENSIONS: u8 = 3;

/// What a file says of its own shape, so that a build with another can say what differs.
#[derive(Clone, Copy, PartialEq)]
struct Dimensions {
    table_entries: u32,
    channels: u32,
    features: u32,
    heads: u32,
    head_rows: u32,
}

impl Dimensions {
    fn of(rule: Rule) -> Self {
        let layout = Layout::of(rule);
        Self {
            table_entries: WeightTable::TOTAL as u32,
            channels: CHANNELS as u32,
            features: layout.features as u32,
            heads: layout.heads as u32,
            head_rows: Part::HEAD_ROWS as u32,
        }
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { table_entries, channels, features, heads, head_rows } = self;
        write!(
            out,
            "{table_entries} table entries, {channels} channels, {features} line features and \
             {heads} x {head_rows} head rows"
        )
    }
}

impl Weights {
    /// How every file begins.
    pub const MARK: &[u8; 4] = b"FFWT";

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match FILE.open(bytes)? {
            (TABLES_ONLY, body) => Self::new(numbers(body).collect()),
            (WITH_NETWORK, &[rule, sides, ref rest @ ..]) => {
                Self::with_network(rule_of(rule.into())?, sides.into(), Part::FIRST_HEAD_ROWS, rest)
            }
            (_, body) => Self::with_dimensions(body),
        }
    }

    fn with_dimensions(body: &[u8]) -> Result<Self> {
        let (header, rest) = body.split_first_chunk::<28>().context("it is cut short")?;
        let [rule, sides, table_entries, channels, features, heads, head_rows] =
            bytemuck::must_cast::<_, [[u8; 4]; 7]>(*header).map(u32::from_le_bytes);
        let rule = rule_of(rule)?;
        let stated = Dimensions { table_entries, channels, features, heads, head_rows };
        let own = Dimensions::of(rule);
        let readable = head_rows.clamp(Part::FIRST_HEAD_ROWS as u32, own.head_rows);
        ensure!(
            stated == Dimensions { head_rows: readable, ..own },
            "it has {stated}, and this Fivefold needs {own}"
        );
        Self::with_network(rule, sides as usize, head_rows as usize, rest)
    }

    fn with_network(rule: Rule, sides: usize, head_rows: usize, weights: &[u8]) -> Result<Self> {
        let table_bytes = sides.saturating_mul(size_of::<[i16; WeightTable::TOTAL]>());
        let (tables, rows) = weights.split_at_checked(table_bytes).context("it is cut short")?;
        let (rows, []) = rows.as_chunks::<{ 2 * CHANNELS }>() else { bail!("it is cut short") };
        let vector = |row: &[u8; _]| {
            Vector(std::array::from_fn(|at| i16::from_le_bytes([row[2 * at], row[2 * at + 1]])))
        };
        let network =
            StoredNnue::with_head_rows(rule, head_rows, rows.iter().map(vector).collect())?;
        Ok(Self { network: Some(network), ..Self::new(numbers(tables).collect())? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(network) = &self.network else { return self.sealed(TABLES_ONLY, &[], &[]) };
        let Dimensions { table_entries, channels, features, heads, head_rows } =
            Dimensions::of(network.rule());
        let (rule, sides) = (network.rule().code().into(), self.sides().into());
        let header = [rule, sides, table_entries, channels, features, heads, head_rows];
        self.sealed(WITH_DIMENSIONS, header.map(u32::to_le_bytes).as_flattened(), network.rows())
    }

    /// The bytes that a checkpoint of version 1 took its fingerprint from.
    pub fn to_version_two(&self) -> Vec<u8> {
        let Some(network) = &self.network else { return self.to_bytes() };
        let layout = Layout::of(network.rule());
        let kept = (0..layout.rows()).filter(|&row| layout.is_within(Part::FIRST_HEAD_ROWS, row));
        let rows: Vec<Vector> = kept.map(|row| network.rows()[row]).collect();
        self.sealed(WITH_NETWORK, &[network.rule().code(), self.sides()], &rows)
    }

    fn sides(&self) -> u8 {
        (self.tables.len() / WeightTable::TOTAL) as u8
    }

    fn sealed(&self, version: u8, header: &[u8], rows: &[Vector]) -> Vec<u8> {
        let rows = rows.iter().flat_map(|row| &row.0);
        let mut body = header.to_vec();
        body.extend(self.tables.iter().chain(rows).flat_map(|number| number.to_le_bytes()));
        FILE.seal(version, &body)
    }
}

fn rule_of(code: u32) -> Result<Rule> {
    code.try_into().ok().and_then(Rule::from_code).context("its rule is unknown")
}

fn numbers(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour;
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
    fn version_two_opens_whole() {
        let bytes = include_bytes!("../../weights/version-2/renju.weights");
        let weights = Weights::from_bytes(bytes).unwrap();
        assert_eq!((bytes[4], bytes.len()), (2, 1_322_651));
        assert!(Weights::from_bytes(&weights.to_bytes()).unwrap().to_version_two() == bytes);
        let rows = weights.network.as_ref().unwrap().rows();
        for head in Colour::BOTH.map(|mover| &rows[Layout::of(Rule::Renju).head(mover)]) {
            assert_eq!(head[Part::RiskHead.range()], [Vector::ZERO]);
            assert_ne!(head[Part::ValueHead.range()], [Vector::ZERO]);
        }
    }

    #[test]
    fn version_three_states_its_dimensions_and_other_ones_are_named() {
        let whole = Weights::embedded(Rule::Freestyle).to_bytes();
        let words = [0_u32, 1, 19_716, 32, 1694, 1, 2458];
        assert_eq!(whole[..33], [b"FFWT\x03", words.map(u32::to_le_bytes).as_flattened()].concat());
        let mut wider = whole[5..whole.len() - 4].to_vec();
        wider[12] = 64;
        let problem = Weights::from_bytes(&FILE.seal(WITH_DIMENSIONS, &wider)).unwrap_err();
        assert!(problem.to_string().contains("64 channels"), "{problem}");
    }

    #[test]
    fn a_body_of_the_wrong_size_is_refused_though_its_checksum_is_right() {
        let weights = Weights::embedded(Rule::Freestyle);
        for (whole, header) in [(weights.to_version_two(), 2), (weights.to_bytes(), 28)] {
            let body = &whole[5..whole.len() - 4];
            let cuts =
                [0, 2, body.len() - 1, body.len() - 64].map(|length| body[..length].to_vec());
            let misstated = (0..header).flat_map(|place| [1, 255].map(|bits| (place, bits)));
            let misstated = misstated.map(|(place, bits)| {
                let mut body = body.to_vec();
                body[place] ^= bits;
                body
            });
            for body in cuts.into_iter().chain(misstated) {
                assert!(Weights::from_bytes(&FILE.seal(whole[4], &body)).is_err());
            }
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
