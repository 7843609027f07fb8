//! Tests of cases that a transcript cannot cause. The other protocol tests are in
//! `protocol-tests/`.

use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};

use super::*;

/// Output that panics whenever a running search reports to it.
struct Tripwire(Sender<String>);

impl Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = String::from_utf8_lossy(bytes).into_owned();
        assert!(!line.contains("REALTIME"), "a panic from inside the search");
        self.0.send(line).unwrap();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_search_that_panics_still_answers_and_the_game_goes_on() {
    let input = "START 15\nINFO thread_num 2\nINFO show_detail 1\nINFO max_depth 2\n\
        BOARD\n0,0,2\n9,9,1\n1,0,2\n9,11,1\n2,0,2\n11,9,1\n3,0,2\nDONE\nINFO show_detail 0\nTURN 14,14\n";
    let (sender, lines) = channel();
    Session::new(Inbox::reading(input.as_bytes()), Outbox::new(Box::new(Tripwire(sender)))).run();
    let lines: Vec<String> = lines.iter().collect();
    assert!(lines[2].starts_with("MESSAGE the search failed"), "{lines:?}");
    assert_eq!(lines[3], "4,0\n");
    assert!(lines[5].starts_with("MESSAGE depth 2") && lines.len() == 7, "{lines:?}");
}
