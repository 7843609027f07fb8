//! The weights as the kernels read them: a row for each line feature, and the layers above.

use std::array::from_fn;

use super::vector::{CHANNELS, CLASSICAL_VALUE_BITS, MAX_LINE_WEIGHT, Matrix, Vector};
use super::{CellRole, Link, NEAR_MOVES, Part, Support};
use crate::eval::{Nearness, Score};
use crate::game::{Cell, Colour};
use crate::position::{LineId, Position, RECENT_MOVES, Threats};

/// All weights except the line features', for one side to move. [`Part`] describes each field.
pub struct Head {
    pub own_threats: [Vector; Threats::STATES_SHORT_OF_FIVE],
    pub their_threats: [Vector; Threats::STATES_SHORT_OF_FIVE],
    pub classical_value: Vector,
    pub first: [Matrix; 2],
    pub second_bias: Vector,
    pub second: Matrix,
    pub value_head: Vector,
    pub policy_bias: [Vector; 2],
    pub policy_head: [Matrix; 2],
    pub nearness: [[[Vector; 2]; Nearness::COUNT]; NEAR_MOVES],
    links: Box<[Vector; Part::Links.rows()]>,
    pub risk_head: Vector,
    supports: Box<[Vector; Part::Supports.rows()]>,
}

/// The vector of each line feature. There is a slot for any number that a [`LineId`] can hold, so
/// the compiler leaves the bounds checks out.
pub struct FeatureRows(pub Box<[Vector; Self::SLOTS]>);

impl FeatureRows {
    const SLOTS: usize = LineId::MOST_FEATURES + 1;

    #[inline(always)]
    pub fn of(&self, line: LineId, viewer: Colour) -> Vector {
        let quarters: &[[i16; CHANNELS / 4]] = bytemuck::must_cast_slice(&self.0[..]);
        let row = quarters[line.feature_times_four(viewer)..].first_chunk::<4>();
        bytemuck::must_cast(*row.expect("there is a slot for every line"))
    }
}

impl Head {
    pub fn new(rows: &[Vector]) -> Self {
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
            classical_value: part(Part::ClassicalValue)[0],
            first: from_fn(|viewer| matrix(part(Part::First), viewer)),
            second_bias: part(Part::SecondBias)[0],
            second: matrix(part(Part::Second), 0),
            value_head: part(Part::ValueHead)[0],
            policy_bias: from_fn(|viewer| part(Part::PolicyBias)[viewer]),
            policy_head: from_fn(|viewer| matrix(part(Part::PolicyHead), viewer)),
            nearness: from_fn(|age| from_fn(|index| nearness[age * Nearness::COUNT + index])),
            links: added_to_lines(part(Part::Links)),
            risk_head: part(Part::RiskHead)[0],
            supports: added_to_lines(part(Part::Supports)),
        }
    }

    /// The first layer's bias, which depends on both sides' threats and on the classical value.
    #[inline(always)]
    pub fn bias(&self, position: &Position, classical_value: Score) -> Vector {
        let threats = |colour: Colour| position.threats(colour).short_of_five();
        let own = &self.own_threats[threats(position.to_move())];
        let theirs = &self.their_threats[threats(!position.to_move())];
        let nats =
            (classical_value.points() << CLASSICAL_VALUE_BITS) / Score::POINTS_PER_NAT as i32;
        let nats = nats.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16;
        // The shift makes the result the high half of a 16-bit product: one vector instruction.
        let by_value = |weight: i16| {
            ((i32::from(weight << (16 - CLASSICAL_VALUE_BITS)) * i32::from(nats)) >> 16) as i16
        };
        Vector(from_fn(|at| own.0[at] + theirs.0[at] + by_value(self.classical_value.0[at])))
    }

    /// The vector of each link, as one viewer sees it.
    #[inline(always)]
    pub fn links(&self, position: &Position, viewer: Colour) -> &[Vector; Link::COUNT] {
        &self.links.as_chunks().0[usize::from(viewer != position.to_move())]
    }

    /// The vector of each support, as one viewer sees it in a cell with this role.
    #[inline(always)]
    pub fn supports(
        &self,
        position: &Position,
        viewer: Colour,
        role: CellRole,
    ) -> &[Vector; Support::COUNT] {
        let first_row = role.first_row(usize::from(viewer != position.to_move()));
        self.supports[first_row..].first_chunk().expect("there are rows for each role and viewer")
    }

    /// The vectors for a cell's nearness to each recent move: the mover's, then the opponent's.
    #[inline(always)]
    pub fn nearness(&self, recent: [Cell; RECENT_MOVES], cell: Cell) -> [&[Vector; 2]; NEAR_MOVES] {
        from_fn(|age| &self.nearness[age][Nearness::between(cell, recent[age]).index()])
    }
}

/// Rows that are added to a cell's line features, and so have their limit.
fn added_to_lines<const N: usize>(rows: &[Vector]) -> Box<[Vector; N]> {
    let rows: Box<[Vector]> = rows.iter().map(|row| row.within(MAX_LINE_WEIGHT)).collect();
    rows.try_into().expect("a part has its number of rows")
}
