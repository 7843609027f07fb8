//! Lanes with AVX-512, where a vector is one register.

use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::Lanes;
use crate::eval::nnue::vector::{CHANNELS, MAX_ACTIVATION, Matrix, Vector, WideVector};
use crate::util::Avx512;

type Wide = [__m512i; 2];

impl Lanes for Avx512 {
    #[inline(always)]
    fn plus(self, first: Vector, second: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has AVX-512.
        cast(unsafe { _mm512_add_epi16(cast(first), cast(second)) })
    }

    #[inline(always)]
    fn minus(self, first: Vector, second: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has AVX-512.
        cast(unsafe { _mm512_sub_epi16(cast(first), cast(second)) })
    }

    #[inline(always)]
    fn rectified(self, vector: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has AVX-512.
        cast(unsafe { _mm512_max_epi16(cast(vector), _mm512_setzero_si512()) })
    }

    #[inline(always)]
    fn plus_wide(self, total: WideVector, vector: Vector) -> WideVector {
        let ([a, b], narrow): (Wide, __m512i) = (cast(total), cast(vector));
        // SAFETY: `self` proves that the processor has AVX-512.
        cast(unsafe {
            let low = _mm512_cvtepi16_epi32(_mm512_castsi512_si256(narrow));
            let high = _mm512_cvtepi16_epi32(_mm512_extracti64x4_epi64::<1>(narrow));
            [_mm512_add_epi32(a, low), _mm512_add_epi32(b, high)]
        })
    }

    #[inline(always)]
    fn narrowed(self, wide: WideVector, shift: i32) -> Vector {
        let [a, b]: Wide = cast(wide);
        // SAFETY: `self` proves that the processor has AVX-512.
        cast(unsafe {
            let by = _mm_cvtsi32_si128(shift);
            let packed = _mm512_packs_epi32(_mm512_sra_epi32(a, by), _mm512_sra_epi32(b, by));
            // Packing works within each quarter of a register, which interleaves the two inputs.
            let ordered = _mm512_permutexvar_epi64(cast([0_i64, 2, 4, 6, 1, 3, 5, 7]), packed);
            let raised = _mm512_max_epi16(ordered, _mm512_set1_epi16(-MAX_ACTIVATION));
            _mm512_min_epi16(raised, _mm512_set1_epi16(MAX_ACTIVATION))
        })
    }

    #[inline(always)]
    fn dot<const N: usize>(self, pairs: [(Vector, Vector); N]) -> i32 {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe {
            let mut sums = _mm512_setzero_si512();
            for (first, second) in pairs {
                sums = _mm512_add_epi32(sums, _mm512_madd_epi16(cast(first), cast(second)));
            }
            _mm512_reduce_add_epi32(sums)
        }
    }

    #[inline(always)]
    fn plus_product(self, total: WideVector, inputs: &Vector, matrix: &Matrix) -> WideVector {
        let (mut sums, pairs): (Wide, [i32; CHANNELS / 2]) = (cast(total), cast(*inputs));
        for (pair, &row) in pairs.into_iter().zip(&matrix.0) {
            let row: Wide = cast(row);
            for (sum, weights) in sums.iter_mut().zip(row) {
                // SAFETY: `self` proves that the processor has AVX-512.
                *sum = unsafe {
                    _mm512_add_epi32(*sum, _mm512_madd_epi16(_mm512_set1_epi32(pair), weights))
                };
            }
        }
        cast(sums)
    }
}
