//! The NNUE's accumulator stack: one accumulator for each ply, updated incrementally and lazily.
//!
//! Many positions are never evaluated, so making a move does nothing here. The accumulator is
//! updated on demand, starting from the latest ply at which it still matches the position.

use super::nnue::{Accumulator, Nnue, Output};
use super::{Evaluator, Score};
use crate::game::Cell;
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
    output: Output,
    /// The output is computed when it is first needed. An `Option` would cost a copy each time.
    has_output: bool,
}

impl<'a> AccumulatorStack<'a> {
    /// Makes a stack for a search from `root`, which must be at ply 0.
    pub fn new(evaluator: &'a Evaluator, root: &Position) -> Self {
        assert_eq!(root.ply(), 0);
        let entry = |network: &Nnue| Entry {
            key: root.key(),
            accumulator: network.refresh(root),
            output: Output::BLANK,
            has_output: false,
        };
        Self { evaluator, entries: evaluator.network.iter().map(entry).collect() }
    }

    /// The static score for the side to move.
    pub fn value(&mut self, position: &Position) -> Score {
        self.value_and_extra_risk(position).0
    }

    /// The static score, and the network's correction of [`super::risk_by_tension`].
    pub fn value_and_extra_risk(&mut self, position: &Position) -> (Score, i32) {
        let Some(network) = &self.evaluator.network else {
            return (self.evaluator.value(position), 0);
        };
        let output = self.output(network, position);
        (output.value, output.extra_risk)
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
        self.score_moves_with_bonus(position, duty, shortlist_gap, scores, |_| 0)
    }

    /// Like [`Self::score_moves`], but each move of the shortlist also gets a bonus. Looking that up
    /// in the network's loop hides the wait for the cache.
    pub fn score_moves_with_bonus(
        &mut self,
        position: &Position,
        duty: &Duty,
        shortlist_gap: u8,
        scores: &mut Plane,
        bonus: impl Fn(Cell) -> i32,
    ) -> CellSet {
        self.evaluator.score_moves(position, duty, scores);
        let listed = shortlist(scores, shortlist_gap);
        let mut adjust = |cell: Cell, correction: i32| {
            scores[cell] = plus(plus(scores[cell], correction), bonus(cell));
        };
        match &self.evaluator.network {
            Some(network) => {
                network.rescore(self.output(network, position), position, listed, adjust)
            }
            None => listed.iter().for_each(|cell| adjust(cell, 0)),
        }
        listed
    }

    fn output(&mut self, network: &Nnue, position: &Position) -> &Output {
        self.catch_up(network, position);
        let Entry { key, accumulator, output, has_output } = &mut self.entries[position.ply()];
        // Only a pass at the root gets here with another key. It leaves the accumulator as it is.
        if *key != position.key() || !*has_output {
            (*key, *has_output) = (position.key(), true);
            *output = network.output(accumulator, position, self.evaluator.value(position));
        }
        output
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
            (after.key, after.has_output) = (position.key_at(from + 1), false);
        }
    }
}

/// A move's score after a change. It is at least 1, because 0 means "not a move".
#[inline(always)]
fn plus(score: u8, change: i32) -> u8 {
    (i32::from(score) + change).clamp(1, u8::MAX.into()) as u8
}

/// The moves whose classical score is within `gap` of the best. The network scores only these,
/// because scoring every move would be too slow.
pub fn shortlist(scores: &Plane, gap: u8) -> CellSet {
    scores.cells_above(scores.top().saturating_sub(gap))
}
