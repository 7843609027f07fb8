//! `fivefold library`.

use serde_json::json;

use crate::desk::{Desk, assert_has, strings};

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
    assert_eq!(desk.json("review b.lib --nodes 9")["moves"][2]["move"], "j9");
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

#[test]
fn merge_names_its_output_and_no_advice_loses_a_file() {
    let desk = Desk::new();
    ["a.sgf", "b.sgf", "c.sgf"].iter().for_each(|name| desk.write(name, BOOK));
    for flags in ["", " --force"] {
        assert_has(&desk.error(&format!("library merge a.sgf b.sgf c.sgf{flags}")), &["--output"]);
    }
    assert_has(
        &desk.error("library merge a.sgf b.sgf -o c.sgf"),
        &["another name", "would discard"],
    );
    desk.write("two.sgf", [BOOK, BOOK].concat());
    assert_has(&desk.error("library expand two.sgf"), &["Convert it to a new file"]);
    assert_eq!((desk.text("c.sgf"), desk.text("two.sgf").len()), (BOOK.into(), 2 * BOOK.len()));
}

#[test]
fn text_survives_any_number_of_saves() {
    let desk = Desk::new();
    desk.write("a.sgf", b"(;GM[4];B[hh]C[Gr\xf6\xdfe])");
    for _ in 0..3 {
        desk.run("library expand a.sgf h8 --encoding windows-1252 --nodes 99 --time 0.01");
    }
    assert_eq!(desk.json("library show a.sgf h8")["comment"], "Größe");

    desk.write("gbk.sgf", b"(;RU[0];B[hh]C[\xba\xda\xca\xa4])");
    assert_has(&desk.error("library convert gbk.sgf b.sgf"), &["not in UTF-8", "--encoding"]);
    desk.run("library convert gbk.sgf gbk.lib --encoding gbk");
    assert_has(&desk.error("library convert gbk.lib b.sgf"), &["does not state", "--encoding"]);
    desk.run("library merge gbk.lib a.sgf -o b.sgf --encoding gbk --rule freestyle");
    assert_eq!(desk.json("library show b.sgf h8")["comment"], "黑胜\nGröße");
    assert_has(&desk.error("library convert b.sgf c.lib"), &["'黑' cannot", "--to-encoding"]);

    assert_has(&desk.run("library show gbk.lib"), &["windows-1252 text (--encoding)"]);
    desk.run("library expand gbk.lib h8 --nodes 99 --time 0.01");
    assert_eq!(desk.json("library show gbk.lib h8 --encoding gbk")["comment"], "黑胜");
}

#[test]
fn a_deep_value_outlasts_a_shallow_expansion() {
    let desk = Desk::new();
    desk.write("a.sgf", r"(;GM[4]RU[4];B[hh];W[hi]C[[value 777 depth 40 bound 3 tag none\]])");
    desk.run("library convert a.sgf a.db");
    for file in ["a.sgf", "a.db"] {
        for start in ["h8h7", "h8"] {
            desk.run(&format!("library expand {file} {start} --nodes 100 --time 0.02"));
        }
        desk.run(&format!("library convert {file} out.sgf --force"));
        let text = desk.text("out.sgf");
        assert_has(&text, &["[value 777 depth 40 "]);
        assert_eq!(text.matches("depth 40").count(), 1);
        assert_eq!(text.matches("depth 41").count(), text.matches("-777 depth 41").count());
    }
}

#[test]
fn a_value_is_never_shown_under_another_rule() {
    let desk = Desk::new();
    // k8 makes two fours, which wins in freestyle and is a foul in renju.
    let moves = "h8g8i8k12j8c3k9d3k10e3k11a15";
    desk.run(&format!("library expand f.lib {moves} --rule freestyle --nodes 999"));
    let shown = desk.json(&format!("library show f.lib {moves}"));
    assert_eq!((&shown["rule"], &shown["moves"][0]["value"]), (&json!("freestyle"), &json!("W3")));
    let as_renju = desk.json(&format!("library show f.lib {moves} --rule renju"));
    assert_eq!((&as_renju["score"], &as_renju["moves"][0]["value"]), (&json!(null), &json!(null)));
    assert_eq!((&as_renju["moves"][0]["label"], &as_renju["comment"]), (&json!(""), &json!("")));
    // RenLib shows the label, which has the number of the game's last move.
    assert!(desk.read("f.lib").windows(4).any(|it| it == b"W15\0"));
}

#[test]
fn a_database_of_two_rules_is_converted_whole() {
    let desk = Desk::new();
    desk.write("two.sgf", "(;GM[4]RU[0];B[hh];W[ii])(;GM[4]RU[4];B[hh];W[hi];B[aa])");
    desk.run("library convert two.sgf a.db");
    assert_eq!(desk.run("library convert a.db b.db"), "b.db: 5 positions written.\n");
    assert_has(&desk.run("library show b.db"), &["3 positions", "renju", "also holds 2 positions"]);
    assert_eq!(strings(&desk.json("library show b.db h8 --rule freestyle")["moves"]).len(), 1);
    desk.run("library expand b.db h8 --rule freestyle --nodes 99 --time 0.02");
    assert_eq!(desk.json("library show b.db --rule renju")["nodes"], 3);
}

