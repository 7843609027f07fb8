//! `solve --tree`, `library check`, and what `library show` and `library expand` do with proofs.

use serde_json::json;

use crate::desk::{Desk, assert_has};

const PUZZLE: &str = "--black g8,h8,i9,i10 --white a1 --to-move black --nodes 9000";

#[test]
fn wins_and_losses_check_in_every_format() {
    let desk = Desk::new();
    let positions = [
        (PUZZLE, "Black"),
        ("h8h9i8g8i9g7j7 --nodes 900000", "White"),
        ("h8a1i8a3j8a5k8 --nodes 9000", "Black"),
        ("--rule renju --black f8,g8,f6,g7,h13 --white h9,h10,h12 --to-move white --vcf", "White"),
        (
            "--rule caro --rows top --black g8,h8,i9,i10,j9,k10 --white a1 --to-move black --nodes 90000",
            "Black",
        ),
    ];
    for (position, winner) in positions {
        let formats = if position.contains("caro") { 2 } else { 3 };
        for file in &["proof.sgf", "proof.lib", "proof.db"][..formats] {
            assert_has(&desk.run(&format!("solve {position} --tree {file} --force")), &["written"]);
            let report = desk.run(&format!("library check {file}"));
            assert_has(&report, &[&format!("Proved: {winner} wins")]);
        }
    }
}

#[test]
fn a_tree_replaces_no_file_and_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.write("mine.sgf", "(;GM[4]SZ[15];B[hh];W[aa])");
    assert_has(&desk.error(&format!("solve {PUZZLE} --tree mine.sgf")), &["already exists"]);
    assert_has(&desk.error("solve mine.sgf --tree mine.sgf --force"), &["is an input too"]);
    assert_has(&desk.error("solve j10 --size 20 --time 999 --tree a.lib"), &["only 15x15"]);
    assert_eq!(desk.json("solve h8h9 --nodes 900 --tree none.sgf")["tree"], json!(null));
    assert_has(&desk.error("library check mine.sgf"), &["claims no win or loss"]);
}

#[test]
fn show_answers_a_defence_that_is_not_listed() {
    let desk = Desk::new();
    desk.run(&format!("solve {PUZZLE} --tree proof.sgf"));
    let shown = desk.json("library show proof.sgf --set-up 1 i8 o15");
    assert_eq!((&shown["found"], &shown["moves"][0]["value"]), (&json!(true), &json!("W")));
    assert_eq!(desk.json("library show proof.sgf --set-up 1 o15 o14")["found"], false);
}

#[test]
fn check_lists_the_holes_of_a_players_library_and_expand_fills_them() {
    let desk = Desk::new();
    let stones = "GM[4]SZ[15]RU[0]AB[gh][hh][ig][if]AW[ao]PL[B]";
    desk.write("mine.sgf", format!("(;{stones}LB[ih:W];B[ih]C[my idea](;W[fh];B[ii])(;W[jh]))"));
    desk.run("library convert mine.sgf mine.lib");
    desk.run("library convert mine.sgf mine.db");
    for file in ["mine.sgf", "mine.lib --rule freestyle", "mine.db"] {
        assert_has(&desk.error(&format!("library check {file}")), &["does not prove"]);
        assert_has(&desk.run(&format!("library expand {file}")), &["has 0 left"]);
        assert_has(&desk.run(&format!("library check {file}")), &["Proved: Black wins"]);
    }
    assert_has(&desk.run("library show mine.sgf --set-up 1 i8"), &["my idea"]);

    desk.write("wrong.sgf", "(;GM[4]SZ[15]RU[0]AB[gh][hh]AW[ba][ca][da]PL[B]LB[oo:W];B[oo])");
    let output = desk.output("library expand wrong.sgf --holes", "");
    assert_has(str::from_utf8(&output.stdout).unwrap(), &["The claim is wrong"]);
    assert!(!output.status.success());
    desk.error("library check wrong.sgf");
}
