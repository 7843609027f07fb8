//! Time management: how long to think.

use std::time::Duration;

use super::Timestamp;
use crate::game::{Board, Rule};

/// The time limits that a host enforces.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// When the host started the clock for this move.
    pub started: Timestamp,
    pub per_move: Option<Duration>,
    /// The time that was left for the whole game at `started`.
    pub left: Option<Duration>,
    pub increment: Duration,
    /// The time that the host charges for each move on top of the engine's own. It is `None` until
    /// it has been measured.
    pub overhead: Option<Duration>,
}

impl Clock {
    pub fn for_one_move(time: Duration, started: Timestamp) -> Self {
        Self {
            started,
            per_move: Some(time),
            left: None,
            increment: Duration::ZERO,
            overhead: None,
        }
    }

    /// This clock with its limits divided by `parts`, for one of several searches that share a
    /// move.
    pub fn shared(self, parts: u32) -> Self {
        let share = |time: Duration| time / parts;
        Self { per_move: self.per_move.map(share), left: self.left.map(share), ..self }
    }
}

/// How much time a move deserves.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// The move is forced, and more search could only change its score.
    Minimal,
    /// This percentage of an ordinary move's time.
    Percent(u32),
}

/// The time allotted to one move, computed from a [`Clock`].
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    started: Timestamp,
    /// The time that an ordinary move should take.
    target: Duration,
    /// The time after which the search stops, even in the middle of an iteration.
    limit: Duration,
}

/// Stands for no limit. It is longer than any game, and short enough that sums do not overflow.
const UNLIMITED: Duration = Duration::from_secs(1 << 30);

impl Budget {
    pub fn new(clock: Clock, board: &Board) -> Self {
        let per_move = clock.per_move.map_or(UNLIMITED, less_latency);
        let Some(left) = clock.left else {
            // Without a match clock, unused time is lost, so the move may take all of its limit.
            return Self { started: clock.started, target: UNLIMITED, limit: per_move };
        };
        let most_moves = (board.size().area() - board.moves().len()) as u32 / 2 + 1;
        let spare = less_latency(left).saturating_sub(reserve(clock, left, most_moves));
        let moves_to_plan = most_moves.min(moves_until_decided(board));
        let target = spare / moves_to_plan + clock.increment.min(UNLIMITED) * 3 / 4;
        Self { started: clock.started, target, limit: per_move.min(target * 5).min(spare / 2) }
    }

    /// Whether the hard limit has been reached.
    pub fn is_spent(&self, now: Timestamp) -> bool {
        now - self.started >= self.limit
    }

    /// Whether the match clock has only enough left for instant replies.
    pub fn lives_on_reserve(&self) -> bool {
        self.target.is_zero()
    }

    /// Whether to begin another iteration.
    pub fn allows_more(&self, effort: Effort, now: Timestamp) -> bool {
        now - self.started
            < match effort {
                Effort::Minimal => (self.usual() / 16).min(Duration::from_millis(50)),
                Effort::Percent(percent) => self.limit.min(self.target * percent / 100),
            }
    }

    /// The time that an ordinary move takes under this budget.
    pub fn usual(&self) -> Duration {
        self.limit.min(self.target)
    }

    /// This budget, with the hard limit lowered to the time that a move takes on average. That is a
    /// little over the target, as the last iteration runs past it.
    pub fn without_overrun(self) -> Self {
        Self { limit: self.limit.min(self.target * 5 / 4), ..self }
    }

    /// The most time that this move may take.
    pub fn longest(&self) -> Duration {
        self.limit
    }
}

