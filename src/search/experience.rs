//! What a search learns as it goes. Its positions are much alike, so where the evaluation erred in
//! one it is likely to err in the next.

use super::depth::Depth;
use super::knobs::*;
use super::table::{Bound, Entry};
use crate::eval::{Score, standoff_index};
use crate::game::{ByColour, Cell};
use crate::position::{Position, Threats};

/// A running sum that grows ever more slowly towards its limit, so that old lessons fade.
#[derive(Clone, Copy)]
struct Tally(i16);

impl Tally {
    const LIMIT: i32 = 1 << 14;

    fn add(&mut self, change: i32) {
        let (old, change) = (i32::from(self.0), change.clamp(-Self::LIMIT / 3, Self::LIMIT / 3));
        self.0 = (old + change - old * change.abs() / Self::LIMIT) as i16;
    }

    /// This tally's share of `most`, which it gives at its limit.
    fn share_of(self, most: i32) -> i32 {
        (i32::from(self.0) * most + Self::LIMIT / 2).div_euclid(Self::LIMIT)
    }
}

/// For each cell, how far it has proved a better move than its move score said.
#[derive(Clone)]
pub struct Merits([Tally; Cell::SLOTS]);

impl Merits {
    pub fn bonus(&self, cell: Cell) -> i32 {
        self.0[cell.index()].share_of(MERIT_BONUS.get())
    }

    /// Notes that `best` beat beta, after others that were ranked above it had failed.
    pub fn learn(&mut self, best: Cell, failed: &[Cell], depth: Depth) {
        if failed.is_empty() {
            return;
        }
        let reward = (depth + Depth::PLY).times(MERIT_PER_PLY.get());
        self.0[best.index()].add(reward);
        for cell in failed {
            self.0[cell.index()].add(-reward / failed.len() as i32);
        }
    }
}

/// What positions with the same latest moves, or the same threats, have in common.
const LIKENESSES: usize = 3;

struct Side {
    /// For free play, and for answers to an open three.
    merits: [Merits; 2],
    /// How far searches came out above the static score, for each kind of likeness.
    errors: [[Tally; Threats::STANDOFFS]; LIKENESSES],
}

/// By the side to move.
pub struct Experience(Box<ByColour<Side>>);

impl Experience {
    pub fn new() -> Self {
        let side =
            |_| Side { merits: [const { Merits([Tally(0); _]) }; _], errors: [[Tally(0); _]; _] };
        Self(Box::new(ByColour::from_fn(side)))
    }

    pub fn merits(&mut self, position: &Position) -> &mut Merits {
        let is_threatened = position.threats(!position.to_move()).has(Threats::OPEN_FOUR);
        &mut self.0[position.to_move()].merits[usize::from(is_threatened)]
    }

    /// A static score, less the error that it has shown in like positions.
    pub fn corrected(&self, position: &Position, score: Score) -> Score {
        let errors = self.0[position.to_move()].errors.iter().zip(likenesses(position));
        let shares = errors.map(|(errors, likeness)| errors[likeness].share_of(CORRECTION.get()));
        Score::estimate(score.points() + shares.sum::<i32>())
    }

    /// Compares a static score with what the search of its position found.
    pub fn learn_error(&mut self, position: &Position, static_score: Score, found: Entry) {
        /// A lost game says no more of the evaluation than a clear misjudgement does.
        const LARGEST_ERROR: i32 = 200;
        /// Beyond this depth, a search is trusted no further.
        const DEEPEST: Depth = Depth::plies(8);
        let error = (found.score - static_score).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let is_certain = match found.bound {
            Bound::AtLeast => error > 0,
            Bound::AtMost => error < 0,
            Bound::Exact => true,
        };
        if is_certain {
            let change = found.depth.min(DEEPEST).times(error * CORRECTION_RATE.get()) / 16;
            let errors = self.0[position.to_move()].errors.iter_mut().zip(likenesses(position));
            errors.for_each(|(errors, likeness)| errors[likeness].add(change));
        }
    }
}

fn likenesses(position: &Position) -> [usize; LIKENESSES] {
    let [theirs, own, ..] = position.recent();
    [theirs.index(), own.index(), standoff_index(position)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Evaluator;
    use crate::game::{Board, Rule, Size};

    #[test]
    fn a_tally_stays_within_its_limit_and_can_be_turned() {
        let mut tally = Tally(0);
        for sign in [1, -1] {
            (0..100).for_each(|_| tally.add(sign * i32::MAX));
            assert_eq!(tally.share_of(100), sign * 100);
        }
    }

    #[test]
    fn a_static_score_moves_only_the_way_that_a_bound_shows() {
        let evaluator = Evaluator::embedded(Rule::Freestyle);
        let position = evaluator.position(&Board::new(Size::FIFTEEN, Rule::Freestyle));
        let after = |bound| {
            let mut experience = Experience::new();
            let found =
                Entry { score: Score::estimate(150), bound, depth: Depth::plies(6), best: None };
            experience.learn_error(&position, Score::DRAW, found);
            experience.corrected(&position, Score::DRAW).points()
        };
        assert!((1..150).contains(&after(Bound::AtLeast)));
        assert_eq!(after(Bound::AtMost), 0);
    }
}
