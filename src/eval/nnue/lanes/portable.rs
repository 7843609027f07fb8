//! Lanes for any processor. The `wide` crate gives NEON on Arm, and SSE2 on x86-64.

use bytemuck::must_cast as cast;
use wide::{i16x8, i16x32, i32x4, i32x8, i32x16};

use super::Lanes;
use crate::eval::nnue::vector::{CHANNELS, MAX_ACTIVATION, Matrix, Vector, WideVector};
use crate::util::Portable;

fn load(vector: Vector) -> i16x32 {
    cast(vector)
}

impl Lanes for Portable {
    #[inline(always)]
    fn plus(self, first: Vector, second: Vector) -> Vector {
        cast(load(first) + load(second))
    }

    #[inline(always)]
    fn minus(self, first: Vector, second: Vector) -> Vector {
        cast(load(first) - load(second))
    }

    #[inline(always)]
    fn rectified(self, vector: Vector) -> Vector {
        cast(load(vector).max(i16x32::ZERO))
    }

    #[inline(always)]
    fn plus_wide(self, total: WideVector, vector: Vector) -> WideVector {
        let (mut sums, quarters): ([i32x8; 4], [i16x8; 4]) = (cast(total), cast(vector));
        for (sum, quarter) in sums.iter_mut().zip(quarters) {
            *sum += i32x8::from(quarter);
        }
        cast(sums)
    }

    #[inline(always)]
    fn narrowed(self, wide: WideVector, shift: i32) -> Vector {
        let quarters: [i32x8; 4] = cast(wide);
        let packed: i16x32 = cast(quarters.map(|sums| i16x8::from_i32x8_saturate(sums >> shift)));
        cast(packed.max(i16x32::splat(-MAX_ACTIVATION)).min(i16x32::splat(MAX_ACTIVATION)))
    }

    #[inline(always)]
    fn dot<const N: usize>(self, pairs: [(Vector, Vector); N]) -> i32 {
        let products = pairs.map(|(first, second)| load(first).dot(load(second)));
        products.into_iter().sum::<i32x16>().reduce_add()
    }

    #[inline(always)]
    fn plus_product(self, total: WideVector, inputs: &Vector, matrix: &Matrix) -> WideVector {
        let (mut sums, pairs): ([i32x4; 8], [i32; CHANNELS / 2]) = (cast(total), cast(*inputs));
        for (pair, &row) in pairs.into_iter().zip(&matrix.0) {
            let (pair, row): (i16x8, [i16x8; 8]) = (cast(i32x4::splat(pair)), cast(row));
            for (sum, weights) in sums.iter_mut().zip(row) {
                *sum += pair.dot(weights);
            }
        }
        cast(sums)
    }
}
