//! Evaluation: how good a position looks without search (its value), and how promising each move
//! (the policy).
//!
//! Both begin in the classical [`evaluator`], as sums of fitted table entries whose per-cell parts
//! the position keeps up to date. The [`nnue`] then corrects them, and the search asks an
//! [`AccumulatorStack`] for the result.

mod accumulator_stack;
mod evaluator;
mod nearness;
pub mod nnue;
#[cfg(test)]
pub mod samples;
mod score;
mod weights;
mod weights_file;

pub use accumulator_stack::{AccumulatorStack, shortlist};
pub use evaluator::{Evaluator, risk_by_tension, standoff_index};
pub use nearness::Nearness;
pub use score::Score;
pub use weights::{ClassicalPart, Weights};
pub use weights_file::migration as weights_migration;

/// Values are stored in this many parts of a point of [`Score`], since hundreds are added up.
pub const VALUE_PARTS: i32 = 16;
/// A move that scores this much more than another is e times as likely to be best.
pub const POLICY_PER_NAT: i32 = 8;
