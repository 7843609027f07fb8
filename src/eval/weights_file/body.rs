//! The body of a weights file as it is written today.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use crate::eval::nnue::{CHANNELS, Layout, Part, StoredNnue, Vector};
use crate::eval::{ClassicalPart, Weights};
use crate::game::Rule;

/// The seven words that begin the body of a file with a network.
#[derive(Clone, Copy)]
pub struct Header {
    pub rule: Rule,
    /// The sets of classical weights: one for both colours, or one for each side to move.
    pub sets: u32,
    pub dimensions: Dimensions,
}

/// The sizes that a file states, so that a build with other sizes can say what differs.
#[derive(Clone, Copy, PartialEq)]
pub struct Dimensions {
    pub classical_weights: u32,
    pub channels: u32,
    pub features: u32,
    pub heads: u32,
    pub head_rows: u32,
}

impl Header {
    /// Splits a body into its header and the numbers that follow.
    pub fn split(body: &[u8]) -> Result<(Self, &[u8])> {
        let (header, numbers) = body.split_first_chunk::<28>().context("it is cut short")?;
        let [rule, sets, classical_weights, channels, features, heads, head_rows] =
            bytemuck::must_cast::<_, [[u8; 4]; 7]>(*header).map(u32::from_le_bytes);
        let dimensions = Dimensions { classical_weights, channels, features, heads, head_rows };
        Ok((Self { rule: rule_of(rule)?, sets, dimensions }, numbers))
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let Dimensions { classical_weights, channels, features, heads, head_rows } =
            self.dimensions;
        let rule = self.rule.code().into();
        let words = [rule, self.sets, classical_weights, channels, features, heads, head_rows];
        words.map(u32::to_le_bytes).concat()
    }
}

impl Dimensions {
    /// The dimensions that this build uses for a rule.
    pub fn of(rule: Rule) -> Self {
        let layout = Layout::of(rule);
        Self {
            classical_weights: ClassicalPart::TOTAL as u32,
            channels: CHANNELS as u32,
            features: layout.features as u32,
            heads: layout.heads as u32,
            head_rows: Part::HEAD_ROWS as u32,
        }
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { classical_weights, channels, features, heads, head_rows } = self;
        write!(
            out,
            "{classical_weights} classical weights, {channels} channels, {features} line features \
             and {heads} x {head_rows} head rows"
        )
    }
}

/// Reads the numbers that follow a header.
pub fn read(Header { rule, sets, dimensions }: Header, numbers: &[u8]) -> Result<Weights> {
    let own = Dimensions::of(rule);
    ensure!(dimensions == own, "it has {dimensions}, and this Fivefold needs {own}");
    let (classical, rows) = split_numbers(sets, numbers)?;
    Ok(Weights { network: Some(StoredNnue::new(rule, rows)?), ..classical })
}

/// Reads so many sets of classical weights, and then the network's rows.
pub fn split_numbers(sets: u32, numbers: &[u8]) -> Result<(Weights, Vec<Vector>)> {
    let length = (sets as usize).saturating_mul(size_of::<[i16; ClassicalPart::TOTAL]>());
    let (classical, rows) = numbers.split_at_checked(length).context("it is cut short")?;
    let (rows, []) = rows.as_chunks::<{ 2 * CHANNELS }>() else { bail!("it is cut short") };
    let vector = |row: &[u8; _]| {
        Vector(std::array::from_fn(|at| i16::from_le_bytes([row[2 * at], row[2 * at + 1]])))
    };
    Ok((read_classical(classical)?, rows.iter().map(vector).collect()))
}

pub fn read_classical(numbers: &[u8]) -> Result<Weights> {
    Weights::new(numbers.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
}

/// The header, then the classical weights, and then these rows of a network.
pub fn write(mut header: Vec<u8>, weights: &Weights, rows: &[Vector]) -> Vec<u8> {
    let rows = rows.iter().flat_map(|row| &row.0);
    header.extend(weights.classical.iter().chain(rows).flat_map(|number| number.to_le_bytes()));
    header
}

pub fn rule_of(code: u32) -> Result<Rule> {
    code.try_into().ok().and_then(Rule::from_code).context("its rule is unknown")
}
