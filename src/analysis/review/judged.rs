//! The result of a review.

use super::accuracy::Accuracy;
use super::verdict::ReviewedMove;
use crate::game::Colour;

/// Every move of a game, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// One entry for each stone, in the order of play.
    pub moves: Vec<ReviewedMove>,
    /// The index of the move that lost the game, if there is one. It is the loser's last move that
    /// had a clearly better alternative.
    pub losing_move: Option<usize>,
}

impl Review {
    /// The mean [accuracy](ReviewedMove::accuracy) of one side's moves that count, if any do.
    pub fn accuracy(&self, colour: Colour) -> Option<f64> {
        Accuracy::of(self.moves.iter().filter(|it| it.colour == colour)).mean()
    }
}
