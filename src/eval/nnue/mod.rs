//! The NNUE: a small, efficiently updatable network that corrects the tables' value and policy.
//!
//! Each line through a free cell is an input feature, with a vector for either viewer. A cell's
//! four are added and rectified: it is here that crossing lines count for more than their sum. All
//! cells are added into the [`Accumulator`], from which two layers read the value. A few cells, the
//! [`junctions`], are added once more with the vectors of their [`Link`]s. The policy head turns
//! the first layer into a query, whose product with a cell's vector is the move's policy score.
//! The risk head reads from the first layer how far the value may be too high.
//!
//! The incremental update is `update` in [`kernels`].

mod head;
mod kernels;
mod lanes;
mod layout;
mod link;
mod network;
mod stored;
#[cfg(test)]
mod tests;
mod vector;

pub use layout::{Layout, NEAR_MOVES, Part};
pub use link::{Link, junctions};
pub use network::Nnue;
pub use stored::StoredNnue;
pub use vector::{
    ACCUMULATOR_SHIFT, Accumulator, CHANNELS, CLASSICAL_VALUE_BITS, FRACTION_BITS, MAX_ACTIVATION,
    MAX_HEAD_WEIGHT, MAX_LINE_WEIGHT, Output, Vector,
};
