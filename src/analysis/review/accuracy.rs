//! How accurately a side played. `docs/coach.md` gives the formula.

use super::verdict::{HOPELESS, ReviewedMove};

/// The fall in win chance that divides a move's accuracy by e.
const SCALE_OF_LOSS: f64 = 0.2;

impl ReviewedMove {
    /// The move's accuracy, from 0 to 100. It is `None` for a move that says nothing about the player:
    /// a preset stone, a forced move that was found, and any move in a game that stays decided.
    pub fn accuracy(&self) -> Option<f64> {
        let (played, best) = (self.played.score.win_chance(), self.best().score.win_chance());
        let is_decided = best < HOPELESS || played > 1.0 - HOPELESS;
        let is_routine = self.is_forced && self.better.is_none();
        let counts = !(self.is_preset || is_decided || is_routine);
        counts.then(|| 100.0 * (-(best - played).max(0.0) / SCALE_OF_LOSS).exp())
    }
}

/// The mean of some moves' accuracies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accuracy {
    sum: f64,
    pub moves: usize,
}

impl Accuracy {
    pub fn of<'a>(moves: impl Iterator<Item = &'a ReviewedMove>) -> Self {
        let each = moves.filter_map(ReviewedMove::accuracy).map(|sum| Self { sum, moves: 1 });
        each.fold(Self::default(), Self::with)
    }

    pub fn with(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, moves: self.moves + other.moves }
    }

    pub fn mean(self) -> Option<f64> {
        (self.moves > 0).then(|| self.sum / self.moves as f64)
    }
}
