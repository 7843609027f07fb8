//! The commands for players.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_has};

#[test]
fn tree_gives_the_known_values_of_tic_tac_toe() {
    let desk = Desk::new();
    assert_has(&desk.run("tree b2b1 --size 3 --row 3 --depth 0"), &["6 - 4 = 2"]);
    let shallow = desk.json("tree --depth 2");
    let values: Vec<&Value> =
        shallow["moves"].as_array().unwrap().iter().map(|it| &it["value"]).collect();
    assert_eq!(json!(values), json!([-1, -2, -1, -2, 1, -2, -1, -2, -1]));
    assert_eq!((&shallow["best"], &shallow["minimax_nodes"]), (&json!("b2"), &json!(82)));
    let whole = desk.json("tree --depth 9");
    assert_eq!((&whole["value"], &whole["minimax_nodes"]), (&json!(0), &json!(549_946)));
    assert!(whole["alphabeta_nodes"].as_u64().unwrap() < 20_000);
    assert_eq!(desk.json("tree a1a2b1b2")["value"], "+inf");
    assert_has(&desk.run("tree --dot"), &["digraph", "cut", "dashed"]);
    assert_has(&desk.error("tree --size 15 --row 5 --depth 9"), &["too large"]);
    assert_has(&desk.error("tree b2b2"), &["b2 is played twice"]);
}

#[test]
fn solve_keeps_its_three_answers_apart() {
    let desk = Desk::new();
    assert_has(&desk.run("solve h8a1i8a3j8a5 --nodes 9000"), &["Proved win", "x1", "o2", "x3"]);
    assert_has(&desk.run("solve h8a1i8a3j8a5k8 --nodes 9000"), &["Proved loss"]);
    assert_has(&desk.run("solve h8h9 --nodes 900"), &["Nothing proved"]);
    assert_eq!(desk.json("solve h8a1i8a3j8a5 --nodes 9000")["plies"], 3);
    assert_has(&desk.error("solve h8h8"), &["occupied"]);
}

#[test]
fn review_finds_the_missed_win_and_the_losing_move() {
    // White ignores a three, Black lets the open four go, and White ignores the three again.
    let review = Desk::new().json("review b2c3b3c4b4o15o1o13b5b1b6 --nodes 5000");
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 11);
    assert_eq!(moves[6]["verdict"], "missed win");
    assert_eq!((&review["losing_move"], &review["result"]), (&json!(8), &json!("black")));
    assert_eq!(moves[10]["black_win_chance"], 1.0);
}

#[test]
fn review_keeps_names_as_text_and_names_damage_by_line() {
    let desk = Desk::new();
    desk.write(
        "game.psq",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n8,8,0\n</script><b>\n\x1b[2J\n-1\n2,Renju\n",
    );
    let table = desk.run("review game.psq --nodes 500 --html game.html");
    assert_has(&table, &["rule renju", "Black forfeited with an illegal move", "?[2J"]);
    assert!(!String::from_utf8(desk.read("game.html")).unwrap().contains("<b>"));
    desk.write("game.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n7,7,0\n");
    assert_has(&desk.error("review game.psq"), &["game.psq", "line 3"]);
    assert_has(&desk.error("review missing.psq"), &["not a file"]);
    assert_has(&desk.feed("review --nodes 500 --rule caro", "0,0, 1,1"), &["rule caro", "i9"]);
}

#[test]
fn a_piped_game_can_be_undone_saved_and_resumed() {
    let desk = Desk::new();
    let first = desk.feed(
        "play --rule renju --level 5 --time 0.1",
        "h8\nh8\nz9\nundo\nhint\na1\nsave game.psq\nquit\n",
    );
    assert_has(
        &first,
        &[
            "Fivefold plays",
            "h8 is taken",
            "off the 15x15 board",
            "Took back h8",
            "Hint: h8",
            "Saved as",
        ],
    );
    assert_has(
        &desk.feed("play --resume game.psq", "undo\n"),
        &["renju", "level 5", "You are Black", "Took back a1"],
    );
    assert_has(&desk.feed("play", "save game.psq\n"), &["already exists"]);
}

#[test]
fn moves_are_taken_as_people_type_them() {
    let desk = Desk::new();
    let board = |line: &str| desk.run(line).split("\nNothing").next().unwrap().to_owned();
    let plain = board("solve h8h9i9 --nodes 9");
    for moves in ["h8 h9 i9", "1. h8 h9 2. i9", "h8_h9_i9", "0,0, 0,1, 1,1"] {
        assert_eq!(board(&format!("solve {moves} --nodes 9")), plain, "{moves}");
    }
    assert_eq!(board("solve -1,0, -2,1 --nodes 9"), board("solve g8f9 --nodes 9"));
    assert_has(&desk.feed("play --resume h8h9i9", "quit\n"), &["You are White", "(X)"]);
    assert_has(
        &desk.error("solve --no-such-flag h8h9i9"),
        &["unexpected argument '--no-such-flag'"],
    );
}

#[test]
fn a_proof_is_played_out_within_its_announced_length() {
    let moves = "p16m15l16s9l9s16q15q12q9l13q14s15s11m14n12p10m11l15p12q16r13m13r9l14l12";
    let desk = Desk::new();
    let answer = desk.json(&format!("solve --rule caro --size 22 --nodes 500000 {moves}"));
    let line: Vec<&str> =
        answer["line"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert!(line.len() as u64 <= answer["plies"].as_u64().unwrap());
    let ended = desk.error(&format!("solve --rule caro --size 22 {moves}{}", line.concat()));
    assert_has(&ended, &["White won with five"]);
}

#[test]
fn review_picks_a_game_and_follows_passes() {
    let desk = Desk::new();
    desk.write("two.sgf", "(;B[hh])(;B[hh];W[];B[ih];W[];B[jh];W[aa];B[kh];W[tt];B[lh])");
    assert_has(&desk.run("review two.sgf --nodes 99"), &["game 1 of 2"]);
    let second = desk.json("review two.sgf --game 2 --nodes 999");
    assert_eq!((&second["games"], &second["result"]), (&json!(2), &json!("black")));
    let moves = second["moves"].as_array().unwrap();
    assert_eq!((&moves[1]["colour"], &moves[4]["score"]), (&json!("black"), &json!("+M3")));
    assert_has(&desk.error("play --resume two.sgf --game 2"), &["has a pass"]);
}
