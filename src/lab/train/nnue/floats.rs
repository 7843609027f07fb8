//! Rows of floats. Everything is inlined, so that it is compiled with its caller's vector
//! instructions. Sums have a fixed order, so that every instruction set gives the same result.

use std::ops::{Add, AddAssign, Mul};

use crate::eval::nnue::{CHANNELS, FRACTION_BITS, Vector};

/// The fixed-point number that stands for 1.
pub const ONE: f32 = (1 << FRACTION_BITS) as f32;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Floats(pub [f32; CHANNELS]);

impl Floats {
    pub const ZERO: Self = Self([0.0; CHANNELS]);

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for channel in 0..CHANNELS {
            self.0[channel] = combine(self.0[channel], other.0[channel]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |number, _| change(number))
    }

    #[inline(always)]
    pub fn rectified(self) -> Self {
        self.map(|number| if number > 0.0 { number } else { 0.0 })
    }

    /// Backpropagates these gradients through the ReLU that produced `output`.
    #[inline(always)]
    pub fn where_active(self, output: Self) -> Self {
        self.zip(output, |gradient, output| if output > 0.0 { gradient } else { 0.0 })
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        let mut lanes = [0.0; 8];
        for products in self.zip(other, |first, second| first * second).0.as_chunks::<8>().0 {
            for lane in 0..8 {
                lanes[lane] += products[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = lanes;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// These inputs times a matrix that has one row for each.
    #[inline(always)]
    pub fn through(self, matrix: &[Self]) -> Self {
        let mut sum = Self::ZERO;
        for (&input, &row) in self.0.iter().zip(matrix) {
            sum += row * input;
        }
        sum
    }
}

impl From<Vector> for Floats {
    fn from(row: Vector) -> Self {
        Self(row.0.map(|weight| f32::from(weight) / ONE))
    }
}

impl Add for Floats {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |first, second| first + second)
    }
}

impl AddAssign for Floats {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f32> for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|number| number * factor)
    }
}
