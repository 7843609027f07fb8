//! The time control that the host sets, and the engine's record of the time used.

use std::collections::VecDeque;
use std::time::Duration;

use crate::search::{Clock, Timestamp};

#[derive(Clone, Copy, Debug)]
pub enum TimeSetting {
    PerMove(Duration),
    PerGame(Duration),
    Left(Duration),
    Increment(Duration),
}

/// The time limits. The engine also keeps its own match clock, for hosts that send no `time_left`.
#[derive(Debug, Default)]
pub struct TimeControl {
    per_move: Option<Duration>,
    /// The time for the whole game. Zero means no limit.
    per_game: Option<Duration>,
    increment: Duration,
    /// The host's latest `time_left`. It is cleared after each move, which makes it out of date.
    told_left: Option<Duration>,
    /// The time left by the engine's own count.
    counted_left: Option<Duration>,
    used: Duration,
    /// The part of the latest move's time that was an estimate of the process's launch time.
    guessed: Duration,
    /// For each recent move, how much more time the host charged than the engine measured.
    overheads: VecDeque<Duration>,
}

impl TimeControl {
    pub fn set(&mut self, setting: TimeSetting) {
        match setting {
            TimeSetting::PerMove(time) => self.per_move = Some(time),
            TimeSetting::PerGame(time) => (self.per_game, self.counted_left) = (Some(time), None),
            TimeSetting::Left(time) => {
                self.note_overhead(time);
                self.told_left = Some(time);
            }
            TimeSetting::Increment(time) => self.increment = time,
        }
    }

    fn note_overhead(&mut self, told_left: Duration) {
        const MOVES_REMEMBERED: usize = 9;
        /// The cap on one measurement. A larger difference comes from launching the process, or
        /// from a user who has changed the clock.
        const LARGEST: Duration = Duration::from_millis(200);
        if let (Some(counted), None) = (self.counted_left, self.told_left) {
            let overhead = counted.saturating_add(self.guessed).saturating_sub(told_left);
            self.overheads.push_front(overhead.min(LARGEST));
            self.overheads.truncate(MOVES_REMEMBERED);
        }
    }

    /// The host's overhead per move. It is the median, so that a single stall does not affect it.
    /// It is `None` before the first move, and zero after that if the host sends no `time_left`.
    fn overhead(&self) -> Option<Duration> {
        let mut sorted = Vec::from(self.overheads.clone());
        sorted.sort();
        let median = sorted.get(sorted.len().saturating_sub(1) / 2).copied();
        median.or((!self.used.is_zero()).then_some(Duration::ZERO))
    }

    /// Resets the engine's own clock. The host's `time_left` is kept, because Yixin-Board sends it
    /// before it restarts the game.
    pub fn new_game(&mut self) {
        (self.counted_left, self.used) = (None, Duration::ZERO);
    }

    /// Deducts a move's time from the clock. `guessed` is the part that is estimated launch time.
    pub fn charge(&mut self, time: Duration, guessed: Duration) {
        self.guessed = guessed;
        self.counted_left =
            self.left().map(|left| left.saturating_sub(time).saturating_add(self.increment));
        self.told_left = None;
        self.used += time;
    }

    fn left(&self) -> Option<Duration> {
        const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);
        let left = self.told_left.or(self.counted_left);
        match self.per_game {
            // Some hosts count down even with no match limit. Ignore a clock that has reached zero.
            Some(Duration::ZERO) => self.told_left.filter(|left| !left.is_zero()),
            Some(whole) => left.or(Some(whole.saturating_sub(self.used))),
            None => left,
        }
        .filter(|&left| left < UNLIMITED)
    }

    /// The clock for a move that began at `started`, or `None` if the host has set no time limit.
    pub fn clock(&self, started: Timestamp) -> Option<Clock> {
        let clock = Clock {
            started,
            per_move: self.per_move,
            left: self.left(),
            increment: self.increment,
            overhead: self.overhead(),
        };
        clock.per_move.or(clock.left).map(|_| clock)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hosts_overhead_is_learned_from_its_clock_and_one_stall_is_ignored() {
        let milliseconds = Duration::from_millis;
        let (mut time, mut left) = (TimeControl::default(), 5000);
        time.set(TimeSetting::Left(milliseconds(left)));
        assert_eq!(time.overhead(), None);
        for (overhead, guessed) in [(15, 125), (150, 0), (15, 0)] {
            time.charge(milliseconds(100 + guessed), milliseconds(guessed));
            left -= 100 + overhead;
            time.set(TimeSetting::Left(milliseconds(left)));
            assert_eq!(time.overhead(), Some(milliseconds(15)));
        }
    }
}
