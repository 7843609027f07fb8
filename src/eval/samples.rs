//! Weights for tests, which stay the same when the embedded ones are trained further.

use super::Weights;
use super::nnue::{Layout, Part, StoredNnue, Vector};
use crate::game::{Colour, Rule};
use crate::util::Random;

/// The trained weights in `weights/version-2`. They have no risk head and no supports, so those get
/// seeded numbers.
pub fn fixed_weights(rule: Rule) -> Weights {
    let name = if rule == Rule::CaroOverline { Rule::Caro } else { rule };
    let path = format!("{}/weights/version-2/{name}.weights", env!("CARGO_MANIFEST_DIR"));
    let mut weights = Weights::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let mut rows: Vec<Vector> = weights.network.unwrap().rows_for(rule).collect();
    let mut random = Random::new(1);
    for mover in Colour::BOTH {
        let head = &mut rows[Layout::of(rule).head(mover)];
        for (part, most) in [(Part::RiskHead, 64), (Part::Supports, 16)] {
            for row in &mut head[part.range()] {
                row.0.fill_with(|| random.below(2 * most + 1) as i16 - most as i16);
            }
        }
    }
    weights.network = Some(StoredNnue::new(rule, rows).unwrap());
    weights
}
