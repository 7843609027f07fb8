//! Time management: how long to think.

use std::time::Duration;

use super::Timestamp;
use crate::game::Board;

/// The limits that a host enforces.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// When the host began to count.
    pub started: Timestamp,
    pub per_move: Option<Duration>,
    /// What was left for the whole game when the host began to count.
    pub left: Option<Duration>,
    pub increment: Duration,
}

impl Clock {
    pub fn for_one_move(time: Duration, started: Timestamp) -> Self {
        Self { started, per_move: Some(time), left: None, increment: Duration::ZERO }
    }

    /// The same clock for a first step that may take only a share of the time.
    pub fn shared(self, parts: u32) -> Self {
        let share = |time: Duration| time / parts;
        Self { per_move: self.per_move.map(share), left: self.left.map(share), ..self }
    }
}

/// How much time a move deserves.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// The move is known, and only its score could change.
    Glance,
    /// Of an ordinary move's time.
    Percent(u32),
}

/// A clock turned into a plan for one move.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    started: Timestamp,
    /// What an ordinary move should take.
    target: Duration,
    /// When to stop, whatever the search is doing.
    limit: Duration,
}

/// Longer than any game, and short enough that no sum with it overflows.
const AGES: Duration = Duration::from_secs(1 << 30);

impl Budget {
    pub fn new(clock: Clock, board: &Board) -> Self {
        let per_move = clock.per_move.map_or(AGES, less_latency);
        let Some(left) = clock.left else {
            // Time that is not used is lost, so there is nothing to save it for.
            return Self { started: clock.started, target: AGES, limit: per_move };
        };
        // Even instant replies take time, and the game may go on until the board is full.
        let most_moves = (board.size().area() - board.moves().len()) as u32 / 2 + 1;
        let spare = less_latency(left).saturating_sub(most_moves * Duration::from_micros(1500));
        let moves_to_plan = most_moves.min(moves_until_decided(board));
        let target = spare / moves_to_plan + clock.increment.min(AGES) * 3 / 4;
        Self { started: clock.started, target, limit: per_move.min(target * 4).min(spare / 2) }
    }

    pub fn is_spent(&self, now: Timestamp) -> bool {
        now - self.started >= self.limit
    }

    /// Whether to begin another iteration.
    pub fn allows_more(&self, effort: Effort, now: Timestamp) -> bool {
        now - self.started
            < match effort {
                Effort::Glance => (self.limit.min(self.target) / 16).min(Duration::from_millis(50)),
                Effort::Percent(percent) => self.limit.min(self.target * percent / 100),
            }
    }

    pub fn longest(&self) -> Duration {
        self.limit
    }
}

/// How many more moves will need thought. Most games are decided early, and what is saved for after
/// that is wasted; but the longer a game has stayed level, the longer it is likely to go on.
fn moves_until_decided(board: &Board) -> u32 {
    let for_stones = board.moves().len() as i32 * 3 / 16;
    (10 + for_stones).max(1) as u32
}

/// Leaves time for the reply to reach the host, and for the machine to stall a little.
fn less_latency(time: Duration) -> Duration {
    let latency = (Duration::from_millis(16) + time / 32).min(Duration::from_millis(300));
    time.min(AGES).saturating_sub(latency)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    fn limit(per_move: Option<u64>, left: Option<u64>) -> Duration {
        let [per_move, left] = [per_move, left].map(|time| time.map(Duration::from_millis));
        let clock = Clock { per_move, left, ..Clock::for_one_move(AGES, Timestamp::default()) };
        Budget::new(clock, &Board::new(Size::FIFTEEN, Rule::Freestyle)).longest()
    }

    #[test]
    fn a_move_limit_alone_is_nearly_all_used() {
        assert_eq!(limit(Some(0), None), Duration::ZERO);
        assert!((25..=35).contains(&limit(Some(50), None).as_millis()));
        assert!((4700..4900).contains(&limit(Some(5000), None).as_millis()));
        assert!(limit(Some(u64::MAX), Some(u64::MAX)) <= AGES);
    }

    #[test]
    fn the_longest_game_fits_the_match_clock() {
        let mut left = Duration::from_secs(10);
        let mut board = Board::new(Size::FIFTEEN, Rule::Freestyle);
        for cell in board.size().cells() {
            if board.moves().len().is_multiple_of(2) {
                let clock =
                    Clock { left: Some(left), ..Clock::for_one_move(AGES, Timestamp::default()) };
                let taken = Budget::new(clock, &board).longest() + Duration::from_millis(1);
                left = left.checked_sub(taken).expect("the flag fell");
            }
            board.play(cell);
        }
    }
}
