//! `fivefold library`, and the engine's use of a database.

use serde_json::json;

use crate::desk::{Desk, assert_has};

const BOOK: &str = "(;RU[4]PB[x];B[hh]C[centre]LB[ig:A](;W[ig];B[jg]C[\x1b[2J])(;W[hg]))";

#[test]
fn a_library_is_shown_alike_in_every_format() {
    let desk = Desk::new();
    desk.write("a.sgf", BOOK);
    assert_has(&desk.run("library convert a.sgf b.lib"), &["4 moves written", "cannot hold names"]);
    assert_has(&desk.run("library convert b.lib c.db"), &["cannot hold the order"]);
    desk.run("library convert c.db d.sgf");
    for file in ["a.sgf", "b.lib", "c.db", "d.sgf"] {
        let shown = desk.json(&format!("library show {file} h8"));
        assert_eq!((&shown["nodes"], &shown["comment"]), (&json!(4), &json!("centre")));
        assert_has(&desk.run(&format!("library show {file} h8g9f9")), &["Kyogetsu (I2)", "?[2J"]);
        assert_eq!(desk.json(&format!("library show {file} a1"))["found"], false);
    }
    assert_eq!(desk.json("review b.lib --nodes 9")["moves"][2]["move"], "j7");
}

#[test]
fn nothing_is_overwritten_by_a_slip_or_from_a_damaged_file() {
    let desk = Desk::new();
    desk.write("a.sgf", BOOK);
    desk.write("cut.sgf", &BOOK[..40]);
    desk.write("b.sgf", "(;B[aa])");
    assert_has(&desk.error("library convert a.sgf b.sgf"), &["--force"]);
    assert_has(&desk.error("library merge a.sgf b.sgf -o b.sgf --force"), &["is an input too"]);
    assert_has(&desk.error("library convert cut.sgf b.sgf --force"), &["cut.sgf", "line 1"]);
    assert_has(&desk.error("library expand cut.sgf"), &["line 1"]);
    assert_has(&desk.error("library convert a.sgf b.txt"), &[".lib, .sgf or .db"]);
    assert_eq!((desk.read("b.sgf"), desk.read("cut.sgf").len()), (b"(;B[aa])".into(), 40));
    assert_has(&desk.run("library merge a.sgf b.sgf -o all.lib"), &["5 moves"]);
}

#[test]
fn a_book_grows_keeps_its_notes_and_backs_a_proof_up() {
    let desk = Desk::new();
    desk.write("a.sgf", BOOK);
    desk.run("library convert a.sgf a.lib");
    desk.run("library convert a.sgf a.db");
    for file in ["a.sgf", "a.lib", "a.db"] {
        let grow = || {
            desk.run(&format!("library expand {file} h8 --time 0.15 --nodes 300"));
            desk.json(&format!("library show {file} h8"))
        };
        let (first, second) = (grow(), grow());
        assert!(
            4 < first["nodes"].as_u64().unwrap()
                && first["nodes"].as_u64() < second["nodes"].as_u64()
        );
        assert!(second["comment"] == "centre" && second["score"].is_string(), "{second}");
        let said = desk.run(&format!("library expand {file} h8a1i8a3j8a5k8 --time 100"));
        assert_has(&said, &["White is to move with -M2"]);
    }
}

#[cfg(unix)]
#[test]
fn the_engine_keeps_a_database_only_when_asked() {
    let desk = Desk::new();
    let talk = |lines: &str| {
        desk.write("input", format!("START 15\nINFO max_node 9\n{}\n", lines.replace(" / ", "\n")));
        desk.shell("$ENGINE < input").1
    };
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
