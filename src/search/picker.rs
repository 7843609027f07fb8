//! The order in which a node's moves are tried.

use super::experience::Merits;
use super::knobs::{KILLER_BONUS, REFUTATION_BONUS};
use crate::eval::Judge;
use crate::game::Cell;
use crate::position::{Duty, Plane, Position};

/// Gives the table's move, then the others by falling move score. Nothing is sorted: few nodes want
/// more than a handful of moves, and finding the highest byte of a plane is quick.
pub struct Picker<'a> {
    duty: &'a Duty,
    table_move: Option<Cell>,
    hints: Hints,
    stage: Stage,
}

/// Moves that beat beta in positions like this one.
#[derive(Clone, Copy)]
pub struct Hints {
    /// At the same ply.
    pub killer: Option<Cell>,
    /// After the same move.
    pub refutation: Option<Cell>,
}

#[derive(Clone, Copy)]
enum Stage {
    TableMove,
    Scoring,
    Picking { best_score: u8 },
}

impl<'a> Picker<'a> {
    pub fn new(duty: &'a Duty, table_move: Option<Cell>, hints: Hints) -> Self {
        Self { duty, table_move, hints, stage: Stage::TableMove }
    }

    /// The next move, and how far its move score lies under the best. `scores` is the picker's
    /// workspace, and must be left alone between calls.
    pub fn next(
        &mut self,
        position: &Position,
        judge: &mut Judge,
        merits: &Merits,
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
                    self.score_moves(position, judge, merits, scores);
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
        position: &Position,
        judge: &mut Judge,
        merits: &Merits,
        scores: &mut Plane,
    ) {
        for cell in judge.score_moves(position, self.duty, scores).iter() {
            scores[cell] =
                (i32::from(scores[cell]) + merits.bonus(cell)).clamp(1, u8::MAX.into()) as u8;
        }
        let Hints { killer, refutation } = self.hints;
        for (hint, bonus) in [(killer, KILLER_BONUS.get()), (refutation, REFUTATION_BONUS.get())] {
            if let Some(cell) = hint.filter(|&cell| scores[cell] > 0) {
                scores[cell] = scores[cell].saturating_add(bonus.max(0) as u8);
            }
        }
    }
}
