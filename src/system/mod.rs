//! The operating system, for the front ends: its clock, threads, chance and [`files`].

#[cfg(feature = "records")]
pub mod database_file;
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

/// The stack that a searching thread needs, with a wide margin. Only what is used takes memory.
pub const STACK_BYTES: usize = 8 << 20;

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
                // If the system refuses a thread, the others do without it.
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
    /// A host may have begun to count before this process did.
    const HEAD_START: Duration = Duration::from_secs(60);
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    Timestamp(HEAD_START + ORIGIN.elapsed())
}

pub fn searching_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// A generator that differs from one run to the next.
pub fn random() -> Random {
    Random::new(RandomState::new().hash_one(()))
}
