//! The tables and the network together, as one thread of the search asks them.
//!
//! Many positions are never judged, so making a move does nothing here. The pool is brought up to
//! date on demand, from the latest ply at which it is still right.

use super::network::{Network, Opinion, Pool};
use super::{Evaluator, MOVE_SCORE_PER_NAT, Score};
use crate::position::{CellSet, Duty, Plane, Position};

/// The network looks only at the moves that the tables put within this of their best.
const SHORTLIST_GAP: u8 = 4 * MOVE_SCORE_PER_NAT as u8;

pub struct Judge<'a> {
    pub evaluator: &'a Evaluator,
    /// The latest position that was pooled at each ply.
    memos: Vec<Memo>,
}

#[derive(Clone, Copy)]
struct Memo {
    key: u64,
    pool: Pool,
    opinion: Option<Opinion>,
}

impl<'a> Judge<'a> {
    /// A judge of this position, to which no move has been made, and of all that follow from it.
    pub fn new(evaluator: &'a Evaluator, root: &Position) -> Self {
        assert_eq!(root.ply(), 0);
        let memo =
            |network: &Network| Memo { key: root.key(), pool: network.pool(root), opinion: None };
        Self { evaluator, memos: evaluator.network.iter().map(memo).collect() }
    }

    /// The static score for the side to move.
    pub fn value(&mut self, position: &Position) -> Score {
        match &self.evaluator.network {
            Some(network) => self.opinion(network, position).value,
            None => self.evaluator.value(position),
        }
    }

    /// Scores every move that the duty allows above zero, and every other cell zero. Gives the
    /// [`shortlist`].
    pub fn score_moves(&mut self, position: &Position, duty: &Duty, scores: &mut Plane) -> CellSet {
        self.evaluator.score_moves(position, duty, scores);
        let listed = shortlist(scores);
        if let Some(network) = &self.evaluator.network {
            network.rescore(self.opinion(network, position), position, listed, scores);
        }
        listed
    }

    fn opinion(&mut self, network: &Network, position: &Position) -> &Opinion {
        self.catch_up(network, position);
        let Memo { key, pool, opinion } = &mut self.memos[position.ply()];
        debug_assert_eq!(*key, position.key(), "the root has changed");
        opinion
            .get_or_insert_with(|| network.opinion(pool, position, self.evaluator.value(position)))
    }

    fn catch_up(&mut self, network: &Network, position: &Position) {
        let ply = position.ply();
        if self.memos.len() <= ply {
            self.memos.resize(ply + 1, self.memos[0]);
        }
        let is_right = |&ply: &usize| self.memos[ply].key == position.key_at(ply);
        for from in (1..=ply).rev().find(is_right).unwrap_or(0)..ply {
            let [before, after] =
                self.memos[from..].first_chunk_mut().expect("there is a memo for each ply");
            network.advance(&before.pool, position, from, &mut after.pool);
            (after.key, after.opinion) = (position.key_at(from + 1), None);
        }
    }
}

/// The moves that are worth the network's time, by the tables' scores.
pub fn shortlist(scores: &Plane) -> CellSet {
    scores.cells_above(scores.top().saturating_sub(SHORTLIST_GAP))
}
