//! The plane kernels with one AVX2 vector for each row.

use std::arch::x86_64::*;

use super::{ROWS, Rows, portable};
use crate::game::Cell;
use crate::position::CellSet;

#[target_feature(enable = "avx2")]
fn row(rows: &Rows, y: usize) -> __m256i {
    let bytes = &rows[y * Cell::STRIDE..][..size_of::<__m256i>()];
    // SAFETY: the slice is one vector long, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}

#[target_feature(enable = "avx2")]
pub fn unions(first: &Rows, second: &Rows) -> [u8; 2] {
    let (mut a, mut b) = (row(first, 0), row(second, 0));
    for y in 1..ROWS {
        a = _mm256_or_si256(a, row(first, y));
        b = _mm256_or_si256(b, row(second, y));
    }
    // With the planes' bytes interleaved, one reduction serves both.
    let both = _mm256_or_si256(_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
    let both = _mm_or_si128(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
    let both = _mm_cvtsi128_si64(_mm_or_si128(both, _mm_srli_si128::<8>(both)));
    let both = both | both >> 32;
    ((both | both >> 16) as u16).to_le_bytes()
}

#[target_feature(enable = "avx2")]
pub fn cells_with(rows: &Rows, bits: u8) -> CellSet {
    let (wanted, zero) = (_mm256_set1_epi8(bits as i8), _mm256_setzero_si256());
    CellSet::from_rows(|y| {
        let misses = _mm256_cmpeq_epi8(_mm256_and_si256(row(rows, y), wanted), zero);
        !_mm256_movemask_epi8(misses) as u32
    })
}

#[target_feature(enable = "avx2")]
pub fn cells_above(rows: &Rows, floor: u8) -> CellSet {
    let (floor, zero) = (_mm256_set1_epi8(floor as i8), _mm256_setzero_si256());
    CellSet::from_rows(|y| {
        let misses = _mm256_cmpeq_epi8(_mm256_subs_epu8(row(rows, y), floor), zero);
        !_mm256_movemask_epi8(misses) as u32
    })
}

#[target_feature(enable = "avx2")]
pub fn highest(rows: &Rows) -> (Cell, u8) {
    let top = rows.iter().copied().fold(0, u8::max);
    let wanted = _mm256_set1_epi8(top as i8);
    for y in 0..ROWS {
        let hits = _mm256_movemask_epi8(_mm256_cmpeq_epi8(row(rows, y), wanted));
        if hits != 0 {
            return (Cell::new(hits.trailing_zeros() as usize, y), top);
        }
    }
    unreachable!("the highest byte is in some row")
}

#[target_feature(enable = "avx2")]
pub fn sum<const N: usize>(total: &mut Rows, base: &Rows, bonuses: [&Rows; N]) {
    portable::sum(total, base, bonuses);
}
