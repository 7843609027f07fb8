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

/// Searches for a move to play. Returns the report and the milliseconds that have passed.
fn search(position: &str, clock: Clock, observer: &mut dyn Observer) -> (Report, u64) {
    let (board, platform): (_, &Ticking) = (board_of(position), Box::leak(Box::default()));
    let mut engine = Engine::new(platform);
    engine.set_weights(Some(fixed_weights::weights(board.rule)));
    let request = Request::play(SearchLimits { clock: Some(clock), ..SearchLimits::default() });
    (engine.search(&board, &request, observer), platform.0.load(Relaxed))
}

fn milliseconds_taken(position: &str, clock: Clock, observer: &mut dyn Observer) -> u64 {
    search(position, clock, observer).1
}

#[test]
fn a_move_limit_is_used_up_but_not_passed() {
    let taken = milliseconds_taken(QUIET, clock(Some(500), None), &mut Unobserved);
    // The time manager keeps back 16 ms and a 32nd of the limit.
    assert!((469..475).contains(&taken), "{taken}");
}

#[test]
fn a_match_clock_is_shared_out() {
    let taken = milliseconds_taken(QUIET, clock(None, Some(5000)), &mut Unobserved);
    // An ordinary move gets 169 ms of this clock, and no move more than five times that.
    assert!((169..855).contains(&taken), "{taken}");
}

#[test]
fn no_time_at_all_still_gives_a_move() {
    assert!(milliseconds_taken(QUIET, clock(Some(0), Some(0)), &mut Unobserved) < 10);
}

#[test]
fn an_instant_reply_is_shorter_when_the_match_clock_is_down_to_its_reserve() {
    let nodes = |clock| search(QUIET, clock, &mut Unobserved).0.nodes;
    assert_eq!(nodes(clock(Some(0), Some(60_000))), 1024);
    assert_eq!(nodes(clock(Some(5000), Some(100))), 256);
}

#[test]
fn a_forced_move_takes_no_thought() {
    let must_block = "15 freestyle h8g8i8a1j8a3k8";
    assert!(milliseconds_taken(must_block, clock(Some(5000), None), &mut Unobserved) < 5);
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
    assert!((81..87).contains(&taken), "{taken}");
}
