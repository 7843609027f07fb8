//! The budget for the extra searches that check a review's suggested moves.
//!
//! All amounts are shares: multiples of the time or node limit for one move. The longest searches
//! go to the suggestions that are most likely to be wrong. The total is limited, so that a game
//! full of mistakes takes about as long to review as a close one.

use crate::eval::Score;

/// The usual share for searching the position after a move.
pub const CHECK: f64 = 1.5;
/// The share for trying to prove that the played move also wins, before calling it a missed win.
pub const HUNT: f64 = 8.0;
/// The share for a move whose lead over the played move is too small to matter, or so large that
/// only a short tactic could overturn it.
pub const BRIEF_CHECK: f64 = 0.5;

/// The share for the first check of a move that scores `other`, against the played move's score.
pub fn first_check(other: Score, played: Score) -> f64 {
    if is_wide_lead(other, played) { BRIEF_CHECK } else { CHECK }
}

/// The share for the last check, which avoids suggesting a move that merely loses later. It is
/// largest when both moves score badly, because the position is then likely to be lost anyway.
pub fn last_check(other: Score, played: Score) -> f64 {
    match other.win_chance().midpoint(played.win_chance()) {
        ..0.2 => 6.0,
        _ if is_wide_lead(other, played) => BRIEF_CHECK,
        _ => 4.0,
    }
}

/// The share for trying to prove that a suggested move loses. The worse it looks, the likelier that is.
pub fn proof_against(advice: Score) -> f64 {
    match advice.win_chance() {
        ..0.35 => 12.0,
        ..0.6 => 3.0,
        _ => 0.5,
    }
}

fn is_wide_lead(other: Score, played: Score) -> bool {
    other.win_chance() - played.win_chance() >= 0.35
}

/// The shares that remain for all checks. The review runs backwards, so the last mistakes, which
/// decided the game, are served first.
pub struct Reserve(f64);

impl Reserve {
    const FOR_EACH_MOVE: f64 = 1.1;
    /// Shorter games get the reserve of a game this long, because they have as many moves to check.
    const FEWEST_MOVES: usize = 60;
    /// While at least this much remains, a check gets the whole share that it asks for.
    const AMPLE: f64 = 24.0;
    /// The fraction of its share that a check still gets when the reserve is empty.
    const LEAST_PART: f64 = 0.15;

    pub fn for_moves(count: usize) -> Self {
        Self(Self::FOR_EACH_MOVE * count.max(Self::FEWEST_MOVES) as f64)
    }

    /// Removes one move's allowance. It is called for positions with a proved result, so that they
    /// do not lengthen the review.
    pub fn forgo_a_move(&mut self) {
        self.0 -= Self::FOR_EACH_MOVE;
    }

    /// Takes a share from the reserve and returns it. It is less than `wanted` if the reserve is
    /// low.
    pub fn draw(&mut self, wanted: f64) -> f64 {
        let share = wanted * (self.0 / Self::AMPLE).clamp(Self::LEAST_PART, 1.0);
        self.0 -= share;
        share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_shrink_as_the_reserve_runs_out() {
        let mut reserve = Reserve::for_moves(60);
        let shares: Vec<f64> = (0..100).map(|_| reserve.draw(CHECK)).collect();
        assert_eq!(shares[..20], [CHECK; 20]);
        assert!(shares.is_sorted_by(|earlier, later| earlier >= later) && shares[99] > 0.0);
        assert!(shares.iter().sum::<f64>() < 75.0);
    }
}
