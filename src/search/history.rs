//! The statistics that a search gathers as it runs: the history heuristic, countermoves, follow-up
//! moves and correction history. The positions of a search are much alike, so an error that the
//! evaluation made in one is likely to recur in the next.

use super::depth::Depth;
use super::parameters::Parameters;
use super::transposition_table::{Bound, Entry};
use crate::eval::{Score, standoff_index};
use crate::game::{ByColour, Cell};
use crate::position::{Position, Threats};

/// A bounded running sum. Each update also pulls it towards zero, so old results fade.
#[derive(Clone, Copy)]
struct Statistic(i16);

impl Statistic {
    const LIMIT: i32 = 1 << 14;

    fn add(&mut self, change: i32) {
        let (old, change) = (i32::from(self.0), change.clamp(-Self::LIMIT / 3, Self::LIMIT / 3));
        self.0 = (old + change - old * change.abs() / Self::LIMIT) as i16;
    }

    /// Scales the statistic so that its limit maps to `most`.
    fn share_of(self, most: i32) -> i32 {
        (i32::from(self.0) * most + Self::LIMIT / 2).div_euclid(Self::LIMIT)
    }
}

/// The history heuristic: how much better or worse each move has done than its policy score
/// predicted.
#[derive(Clone)]
pub struct History {
    by_cell: [Statistic; Cell::SLOTS],
    /// Indexed by a hash of the cell and the shape that the move makes there, because a move on the
    /// same cell has a different effect once the lines through it have changed.
    by_shape: [Statistic; 1 << Self::SHAPE_BITS],
}

impl History {
    const SHAPE_BITS: u32 = 14;
    const EMPTY: Self = Self { by_cell: [Statistic(0); _], by_shape: [Statistic(0); _] };

    /// The amount to add to a move's policy score. It may be negative.
    pub fn bonus(&self, parameters: &Parameters, position: &Position, cell: Cell) -> i32 {
        self.by_cell[cell.index()].share_of(parameters.history_bonus)
            + self.by_shape[Self::shape_slot(position, cell)]
                .share_of(parameters.shape_history_bonus)
    }

    /// Rewards `best`, which beat beta, and penalises the `failed` moves that were tried before it.
    /// If `best` was the first move tried, the order was right and nothing changes.
    pub fn update(
        &mut self,
        parameters: &Parameters,
        position: &Position,
        best: Cell,
        failed: &[Cell],
        depth: Depth,
    ) {
        if failed.is_empty() {
            return;
        }
        let [reward, for_shape] = [parameters.history_per_ply, parameters.shape_history_per_ply]
            .map(|per_ply| (depth + Depth::PLY).times(per_ply));
        self.by_cell[best.index()].add(reward);
        self.by_shape[Self::shape_slot(position, best)].add(for_shape);
        for &cell in failed {
            self.by_cell[cell.index()].add(-reward / failed.len() as i32);
            self.by_shape[Self::shape_slot(position, cell)]
                .add(-for_shape / failed.len().min(2) as i32);
        }
    }

    fn shape_slot(position: &Position, cell: Cell) -> usize {
        let shape = u16::from_le_bytes(position.shape(cell, position.to_move()).pairs());
        let both = u32::from(shape) << Cell::SLOTS.ilog2() | cell.index() as u32;
        (both.wrapping_mul(0x9e37_79b1) >> (u32::BITS - Self::SHAPE_BITS)) as usize
    }
}

/// The number of correction histories. [`correction_keys`] gives a position's index into each.
const CORRECTION_KEYS: usize = 3;

/// The statistics for one side to move.
struct Side {
    /// One history for ordinary positions, and one for replies to an open three.
    history: [History; 2],
    /// The correction histories: how far search results have exceeded the static score in positions
    /// with the same key.
    corrections: [[Statistic; Threats::STANDOFFS]; CORRECTION_KEYS],
}

