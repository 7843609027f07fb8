//! Weights for tests, which stay the same when the embedded ones are trained further.

use super::Weights;
use super::nnue::{Layout, Part, StoredNnue, Vector};
use crate::game::{Colour, Rule};
use crate::util::Random;

/// The trained weights in `weights/version-2`. They have no risk head, so it gets seeded numbers.
pub fn fixed_weights(rule: Rule) -> Weights {
    let name = if rule == Rule::CaroOverline { Rule::Caro } else { rule };
    let path = format!("{}/weights/version-2/{name}.weights", env!("CARGO_MANIFEST_DIR"));
    let mut weights = Weights::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let mut rows: Vec<Vector> = weights.network.unwrap().rows_for(rule).collect();
    let mut random = Random::new(1);
    for mover in Colour::BOTH {
        let risk_head = Layout::of(rule).head(mover).start + Part::RiskHead.range().start;
        rows[risk_head].0.fill_with(|| random.below(129) as i16 - 64);
    }
    weights.network = Some(StoredNnue::new(rule, rows).unwrap());
    weights
}
