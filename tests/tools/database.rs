//! The engine's database, as Yixin-Board uses it.

use crate::desk::{Desk, assert_has, strings};

/// The commands that store a line, with each position on the way.
fn store(line: &str) -> String {
    let moves: Vec<&str> = line.split(' ').collect();
    let edit =
        |count| format!("yxedittvddatabase 2 0 5 0 / {} / done / ", moves[..count].join(" / "));
    (1..=moves.len()).map(edit).collect()
}

/// The record of the position after a line, as `YXQUERYDATABASEONE` gives it.
fn record(desk: &Desk, line: &str) -> String {
    let query =
        format!("info usedatabase 1 / yxquerydatabaseone / {} / done", line.replace(' ', " / "));
    desk.talk(&query).split_once("DATABASE ONE ").unwrap().1.trim().into()
}

fn is_stored(desk: &Desk, line: &str) -> bool {
    record(desk, line) != "0 0 0 0"
}

#[test]
fn the_engine_keeps_a_database_only_when_asked() {
    let desk = Desk::new();
    let talk = |lines: &str| desk.talk(lines);
    let edit = "yxedittvddatabase 1 87 0 0 / 7,7 / 0,1 / done / yxedittextdatabase \"é \\\" /  /  END\"7,7 / done";
    assert_has(&talk(edit), &["no database is in use"]);
    assert!(!desk.0.path().join("fivefold.db").exists());

    talk(&format!("info usedatabase 1 / {edit} / yxeditlabeldatabase 0,1 A / 7,7 / done"));
    let reopened = talk("info usedatabase 1 / yxquerydatabaseallt / 7,7 / done / TURN 7,7");
    assert_has(
        &reopened,
        &["DATABASE 14 13 87 0 0 0 0 A\n", "TEXT \"é \\\"\n\n END\"\n", "from the database"],
    );
    assert!(!talk("yxsetdatabase / fivefold.db / TURN 7,7").contains("from the database"));
    assert_has(
        &talk(&format!("info usedatabase 1 / info database_readonly 1 / {edit}")),
        &["read-only"],
    );
    let deleted = talk(
        "info usedatabase 1 / yxdeletedatabaseall w / 7,7 / done / yxquerydatabaseone / 7,7 / 1,0 / done",
    );
    assert_has(&deleted, &["ONE 0 0 0 0"]);

    desk.write("fivefold.db", "damaged");
    assert_has(
        &talk(&format!("info usedatabase 1 / {edit} / yxsavedatabase")),
        &["cannot open fivefold.db: byte"],
    );
    assert_eq!(desk.read("fivefold.db"), b"damaged");
}

#[test]
fn deleting_keeps_the_position_and_all_that_another_parent_leads_to() {
    let desk = Desk::new();
    let lines =
        store("7,7 7,8 9,10 1,1 2,2") + &store("7,7 3,4 9,10 7,8") + &store("7,7 7,8 9,10 3,4");
    desk.talk(&format!("info usedatabase 1 / {lines} yxdeletedatabaseall / 7,7 / 7,8 / done"));
    assert!(is_stored(&desk, "7,7 7,8") && is_stored(&desk, "7,7 3,4 9,10 7,8"));
    assert!(!is_stored(&desk, "7,7 7,8 9,10") && !is_stored(&desk, "7,7 7,8 9,10 1,1 2,2"));

    // Once both of its parents go, so does the shared position.
    desk.talk(&format!("info usedatabase 1 / {lines} yxdeletedatabaseall / 7,7 / done"));
    assert_eq!(desk.json("library show fivefold.db")["nodes"], 1);
}

#[test]
fn deleting_by_kind_reads_tags_in_either_case() {
    let desk = Desk::new();
    let child = |y: u8, value: &[u8]| {
        [&[7, 0, 0, 15, 15, 7, 7, 0, y, value.len() as u8, 0], value].concat()
    };
    // A win, a loss within 4 plies of the move, a draw, and a move with no result.
    let records = [child(1, b"W"), child(2, b"L\x2d\x75"), child(3, b"D"), child(4, b"\xff\x05")];
    for (kind, left) in [
        ("nonwl", "12"),
        ("NONWLD", "123"),
        ("w", "234"),
        ("wldrecursive", "4"),
        ("wlnostep", "234"),
        ("wlinstep 3", "1234"),
        ("wlinstep 4", "134"),
    ] {
        desk.write("fivefold.db", [&[4, 0, 0, 0], &records.concat()[..]].concat());
        desk.talk(&format!("info usedatabase 1 / yxdeletedatabaseall {kind} / 7,7 / done"));
        let kept: String =
            "1234".chars().filter(|y| is_stored(&desk, &format!("7,7 0,{y}"))).collect();
        assert_eq!(kept, left, "{kind}");
    }
}

