//! The clock as the host states it.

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

/// The time limits, and our own count of the match clock for hosts that do not send theirs.
#[derive(Debug, Default)]
pub struct TimeControl {
    per_move: Option<Duration>,
    /// Zero is unlimited.
    per_game: Option<Duration>,
    increment: Duration,
    /// The host's last word on the match clock, until a move has used some of it.
    told_left: Option<Duration>,
    counted_left: Option<Duration>,
    used: Duration,
    /// The part of the latest charge that was only a guess at the process's launch.
    guessed: Duration,
    /// How far the host's count fell behind ours over each of the latest moves.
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
        /// Any more is the start of the process, or a user who has changed the clock.
        const LARGEST: Duration = Duration::from_millis(200);
        if let (Some(counted), None) = (self.counted_left, self.told_left) {
            let overhead = counted.saturating_add(self.guessed).saturating_sub(told_left);
            self.overheads.push_front(overhead.min(LARGEST));
            self.overheads.truncate(MOVES_REMEMBERED);
        }
    }

    /// The median, which a single stall does not move. A host that never tells is taken at our
    /// count.
    fn overhead(&self) -> Option<Duration> {
        let mut sorted = Vec::from(self.overheads.clone());
        sorted.sort();
        let median = sorted.get(sorted.len().saturating_sub(1) / 2).copied();
        median.or((!self.used.is_zero()).then_some(Duration::ZERO))
    }

    /// Yixin-Board sends the time left and only then restarts, so that much is kept.
    pub fn new_game(&mut self) {
        (self.counted_left, self.used) = (None, Duration::ZERO);
    }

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
            // With no match limit, a host that counts down all the same can go below zero.
            Some(Duration::ZERO) => self.told_left.filter(|left| !left.is_zero()),
            Some(whole) => left.or(Some(whole.saturating_sub(self.used))),
            None => left,
        }
        .filter(|&left| left < UNLIMITED)
    }

    /// `None` if no time limit has been given.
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
