//! Arithmetic on all the channels of a [`Vector`] at once. Every processor gets the same result.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod portable;

use super::vector::{Matrix, Vector, WideVector};
use crate::position::Blocks;

/// The vector operations that the kernels need. Each instruction set implements them.
pub(super) trait Lanes: Blocks {
    fn plus(self, first: Vector, second: Vector) -> Vector;

    fn minus(self, first: Vector, second: Vector) -> Vector;

    /// ReLU: replaces each negative channel with zero.
    fn rectified(self, vector: Vector) -> Vector;

    fn plus_wide(self, total: WideVector, vector: Vector) -> WideVector;

    /// Shifts each channel right, and clamps it to the activations' limit.
    fn narrowed(self, wide: WideVector, shift: i32) -> Vector;

    /// The sum of the pairs' dot products. It wraps on overflow.
    fn dot<const N: usize>(self, pairs: [(Vector, Vector); N]) -> i32;

    /// `total`, plus the inputs times the matrix.
    fn plus_product(self, total: WideVector, inputs: &Vector, matrix: &Matrix) -> WideVector;
}
