use serde_json::{Value, json};

use super::Tab;
use crate::app::upgrade;

fn upgraded(stored: Value) -> Vec<Value> {
    upgrade(stored).unwrap().iter().map(|document| json!(document)).collect()
}

#[test]
fn a_version_1_game_keeps_its_turns_and_its_analysis() {
    // The start is a set-up, written as moves and passes. Played one by one, h8 would be a foul.
    let start = ["f8", "pass", "g8", "pass", "h6", "pass", "h7", "pass", "h8"];
    let game = json!({
        "rule": "renju", "size": "15", "colour": "white", "level": "20", "openingRule": null,
        "start": start, "turns": [["a1"], ["i8"]], "ownTurns": [0], "hasResigned": true,
    });
    let moves = ";B[fh];W[];B[gh];W[];B[hf];W[];B[hg];W[];B[hh];W[aa]C[Größe];B[ih])\n";
    let sgf = format!("(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4]PRESET[5]RE[B+R]{moves}");
    let stored = json!({ "version": 1, "id": "old", "sgf": sgf, "path": start, "match": game });
    let [played, study] = &upgraded(stored)[..] else { panic!("it holds a game and a study") };

    let mut tab = Tab::new();
    assert_eq!(tab.act(json!({ "openDocument": played })).view("/own/status/kind"), "resigned");
    assert_eq!(tab.act(json!("undo")).act(json!("undo")).stones(), "f8 g8 h6 h7 h8");
    assert_eq!(tab.view("/own/status/kind"), "move");
    assert!(!tab.pick("c3").shelf.contains_key("old"), "a finished game is not overwritten");
    assert_eq!(tab.act(json!({ "openDocument": study })).saved(), sgf);
    assert_eq!((tab.view("/own/at"), tab.view("/position/ending")), (&json!(9), &Value::Null));
    assert_eq!(upgraded(played.clone()), std::slice::from_ref(played));
}

#[test]
fn a_version_2_game_keeps_the_turns_that_were_taken_back_as_a_study() {
    let game = |undone: usize| {
        let played = json!({
            "rule": "caro", "size": "20", "colour": "black", "level": "0", "openingRule": null,
            "start": [], "turns": [["a1"], ["b2"]], "undone": undone,
        });
        let sgf = "(;SZ[20]RU[9];B[aa];W[bb])";
        upgraded(json!({ "version": 2, "id": "old", "sgf": sgf, "path": [], "match": played }))
    };
    let counts =
        |all: Vec<Value>| all.iter().map(|it| it["summary"]["count"].clone()).collect::<Value>();
    assert_eq!((counts(game(0)), counts(game(2))), (json!([2]), json!([0, 2])));
    assert!(upgrade(json!({ "version": 4 })).is_err());
}

#[test]
fn text_that_names_no_board_gets_the_one_in_view() {
    for (text, size, stones) in
        [("h8 r17", "19", "h8 r17"), ("h8 t20", "20", "h8 t20"), ("0,0", "19", "j10")]
    {
        let mut tab = Tab::new();
        let files = json!({ "files": [{ "name": null, "length": text.len() }], "rule": "caro", "size": "19" });
        tab.act_on(json!({ "openFiles": files }), text.as_bytes());
        assert_eq!(
            tab.reply["notices"],
            json!([{ "kind": "assumed", "rule": "caro", "size": size }])
        );
        assert_eq!(tab.reload().stones(), stones);
    }
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    for (fields, cause) in [
        (json!({ "moves": "h8h8" }), "move 2: h8 is taken"),
        (json!({ "moves": "h8é" }), "is not a cell"),
        (json!({ "moves": "setup_a1_b2" }), "is not a cell"),
        (json!({ "moves": "t20" }), "off the 15x15 board"),
        (json!({ "moves": "a1b1a2b2a3b3a4b4a5b5" }), "after the end of the game"),
        (json!({ "moves": "h8", "at": "2" }), "its move number"),
        (json!({ "rule": "renju" }), "it has no moves"),
    ] {
        let mut tab = Tab::with_link("renju", "h8i9");
        let detail =
            tab.act(json!({ "openLink": fields })).reply["notices"][0]["detail"].to_string();
        assert!(detail.contains(cause), "{detail}");
        assert_eq!(tab.stones(), "h8 i9");
    }
}

#[test]
fn a_link_brings_back_set_ups_passes_and_the_move() {
    let mut tab = Tab::new();
    tab.set_up("renju", "f8 g8 h6 h7 h8", "a1", "white")
        .act(json!({ "edit": "pass" }))
        .pick("c3 d4");
    let (link, position) =
        (tab.act(json!({ "step": 3 })).view("/link").clone(), tab.view("/position").clone());
    assert_eq!(Tab::new().act(json!({ "openLink": link })).view("/position"), &position);
}

#[test]
fn many_games_go_to_the_coach_and_each_keeps_its_comments() {
    let game = |black: &str| {
        format!(
            "(;RU[0]SZ[15]PB[{black}]PW[two]RE[W+R];B[hh]C[by {black}];W[ig];B[gh];W[gg];B[ih];W[ao];B[oo])"
        )
    };
    let mut tab = Tab::new();
    tab.open(
        Some("all.sgf"),
        &[game("one"), game("three"), "(;B[hh];W[hh];B[aa])".into(), game("one")].concat(),
    );
    assert!(tab.view("/own/skipped/0/problem").as_str().unwrap().starts_with("game 3: "));
    tab.act(json!({ "coach": { "player": "one" } })).reload().work();
    assert_eq!(tab.view("/own/season/games"), 2);
    assert_eq!(tab.view("/own/season/worst_habit"), "missed-fours");
    tab.act(json!({ "coach": { "analyse": 1 } })).act(json!({ "step": 1 }));
    assert_eq!(tab.view("/own/comment"), "by three");
    assert_eq!(
        (tab.view("/explorer/games"), tab.view("/explorer/moves/0/wins")),
        (&json!(3), &json!(3))
    );
}

#[test]
fn the_edits_of_a_huge_library_are_stored_when_it_is_left() {
    let cells = || ('a'..='o').flat_map(|x| ('a'..='o').map(move |y| format!("{x}{y}")));
    let line = |black: String| format!("(;B[{black}];W[qq];B[ss];W[sr];B[rs];W[rr])");
    let fork = |first: String| {
        let others = cells().filter(|other| *other != first);
        format!("(;W[{first}]{})", others.map(line).collect::<String>())
    };
    let mut tab = Tab::new();
    tab.open(None, &format!("(;RU[0]SZ[20];B[tt]{})", cells().map(fork).collect::<String>()));
    assert_eq!(tab.notices(), ["tooLargeToKeep"]);
    tab.act(json!({ "edit": { "comment": "mine" } }));
    assert!(tab.stored().is_empty() && tab.view("/hasUnstoredEdits") == true);
    tab.act(json!({ "newStudy": { "rule": "renju", "size": "15" } }));
    assert!(tab.stored().values().any(|sgf| sgf.contains("C[mine]")));
}
