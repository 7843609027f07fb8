//! The clock and the threads that a search needs. The caller supplies them, so that the same search
//! runs natively, in a browser, and in tests on a fake clock.

use std::ops::{Add, Sub};
use std::time::Duration;

/// A source of time and threads.
pub trait Platform: Sync {
    fn now(&self) -> Timestamp;

    /// Runs `main` on this thread, and `helper` on other threads with each number from 1 to
    /// `helpers`. Fewer helpers run if threads are not available. Returns once all have ended.
    fn run_together(&self, main: &mut dyn FnMut(), helpers: usize, helper: &(dyn Fn(usize) + Sync));
}

/// A point in time, measured from an origin that the platform chooses.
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

/// The time between two moments. It is zero if the second is the later one.
impl Sub for Timestamp {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
