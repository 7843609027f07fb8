//! The versions of the weights format, and how each becomes today's [`Weights`].
//!
//! | Version | Body |
//! |---|---|
//! | 1 | Classical weights alone. Weights without a network are still written this way |
//! | 2 | The rule and the number of classical sets, a byte each, and then all weights |
//! | 3 | A [`Header`], and then all weights |
//!
//! The heads of version 2 end before the risk head. Those of version 3 may end there too, or before
//! the supports. A new part of a head always goes last, and corrects nothing while it is zero. So a
//! [`ShortHead`] is padded with zeros, and plays exactly as it did.

use std::iter::repeat;

use anyhow::{Result, ensure};

use super::body::{self, Dimensions, Header};
use crate::eval::Weights;
use crate::eval::nnue::{Layout, Part, StoredNnue, Vector};
use crate::game::Rule;
use crate::util::FileKind;

pub(super) const FILE: FileKind =
    FileKind { name: "weights file", magic: b"FFWT", versions: &[CLASSICAL_ONLY, 2, CURRENT] };
pub(super) const CLASSICAL_ONLY: u8 = 1;
pub(super) const CURRENT: u8 = 3;

/// A head that ends early. The number is how many rows it has.
#[derive(Clone, Copy)]
pub enum ShortHead {
    BeforeRiskHead = 2457,
    BeforeSupports = 2458,
}

pub(super) fn read(bytes: &[u8]) -> Result<Weights> {
    match FILE.open(bytes)? {
        (CLASSICAL_ONLY, numbers) => body::read_classical(numbers),
        (2, &[rule, sets, ref numbers @ ..]) => {
            ShortHead::BeforeRiskHead.read(body::rule_of(rule.into())?, sets.into(), numbers)
        }
        (_, body) => {
            let (header, numbers) = Header::split(body)?;
            let is_stated = |short: &ShortHead| short.dimensions(header.rule) == header.dimensions;
            match [ShortHead::BeforeRiskHead, ShortHead::BeforeSupports].into_iter().find(is_stated)
            {
                Some(short) => short.read(header.rule, header.sets, numbers),
                None => body::read(header, numbers),
            }
        }
    }
}

impl ShortHead {
    /// Whether a network with such heads has this row of today's network.
    pub fn has_row(self, rule: Rule, row: usize) -> bool {
        let row_in_heads = row.checked_sub(Layout::of(rule).features);
        row_in_heads.is_none_or(|row| row % Part::HEAD_ROWS < self as usize)
    }

    /// The file that these weights were with such heads. Old checkpoints hold a checksum of it.
    pub fn file_of(self, weights: &Weights) -> Vec<u8> {
        let Some(network) = &weights.network else { return weights.to_bytes() };
        let (rule, sets, rows) = (network.rule(), weights.sets(), network.rows());
        let kept = (0..rows.len()).filter(|&row| self.has_row(rule, row));
        let rows: Vec<Vector> = kept.map(|row| rows[row]).collect();
        let (version, header) = match self {
            Self::BeforeRiskHead => (2, vec![rule.code(), sets]),
            Self::BeforeSupports => (
                3,
                Header { rule, sets: sets.into(), dimensions: self.dimensions(rule) }.to_bytes(),
            ),
        };
        FILE.seal(version, &body::write(header, weights, &rows))
    }

    fn dimensions(self, rule: Rule) -> Dimensions {
        Dimensions { head_rows: self as u32, ..Dimensions::of(rule) }
    }

    fn read(self, rule: Rule, sets: u32, numbers: &[u8]) -> Result<Weights> {
        let (classical, mut rows) = body::split_numbers(sets, numbers)?;
        let Layout { features, heads } = Layout::of(rule);
        ensure!(rows.len() == features + heads * self as usize, "the network has the wrong size");
        for head in rows.split_off(features).chunks(self as usize) {
            rows.extend(head.iter().chain(repeat(&Vector::ZERO)).take(Part::HEAD_ROWS));
        }
        Ok(Weights { network: Some(StoredNnue::new(rule, rows)?), ..classical })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::ClassicalPart;
    use crate::game::Colour;
    use crate::util::checksum;

    const RENJU: &[u8] = include_bytes!("../../../weights/version-2/renju.weights");

    #[test]
    fn classical_weights_alone_keep_the_layout_of_version_one() {
        let body = [1, 2].repeat(19_716);
        let bytes = [b"FFWT\x01".as_slice(), &body, &checksum(&body).to_le_bytes()].concat();
        let weights = Weights::from_bytes(&bytes).unwrap();
        assert_eq!(
            (weights.part(Colour::White, ClassicalPart::Attack)[7], &weights.network),
            (513, &None)
        );
        assert_eq!(weights.to_bytes(), bytes);
    }

    #[test]
    fn version_two_opens_whole() {
        let weights = Weights::from_bytes(RENJU).unwrap();
        assert_eq!((RENJU[4], RENJU.len()), (2, 1_322_651));
        assert_eq!(Part::RiskHead.range().start, 2457);
        let rewritten = Weights::from_bytes(&weights.to_bytes()).unwrap();
        assert!(ShortHead::BeforeRiskHead.file_of(&rewritten) == RENJU);
        let rows = weights.network.as_ref().unwrap().rows();
        for head in Colour::BOTH.map(|mover| &rows[Layout::of(Rule::Renju).head(mover)]) {
            assert_eq!(head[Part::RiskHead.range()], [Vector::ZERO]);
            assert_ne!(head[Part::ValueHead.range()], [Vector::ZERO]);
        }
    }

    #[test]
    fn version_three_may_lack_the_risk_head() {
        let header = [4_u32, 2, 19_716, 32, 14_520, 2, 2457].map(u32::to_le_bytes).concat();
        let bytes = FILE.seal(3, &[&header, &RENJU[7..RENJU.len() - 4]].concat());
        assert!(Weights::from_bytes(&bytes).unwrap() == Weights::from_bytes(RENJU).unwrap());
    }

    #[test]
    fn version_three_may_lack_the_supports() {
        let header = [4_u32, 2, 19_716, 32, 14_520, 2, 2458].map(u32::to_le_bytes).concat();
        let numbers = &RENJU[7..RENJU.len() - 4];
        let (to_white, white) = numbers.split_at(numbers.len() - 2457 * 64);
        let bytes = FILE.seal(3, &[&header, to_white, &[1; 64], white, &[2; 64]].concat());
        let weights = Weights::from_bytes(&bytes).unwrap();
        assert!(ShortHead::BeforeSupports.file_of(&weights) == bytes);
        let rows = weights.network.as_ref().unwrap().rows();
        for (mover, risk) in [(Colour::Black, 0x101), (Colour::White, 0x202)] {
            let head = &rows[Layout::of(Rule::Renju).head(mover)];
            assert_eq!(head[Part::RiskHead.range()], [Vector([risk; _])]);
            assert!(head[Part::Supports.range()].iter().all(|&row| row == Vector::ZERO));
        }
    }
}
