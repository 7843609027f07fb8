//! The network's kernels with AVX2. They mirror the portable ones, function for function.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::*;
use crate::position::{CellLines, LineChange, LineId};

/// A [`Vector`] in registers.
type Narrow = [__m256i; CHANNELS / 16];
/// The same channels with 32 bits each.
type Wide = [__m256i; CHANNELS / 8];

#[target_feature(enable = "avx2")]
pub fn advance(
    sights: &Sights,
    before: &Pool,
    taken: CellLines,
    changes: impl Iterator<Item = LineChange>,
    after: &mut Pool,
) {
    let features_lost = |viewer: Colour| rectified(sum(sights, taken.0, viewer));
    let mut black = minus(load(&Vector::ZERO), features_lost(Colour::Black));
    let mut white = minus(load(&Vector::ZERO), features_lost(Colour::White));
    for change in changes {
        black = plus(black, gain(sights, change, Colour::Black));
        white = plus(white, gain(sights, change, Colour::White));
    }
    after.0[Colour::Black] = plus_wide(&before.0[Colour::Black], black);
    after.0[Colour::White] = plus_wide(&before.0[Colour::White], white);
}

#[inline]
#[target_feature(enable = "avx2")]
fn gain(sights: &Sights, change: LineChange, viewer: Colour) -> Narrow {
    let kept = sum(sights, change.kept, viewer);
    let features = |line: LineId| rectified(plus(kept, load(sights.of(line, viewer))));
    minus(features(change.after), features(change.before))
}

#[target_feature(enable = "avx2")]
pub fn read(head: &Head, bias: &Vector, pools: [&[i32; CHANNELS]; 2]) -> (Vector, i32) {
    let input = |side: usize| store(narrowed::<POOL_SHIFT>(load_wide(pools[side])));
    let terms = [(&input(0), &head.first[0]), (&input(1), &head.first[1])];
    let first = store(rectified(layer(load(bias), terms)));
    let second = rectified(layer(load(&head.second_bias), [(&first, &head.second)]));
    (first, total(products(second, load(&head.verdict))))
}

#[target_feature(enable = "avx2")]
pub fn rescore(
    sights: &Sights,
    head: &Head,
    first_layer: &Vector,
    position: &Position,
    cells: CellSet,
    scores: &mut Plane,
) {
    let query =
        |side: usize| layer(load(&head.query_bias[side]), [(first_layer, &head.query[side])]);
    let (queries, viewers) = ([query(0), query(1)], [position.to_move(), !position.to_move()]);
    for cell in cells.iter() {
        let (lines, nearness) = (position.lines_through(cell).0, head.nearness(position, cell));
        let mut sums = _mm256_setzero_si256();
        for side in 0..2 {
            let mut all = sum(sights, lines, viewers[side]);
            for near in nearness {
                all = plus(all, load(&near[side]));
            }
            sums = _mm256_add_epi32(sums, products(rectified(all), queries[side]));
        }
        scores[cell] = corrected(scores[cell], total(sums));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn sum<const N: usize>(sights: &Sights, lines: [LineId; N], viewer: Colour) -> Narrow {
    let mut sum = load(&Vector::ZERO);
    for line in lines {
        sum = plus(sum, load(sights.of(line, viewer)));
    }
    sum
}

#[inline]
#[target_feature(enable = "avx2")]
fn layer<const N: usize>(bias: Narrow, terms: [(&Vector, &Matrix); N]) -> Narrow {
    let half = _mm256_set1_epi32(1 << (FRACTION_BITS - 1));
    let mut sums = widened(bias);
    for sum in &mut sums {
        *sum = _mm256_add_epi32(_mm256_slli_epi32::<FRACTION_BITS>(*sum), half);
    }
    for (inputs, matrix) in terms {
        // SAFETY: both are plain integers, of the same size.
        let pairs: [i32; CHANNELS / 2] = unsafe { transmute(inputs.0) };
        for (pair, row) in pairs.into_iter().zip(&matrix.0) {
            // SAFETY: both are plain integers, of the same size.
            let row: Wide = unsafe { transmute(*row) };
            let pair = _mm256_set1_epi32(pair);
            for (sum, weights) in sums.iter_mut().zip(row) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
            }
        }
    }
    narrowed::<FRACTION_BITS>(sums)
}

#[inline]
#[target_feature(enable = "avx2")]
fn narrowed<const SHIFT: i32>(wide: Wide) -> Narrow {
    let (low, high) = (_mm256_set1_epi16(-MAX_ACTIVATION), _mm256_set1_epi16(MAX_ACTIVATION));
    from_fn(|index| {
        let shifted = |half: usize| _mm256_srai_epi32::<SHIFT>(wide[2 * index + half]);
        // Packing works within each half of a register, which leaves the middle quarters swapped.
        let packed =
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(shifted(0), shifted(1)));
        _mm256_min_epi16(_mm256_max_epi16(packed, low), high)
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn widened(narrow: Narrow) -> Wide {
    let mut wide = [_mm256_setzero_si256(); _];
    for (index, register) in narrow.into_iter().enumerate() {
        wide[2 * index] = _mm256_cvtepi16_epi32(_mm256_castsi256_si128(register));
        wide[2 * index + 1] = _mm256_cvtepi16_epi32(_mm256_extracti128_si256::<1>(register));
    }
    wide
}

#[inline]
#[target_feature(enable = "avx2")]
fn plus_wide(total: &[i32; CHANNELS], narrow: Narrow) -> [i32; CHANNELS] {
    let (total, wide) = (load_wide(total), widened(narrow));
    let sums: Wide = from_fn(|index| _mm256_add_epi32(total[index], wide[index]));
    // SAFETY: both are plain integers, of the same size.
    unsafe { transmute(sums) }
}

/// Eight sums that make up the dot product.
#[inline]
#[target_feature(enable = "avx2")]
fn products(first: Narrow, second: Narrow) -> __m256i {
    let mut sums = _mm256_setzero_si256();
    for (first, second) in first.into_iter().zip(second) {
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(first, second));
    }
    sums
}

#[inline]
#[target_feature(enable = "avx2")]
fn total(sums: __m256i) -> i32 {
    let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    let two = _mm_add_epi32(four, _mm_srli_si128::<8>(four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_si128::<4>(two)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn rectified(vector: Narrow) -> Narrow {
    from_fn(|index| _mm256_max_epi16(vector[index], _mm256_setzero_si256()))
}

#[inline]
#[target_feature(enable = "avx2")]
fn plus(first: Narrow, second: Narrow) -> Narrow {
    from_fn(|index| _mm256_add_epi16(first[index], second[index]))
}

#[inline]
#[target_feature(enable = "avx2")]
fn minus(first: Narrow, second: Narrow) -> Narrow {
    from_fn(|index| _mm256_sub_epi16(first[index], second[index]))
}

fn load(vector: &Vector) -> Narrow {
    // SAFETY: both are plain integers, of the same size.
    unsafe { transmute(vector.0) }
}

fn load_wide(numbers: &[i32; CHANNELS]) -> Wide {
    // SAFETY: both are plain integers, of the same size.
    unsafe { transmute(*numbers) }
}

fn store(narrow: Narrow) -> Vector {
    // SAFETY: both are plain integers, of the same size.
    Vector(unsafe { transmute::<Narrow, [i16; CHANNELS]>(narrow) })
}