#[test]
fn a_finished_game_is_said_to_be_finished() {
    let desk = Desk::new();
    desk.write("a.sgf", BOOK);
    assert_has(&desk.run("library show a.sgf a1a2b1b2c1c2d1d2e1"), &["Black won with five"]);
    assert_has(&desk.error("library expand a.sgf a1a2b1b2c1c2d1d2e1"), &["the game is over"]);
}

#[test]
fn files_of_different_encodings_are_merged_each_in_its_own() {
    let desk = Desk::new();
    for (name, comment, encoding) in [("zh", "黑必胜", "gbk"), ("ja", "黒勝ちです", "shift_jis")]
    {
        desk.write(&format!("{name}.sgf"), format!("(;RU[4];B[hh]C[{comment}])"));
        desk.run(&format!("library convert {name}.sgf {name}.lib --to-encoding {encoding}"));
    }
    desk.write("de.sgf", "(;RU[4];B[hh]C[Größe])");
    assert_has(&desk.error("library merge zh.lib ja.lib -o all.lib"), &["zh.lib", "--encoding"]);

    let merge = "library merge zh.lib ja.lib de.sgf -o all.sgf --encoding gbk";
    let own = "--encoding-of ja.lib=shift_jis --encoding-of de.sgf=utf-8";
    assert_has(&desk.run(&format!("{merge} {own}")), &["zh.lib: Its text is read as GBK"]);
    assert_eq!(desk.json("library show all.sgf h8")["comment"], "黑必胜\n黒勝ちです\nGröße");
    assert_has(
        &desk.error(&format!("{merge} --force --encoding-of x=gbk")),
        &["x, which is no input"],
    );
    assert_has(&desk.error("library convert de.sgf de.lib --to-encoding utf-16"), &["UTF-16LE"]);
}

#[test]
fn a_merge_names_each_rule_that_it_assumes() {
    let desk = Desk::new();
    desk.write("none.sgf", "(;B[hh])");
    desk.write("renju.sgf", "(;RU[4];B[hh])");
    desk.write("standard.sgf", "(;RU[1];B[hh])");
    for (others, rule) in [("renju.sgf", "renju"), ("renju.sgf standard.sgf", "freestyle")] {
        let said = desk.run(&format!("library merge none.sgf {others} -o {rule}.db"));
        assert_has(&said, &[&format!("The rule of none.sgf was taken to be {rule}")]);
        assert_eq!(said.matches("The rule of").count(), 1);
    }
}

#[test]
fn text_that_is_not_read_is_reported_and_never_saved_over() {
    let desk = Desk::new();
    let (sgf, c5, playok) = ("(;B[hh])", "{[C5][a][b][][][];B(H,8)}", "[Black \"a\"]\n1. h8 i9");
    for (name, text) in
        [("a.sgf", [sgf, playok]), ("b.sgf", ["My notes", sgf]), ("c.txt", [c5, playok])]
    {
        desk.write(name, text.join("\n"));
        assert_has(&desk.run(&format!("library show {name}")), &["Text outside its games"]);
        assert_has(&desk.run(&format!("analyse {name} --nodes 9")), &["Text outside its games"]);
    }
    assert_has(&desk.error("library expand b.sgf"), &["My notes"]);
    desk.write("cut.txt", format!("{playok} 0-1\n{playok}"));
    assert_has(&desk.run("library convert cut.txt cut.sgf"), &["Game 2:", "cut off"]);
}

#[test]
fn each_puzzle_of_a_library_can_be_shown() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;AB[aa][bb][cc]PL[B]C[one];B[dd]C[right])(;AB[hh]AW[ii][jj][kk]PL[W])");
    desk.run("library convert a.sgf a.db");
    for file in ["a.sgf", "a.db"] {
        assert_has(&desk.run(&format!("library show {file}")), &["2 set-ups: --set-up N"]);
        assert_eq!(desk.json(&format!("library show {file} --set-up 1"))["comment"], "one");
        assert_eq!(desk.json(&format!("library show {file} --set-up 2"))["to_move"], "white");
        assert_has(&desk.error(&format!("library show {file} --set-up 3")), &["has 2 set-ups"]);
    }
    assert_eq!(desk.json("library show a.sgf d12 --set-up 1")["comment"], "right");
    assert_eq!(desk.json("library show a.sgf d4 --set-up 1 --rows top")["comment"], "right");
}

#[test]
fn a_link_is_converted_like_a_file() {
    let desk = Desk::new();
    desk.run("library convert https://www.gomocalc.com/#/h8i9j8 a.sgf");
    assert_has(&desk.text("a.sgf"), &[";B[hh];W[ig];B[jh]"]);
}
