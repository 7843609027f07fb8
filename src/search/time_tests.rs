//! Tests of time management, which run whole searches on a fake clock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::game::samples::board_of;
use crate::search::Timestamp;

const QUIET: &str = "15 standard e5f7h6d8g9";

/// A machine with one thread, on which a millisecond passes whenever the clock is read.
#[derive(Default)]
struct Ticking(AtomicU64);

impl Platform for Ticking {
    fn now(&self) -> Timestamp {
        Timestamp(Duration::from_millis(self.0.fetch_add(1, Relaxed)))
    }

    fn run_together(&self, main: &mut dyn FnMut(), _: usize, _: &(dyn Fn(usize) + Sync)) {
        main();
    }
}

fn clock(per_move: Option<u64>, left: Option<u64>) -> Clock {
    let [per_move, left] = [per_move, left].map(|time| time.map(Duration::from_millis));
    Clock {
        started: Timestamp::default(),
        per_move,
        left,
        increment: Duration::ZERO,
        overhead: None,
    }
}

fn milliseconds_taken(position: &str, clock: Clock, observer: &mut dyn Observer) -> u64 {
    let platform: &Ticking = Box::leak(Box::default());
    let request = Request::play(Limits { clock: Some(clock), ..Limits::default() });
    Engine::new(platform).search(&board_of(position), &request, observer);
    platform.0.load(Relaxed)
}

#[test]
fn a_move_limit_is_used_up_but_not_passed() {
    let taken = milliseconds_taken(QUIET, clock(Some(500), None), &mut Unobserved);
    assert!((440..490).contains(&taken), "{taken}");
}

#[test]
fn a_match_clock_is_shared_out() {
    let taken = milliseconds_taken(QUIET, clock(None, Some(5000)), &mut Unobserved);
    assert!((100..1500).contains(&taken), "{taken}");
}

#[test]
fn no_time_at_all_still_gives_a_move() {
    assert!(milliseconds_taken(QUIET, clock(Some(0), Some(0)), &mut Unobserved) < 30);
}

#[test]
fn an_instant_reply_is_shorter_when_the_match_clock_is_down_to_its_reserve() {
    let nodes = |clock| {
        let request = Request::play(Limits { clock: Some(clock), ..Limits::default() });
        let platform: &Ticking = Box::leak(Box::default());
        Engine::new(platform).search(&board_of(QUIET), &request, &mut Unobserved).nodes
    };
    assert_eq!(nodes(clock(Some(0), Some(60_000))), 1024);
    assert_eq!(nodes(clock(Some(5000), Some(100))), 256);
}

#[test]
fn a_forced_move_takes_no_thought() {
    let must_block = "15 freestyle h8g8i8a1j8a3k8";
    assert!(milliseconds_taken(must_block, clock(Some(5000), None), &mut Unobserved) < 30);
}

#[test]
fn a_new_clock_applies_to_the_running_search() {
    struct Hurries;
    impl Observer for Hurries {
        fn interrupt(&mut self) -> Option<Interrupt> {
            Some(Interrupt::NewClock(clock(Some(100), None)))
        }
    }
    let taken = milliseconds_taken(QUIET, clock(Some(60_000), None), &mut Hurries);
    assert!((60..100).contains(&taken), "{taken}");
}
