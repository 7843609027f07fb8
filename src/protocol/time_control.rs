//! The clock as the host states it.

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
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeControl {
    per_move: Option<Duration>,
    /// Zero is unlimited.
    per_game: Option<Duration>,
    increment: Duration,
    /// The host's last word on the match clock, until a move has used some of it.
    told_left: Option<Duration>,
    counted_left: Option<Duration>,
    used: Duration,
}

impl TimeControl {
    pub fn set(&mut self, setting: TimeSetting) {
        match setting {
            TimeSetting::PerMove(time) => self.per_move = Some(time),
            TimeSetting::PerGame(time) => (self.per_game, self.counted_left) = (Some(time), None),
            TimeSetting::Left(time) => self.told_left = Some(time),
            TimeSetting::Increment(time) => self.increment = time,
        }
    }

    /// Yixin-Board sends the time left and only then restarts, so that much is kept.
    pub fn new_game(&mut self) {
        (self.counted_left, self.used) = (None, Duration::ZERO);
    }

    pub fn charge(&mut self, time: Duration) {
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
        };
        clock.per_move.or(clock.left).map(|_| clock)
    }
}
