//! The NNUE's accumulator stack: one accumulator for each ply, updated incrementally and lazily.
//!
//! Many positions are never evaluated, so making a move does nothing here. The accumulator is
//! brought up to date on demand, from the latest ply at which it is still right.

use super::nnue::{Accumulator, Nnue, Output};
use super::{Evaluator, Score, risk_by_tension};
use crate::position::{CellSet, Duty, Plane, Position};

pub struct AccumulatorStack<'a> {
    pub evaluator: &'a Evaluator,
    /// The latest position that was accumulated at each ply.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    accumulator: Accumulator,
    output: Option<Output>,
}

impl<'a> AccumulatorStack<'a> {
    /// A stack for this position, to which no move has been made, and of all that follow from it.
    pub fn new(evaluator: &'a Evaluator, root: &Position) -> Self {
        assert_eq!(root.ply(), 0);
        let entry = |network: &Nnue| Entry {
            key: root.key(),
            accumulator: network.refresh(root),
            output: None,
        };
        Self { evaluator, entries: evaluator.network.iter().map(entry).collect() }
    }

    /// The static score for the side to move.
    pub fn value(&mut self, position: &Position) -> Score {
        match &self.evaluator.network {
            Some(network) => self.output(network, position).value,
            None => self.evaluator.value(position),
        }
    }

    /// [`risk_by_tension`], as the network corrects it.
    pub fn risk(&mut self, position: &Position) -> i32 {
        let network = self.evaluator.network.as_ref();
        risk_by_tension(position)
            + network.map_or(0, |network| self.output(network, position).extra_risk)
    }

    /// Scores every move that the duty allows above zero, and every other cell zero. Gives the
    /// [`shortlist`].
    pub fn score_moves(
        &mut self,
        position: &Position,
        duty: &Duty,
        shortlist_gap: u8,
        scores: &mut Plane,
    ) -> CellSet {
        self.evaluator.score_moves(position, duty, scores);
        let listed = shortlist(scores, shortlist_gap);
        if let Some(network) = &self.evaluator.network {
            network.rescore(self.output(network, position), position, listed, scores);
        }
        listed
    }

    fn output(&mut self, network: &Nnue, position: &Position) -> &Output {
        self.catch_up(network, position);
        let Entry { key, accumulator, output } = &mut self.entries[position.ply()];
        debug_assert_eq!(*key, position.key(), "the root has changed");
        output.get_or_insert_with(|| {
            network.output(accumulator, position, self.evaluator.value(position))
        })
    }

    fn catch_up(&mut self, network: &Nnue, position: &Position) {
        let ply = position.ply();
        if self.entries.len() <= ply {
            self.entries.resize(ply + 1, self.entries[0]);
        }
        let is_right = |&ply: &usize| self.entries[ply].key == position.key_at(ply);
        for from in (1..=ply).rev().find(is_right).unwrap_or(0)..ply {
            let [before, after] =
                self.entries[from..].first_chunk_mut().expect("there is a entry for each ply");
            network.update(&before.accumulator, position, from, &mut after.accumulator);
            (after.key, after.output) = (position.key_at(from + 1), None);
        }
    }
}

/// The moves that are worth the network's time, which the tables put within `gap` of their best.
pub fn shortlist(scores: &Plane, gap: u8) -> CellSet {
    scores.cells_above(scores.top().saturating_sub(gap))
}
