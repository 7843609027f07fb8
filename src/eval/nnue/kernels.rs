//! The network's arithmetic, written once for every processor.
//!
//! Everything here must be inlined into the caller that selects the instruction set, or it would be
//! compiled without those instructions. Plain loops inline more reliably than iterator adapters.

use std::hint::black_box;

use super::head::{FeatureRows, Head};
use super::lanes::Lanes;
use super::vector::{
    ACCUMULATOR_SHIFT, Accumulator, FRACTION_BITS, Matrix, Output, Vector, WideVector,
};
use super::{CellRole, Link, Support, junctions};
use crate::eval::{POLICY_PER_NAT, Score};
use crate::game::{ByColour, Cell, Colour};
use crate::position::{CellLines, CellSet, LineChange, LineId, Position};

/// Computes a position's accumulator from scratch.
#[inline(always)]
pub fn refresh(cpu: impl Lanes, features: &FeatureRows, position: &Position) -> Accumulator {
    let mut accumulator = Accumulator(ByColour([WideVector::ZERO; 2]));
    for cell in position.free_cells().iter() {
        for viewer in Colour::BOTH {
            let lines = sum(cpu, features, position.lines_through(cell).0, viewer);
            accumulator.0[viewer] = cpu.plus_wide(accumulator.0[viewer], cpu.rectified(lines));
        }
    }
    accumulator
}

/// Updates the accumulator for one move. The move has `taken` one free cell, and has changed one
/// line through each of the free cells in line with it.
#[inline(always)]
pub fn update(
    cpu: impl Lanes,
    features: &FeatureRows,
    before: &Accumulator,
    (taken, changes): (CellLines, impl Iterator<Item = LineChange>),
    after: &mut Accumulator,
) {
    // Two variables stay in registers, where an array by colour would not.
    let mut black_decrease = cpu.rectified(sum(cpu, features, taken.0, Colour::Black));
    let mut white_decrease = cpu.rectified(sum(cpu, features, taken.0, Colour::White));
    for change in changes {
        black_decrease = cpu.plus(black_decrease, decrease(cpu, features, &change, Colour::Black));
        white_decrease = cpu.plus(white_decrease, decrease(cpu, features, &change, Colour::White));
    }
    let [black, white] = before.0.0;
    after.0[Colour::Black] = cpu.plus_wide(black, cpu.minus(Vector::ZERO, black_decrease));
    after.0[Colour::White] = cpu.plus_wide(white, cpu.minus(Vector::ZERO, white_decrease));
}

/// How much a cell's vector decreases when one of its lines changes.
#[inline(always)]
fn decrease(
    cpu: impl Lanes,
    features: &FeatureRows,
    change: &LineChange,
    viewer: Colour,
) -> Vector {
    let kept = sum(cpu, features, change.kept, viewer);
    let before = cpu.rectified(cpu.plus(kept, features.of(change.before, viewer)));
    let after = cpu.rectified(cpu.plus(kept, features.of(change.after, viewer)));
    cpu.minus(before, after)
}

/// Runs the layers above the accumulator, which correct the value and the risk.
#[inline(always)]
pub fn output(
    cpu: impl Lanes,
    (features, head): (&FeatureRows, &Head),
    accumulator: &Accumulator,
    position: &Position,
    classical_value: Score,
) -> Output {
    // With the viewer known at compile time, the junctions take fewer instructions.
    let inputs = ByColour([
        input(cpu, (features, head), accumulator, position, Colour::Black),
        input(cpu, (features, head), accumulator, position, Colour::White),
    ]);
    let mover = position.to_move();
    let terms = [(&inputs[mover], &head.first[0]), (&inputs[!mover], &head.first[1])];
    let first = cpu.rectified(layer(cpu, &head.bias(position, classical_value), terms));
    let second = cpu.rectified(layer(cpu, &head.second_bias, [(&first, &head.second)]));
    let correction = in_units(cpu.dot([(second, head.value_head)]), Score::POINTS_PER_NAT as i32);
    Output {
        first_layer: first,
        value: Score::estimate(classical_value.points() + correction),
        extra_risk: in_units(cpu.dot([(first, head.risk_head)]), Score::POINTS_PER_NAT as i32),
    }
}

/// Calls `correct` with some free cells, and the policy head's corrections of their scores.
#[inline(always)]
pub fn rescore(
    cpu: impl Lanes,
    (features, head): (&FeatureRows, &Head),
    output: &Output,
    position: &Position,
    cells: CellSet,
    correct: impl FnMut(Cell, i32),
) {
    let mut queries = [Vector::ZERO; 2];
    for (side, query) in queries.iter_mut().enumerate() {
        let terms = [(&output.first_layer, &head.policy_head[side])];
        // Without the barrier, the compiler computes all the products first and spills them.
        *query = black_box(layer(cpu, &head.policy_bias[side], terms));
    }
    // With the mover known at compile time, each cell takes fewer instructions.
    let weights = (features, head);
    match position.to_move() {
        Colour::Black => {
            rescore_for(cpu, weights, queries, position, Colour::Black, cells, correct)
        }
        Colour::White => {
            rescore_for(cpu, weights, queries, position, Colour::White, cells, correct)
        }
    }
}

