//! The forward pass: the network in floats, from a sample to its predictions.

use super::floats::{Floats, ONE};
use super::sample::{Candidate, Junction, Sample};
use crate::eval::Nearness;
use crate::eval::nnue::{
    ACCUMULATOR_SHIFT, CHANNELS, CellRole, Layout, Link, MAX_ACTIVATION, Part, Support,
};
use crate::game::Colour;
use crate::position::CellLines;

pub const ACCUMULATOR_SCALE: f32 = 1.0 / (1 << ACCUMULATOR_SHIFT) as f32;
const CEILING: f32 = MAX_ACTIVATION as f32 / ONE;

/// A row for the mover as viewer, and one for the opponent.
pub type Pair = [Floats; 2];

/// The weights as one side to move uses them.
#[derive(Clone, Copy)]
pub struct SideWeights<'a> {
    pub rows: &'a [Floats],
    head: usize,
    pub viewers: [Colour; 2],
}

/// The outputs of each layer for one sample, which the backward pass needs.
pub struct Activations {
    pub accumulated: Pair,
    pub first: Floats,
    pub second: Floats,
}

impl<'a> SideWeights<'a> {
    pub fn new(rows: &'a [Floats], layout: Layout, mover: Colour) -> Self {
        Self { rows, head: layout.head(mover).start, viewers: [mover, !mover] }
    }

    /// Runs the layers that the heads share. It also writes each cell's vectors to `cells`.
    #[inline(always)]
    pub fn activations(self, sample: &Sample, cells: &mut Vec<Pair>) -> Activations {
        cells.clear();
        let mut accumulator = [Floats::ZERO; 2];
        for &lines in &sample.cells {
            let features = [self.sum(lines, 0).rectified(), self.sum(lines, 1).rectified()];
            accumulator = [accumulator[0] + features[0], accumulator[1] + features[1]];
            cells.push(features);
        }
        for junction in &sample.junctions {
            accumulator[junction.side] += self.junction_features(junction);
        }
        let accumulated = [
            limited(accumulator[0] * ACCUMULATOR_SCALE),
            limited(accumulator[1] * ACCUMULATOR_SCALE),
        ];
        let first = self.row(Part::OwnThreats, sample.threats[0])
            + self.row(Part::TheirThreats, sample.threats[1])
            + self.row(Part::ClassicalValue, 0) * sample.classical_value_input()
            + accumulated[0].through(self.matrix(Part::First, 0))
            + accumulated[1].through(self.matrix(Part::First, 1));
        let first = limited(first).rectified();
        let second = self.row(Part::SecondBias, 0) + first.through(self.matrix(Part::Second, 0));
        Activations { accumulated, first, second: limited(second).rectified() }
    }

    #[inline(always)]
    pub fn junction_features(self, junction: &Junction) -> Floats {
        let &Junction { side, lines, links, supports } = junction;
        let supports = self.sum_of_supports(supports, CellRole::Junction, side);
        (self.sum(lines, side) + self.sum_of_links(links, side) + supports).rectified()
    }

    #[inline(always)]
    pub fn value(self, sample: &Sample, activations: &Activations) -> f32 {
        sample.classical_value + activations.second.dot(self.row(Part::ValueHead, 0))
    }

    #[inline(always)]
    pub fn risk(self, sample: &Sample, activations: &Activations) -> f32 {
        sample.guessed_risk + activations.first.dot(self.row(Part::RiskHead, 0))
    }

    /// The vectors whose dot product with a move's vectors corrects its policy score.
    #[inline(always)]
    pub fn query(self, activations: &Activations) -> Pair {
        let mut query = [Floats::ZERO; 2];
        for (side, query) in query.iter_mut().enumerate() {
            let change = activations.first.through(self.matrix(Part::PolicyHead, side));
            *query = limited(self.row(Part::PolicyBias, side) + change);
        }
        query
    }

    /// A candidate's features, and its policy score in nats.
    #[inline(always)]
    pub fn score(self, candidate: &Candidate, query: &Pair) -> (Pair, f32) {
        let mut features = [Floats::ZERO; 2];
        for (side, features) in features.iter_mut().enumerate() {
            let mut sum = self.sum(candidate.lines, side);
            for (age, &nearness) in candidate.nearness.iter().enumerate() {
                sum += self.rows[self.nearness_index(age, nearness, side)];
            }
            if side == 0 {
                sum += self.sum_of_links(candidate.links, side);
            }
            sum += self.sum_of_supports(candidate.supports[side], CellRole::Move, side);
            *features = sum.rectified();
        }
        (
            features,
            candidate.classical_score + features[0].dot(query[0]) + features[1].dot(query[1]),
        )
    }

    #[inline(always)]
    fn sum(self, lines: CellLines, side: usize) -> Floats {
        let ([a, b, c, d], viewer) = (lines.0, self.viewers[side]);
        (self.rows[a.feature(viewer)] + self.rows[b.feature(viewer)])
            + (self.rows[c.feature(viewer)] + self.rows[d.feature(viewer)])
    }

    #[inline(always)]
    fn sum_of_links(self, links: [Link; 4], side: usize) -> Floats {
        let mut sum = Floats::ZERO;
        for link in links {
            sum += self.rows[self.link_index(link, side)];
        }
        sum
    }

    #[inline(always)]
    fn sum_of_supports(self, supports: [Support; 4], role: CellRole, side: usize) -> Floats {
        let mut sum = Floats::ZERO;
        for support in supports {
            sum += self.rows[self.support_index(support, role, side)];
        }
        sum
    }

    #[inline(always)]
    pub fn support_index(self, support: Support, role: CellRole, side: usize) -> usize {
        self.index(Part::Supports, role.first_row(side) + support.index())
    }

    #[inline(always)]
    pub fn link_index(self, link: Link, side: usize) -> usize {
        self.index(Part::Links, side * Link::COUNT + link.index())
    }

    #[inline(always)]
    pub fn index(self, part: Part, row: usize) -> usize {
        self.head + part.range().start + row
    }

    #[inline(always)]
    pub fn nearness_index(self, age: usize, nearness: Nearness, side: usize) -> usize {
        self.index(Part::Nearness, (age * Nearness::COUNT + nearness.index()) * 2 + side)
    }

    #[inline(always)]
    pub fn row(self, part: Part, row: usize) -> Floats {
        self.rows[self.index(part, row)]
    }

    #[inline(always)]
    fn matrix(self, part: Part, number: usize) -> &'a [Floats] {
        &self.rows[self.index(part, number * CHANNELS)..][..CHANNELS]
    }
}

/// Clamps activations as the engine does. The limit is so seldom reached that the gradients
/// ignore it.
#[inline(always)]
fn limited(row: Floats) -> Floats {
    row.map(|number| number.clamp(-CEILING, CEILING))
}
