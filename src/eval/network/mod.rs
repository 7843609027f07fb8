//! A small network that corrects the tables' value and move scores.
//!
//! Each line through a free cell has a vector for either viewer. The four are added and rectified,
//! which gives the cell's *features*: it is here that crossing lines count for more than their sum.
//! The features of all cells are added into the [`Pool`], and two layers read the value from that.
//! A few cells, the [`junctions`], are added once more with the vectors of their [`Link`]s.
//! The first layer also makes a *query*, whose product with a cell's features is the move's score.

mod kernels;
mod lanes;
mod layout;
mod link;
mod stored;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

pub use layout::{Layout, NEAR_MOVES, Part};
pub use link::{Link, junctions};
pub use stored::StoredNetwork;

use super::{MOVE_SCORE_PER_NAT, Nearness, Score};
use crate::game::{ByColour, Cell, Colour, Rule};
use crate::position::{CellSet, LineId, Plane, Position, Threats};
use crate::util::{boxed_array, fastest};

pub const CHANNELS: usize = 32;
/// Weights and activations are fixed-point numbers with this many bits after the point.
pub const FRACTION_BITS: i32 = 9;
/// The pool is divided by two to this power, since it adds up a hundred cells or more.
pub const POOL_SHIFT: i32 = 3;
/// The limit within which one move's change to the pool fits 16 bits: up to 40 cells swap one
/// line, and one cell loses four.
pub const MAX_LINE_WEIGHT: i16 = i16::MAX / (40 * 2 + 4);
/// The limits within which a layer's sums fit 32 bits.
pub const MAX_HEAD_WEIGHT: i16 = (4 << FRACTION_BITS) - 1;
pub const MAX_ACTIVATION: i16 = (16 << FRACTION_BITS) - 1;
const _: () = assert!(
    (2 * CHANNELS as i64 + 2) * MAX_ACTIVATION as i64 * MAX_HEAD_WEIGHT as i64 <= i32::MAX as i64
);

/// The bits after the point of the tables' value, which the network hears in nats.
pub const TABLE_VALUE_BITS: i32 = 12;

/// One cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; CHANNELS]);

impl Vector {
    pub const ZERO: Self = Self([0; CHANNELS]);

    /// Training keeps within the limits, but a file can hold anything.
    fn within(self, limit: i16) -> Self {
        Self(self.0.map(|weight| weight.clamp(-limit, limit)))
    }
}

/// A [`Vector`] with room for sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
struct WideVector([i32; CHANNELS]);

impl WideVector {
    const ZERO: Self = Self([0; CHANNELS]);
}

/// The sum of the features of all free cells, for each viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool(ByColour<WideVector>);

/// A square matrix, with the weights of each two inputs side by side as the processor wants them.
#[repr(align(64))]
struct Matrix([[[i16; 2]; CHANNELS]; CHANNELS / 2]);

/// All the weights above the lines, for one side to move. [`Part`] says what each is.
struct Head {
    own_threats: [Vector; Threats::STATES_SHORT_OF_FIVE],
    their_threats: [Vector; Threats::STATES_SHORT_OF_FIVE],
    table_value: Vector,
    first: [Matrix; 2],
    second_bias: Vector,
    second: Matrix,
    verdict: Vector,
    query_bias: [Vector; 2],
    query: [Matrix; 2],
    nearness: [[[Vector; 2]; Nearness::COUNT]; NEAR_MOVES],
    links: [Box<[Vector; Link::COUNT]>; 2],
}

/// The vector of each sight of a line. Spare room lets a mask stand for a bounds check.
struct Sights(Box<[Vector; Self::SLOTS]>);

impl Sights {
    const SLOTS: usize = 1 << 14;

    #[inline(always)]
    fn of(&self, line: LineId, viewer: Colour) -> &Vector {
        &self.0[(line.sight(Colour::Black) % Self::SLOTS) ^ viewer as usize]
    }
}

pub struct Network {
    sights: Sights,
    heads: Vec<Head>,
}

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opinion {
    first_layer: Vector,
    pub value: Score,
}

impl Network {
    pub fn new(rule: Rule, stored: &StoredNetwork) -> Self {
        let (mut rows, mut sights) = (stored.rows_for(rule), Sights(boxed_array(Vector::ZERO)));
        for (slot, row) in sights.0[..Layout::of(rule).sights].iter_mut().zip(&mut rows) {
            *slot = row.within(MAX_LINE_WEIGHT);
        }
        let heads: Vec<Vector> = rows.map(|row| row.within(MAX_HEAD_WEIGHT)).collect();
        Self { sights, heads: heads.chunks(Part::HEAD_ROWS).map(Head::new).collect() }
    }

