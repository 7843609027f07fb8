//! Files that version 0.1.0 wrote open whole.

use serde_json::json;

use crate::desk::{Desk, assert_has, strings};

#[test]
fn its_libraries_keep_their_moves_text_and_values() {
    let desk = Desk::with_data("release");
    for (file, nodes, score, best) in [
        ("book.sgf", 10, "-369", "i7"),
        ("book.lib", 6, "-307", "i7"),
        ("book.db", 14, "-351", "j10"),
    ] {
        desk.run(&format!("library convert {file} again.sgf --force --encoding windows-1252"));
        for file in [file, "again.sgf"] {
            let show = |moves: &str| desk.json(&format!("library show {file} {moves} --rows top"));
            let (centre, kagetsu) = (show("h8"), show("h8h9i9"));
            assert_eq!((&centre["nodes"], &centre["rule"]), (&json!(nodes), &json!("renju")));
            assert_eq!(
                [&centre["comment"], &centre["labels"][0]["label"]],
                ["Größe\nsecond line", "far"]
            );
            assert!(centre["moves"].as_array().unwrap().iter().any(|it| it["label"] == "A"));
            assert_eq!([&kagetsu["comment"], &kagetsu["score"]], ["Kagetsu", score]);
            let moves = kagetsu["moves"].as_array().unwrap();
            assert!(moves.iter().any(|it| it["move"] == best && it["score"] == score));
        }
    }
    let edited = desk.json("library show engine.db h8");
    assert_eq!(
        [&edited["comment"], &edited["score"], &edited["labels"][0]["label"]],
        ["黑胜", "-M10", "A"]
    );
}

#[test]
fn its_games_and_puzzles_are_the_same() {
    let desk = Desk::with_data("release");
    assert_eq!(
        strings(&desk.json("review game.psq --nodes 9 --rows top")["moves"]),
        ["h8", "g9", "i9", "j8"]
    );
    assert_has(
        &desk.feed("play --resume game.psq", "undo\n"),
        &["renju", "level 5", "Took back i7"],
    );
    // It wrote a set-up as moves and passes, of which the last would be a foul.
    assert_eq!(desk.json("analyse puzzle.sgf --nodes 9")["to_move"], "white");
}