/// The match time to keep back for the rest of the game. Even instant replies take time, and the
/// game may go on until the board is full.
fn reserve(clock: Clock, left: Duration, most_moves: u32) -> Duration {
    const INSTANT_REPLY: Duration = Duration::from_micros(1500);
    /// The overhead to assume until it has been measured: one tick of the Windows clock.
    const ASSUMED_OVERHEAD: Duration = Duration::from_millis(16);
    let for_all_moves = |overhead: Duration| {
        most_moves * (overhead + INSTANT_REPLY).saturating_sub(clock.increment)
    };
    match clock.overhead {
        Some(overhead) => for_all_moves(overhead),
        // The overhead is only a guess here, so it may take at most three quarters of the time. The
        // first move matters too much to play it instantly.
        None => for_all_moves(ASSUMED_OVERHEAD)
            .min(left.min(UNLIMITED) * 3 / 4)
            .max(for_all_moves(Duration::ZERO)),
    }
}

/// The number of moves to share the remaining time between. A game from a fair opening stays open
/// for some twenty moves of each side, and the longer it has stayed level, the longer it is likely
/// to go on. Renju and caro are easier to defend, so their games last longer.
fn moves_until_decided(board: &Board) -> u32 {
    let stones = board.moves().len() as u32;
    match board.rule {
        Rule::Freestyle | Rule::Standard => 16 + stones * 5 / 16,
        Rule::Renju | Rule::Caro | Rule::CaroOverline => 20 + stones * 3 / 8,
    }
}

/// Shortens a limit, to allow for the reply's way to the host and for brief stalls of the machine.
fn less_latency(time: Duration) -> Duration {
    let latency = (Duration::from_millis(16) + time / 32).min(Duration::from_millis(300));
    time.min(UNLIMITED).saturating_sub(latency)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    fn limit(per_move: Option<u64>, left: Option<u64>) -> Duration {
        let [per_move, left] = [per_move, left].map(|time| time.map(Duration::from_millis));
        let clock =
            Clock { per_move, left, ..Clock::for_one_move(UNLIMITED, Timestamp::default()) };
        Budget::new(clock, &Board::new(Size::FIFTEEN, Rule::Freestyle)).longest()
    }

    #[test]
    fn a_move_limit_alone_is_nearly_all_used() {
        assert_eq!(limit(Some(0), None), Duration::ZERO);
        assert!((25..=35).contains(&limit(Some(50), None).as_millis()));
        assert!((4700..4900).contains(&limit(Some(5000), None).as_millis()));
        assert!(limit(Some(u64::MAX), Some(u64::MAX)) <= UNLIMITED);
    }

    /// The time left on a match clock after `stones` stones, if each move takes the time that
    /// `used` picks from its budget.
    fn left_after(
        stones: usize,
        rule: Rule,
        clock: u64,
        overhead: u64,
        used: fn(Budget) -> Duration,
    ) -> Duration {
        let [mut left, overhead] = [clock, overhead].map(Duration::from_millis);
        let mut board = Board::new(Size::FIFTEEN, rule);
        for (count, cell) in board.size().cells().take(stones).enumerate() {
            if count.is_multiple_of(2) {
                let seen = (count > 0).then_some(overhead);
                let clock = Clock {
                    left: Some(left),
                    overhead: seen,
                    ..Clock::for_one_move(UNLIMITED, Timestamp::default())
                };
                let taken = used(Budget::new(clock, &board)) + Duration::from_millis(1) + overhead;
                left = left.checked_sub(taken).expect("the flag fell");
            }
            board.play(cell);
        }
        left
    }

    #[test]
    fn the_longest_game_fits_the_match_clock_under_a_slow_host() {
        for (clock, overhead) in [(300, 0), (10_000, 0), (2100, 15), (10_000, 15), (120_000, 100)] {
            let left = left_after(225, Rule::Freestyle, clock, overhead, |budget| budget.limit);
            assert!(left.as_millis() < u128::from(clock) / 3, "{left:?} of {clock}");
        }
    }

    #[test]
    fn a_renju_game_has_a_third_of_its_time_left_at_stone_sixty() {
        let left = left_after(60, Rule::Renju, 1_000_000, 0, |budget| budget.target);
        assert!((330..380).contains(&left.as_secs()), "{left:?}");
    }
}
