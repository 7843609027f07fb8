//! The versions of the weights format, and how each becomes today's [`Weights`].
//!
//! | Version | Body |
//! |---|---|
//! | 1 | Classical weights alone. Weights without a network are still written this way |
//! | 2 | The rule and the number of classical sets, a byte each, and then all weights |
//! | 3 | A [`Header`], and then all weights |
//!
//! The heads of version 2, and of the first files of version 3, lack the risk head. A new part of a
//! head always goes last, and corrects nothing while it is zero. So a short head is padded with
//! zeros, and plays exactly as it did.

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
/// The rows of a head that has no risk head.
const SHORT_HEAD_ROWS: usize = 2457;

pub(super) fn read(bytes: &[u8]) -> Result<Weights> {
    match FILE.open(bytes)? {
        (CLASSICAL_ONLY, numbers) => body::read_classical(numbers),
        (2, &[rule, sets, ref numbers @ ..]) => {
            read_short_heads(body::rule_of(rule.into())?, sets.into(), numbers)
        }
        (_, body) => {
            let (header, numbers) = Header::split(body)?;
            let head_rows = SHORT_HEAD_ROWS as u32;
            if header.dimensions == (Dimensions { head_rows, ..Dimensions::of(header.rule) }) {
                read_short_heads(header.rule, header.sets, numbers)
            } else {
                body::read(header, numbers)
            }
        }
    }
}

fn read_short_heads(rule: Rule, sets: u32, numbers: &[u8]) -> Result<Weights> {
    let (classical, mut rows) = body::split_numbers(sets, numbers)?;
    let Layout { features, heads } = Layout::of(rule);
    ensure!(rows.len() == features + heads * SHORT_HEAD_ROWS, "the network has the wrong size");
    for head in rows.split_off(features).chunks(SHORT_HEAD_ROWS) {
        rows.extend(head.iter().chain(repeat(&Vector::ZERO)).take(Part::HEAD_ROWS));
    }
    Ok(Weights { network: Some(StoredNnue::new(rule, rows)?), ..classical })
}

/// Whether a row of today's network for this rule was there in version 2.
pub fn is_row_of_version_two(rule: Rule, row: usize) -> bool {
    let row_in_heads = row.checked_sub(Layout::of(rule).features);
    row_in_heads.is_none_or(|row| row % Part::HEAD_ROWS < SHORT_HEAD_ROWS)
}

/// The file that these weights were in version 2. Old checkpoints hold a checksum of it.
pub fn to_version_two(weights: &Weights) -> Vec<u8> {
    let Some(network) = &weights.network else {
        return FILE.seal(CLASSICAL_ONLY, &body::write(Vec::new(), weights, &[]));
    };
    let (rule, rows) = (network.rule(), network.rows());
    let kept = (0..rows.len()).filter(|&row| is_row_of_version_two(rule, row));
    let rows: Vec<Vector> = kept.map(|row| rows[row]).collect();
    FILE.seal(2, &body::write(vec![rule.code(), weights.sets()], weights, &rows))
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
        assert_eq!((SHORT_HEAD_ROWS, Part::RiskHead.range().start), (2457, 2457));
        assert!(to_version_two(&Weights::from_bytes(&weights.to_bytes()).unwrap()) == RENJU);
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
}
