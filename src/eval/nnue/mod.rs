//! The NNUE: a small, efficiently updatable network that corrects the classical value and policy.
//!
//! The board is seen twice, once by each colour. That colour is called the viewer.
//!
//! 1. Each line through a free cell is an input feature, and has a vector of weights.
//! 2. A cell's vector is the sum of its four lines' vectors, passed through ReLU. This lets lines
//!    that cross count for more than their sum.
//! 3. The [`Accumulator`] is the sum of all cells' vectors. A few cells, the [`junctions`], are
//!    added a second time together with the vectors of their [`Link`]s and [`Support`]s.
//! 4. Two dense layers turn that sum into the value's correction.
//! 5. The policy head turns the first layer into a query vector. Its dot product with a cell's
//!    vector corrects that move's policy score.
//! 6. The risk head estimates from the first layer how much too high the value may be.
//!
//! The incremental update is `update` in [`kernels`].

mod head;
mod kernels;
mod lanes;
mod layout;
mod link;
mod network;
mod stored;
mod support;
#[cfg(test)]
mod tests;
mod vector;

pub use layout::{Layout, NEAR_MOVES, Part};
pub use link::{Link, junctions};
pub use network::Nnue;
pub use stored::StoredNnue;
pub use support::{CellRole, Support};
pub use vector::{
    ACCUMULATOR_SHIFT, Accumulator, CHANNELS, CLASSICAL_VALUE_BITS, FRACTION_BITS, MAX_ACTIVATION,
    MAX_HEAD_WEIGHT, MAX_LINE_WEIGHT, Output, Vector,
};
