//! What a review spends on checking its advice, in shares of the limits. The time goes where advice
//! is likeliest to be wrong, and a game full of mistakes takes no longer than a close one.

use crate::eval::Score;

/// The usual search of where a move leads.
pub const CHECK: f64 = 1.5;
/// For proving that a move which looks won is so, before it is called a missed win.
pub const HUNT: f64 = 8.0;
/// For a lead that is too wide to be overturned, unless by a short tactic, or too small to matter.
pub const BRIEF_CHECK: f64 = 0.5;

pub fn first_check(other: Score, played: Score) -> f64 {
    if is_wide_lead(other, played) { BRIEF_CHECK } else { CHECK }
}

/// This one keeps a move that merely loses later from being offered. The worse the two moves stand,
/// the likelier it is that nothing holds.
pub fn last_check(other: Score, played: Score) -> f64 {
    match other.win_chance().midpoint(played.win_chance()) {
        ..0.2 => 18.0,
        _ if is_wide_lead(other, played) => BRIEF_CHECK,
        _ => 4.0,
    }
}

fn is_wide_lead(other: Score, played: Score) -> bool {
    other.win_chance() - played.win_chance() >= 0.35
}

/// What is left for all checks. The game's last mistakes, which decided it, draw first.
pub struct Reserve(f64);

impl Reserve {
    const FOR_EACH_MOVE: f64 = 1.1;
    /// A shorter game has as many moves worth checking.
    const FEWEST_MOVES: usize = 60;
    /// While this much is left, a check gets all that it asks for.
    const AMPLE: f64 = 24.0;
    /// The part that it gets when nothing is left.
    const LEAST_PART: f64 = 0.15;

    pub fn for_moves(count: usize) -> Self {
        Self(Self::FOR_EACH_MOVE * count.max(Self::FEWEST_MOVES) as f64)
    }

    /// A position with a proved result adds nothing to the review's time.
    pub fn forgo_a_move(&mut self) {
        self.0 -= Self::FOR_EACH_MOVE;
    }

    /// The share for a search that would like to have `wanted`.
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
