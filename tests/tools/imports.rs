//! The games that players bring, in every command.

use crate::desk::{Desk, assert_has, strings};

#[test]
fn each_sites_game_is_reviewed_from_its_file() {
    let desk = Desk::with_data("imports");
    for (file, moves, black) in [
        ("playok.txt", "d12e11f13k4e12k6f12m4g12c12h12", "chooser"),
        ("quest.sgf --rows top", "h8i7j8g6i8c3g8f8k8", "one (1500)"),
        ("c5.txt", "h8h9i9g9j10c2g7f6k11", "甲队"),
        ("gzip.rif.gz", "h8h9i7g9j6f9k5l4g7", "Player One"),
    ] {
        let review = desk.json(&format!("review {file} --nodes 99"));
        assert_eq!(strings(&review["moves"]).concat(), moves);
        assert_eq!([&review["black"], &review["result"]], [black, "black"]);
        assert_eq!(desk.json(&format!("analyse {file} --move 5 --nodes 9"))["to_move"], "white");
        desk.run(&format!("library convert {file} out.sgf --force"));
        assert_has(&desk.text("out.sgf"), &[&format!("PB[{black}]"), "RE[B+]"]);
    }
}

#[test]
fn a_link_is_a_position() {
    let desk = Desk::with_data("imports");
    for link in [
        "link.txt",
        "https://www.playok.com/p/?g=gm+c3b3d3m12e3m10f3#7",
        "https://renjuportal.com/board?mvs=2c1c3cc34cc55c",
    ] {
        let answer = desk.json(&format!("analyse {link} --nodes 99"));
        assert_eq!([&answer["to_move"], &answer["lines"][0]["move"]], ["white", "g3"]);
        assert_has(&desk.run(&format!("play --resume {link}")), &["You are White"]);
    }
    assert_has(&desk.error("analyse https://example.com/h8"), &["only the links of"]);
}

#[test]
fn a_library_has_every_game_and_every_branch() {
    let desk = Desk::with_data("imports");
    desk.run("library merge rif-all.rif gzip.rif.gz -o all.lib");
    for file in ["rif-all.rif", "all.lib"] {
        assert_eq!(
            strings(&desk.json(&format!("library show {file} h8h9j10"))["moves"]),
            ["i9", "g7"]
        );
    }
    assert_eq!(strings(&desk.json("library show erase.sgf h8h7j6")["moves"]), ["i7"]);
    assert_eq!(strings(&desk.json("library show erase.sgf h8h7j7")["moves"]), ["i8"]);
}

#[test]
fn two_lines_of_moves_are_not_taken_for_one_game() {
    let desk = Desk::new();
    desk.write("lines", "h8i9\ng7h9j10\n");
    assert_has(&desk.error("analyse lines"), &["line 2: it is ambiguous", "--game"]);
    desk.write("openings", "h8i9\nh8h9j10\n");
    assert_has(&desk.run("analyse openings --nodes 9"), &["game 1 of 2"]);
    assert_eq!(desk.json("library show openings")["nodes"], 4);
}
