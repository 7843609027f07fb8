//! What a search needs of the machine. It is handed in, so that the same search runs in a browser,
//! and in tests on a clock that they control.

use std::ops::{Add, Sub};
use std::time::Duration;

pub trait Platform: Sync {
    fn now(&self) -> Timestamp;

    /// Runs `main` on this thread and, beside it, `helper` with each number from 1 to `helpers`, as
    /// far as there are threads to be had. Returns once all have ended.
    fn run_together(&self, main: &mut dyn FnMut(), helpers: usize, helper: &(dyn Fn(usize) + Sync));
}

/// A moment, as the time since any origin that the platform likes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(pub Duration);

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

impl Sub<Duration> for Timestamp {
    type Output = Self;

    fn sub(self, time: Duration) -> Self {
        Self(self.0.saturating_sub(time))
    }
}

/// The time since an earlier moment, or zero if it is a later one.
impl Sub for Timestamp {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