#[test]
fn deleting_a_position_takes_its_label_too() {
    let desk = Desk::new();
    let label = "yxeditlabeldatabase 7,8 A / 7,7 / done / yxdeletedatabaseone / 7,7 / 8,7 / done";
    desk.talk(&format!("info usedatabase 1 / {}{label}", store("7,7 7,8")));
    let shown = desk.json("library show fivefold.db h8");
    assert!(shown["found"] == true && shown["moves"] == shown["labels"], "{shown}");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_when_it_is_opened() {
    let desk = Desk::new();
    for path in ["nodir/x.db", "/proc/x.db", "."] {
        let said = desk.talk(&format!("yxsetdatabase / {path} / ABOUT / {}", store("7,7")));
        let (opening, editing) = said.split_once("name=").unwrap();
        assert_has(opening, &["LOAD DONE", &format!("ERROR cannot write {path}")]);
        assert_has(editing, &["ERROR no database is in use"]);
    }
    desk.talk(&format!("yxsetdatabase / old.db / {}", store("7,7")));
    desk.shell("chmod a-w old.db");
    let query = "yxquerydatabaseone / 7,7 / done";
    let said = desk.talk(&format!("yxsetdatabase / old.db / {query} / {}", store("1,1")));
    assert_has(
        &said,
        &["for reading only", "ONE -1 5 0 3", "ERROR cannot write old.db: it is read-only\n"],
    );
}

#[test]
fn a_librarys_text_needs_its_encoding_and_is_never_spoilt() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;RU[4];B[hh]C[★直指开局])");
    desk.run("library convert a.sgf a.lib --to-encoding gbk");
    let import = "info usedatabase 1 / yxlibtodb / a.lib / yxquerydatabasetext / 7,7 / done";
    assert_has(
        &desk.talk(import),
        &["does not state the encoding", "INFO database_encoding", "TEXT \"\""],
    );
    assert!(!desk.0.path().join("fivefold.db").exists());
    assert_has(
        &desk.talk(&format!("info database_encoding gbk / {import}")),
        &["TEXT \"★直指开局\""],
    );
}

#[test]
fn a_database_that_states_no_charset_takes_new_text_without_spoiling_the_old() {
    let desk = Desk::new();
    let file = |text: &[u8]| [b"\x01\0\0\0\x05\0\0\x0f\x0f\0\0\x07\0\xff\0\0\0\0", text].concat();
    let edit = "info usedatabase 1 / yxedittextdatabase \"黑胜\"7,7 / done";
    let comment =
        |cell: &str| desk.json(&format!("library show fivefold.db {cell}"))["comment"].clone();
    desk.write("fivefold.db", file(b"ok"));
    desk.talk(edit);
    assert_eq!([comment("h8"), comment("a1")], ["黑胜", "ok"]);

    desk.write("fivefold.db", file(b"\xb0\xd7"));
    assert_has(&desk.talk(edit), &["ERROR it does not state", "INFO database_encoding"]);
    desk.talk(&format!("info usedatabase 1 / {}", store("0,0")));
    desk.talk(&format!("info database_encoding gbk / {edit}"));
    assert_eq!([comment("h8"), comment("a1")], ["黑胜", "白"]);
}

#[test]
fn results_in_a_librarys_labels_steer_play_and_deletion() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;B[hh]LB[aa:W10][ba:L9](;W[aa])(;W[ba])(;W[ca]))");
    desk.run("library convert a.sgf a.lib");
    let said = desk.talk("info usedatabase 1 / yxlibtodb / a.lib / yxdeletedatabaseall nonwl / 7,7 / done / TURN 7,7");
    assert_has(&said, &["from the database"]);
    assert_eq!(
        [record(&desk, "7,7 0,0"), record(&desk, "7,7 1,0")],
        ["119 -29992 0 3 W9", "108 29993 0 3 L8"]
    );
    assert!(!is_stored(&desk, "7,7 2,0"));
}

#[test]
fn every_game_of_a_collection_is_imported() {
    let desk = Desk::with_data("imports");
    desk.talk("info usedatabase 1 / yxlibtodb / rif-all.rif");
    assert_eq!(strings(&desk.json("library show fivefold.db h8h9j10")["moves"]), ["i9", "g7"]);
}

#[test]
fn a_lost_position_gets_its_longest_defence() {
    let desk = Desk::new();
    desk.run("library expand fivefold.db h8h7h9a1h10o1i9a15j9o15h11 --rows top --nodes 9999");
    let stones = "7,7,2 / 7,6,1 / 7,8,2 / 0,0,1 / 7,9,2 / 14,0,1 / 8,8,2 / 0,14,1 / 9,8,2 / 14,14,1 / 7,10,2";
    let play = format!("info usedatabase 1 / board / {stones} / done");
    assert!(desk.talk(&play).ends_with("\n7,11\n"));

    // The same, with the only block tagged as lost by hand.
    desk.shell("rm fivefold.db");
    let line = stones.replace(",1 /", " /").replace(",2", "");
    desk.talk(&format!("info usedatabase 1 / yxedittvddatabase 1 76 0 0 / {line} / 7,11 / done"));
    assert!(desk.talk(&play).ends_with("from the database: h12\n7,11\n"));
}

#[test]
fn a_label_that_holds_a_result_steers_the_play() {
    let reply = |label: &str| {
        let edit = format!("yxeditlabeldatabase 0,1 {label} / 7,7 / done");
        Desk::new().talk(&format!("info usedatabase 1 / {edit} / TURN 7,7"))
    };
    assert_has(&reply("W"), &["from the database"]);
    assert!(!reply("A").contains("from the database"));
}

#[test]
fn a_library_is_not_taken_for_a_database() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;B[hh]C[Größe])");
    for name in ["a.sgf", "new.lib"] {
        assert_has(&desk.talk(&format!("yxsetdatabase / {name}")), &["Open a .db file"]);
    }
    let merge = "info database_encoding gbk / yxsetdatabase / a.db / yxdbmerge / a.sgf";
    assert_has(&desk.talk(merge), &["a.db: It cannot hold the order"]);
    assert_eq!(desk.json("library show a.db h8")["comment"], "Größe");
}
