//! The results of some games, for one side.

use crate::game::{Colour, Outcome};

/// Counts games by their result. A game whose record has no result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All the games.
    pub games: usize,
    /// The games that the side won.
    pub wins: usize,
    /// The drawn games.
    pub draws: usize,
    /// The games that the side lost.
    pub losses: usize,
}

impl Tally {
    pub(crate) fn add(&mut self, outcome: Option<Outcome>, side: Colour) {
        self.games += 1;
        match outcome {
            Some(Outcome::Win(winner)) if winner == side => self.wins += 1,
            Some(Outcome::Win(_)) => self.losses += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }

    /// The score in words, such as `54%`.
    #[cfg(feature = "tools")]
    pub(crate) fn percent(self) -> String {
        self.score().map_or("-".into(), |score| format!("{:.0}%", 100.0 * score))
    }

    /// The side's share of the points, from 0 to 1, if any game has a result.
    pub fn score(self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + 0.5 * self.draws as f64) / finished as f64)
    }
}
