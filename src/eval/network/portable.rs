//! The network's kernels for any processor, written so that the compiler can vectorise them.

use super::*;
use crate::position::{CellLines, LineChange, LineId};

pub fn advance(
    sights: &Sights,
    before: &Pool,
    taken: CellLines,
    changes: impl Iterator<Item = LineChange>,
    after: &mut Pool,
) {
    let features_lost = |viewer: Colour| rectified(sum(sights, taken.0, viewer));
    let mut gains = ByColour::from_fn(|viewer| minus(Vector::ZERO, features_lost(viewer)));
    for change in changes {
        for viewer in Colour::BOTH {
            let kept = sum(sights, change.kept, viewer);
            let features = |line: LineId| rectified(plus(kept, *sights.of(line, viewer)));
            gains[viewer] =
                plus(gains[viewer], minus(features(change.after), features(change.before)));
        }
    }
    *after = *before;
    for viewer in Colour::BOTH {
        add_wide(&mut after.0[viewer], gains[viewer]);
    }
}

pub fn read(head: &Head, bias: &Vector, pools: [&[i32; CHANNELS]; 2]) -> (Vector, i32) {
    let [own, theirs] = pools.map(|pool| {
        Vector(from_fn(|channel| (pool[channel] >> POOL_SHIFT).min(MAX_ACTIVATION.into()) as i16))
    });
    let first = rectified(layer(*bias, [(own, &head.first[0]), (theirs, &head.first[1])]));
    let second = rectified(layer(head.second_bias, [(first, &head.second)]));
    (first, dot(second, head.verdict))
}

pub fn rescore(
    sights: &Sights,
    head: &Head,
    first_layer: &Vector,
    position: &Position,
    cells: CellSet,
    scores: &mut Plane,
) {
    let query = |side: usize| layer(head.query_bias[side], [(*first_layer, &head.query[side])]);
    let (queries, viewers) = ([query(0), query(1)], [position.to_move(), !position.to_move()]);
    for cell in cells.iter() {
        let nearness = head.nearness(position, cell);
        let product = |side: usize| {
            let lines = sum(sights, position.lines_through(cell).0, viewers[side]);
            let all = nearness.iter().fold(lines, |all, near| plus(all, near[side]));
            dot(rectified(all), queries[side])
        };
        scores[cell] = corrected(scores[cell], product(0).wrapping_add(product(1)));
    }
}

pub fn sum<const N: usize>(sights: &Sights, lines: [LineId; N], viewer: Colour) -> Vector {
    lines.into_iter().fold(Vector::ZERO, |sum, line| plus(sum, *sights.of(line, viewer)))
}

pub fn rectified(vector: Vector) -> Vector {
    Vector(from_fn(|channel| vector.0[channel].max(0)))
}

pub fn add_wide(total: &mut [i32; CHANNELS], vector: Vector) {
    total.iter_mut().zip(vector.0).for_each(|(total, number)| *total += i32::from(number));
}

fn plus(first: Vector, second: Vector) -> Vector {
    Vector(from_fn(|channel| first.0[channel] + second.0[channel]))
}

fn minus(first: Vector, second: Vector) -> Vector {
    Vector(from_fn(|channel| first.0[channel] - second.0[channel]))
}

fn dot(first: Vector, second: Vector) -> i32 {
    (0..CHANNELS).map(|channel| i32::from(first.0[channel]) * i32::from(second.0[channel])).sum()
}

/// The bias plus each input times its matrix, rounded and kept within the activations' limit.
fn layer<const N: usize>(bias: Vector, terms: [(Vector, &Matrix); N]) -> Vector {
    let mut sums =
        bias.0.map(|bias| (i32::from(bias) << FRACTION_BITS) + (1 << (FRACTION_BITS - 1)));
    for (inputs, matrix) in terms {
        for (&[first, second], row) in inputs.0.as_chunks().0.iter().zip(&matrix.0) {
            for (sum, weights) in sums.iter_mut().zip(row) {
                *sum += i32::from(first) * i32::from(weights[0])
                    + i32::from(second) * i32::from(weights[1]);
            }
        }
    }
    let limit = i32::from(MAX_ACTIVATION);
    Vector(from_fn(|channel| (sums[channel] >> FRACTION_BITS).clamp(-limit, limit) as i16))
}
