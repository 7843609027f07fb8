//! Lanes with AVX2, where a vector fills two registers.

use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::Lanes;
use crate::eval::nnue::vector::{CHANNELS, MAX_ACTIVATION, Matrix, Vector, WideVector};
use crate::util::Avx2;

type Narrow = [__m256i; 2];
type Wide = [__m256i; 4];

impl Lanes for Avx2 {
    #[inline(always)]
    fn plus(self, first: Vector, second: Vector) -> Vector {
        let ([a, b], [c, d]): (Narrow, Narrow) = (cast(first), cast(second));
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { [_mm256_add_epi16(a, c), _mm256_add_epi16(b, d)] })
    }

    #[inline(always)]
    fn minus(self, first: Vector, second: Vector) -> Vector {
        let ([a, b], [c, d]): (Narrow, Narrow) = (cast(first), cast(second));
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { [_mm256_sub_epi16(a, c), _mm256_sub_epi16(b, d)] })
    }

    #[inline(always)]
    fn rectified(self, vector: Vector) -> Vector {
        let ([a, b], zero): (Narrow, __m256i) = (cast(vector), cast([0_i16; 16]));
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { [_mm256_max_epi16(a, zero), _mm256_max_epi16(b, zero)] })
    }

    #[inline(always)]
    fn plus_wide(self, total: WideVector, vector: Vector) -> WideVector {
        let (mut sums, halves): ([Narrow; 2], Narrow) = (cast(total), cast(vector));
        for ([a, b], half) in sums.iter_mut().zip(halves) {
            // SAFETY: `self` proves that the processor has AVX2.
            unsafe {
                *a = _mm256_add_epi32(*a, _mm256_cvtepi16_epi32(_mm256_castsi256_si128(half)));
                *b = _mm256_add_epi32(
                    *b,
                    _mm256_cvtepi16_epi32(_mm256_extracti128_si256::<1>(half)),
                );
            }
        }
        cast(sums)
    }

    #[inline(always)]
    fn narrowed(self, wide: WideVector, shift: i32) -> Vector {
        let (halves, mut narrow): ([Narrow; 2], Narrow) = (cast(wide), cast(Vector::ZERO));
        for (half, [a, b]) in narrow.iter_mut().zip(halves) {
            // SAFETY: `self` proves that the processor has AVX2.
            *half = unsafe {
                let by = _mm_cvtsi32_si128(shift);
                let packed = _mm256_packs_epi32(_mm256_sra_epi32(a, by), _mm256_sra_epi32(b, by));
                // Packing works within each half of a register, which swaps the middle quarters.
                let ordered = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
                let raised = _mm256_max_epi16(ordered, _mm256_set1_epi16(-MAX_ACTIVATION));
                _mm256_min_epi16(raised, _mm256_set1_epi16(MAX_ACTIVATION))
            };
        }
        cast(narrow)
    }

    #[inline(always)]
    fn dot<const N: usize>(self, pairs: [(Vector, Vector); N]) -> i32 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for (first, second) in pairs {
                let ([a, b], [c, d]): (Narrow, Narrow) = (cast(first), cast(second));
                let products = _mm256_add_epi32(_mm256_madd_epi16(a, c), _mm256_madd_epi16(b, d));
                sums = _mm256_add_epi32(sums, products);
            }
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_srli_si128::<8>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_si128::<4>(two)))
        }
    }

    #[inline(always)]
    fn plus_product(self, total: WideVector, inputs: &Vector, matrix: &Matrix) -> WideVector {
        let (mut sums, pairs): (Wide, [i32; CHANNELS / 2]) = (cast(total), cast(*inputs));
        for (pair, &row) in pairs.into_iter().zip(&matrix.0) {
            let row: Wide = cast(row);
            for (sum, weights) in sums.iter_mut().zip(row) {
                // SAFETY: `self` proves that the processor has AVX2.
                *sum = unsafe {
                    _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights))
                };
            }
        }
        cast(sums)
    }
}
