//! The front ends' access to the operating system: the clock, threads, random seeds and [`files`].

#[cfg(feature = "records")]
pub mod database_file;
pub mod experience_folder;
pub mod files;
#[cfg(feature = "records")]
pub mod library_file;
#[allow(unsafe_code)]
pub mod memory;
#[cfg(feature = "records")]
pub mod safe_write;
#[cfg(feature = "records")]
#[allow(unsafe_code)]
pub mod signals;

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use crate::search::{Engine, Platform, Timestamp};
use crate::util::Random;

/// The stack size of a search thread, with a wide margin. Unused stack takes no physical memory.
pub const STACK_BYTES: usize = 8 << 20;

/// The [`Platform`] that uses the operating system's clock and threads.
pub struct Native;

impl Platform for Native {
    fn now(&self) -> Timestamp {
        now()
    }

    fn run_together(
        &self,
        main: &mut dyn FnMut(),
        helpers: usize,
        helper: &(dyn Fn(usize) + Sync),
    ) {
        thread::scope(|scope| {
            for number in 1..=helpers {
                // If the system refuses a thread, the search runs with the threads started so far.
                if searching_thread().spawn_scoped(scope, move || helper(number)).is_err() {
                    break;
                }
            }
            main();
        });
    }
}

pub fn engine() -> Engine {
    Engine::new(&Native)
}

pub fn now() -> Timestamp {
    /// Timestamps start here and not at zero, because the host's clock for the first move may have
    /// started before this process did.
    const HEAD_START: Duration = Duration::from_secs(60);
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    Timestamp(HEAD_START + ORIGIN.elapsed())
}

pub fn searching_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// A random number generator with a different seed on every run.
pub fn random() -> Random {
    Random::new(RandomState::new().hash_one(()))
}
