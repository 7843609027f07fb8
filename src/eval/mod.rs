//! Evaluation: how good a position looks without search (its value), and how promising each move
//! (the policy).
//!
//! The classical [`evaluator`] computes both as sums of fitted pattern weights, which the position
//! updates with each move. The [`nnue`] then adds a correction to each. The search gets the result
//! from an [`AccumulatorStack`].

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

/// Classical value weights are in 1/16 of a [`Score`] point. A value adds up hundreds of them, so
/// whole points would be too coarse.
pub const VALUE_PARTS: i32 = 16;
/// A move that scores this much more than another is e times as likely to be best.
pub const POLICY_PER_NAT: i32 = 8;
