//! Move ordering: the order in which a node's moves are tried.

use super::history::History;
use super::parameters::Parameters;
use crate::eval::AccumulatorStack;
use crate::game::Cell;
use crate::position::{Duty, Plane, Position};

/// Gives the table's move, then the others by falling policy score. Nothing is sorted: few nodes
/// want more than a handful of moves, and finding the highest byte of a plane is quick.
pub struct MovePicker<'a> {
    duty: &'a Duty,
    table_move: Option<Cell>,
    hints: Hints,
    stage: Stage,
    shortlist_gap: u8,
}

/// Moves that beat beta in positions like this one.
#[derive(Clone, Copy)]
pub struct Hints {
    /// At the same ply.
    pub killer: Option<Cell>,
    /// After the same move.
    pub countermove: Option<Cell>,
    /// After the same move of its own side.
    pub follow_up: Option<Cell>,
}

#[derive(Clone, Copy)]
enum Stage {
    TableMove,
    Scoring,
    Picking { best_score: u8 },
}

impl<'a> MovePicker<'a> {
    pub fn new(duty: &'a Duty, table_move: Option<Cell>, hints: Hints, shortlist_gap: u8) -> Self {
        Self { duty, table_move, hints, shortlist_gap, stage: Stage::TableMove }
    }

    /// The next move, and how far its policy score lies under the best. `scores` is the picker's
    /// workspace, and must be left alone between calls.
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
                Stage::TableMove => {
                    self.stage = Stage::Scoring;
                    self.table_move
                        .take_if(|cell| !position.is_free(*cell) || !self.duty.allows(*cell));
                    if let Some(cell) = self.table_move {
                        return Some((cell, 0));
                    }
                }
                Stage::Scoring => {
                    self.score_moves(parameters, position, accumulators, history, scores);
                    let taken = self.table_move.map_or(0, |cell| std::mem::take(&mut scores[cell]));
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

    fn score_moves(
        &self,
        parameters: &Parameters,
        position: &Position,
        accumulators: &mut AccumulatorStack,
        history: &History,
        scores: &mut Plane,
    ) {
        for cell in accumulators.score_moves(position, self.duty, self.shortlist_gap, scores).iter()
        {
            scores[cell] = (i32::from(scores[cell]) + history.bonus(parameters, position, cell))
                .clamp(1, u8::MAX.into()) as u8;
        }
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
