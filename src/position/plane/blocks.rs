//! The vector operations of a plane's scans, on 64 bytes at a time. Every instruction set gives the
//! same results.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::must_cast as cast;
use wide::u8x16;

use crate::util::Portable;
#[cfg(target_arch = "x86_64")]
use crate::util::{Avx2, Avx512};

pub type Block = [u8; 64];

/// The operations on blocks that each instruction set implements.
pub trait Blocks: Copy {
    fn either(self, first: Block, second: Block) -> Block;

    fn higher(self, first: Block, second: Block) -> Block;

    /// Returns one bit for each byte, set if the byte masked with `kept` is greater than `floor`.
    fn sift(self, block: Block, kept: u8, floor: u8) -> u64;
}

impl Blocks for Portable {
    #[inline(always)]
    fn either(self, first: Block, second: Block) -> Block {
        let [first, second]: [[u8x16; 4]; 2] = cast([first, second]);
        cast::<[u8x16; 4], _>(from_fn(|quarter| first[quarter] | second[quarter]))
    }

    #[inline(always)]
    fn higher(self, first: Block, second: Block) -> Block {
        let [first, second]: [[u8x16; 4]; 2] = cast([first, second]);
        cast::<[u8x16; 4], _>(from_fn(|quarter| first[quarter].max(second[quarter])))
    }

    #[inline(always)]
    fn sift(self, block: Block, kept: u8, floor: u8) -> u64 {
        let quarters: [u8x16; 4] = cast(block);
        let misses = quarters.map(|quarter| {
            let excess = (quarter & u8x16::splat(kept)).saturating_sub(u8x16::splat(floor));
            u64::from(excess.simd_eq(u8x16::ZERO).to_bitmask())
        });
        !(misses[0] | misses[1] << 16 | misses[2] << 32 | misses[3] << 48)
    }
}

#[cfg(target_arch = "x86_64")]
impl Blocks for Avx2 {
    #[inline(always)]
    fn either(self, first: Block, second: Block) -> Block {
        let [a, b, c, d]: [__m256i; 4] = cast([first, second]);
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { [_mm256_or_si256(a, c), _mm256_or_si256(b, d)] })
    }

    #[inline(always)]
    fn higher(self, first: Block, second: Block) -> Block {
        let [a, b, c, d]: [__m256i; 4] = cast([first, second]);
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { [_mm256_max_epu8(a, c), _mm256_max_epu8(b, d)] })
    }

    #[inline(always)]
    fn sift(self, block: Block, kept: u8, floor: u8) -> u64 {
        let (halves, mut misses): ([__m256i; 2], [i32; 2]) = (cast(block), [0; 2]);
        for (misses, half) in misses.iter_mut().zip(halves) {
            // SAFETY: `self` proves that the processor has AVX2.
            *misses = unsafe {
                let half = _mm256_and_si256(half, _mm256_set1_epi8(kept as i8));
                let excess = _mm256_subs_epu8(half, _mm256_set1_epi8(floor as i8));
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(excess, _mm256_setzero_si256()))
            };
        }
        !cast::<_, u64>(misses)
    }
}

#[cfg(target_arch = "x86_64")]
impl Blocks for Avx512 {
    #[inline(always)]
    fn either(self, first: Block, second: Block) -> Block {
        // SAFETY: `self` proves that the processor has AVX-512.
        cast(unsafe { _mm512_or_si512(cast(first), cast(second)) })
    }

    #[inline(always)]
    fn higher(self, first: Block, second: Block) -> Block {
        // SAFETY: `self` proves that the processor has AVX-512.
        cast(unsafe { _mm512_max_epu8(cast(first), cast(second)) })
    }

    #[inline(always)]
    fn sift(self, block: Block, kept: u8, floor: u8) -> u64 {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe {
            let bytes = _mm512_and_si512(cast(block), _mm512_set1_epi8(kept as i8));
            _mm512_cmpgt_epu8_mask(bytes, _mm512_set1_epi8(floor as i8))
        }
    }
}
