//! Move ordering: the order in which a node's moves are tried.

use super::history::History;
use super::parameters::Parameters;
use crate::eval::AccumulatorStack;
use crate::game::Cell;
use crate::position::{Duty, Plane, Position};

/// Yields the transposition table's move, then the other moves by falling policy score. It does not
/// sort them, because few nodes try more than a handful and a scan for the highest byte of a plane
/// is quick.
pub struct MovePicker<'a> {
    duty: &'a Duty,
    tt_move: Option<Cell>,
    hints: Hints,
    stage: Stage,
    shortlist_gap: u8,
}

/// Moves that have beaten beta in similar positions. Each gets a bonus to its policy score.
#[derive(Clone, Copy)]
pub struct Hints {
    /// The move that last beat beta at the same ply.
    pub killer: Option<Cell>,
    /// The move that last beat beta in reply to the opponent's last move.
    pub countermove: Option<Cell>,
    /// The move that last beat beta after the mover's own last move.
    pub follow_up: Option<Cell>,
}

#[derive(Clone, Copy)]
enum Stage {
    TtMove,
    Scoring,
    Picking { best_score: u8 },
}

impl<'a> MovePicker<'a> {
    pub fn new(duty: &'a Duty, tt_move: Option<Cell>, hints: Hints, shortlist_gap: u8) -> Self {
        Self { duty, tt_move, hints, shortlist_gap, stage: Stage::TtMove }
    }

    /// Returns the next move, and how far its policy score lies below the best one. The picker
    /// keeps its state in `scores`, so the caller must not change that between calls.
    pub fn next(
        &mut self,
        parameters: &Parameters,
        position: &Position,
        accumulators: &mut AccumulatorStack,
        history: &History,
        scores: &mut Plane,
    ) -> Option<(Cell, i32)> {
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::Scoring;
                    self.tt_move
                        .take_if(|cell| !position.is_free(*cell) || !self.duty.allows(*cell));
                    if let Some(cell) = self.tt_move {
                        return Some((cell, 0));
                    }
                }
                Stage::Scoring => {
                    self.score_moves(parameters, position, accumulators, history, scores);
                    let taken = self.tt_move.map_or(0, |cell| std::mem::take(&mut scores[cell]));
                    self.stage = Stage::Picking { best_score: taken };
                }
                Stage::Picking { best_score } => {
                    let (cell, score) = scores.highest();
                    let best_score = best_score.max(score);
                    self.stage = Stage::Picking { best_score };
                    scores[cell] = 0;
                    return (score > 0).then_some((cell, i32::from(best_score - score)));
                }
            }
        }
    }

    /// Fills `scores` with the policy scores, plus the bonuses from the history and the hints.
    fn score_moves(
        &self,
        parameters: &Parameters,
        position: &Position,
        accumulators: &mut AccumulatorStack,
        history: &History,
        scores: &mut Plane,
    ) {
        let bonus = |cell: Cell| history.bonus(parameters, position, cell);
        accumulators.score_moves_with_bonus(position, self.duty, self.shortlist_gap, scores, bonus);
        let Hints { killer, countermove, follow_up } = self.hints;
        for (hint, bonus) in [
            (killer, parameters.killer_bonus),
            (countermove, parameters.countermove_bonus),
            (follow_up, parameters.follow_up_bonus),
        ] {
            if let Some(cell) = hint.filter(|&cell| scores[cell] > 0) {
                scores[cell] = scores[cell].saturating_add(bonus.max(0) as u8);
            }
        }
    }
}
