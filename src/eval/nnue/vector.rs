//! The network's fixed-point numbers, and the limits that keep their sums from overflowing.

use bytemuck::{Pod, Zeroable};

use crate::eval::Score;
use crate::game::ByColour;

pub const CHANNELS: usize = 32;
/// Weights and activations are fixed-point numbers with this many bits after the point.
pub const FRACTION_BITS: i32 = 9;
/// The accumulator is shifted right by this many bits for the first layer, because it is a sum
/// over a hundred cells or more.
pub const ACCUMULATOR_SHIFT: i32 = 3;
/// This limit keeps one move's change to the accumulator within 16 bits. A move replaces one line
/// in up to 40 cells, and removes all four lines of its own cell.
pub const MAX_LINE_WEIGHT: i16 = i16::MAX / (40 * 2 + 4);
/// This limit and the next keep a layer's sums within 32 bits.
pub const MAX_HEAD_WEIGHT: i16 = (4 << FRACTION_BITS) - 1;
pub const MAX_ACTIVATION: i16 = (16 << FRACTION_BITS) - 1;
const _: () = assert!(
    (2 * CHANNELS as i64 + 2) * MAX_ACTIVATION as i64 * MAX_HEAD_WEIGHT as i64 <= i32::MAX as i64
);

/// The network takes the classical value in nats, with this many bits after the point.
pub const CLASSICAL_VALUE_BITS: i32 = 12;

/// One number for each channel. It fills one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; CHANNELS]);

impl Vector {
    pub const ZERO: Self = Self([0; CHANNELS]);

    /// Clamps every channel. Training keeps within the limits, but a file can hold anything.
    pub fn within(self, limit: i16) -> Self {
        Self(self.0.map(|weight| weight.clamp(-limit, limit)))
    }
}

/// A [`Vector`] with 32-bit channels, for sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct WideVector(pub [i32; CHANNELS]);

impl WideVector {
    pub const ZERO: Self = Self([0; CHANNELS]);
}

/// The sum of the vectors of all free cells, for each viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accumulator(pub ByColour<WideVector>);

/// A square matrix. The weights of each pair of inputs are interleaved, as the processors'
/// multiply-add instructions need them.
#[repr(align(64))]
pub struct Matrix(pub [[[i16; 2]; CHANNELS]; CHANNELS / 2]);

/// The network's result for a position. The policy head starts from its first layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    pub first_layer: Vector,
    pub value: Score,
    /// The correction of the risk, in points.
    pub extra_risk: i32,
}

impl Output {
    pub const BLANK: Self = Self { first_layer: Vector::ZERO, value: Score::DRAW, extra_risk: 0 };
}