    pub fn pool(&self, position: &Position) -> Pool {
        fastest!(|cpu| kernels::pool(cpu, &self.sights, position))
    }

    /// Makes `after` the pool one move later than `before`, which is the position's pool at `ply`.
    pub fn advance(&self, before: &Pool, position: &Position, ply: usize, after: &mut Pool) {
        fastest!(|cpu| kernels::advance(
            cpu,
            &self.sights,
            before,
            position.changes_from(ply),
            after
        ))
    }

    pub fn opinion(&self, pool: &Pool, position: &Position, table_value: Score) -> Opinion {
        fastest!(|cpu| kernels::opinion(cpu, self.serving(position), pool, position, table_value))
    }

    /// Corrects the move scores of some free cells.
    pub fn rescore(
        &self,
        opinion: &Opinion,
        position: &Position,
        cells: CellSet,
        scores: &mut Plane,
    ) {
        fastest!(|cpu| kernels::rescore(
            cpu,
            self.serving(position),
            opinion,
            position,
            cells,
            scores
        ))
    }

    /// The weights that serve a position's side to move.
    #[inline(always)]
    fn serving(&self, position: &Position) -> (&Sights, &Head) {
        (&self.sights, &self.heads[(position.to_move() as usize).min(self.heads.len() - 1)])
    }
}

impl Head {
    fn new(rows: &[Vector]) -> Self {
        let part = |part: Part| &rows[part.range()];
        let matrix = |rows: &[Vector], number: usize| {
            let weight = |input: usize, output: usize| rows[number * CHANNELS + input].0[output];
            Matrix(from_fn(|pair| {
                from_fn(|out| [weight(2 * pair, out), weight(2 * pair + 1, out)])
            }))
        };
        let links = |side: usize| {
            let rows = part(Part::Links)[side * Link::COUNT..][..Link::COUNT].iter();
            let rows: Box<[Vector]> = rows.map(|row| row.within(MAX_LINE_WEIGHT)).collect();
            rows.try_into().expect("there is a row for each link")
        };
        let (nearness, _) = part(Part::Nearness).as_chunks();
        Self {
            own_threats: from_fn(|state| part(Part::OwnThreats)[state]),
            their_threats: from_fn(|state| part(Part::TheirThreats)[state]),
            table_value: part(Part::TableValue)[0],
            first: from_fn(|viewer| matrix(part(Part::First), viewer)),
            second_bias: part(Part::SecondBias)[0],
            second: matrix(part(Part::Second), 0),
            verdict: part(Part::Verdict)[0],
            query_bias: from_fn(|viewer| part(Part::QueryBias)[viewer]),
            query: from_fn(|viewer| matrix(part(Part::Query), viewer)),
            nearness: from_fn(|age| from_fn(|index| nearness[age * Nearness::COUNT + index])),
            links: from_fn(links),
        }
    }

    /// The first layer's bias: all that it hears of a position besides the pool.
    #[inline(always)]
    fn bias(&self, position: &Position, table_value: Score) -> Vector {
        let threats = |colour: Colour| position.threats(colour).short_of_five();
        let own = &self.own_threats[threats(position.to_move())];
        let theirs = &self.their_threats[threats(!position.to_move())];
        let nats = (table_value.points() << TABLE_VALUE_BITS) / Score::POINTS_PER_NAT as i32;
        let nats = nats.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16;
        // Scaled so that the result is a product's high half, which is one vector instruction.
        let by_value = |weight: i16| {
            ((i32::from(weight << (16 - TABLE_VALUE_BITS)) * i32::from(nats)) >> 16) as i16
        };
        Vector(from_fn(|at| own.0[at] + theirs.0[at] + by_value(self.table_value.0[at])))
    }

    /// The vectors of a cell's links, as one viewer sees them.
    #[inline(always)]
    fn links(&self, position: &Position, cell: Cell, viewer: Colour) -> [&Vector; 4] {
        let vectors = &self.links[usize::from(viewer != position.to_move())];
        let [a, b, c, d] = Link::through(position, cell, viewer);
        [&vectors[a.index()], &vectors[b.index()], &vectors[c.index()], &vectors[d.index()]]
    }

    /// What a cell's nearness to each of the latest moves adds, for each viewer.
    #[inline(always)]
    fn nearness(&self, position: &Position, cell: Cell) -> [&[Vector; 2]; NEAR_MOVES] {
        let recent = position.recent();
        from_fn(|age| &self.nearness[age][Nearness::between(cell, recent[age]).index()])
    }
}
