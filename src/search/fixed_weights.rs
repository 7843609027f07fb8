//! Engines and evaluators for the search's tests. They use the weights in `weights/version-2`,
//! which never change, so training new embedded weights cannot change a test's result.

use super::Engine;
use crate::eval::{Evaluator, Weights};
use crate::game::Rule;
use crate::system;

pub fn weights(rule: Rule) -> Weights {
    let bytes: &[u8] = match rule {
        Rule::Freestyle => include_bytes!("../../weights/version-2/freestyle.weights"),
        Rule::Standard => include_bytes!("../../weights/version-2/standard.weights"),
        Rule::Renju => include_bytes!("../../weights/version-2/renju.weights"),
        Rule::Caro | Rule::CaroOverline => include_bytes!("../../weights/version-2/caro.weights"),
    };
    Weights::from_bytes(bytes).unwrap()
}

pub fn evaluator(rule: Rule) -> Evaluator {
    Evaluator::new(rule, &weights(rule))
}

pub fn engine(rule: Rule) -> Engine {
    let mut engine = system::engine();
    engine.set_weights(Some(weights(rule)));
    engine
}
