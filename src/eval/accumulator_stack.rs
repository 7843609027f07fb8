//! The NNUE's accumulator stack: one accumulator for each ply, updated incrementally and lazily.
//!
//! Many positions are never evaluated, so making a move does nothing here. The accumulator is
//! updated on demand, starting from the latest ply at which it still matches the position.

use super::nnue::{Accumulator, Nnue, Output};
use super::{Evaluator, Score, risk_by_tension};
use crate::position::{CellSet, Duty, Plane, Position};

/// Evaluates the positions of one search, with the network if the weights have one.
pub struct AccumulatorStack<'a> {
    pub evaluator: &'a Evaluator,
    /// For each ply, the accumulator of the position that was last reached there.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    accumulator: Accumulator,
    /// Computed when it is first needed.
    output: Option<Output>,
}

impl<'a> AccumulatorStack<'a> {
    /// Makes a stack for a search from `root`, which must be at ply 0.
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

    /// The risk of the static score: [`risk_by_tension`] plus the network's correction.
    pub fn risk(&mut self, position: &Position) -> i32 {
        let network = self.evaluator.network.as_ref();
        risk_by_tension(position)
            + network.map_or(0, |network| self.output(network, position).extra_risk)
    }

    /// Gives each move that the duty allows a policy score above zero, and every other cell zero.
    /// Returns the [`shortlist`] of moves whose scores the network corrects.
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
        // Only a pass at the root gets here with another key. It leaves the accumulator as it is.
        if *key != position.key() {
            (*key, *output) = (position.key(), None);
        }
        output.get_or_insert_with(|| {
            network.output(accumulator, position, self.evaluator.value(position))
        })
    }

    /// Brings the accumulators up to date as far as the position's ply.
    fn catch_up(&mut self, network: &Nnue, position: &Position) {
        let ply = position.ply();
        if self.entries.len() <= ply {
            self.entries.resize(ply + 1, self.entries[0]);
        }
        let is_right = |&ply: &usize| self.entries[ply].key == position.key_at(ply);
        for from in (1..=ply).rev().find(is_right).unwrap_or(0)..ply {
            let [before, after] =
                self.entries[from..].first_chunk_mut().expect("there is an entry for each ply");
            network.update(&before.accumulator, position, from, &mut after.accumulator);
            (after.key, after.output) = (position.key_at(from + 1), None);
        }
    }
}

/// The moves whose classical score is within `gap` of the best. The network scores only these,
/// because scoring every move would be too slow.
pub fn shortlist(scores: &Plane, gap: u8) -> CellSet {
    scores.cells_above(scores.top().saturating_sub(gap))
}