/// All the statistics of one thread.
pub struct Histories {
    /// Indexed by the side to move.
    sides: Box<ByColour<Side>>,
    /// The countermoves, indexed by the opponent's last move, and then the follow-up moves, indexed
    /// by the mover's own last move. Each is the move that last beat beta there.
    replies: Box<[[Option<Cell>; Cell::SLOTS]; 2]>,
}

impl Histories {
    pub fn new() -> Self {
        let side = |_| Side { history: [History::EMPTY; _], corrections: [[Statistic(0); _]; _] };
        Self { sides: Box::new(ByColour::from_fn(side)), replies: Box::new([[None; _]; _]) }
    }

    pub fn countermove(&mut self, position: &Position) -> &mut Option<Cell> {
        &mut self.replies[0][position.recent()[0].index()]
    }

    pub fn follow_up(&mut self, position: &Position) -> &mut Option<Cell> {
        &mut self.replies[1][position.recent()[1].index()]
    }

    pub fn history(&mut self, position: &Position) -> &mut History {
        let is_threatened = position.threats(!position.to_move()).has(Threats::OPEN_FOUR);
        &mut self.sides[position.to_move()].history[usize::from(is_threatened)]
    }

    /// Corrects a static score by the error that it has shown in similar positions.
    pub fn corrected(&self, parameters: &Parameters, position: &Position, score: Score) -> Score {
        let corrections =
            self.sides[position.to_move()].corrections.iter().zip(correction_keys(position));
        let shares =
            corrections.map(|(corrections, key)| corrections[key].share_of(parameters.correction));
        Score::estimate(score.points() + shares.sum::<i32>())
    }

    /// Updates the correction histories with the difference between a position's search result and
    /// its static score. A bound counts only if it shows which way the static score erred.
    pub fn update_correction(
        &mut self,
        parameters: &Parameters,
        position: &Position,
        static_score: Score,
        found: Entry,
    ) {
        /// Errors are capped, because a proved win or loss says no more about the evaluation than a
        /// large misjudgement does.
        const LARGEST_ERROR: i32 = 200;
        /// An update's weight grows with the search's depth, up to this depth.
        const DEEPEST: Depth = Depth::plies(8);
        let error = (found.score - static_score).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let is_certain = match found.bound {
            Bound::Lower => error > 0,
            Bound::Upper => error < 0,
            Bound::Exact => true,
        };
        if is_certain {
            let change = found.depth.min(DEEPEST).times(error * parameters.correction_rate) / 16;
            let corrections = self.sides[position.to_move()]
                .corrections
                .iter_mut()
                .zip(correction_keys(position));
            corrections.for_each(|(corrections, key)| corrections[key].add(change));
        }
    }
}

/// The keys that group similar positions: the opponent's last move, the mover's own last move, and
/// the threats that both sides hold.
fn correction_keys(position: &Position) -> [usize; CORRECTION_KEYS] {
    let [theirs, own, ..] = position.recent();
    [theirs.index(), own.index(), standoff_index(position)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, Rule, Size};
    use crate::search::fixed_weights;

    #[test]
    fn a_statistic_stays_within_its_limit_and_can_be_turned() {
        let mut statistic = Statistic(0);
        for sign in [1, -1] {
            (0..100).for_each(|_| statistic.add(sign * i32::MAX));
            assert_eq!(statistic.share_of(100), sign * 100);
        }
    }

    #[test]
    fn a_static_score_moves_only_the_way_that_a_bound_shows() {
        let evaluator = fixed_weights::evaluator(Rule::Freestyle);
        let position = evaluator.position(&Board::new(Size::FIFTEEN, Rule::Freestyle));
        let parameters = Parameters::of(Rule::Freestyle);
        let after = |bound| {
            let mut histories = Histories::new();
            let found =
                Entry { score: Score::estimate(150), bound, depth: Depth::plies(6), best: None };
            histories.update_correction(&parameters, &position, Score::DRAW, found);
            histories.corrected(&parameters, &position, Score::DRAW).points()
        };
        assert_eq!([Bound::Lower, Bound::Exact].map(after), [33; 2]);
        assert_eq!(after(Bound::Upper), 0);
    }
}