#[inline(always)]
fn rescore_for(
    cpu: impl Lanes,
    (features, head): (&FeatureRows, &Head),
    [own_query, their_query]: [Vector; 2],
    position: &Position,
    mover: Colour,
    mut cells: CellSet,
    mut correct: impl FnMut(Cell, i32),
) {
    let (links, recent) = (head.links(position, mover), position.recent());
    let own_supports = head.supports(position, mover, CellRole::Move);
    let their_supports = head.supports(position, !mover, CellRole::Move);
    for cell in cells.drain() {
        let (lines, [latest, earlier]) =
            (position.lines_through(cell).0, head.nearness(recent, cell));
        let own = plus_all(cpu, sum(cpu, features, lines, mover), [&latest[0], &earlier[0]]);
        let own = plus_links(cpu, own, links, position, cell, mover);
        let own = plus_supports(cpu, own, own_supports, position, cell, mover);
        let theirs = plus_all(cpu, sum(cpu, features, lines, !mover), [&latest[1], &earlier[1]]);
        let theirs = plus_supports(cpu, theirs, their_supports, position, cell, !mover);
        let product =
            cpu.dot([(cpu.rectified(own), own_query), (cpu.rectified(theirs), their_query)]);
        correct(cell, in_units(product, POLICY_PER_NAT));
    }
}

/// The first layer's input from one viewer: its accumulator plus the vectors of its junctions.
#[inline(always)]
fn input(
    cpu: impl Lanes,
    (features, head): (&FeatureRows, &Head),
    accumulator: &Accumulator,
    position: &Position,
    viewer: Colour,
) -> Vector {
    let mut total = accumulator.0[viewer];
    let links = head.links(position, viewer);
    let supports = head.supports(position, viewer, CellRole::Junction);
    for cell in junctions(cpu, position, viewer).drain() {
        let lines = sum(cpu, features, position.lines_through(cell).0, viewer);
        let linked = plus_links(cpu, lines, links, position, cell, viewer);
        let supported = plus_supports(cpu, linked, supports, position, cell, viewer);
        total = cpu.plus_wide(total, cpu.rectified(supported));
    }
    cpu.narrowed(total, ACCUMULATOR_SHIFT)
}

/// The bias plus each input times its matrix, rounded and clamped to the activations' limit.
#[inline(always)]
fn layer<const N: usize>(cpu: impl Lanes, bias: &Vector, terms: [(&Vector, &Matrix); N]) -> Vector {
    let mut sums = cpu.plus_wide(WideVector::ZERO, *bias);
    for sum in &mut sums.0 {
        *sum = (*sum << FRACTION_BITS) + (1 << (FRACTION_BITS - 1));
    }
    for (inputs, matrix) in terms {
        sums = cpu.plus_product(sums, inputs, matrix);
    }
    cpu.narrowed(sums, FRACTION_BITS)
}

#[inline(always)]
fn sum<const N: usize>(
    cpu: impl Lanes,
    features: &FeatureRows,
    lines: [LineId; N],
    viewer: Colour,
) -> Vector {
    let mut sum = Vector::ZERO;
    for line in lines {
        sum = cpu.plus(sum, features.of(line, viewer));
    }
    sum
}

#[inline(always)]
fn plus_all<const N: usize>(cpu: impl Lanes, mut sum: Vector, others: [&Vector; N]) -> Vector {
    for other in others {
        sum = cpu.plus(sum, *other);
    }
    sum
}

/// `sum` plus the vectors of a cell's four links.
#[inline(always)]
fn plus_links(
    cpu: impl Lanes,
    mut sum: Vector,
    vectors: &[Vector; Link::COUNT],
    position: &Position,
    cell: Cell,
    viewer: Colour,
) -> Vector {
    for link in Link::through(position, cell, viewer) {
        sum = cpu.plus(sum, vectors[link.index()]);
    }
    sum
}

/// `sum` plus the vectors of a cell's four supports.
#[inline(always)]
fn plus_supports(
    cpu: impl Lanes,
    mut sum: Vector,
    vectors: &[Vector; Support::COUNT],
    position: &Position,
    cell: Cell,
    viewer: Colour,
) -> Vector {
    for support in Support::through(position, cell, viewer) {
        sum = cpu.plus(sum, vectors[support.index()]);
    }
    sum
}

/// Converts a product of two fixed-point numbers from nats to other units, and rounds it.
#[inline(always)]
fn in_units(product: i32, units_per_nat: i32) -> i32 {
    let half = 1 << (2 * FRACTION_BITS - 1);
    ((i64::from(product) * i64::from(units_per_nat) + half) >> (2 * FRACTION_BITS)) as i32
}
