//! Learning between games, through the real engine and real files.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::Engine;
use tempfile::TempDir;

const OPENING: &str = "BOARD\n3,3,2\n4,4,1\n5,3,2\nDONE\n";

/// A folder in memory, where the system has those. The engine does without a disk that stalls, so
/// on a busy disk these tests could not know what has been saved.
fn new_folder() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

fn start(folder: &Path, settings: &str) -> Engine {
    let mut engine = Engine::start();
    engine.send(format!(
        "START 15\nINFO timeout_turn 30000\nINFO max_node 30000\nINFO folder {}\n{settings}",
        folder.display()
    ));
    assert_eq!(engine.reply().unwrap(), "OK");
    engine
}

/// The move in the opening, and the depth that its search reached.
fn visit(folder: &Path) -> (String, u32) {
    visit_with(folder, "")
}

fn visit_with(folder: &Path, settings: &str) -> (String, u32) {
    let mut engine = start(folder, settings);
    engine.send(OPENING);
    let mut depth = 0;
    let played = loop {
        let line = engine.line().unwrap();
        match line.strip_prefix("MESSAGE depth ") {
            Some(rest) => depth = rest.split(['-', ' ']).next().unwrap().parse().unwrap(),
            None if !line.starts_with("MESSAGE") => break line,
            None => {}
        }
    };
    // The next search waits for the disk, so the file has been written by the time of its reply.
    engine.send("INFO max_node 1\nRESTART\nBEGIN\n");
    assert_eq!([engine.reply().unwrap(), engine.reply().unwrap()], ["OK", "7,7"]);
    engine.finish();
    (played, depth)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join("fivefold-experience")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn later_visits_search_deeper_with_the_same_nodes() {
    let folder = new_folder();
    let depths = [(); 4].map(|()| visit(folder.path()).1);
    assert!(depths[3] > depths[0], "{depths:?}");
}

#[test]
fn a_depth_limit_leaves_deeper_experience_as_it_is() {
    let folder = new_folder();
    let deep = visit(folder.path());
    assert_eq!(visit_with(folder.path(), "INFO max_depth 2\n").1, 2);
    assert_eq!(visit_with(folder.path(), "INFO max_node 1\n"), deep);
}

#[test]
fn other_weights_have_their_own_experience() {
    let (folder, unused) = (new_folder(), new_folder());
    let other = concat!("INFO weights ", env!("CARGO_MANIFEST_DIR"), "/weights/standard.weights\n");
    visit(folder.path());
    assert_eq!(visit_with(folder.path(), other), visit_with(unused.path(), other));
    assert_eq!(files_in(folder.path()).len(), 2);
}

#[test]
fn a_missing_folder_is_named_once() {
    let mut engine = start(&new_folder().path().join("missing"), "INFO max_depth 2\n");
    engine.send(OPENING.repeat(3));
    engine.close_input();
    let lines = std::iter::from_fn(|| engine.line());
    assert_eq!(lines.filter(|line| line.contains("INFO folder ignored: cannot write")).count(), 1);
}

#[test]
fn a_move_that_lost_is_not_played_again() {
    let folder = new_folder();
    let mut engine = start(folder.path(), "");
    engine.send(OPENING);
    let played = engine.reply().unwrap();
    // The same game, later: the opponent has an open four.
    let later = "9,12,2\n10,12,2\n11,12,2\n12,12,2\n0,14,1\n14,0,1\n14,7,1\n";
    engine.send(OPENING.replace("DONE", &format!("{played},1\n{later}DONE")));
    engine.reply().unwrap();
    engine.send(OPENING);
    assert_ne!(engine.reply().unwrap(), played);
    engine.finish();
    assert_ne!(visit(folder.path()).0, played);
}

#[test]
fn a_move_that_won_is_played_again_at_once_until_it_loses() {
    let folder = new_folder();
    let level_opening = "BOARD\n2,2,2\n3,2,1\n4,3,2\nDONE\n";
    // The rest of a game, in which the engine or its opponent gets an open four.
    let won = "9,12,1\n10,12,1\n11,12,1\n12,12,1\n0,14,2\n14,0,2\n14,7,2\n7,0,2\n0,9,2\n";
    let lost = "9,12,2\n10,12,2\n11,12,2\n12,12,2\n0,14,1\n14,0,1\n14,7,1\n";
    let is_repeated = |settings: &str, rest: &str| {
        let clock = "INFO max_node 0\nINFO timeout_match 9000000\n";
        let mut engine = start(folder.path(), &format!("{clock}{settings}"));
        engine.send(level_opening);
        let mut lines = std::iter::from_fn(|| engine.line());
        let first_sign = lines.find(|line| !line.starts_with("MESSAGE rule")).unwrap();
        engine.send("YXSTOP\n");
        let played = engine.reply().unwrap();
        engine.send(level_opening.replace("DONE", &format!("{played},1\n{rest}DONE")));
        engine.reply().unwrap();
        engine.finish();
        first_sign.starts_with("MESSAGE from earlier games")
    };
    assert_eq!([won, won].map(|rest| is_repeated("", rest)), [false, true]);
    assert!(!is_repeated("INFO max_depth 3\n", won));
    assert!(!is_repeated("INFO timeout_turn 100000\n", won));
    assert!(is_repeated("", lost));
    assert!(!is_repeated("", lost));
}

#[test]
fn a_damaged_file_or_a_folder_that_cannot_be_written_changes_nothing() {
    let folder = new_folder();
    let (first, file) = (visit(folder.path()), &files_in(folder.path())[0]);
    let whole = fs::read(file).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for bytes in [&whole[..whole.len() / 2], &flipped, b"", &[0; 1 << 20]] {
        fs::write(file, bytes).unwrap();
        assert_eq!(visit(folder.path()), first);
    }
    for unusable in [file, &folder.path().join("missing"), Path::new("")] {
        assert_eq!(visit(unusable), first);
    }
    assert!(!folder.path().join("missing").exists());
}

#[cfg(unix)]
#[test]
fn a_disk_that_never_answers_does_not_hold_up_the_move() {
    let folder = new_folder();
    let (first, file) = (visit(folder.path()), &files_in(folder.path())[0]);
    fs::remove_file(file).unwrap();
    // Opening a pipe that has no writer blocks for ever.
    assert!(std::process::Command::new("mkfifo").arg(file).status().unwrap().success());
    assert_eq!(visit(folder.path()), first);
}

#[test]
fn two_engines_can_share_a_folder() {
    let folder = new_folder();
    let visits = || [(); 3].map(|()| visit(folder.path()).1);
    let depths = std::thread::scope(|scope| {
        [scope.spawn(visits), scope.spawn(visits)].map(|it| it.join().unwrap())
    });
    assert!(depths.as_flattened().iter().all(|&depth| depth > 0));
    assert_eq!(files_in(folder.path()).len(), 1);
}

#[test]
fn restricted_play_is_not_saved() {
    let folder = new_folder();
    for settings in ["INFO strength 50\n", "YXBLOCK\n4,3\nDONE\n"] {
        let mut engine = start(folder.path(), settings);
        engine.send(OPENING);
        engine.reply().unwrap();
        engine.finish();
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_only_defence_is_played_again_and_no_loss_is_claimed() {
    let folder = new_folder();
    let mut engine = start(folder.path(), "INFO show_detail 2\n");
    // The opponent has a four, which only 4,0 blocks.
    let four = "BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n7,7,1\n12,0,1\n0,9,1\n14,14,1\n";
    let later = "4,0,1\n9,12,2\n10,12,2\n11,12,2\n12,12,2\n0,14,1\n14,0,1\n14,7,1\n";
    let mut lines_until_move = |board: &str| {
        engine.send(format!("{board}DONE\n"));
        let mut lines = vec![engine.line().unwrap()];
        while lines.last().unwrap().starts_with(char::is_alphabetic) {
            lines.push(engine.line().unwrap());
        }
        lines.join("\n")
    };
    lines_until_move(four);
    // The score falls over two turns, so that the block itself is not proved to lose.
    lines_until_move(&format!("{four}4,0,1\n9,12,2\n"));
    lines_until_move(&format!("{four}{later}"));
    let again = lines_until_move(four);
    assert!(again.ends_with("from earlier games: e1\n4,0") && !again.contains("-M"), "{again}");
}
