//! The network as the search calls it. Each call picks the processor's fastest kernel.

use super::head::{FeatureRows, Head};
use super::vector::{Accumulator, MAX_HEAD_WEIGHT, MAX_LINE_WEIGHT, Output, Vector};
use super::{Layout, Part, StoredNnue, kernels};
use crate::eval::Score;
use crate::game::{Cell, Rule};
use crate::position::{CellSet, Position};
use crate::util::{boxed_array, fastest};

/// A network whose weights are clamped to their limits and arranged for the kernels.
pub struct Nnue {
    pub(super) features: FeatureRows,
    heads: Vec<Head>,
}

impl Nnue {
    pub fn new(rule: Rule, stored: &StoredNnue) -> Self {
        let (mut rows, mut features) =
            (stored.rows_for(rule), FeatureRows(boxed_array(Vector::ZERO)));
        for (slot, row) in features.0[..Layout::of(rule).features].iter_mut().zip(&mut rows) {
            *slot = row.within(MAX_LINE_WEIGHT);
        }
        let heads: Vec<Vector> = rows.map(|row| row.within(MAX_HEAD_WEIGHT)).collect();
        Self { features, heads: heads.chunks(Part::HEAD_ROWS).map(Head::new).collect() }
    }

    pub fn refresh(&self, position: &Position) -> Accumulator {
        fastest!(|cpu| kernels::refresh(cpu, &self.features, position))
    }

    /// Takes the position's accumulator at `ply`, and writes the one for the next ply to `after`.
    pub fn update(
        &self,
        before: &Accumulator,
        position: &Position,
        ply: usize,
        after: &mut Accumulator,
    ) {
        fastest!(|cpu| kernels::update(
            cpu,
            &self.features,
            before,
            position.changes_from(ply),
            after
        ))
    }

    pub fn output(
        &self,
        accumulator: &Accumulator,
        position: &Position,
        classical_value: Score,
    ) -> Output {
        fastest!(|cpu| kernels::output(
            cpu,
            self.serving(position),
            accumulator,
            position,
            classical_value
        ))
    }

    /// Calls `correct` with some free cells, and the corrections of their policy scores.
    pub fn rescore(
        &self,
        output: &Output,
        position: &Position,
        cells: CellSet,
        correct: impl FnMut(Cell, i32),
    ) {
        fastest!(|cpu| kernels::rescore(
            cpu,
            self.serving(position),
            output,
            position,
            cells,
            correct
        ))
    }

    /// The weights for a position's side to move.
    #[inline(always)]
    pub(super) fn serving(&self, position: &Position) -> (&FeatureRows, &Head) {
        (&self.features, &self.heads[(position.to_move() as usize).min(self.heads.len() - 1)])
    }
}
