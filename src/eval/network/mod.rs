//! A small network that corrects the tables' value and move scores.
//!
//! Each line through a free cell has a vector for either viewer. The four are added and rectified,
//! which gives the cell's *features*: it is here that crossing lines count for more than their sum.
//! The features of all cells are added into the [`Pool`], and two layers read the value from that.
//! The first also makes a *query*, whose product with a cell's features is the move's score.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod layout;
mod portable;
mod stored;
#[cfg(test)]
mod tests;

use std::array::from_fn;

pub use layout::{Layout, NEAR_MOVES, Part};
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

/// The network hears the tables' value as a 16-bit number of nats, with this many bits after the point.
pub const TABLE_VALUE_BITS: i32 = 12;

/// One cache line, and two AVX2 registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; CHANNELS]);

impl Vector {
    pub const ZERO: Self = Self([0; CHANNELS]);
}

/// The sum of the features of all free cells, for each viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Pool(ByColour<[i32; CHANNELS]>);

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
        // Training keeps within the limits, but a file can hold anything.
        let within =
            |limit: i16, row: Vector| Vector(row.0.map(|weight| weight.clamp(-limit, limit)));
        let (mut rows, mut sights) = (stored.rows_for(rule), Sights(boxed_array(Vector::ZERO)));
        for (slot, row) in sights.0[..Layout::of(rule).sights].iter_mut().zip(&mut rows) {
            *slot = within(MAX_LINE_WEIGHT, row);
        }
        let heads: Vec<Vector> = rows.map(|row| within(MAX_HEAD_WEIGHT, row)).collect();
        Self { sights, heads: heads.chunks(Part::HEAD_ROWS).map(Head::new).collect() }
    }

    pub fn pool(&self, position: &Position) -> Pool {
        let mut pool = Pool(ByColour([[0; CHANNELS]; 2]));
        for cell in position.free_cells().iter() {
            for viewer in Colour::BOTH {
                let sum = portable::sum(&self.sights, position.lines_through(cell).0, viewer);
                portable::add_wide(&mut pool.0[viewer], portable::rectified(sum));
            }
        }
        pool
    }

    /// Makes `after` the pool one move later than `before`, which is the position's pool at `ply`.
    pub fn advance(&self, before: &Pool, position: &Position, ply: usize, after: &mut Pool) {
        let (taken, changes) = position.changes_from(ply);
        fastest!(advance(&self.sights, before, taken, changes, after))
    }

    pub fn opinion(&self, pool: &Pool, position: &Position, table_value: Score) -> Opinion {
        let (mover, head) = (position.to_move(), self.head(position));
        let bias = head.bias(position, table_value);
        let (first_layer, verdict) = head.read(&bias, [&pool.0[mover], &pool.0[!mover]]);
        let correction = in_units(verdict, Score::POINTS_PER_NAT as i32);
        Opinion { first_layer, value: Score::estimate(table_value.points() + correction) }
    }

    /// Corrects the move scores of some free cells.
    pub fn rescore(
        &self,
        opinion: &Opinion,
        position: &Position,
        cells: CellSet,
        scores: &mut Plane,
    ) {
        let (head, first_layer) = (self.head(position), &opinion.first_layer);
        fastest!(rescore(&self.sights, head, first_layer, position, cells, scores))
    }

    fn head(&self, position: &Position) -> &Head {
        &self.heads[(position.to_move() as usize).min(self.heads.len() - 1)]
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
        }
    }

    /// The first layer's bias: all that it hears of a position besides the pool.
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

    /// The first layer, and the value as a product of two fixed-point numbers.
    fn read(&self, bias: &Vector, pools: [&[i32; CHANNELS]; 2]) -> (Vector, i32) {
        fastest!(read(self, bias, pools))
    }

    /// What a cell's nearness to each of the latest moves adds, for each viewer.
    #[inline(always)]
    fn nearness(&self, position: &Position, cell: Cell) -> [&[Vector; 2]; NEAR_MOVES] {
        let recent = position.recent();
        from_fn(|age| &self.nearness[age][Nearness::between(cell, recent[age]).index()])
    }
}

/// Rounds nats that are a product of two fixed-point numbers.
#[inline(always)]
fn in_units(product: i32, units_per_nat: i32) -> i32 {
    let half = 1 << (2 * FRACTION_BITS - 1);
    ((i64::from(product) * i64::from(units_per_nat) + half) >> (2 * FRACTION_BITS)) as i32
}

/// A move's score with the network's correction. It stays above zero, which means no move.
#[inline(always)]
fn corrected(score: u8, product: i32) -> u8 {
    (i32::from(score) + in_units(product, MOVE_SCORE_PER_NAT)).clamp(1, u8::MAX.into()) as u8
}
