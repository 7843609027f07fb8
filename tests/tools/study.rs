//! The commands for players.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_has, strings};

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
    assert_has(&desk.run("review two.sgf --game 1 --nodes 99"), &["game 1 of 2"]);
    let second = desk.json("review two.sgf --game 2 --nodes 999");
    assert_eq!((&second["games"], &second["result"]), (&json!(2), &json!("black")));
    let moves = second["moves"].as_array().unwrap();
    assert_eq!((&moves[1]["colour"], &moves[4]["score"]), (&json!("black"), &json!("+M3")));
    assert_has(&desk.error("play --resume two.sgf --game 2"), &["has a pass"]);
}

#[test]
fn analyse_ranks_moves_and_shows_which_defences_hold() {
    let desk = Desk::new();
    let best = desk.json("analyse h8i9j8 --lines 5 --nodes 9000");
    let chances =
        best["lines"].as_array().unwrap().iter().map(|it| -it["win_chance"].as_f64().unwrap());
    assert!(chances.clone().count() == 5 && chances.is_sorted());
    assert_eq!(best["lines"][0]["line"][0], best["lines"][0]["move"]);

    let all = desk.json("analyse --black b2,c2,d2 --white m13,n12 --lines all --nodes 9000");
    let lines = all["lines"].as_array().unwrap();
    let mut holding: Vec<&str> =
        lines.iter().filter(|it| it["score"] != "-M4").flat_map(|it| it["move"].as_str()).collect();
    holding.sort();
    assert_eq!((lines.len(), holding), (220, vec!["a2", "e2", "f2"]));
    assert_eq!(desk.json("analyse h8a1i8a3j8a5k8 --move 6 --depth 2")["lines"][0]["score"], "+M3");
    assert_has(
        &desk.run("analyse b2m13c2n12d2 --lines all --nodes 900"),
        &["White to move", "207 moves lose too"],
    );
}

#[test]
fn a_bad_position_is_refused_by_its_move() {
    let desk = Desk::new();
    for (position, problem) in [
        ("h8i9h8", "move 3 (h8) is on an occupied cell"),
        ("h8z9i9", "move 2 (z9) is off the board"),
        ("a1a2b1b2c1c2d1d2e1", "ended with e1"),
        ("h8 --move 2", "there is no move 2"),
        ("--black h8,i9 --white i9", "White's i9: the cell is given twice"),
        ("--black h8,w1 --to-move white", "Black's w1: it is off the 15x15 board"),
        ("--black a1b1c1d1e1 --to-move white", "Black has already won, with a1 b1 c1 d1 e1"),
        ("--black a1b1c1", "add --to-move"),
    ] {
        for command in ["analyse", "solve"] {
            assert_has(&desk.error(&format!("{command} {position}")), &[problem]);
        }
    }
}

#[test]
fn rows_count_from_the_bottom_unless_the_top_is_asked_for() {
    let desk = Desk::new();
    desk.write("game.sgf", "(;B[aa];W[ho];B[ba];W[hm];B[ca];W[hk];B[da];W[oo])");
    assert_eq!(desk.json("solve game.sgf --rows top")["best"], "e1");
    assert_eq!(desk.json("solve game.sgf")["best"], "e15");
    assert_eq!(desk.json("review game.sgf --nodes 9")["moves"][1]["move"], "h1");
    let drawn = desk.run("analyse a1 --nodes 9");
    assert!(drawn.find("\n15 ").unwrap() < drawn.find("\n 1  X").unwrap());
    desk.feed("play --level 0", "a1\nsave bottom.psq\n");
    desk.feed("play --rows top --level 0", "a1\nsave top.psq\n");
    assert_has(&desk.text("bottom.psq"), &["\n1,15,1\n"]);
    assert_has(&desk.text("top.psq"), &["\n1,1,1\n"]);
}

#[test]
fn solve_lists_all_wins_and_proves_that_fours_do_not_win() {
    let desk = Desk::new();
    let puzzle = "--black f8,g8,h8 --white a1,o15 --to-move black";
    for flags in ["--all", "--all --vcf"] {
        let answer = desk.json(&format!("solve {puzzle} {flags} --nodes 3000"));
        let mut quickest = strings(&answer["moves"])[..2].to_vec();
        quickest.sort();
        assert_eq!((quickest, &answer["result"]), (vec!["e8", "i8"], &json!("win")));
    }
    // Two open twos win, but not by fours.
    let by_threes = "--black g8,h8,i9,i10 --white a1 --to-move black";
    assert_eq!(desk.json(&format!("solve {by_threes} --nodes 900"))["result"], "win");
    assert_eq!(desk.json(&format!("solve {by_threes} --vcf"))["result"], "none");
    let long =
        "--rule renju --black a1,b1,c1,a3,b3,c3,a5,b5,c5 --white f1,f3,f5 --to-move black --vcf";
    assert_eq!(desk.json(&format!("solve {long} --nodes 1"))["result"], "unknown");
}

#[test]
fn a_review_grades_only_choices_that_had_a_better_one() {
    let desk = Desk::new();
    let moves = "8,8,0\n1,1,0\n9,8,0\n1,3,0\n10,8,5\n1,5,5\n11,8,5\n1,7,5\n12,8,5\n";
    desk.write("game.psq", format!("Piskvorky 15x15, 11:11, 0\n{moves}"));
    let review = desk.json("review game.psq --nodes 3000");
    for judged in review["moves"].as_array().unwrap() {
        assert_eq!(judged["preset"], judged["number"].as_u64().unwrap() <= 4);
        assert!(["best", "fine"].contains(&judged["verdict"].as_str().unwrap()), "{judged}");
    }
    assert_eq!((&review["losing_move"], &review["rule_assumed"]), (&Value::Null, &json!(true)));

    desk.write("time.sgf", "(;GM[4]SZ[15]RU[4]RE[W+T];B[hh];W[aa];B[hi];W[ac];B[hj];W[ae])");
    let table = desk.run("review time.sgf --nodes 3000");
    assert!(table.contains("White won on time") && !table.contains("lost the game"), "{table}");
}

#[test]
fn play_redoes_resigns_and_reviews() {
    let desk = Desk::new();
    let said = desk.feed(
        "play --level 5 --seed 1",
        "redo\nh8\nundo\nredo\nresign\na1\nreview page.html\nsave\n",
    );
    assert_has(
        &said,
        &[
            "nothing to redo",
            "Played h8 again",
            "game is over",
            "best line",
            "White won by resignation",
        ],
    );
    assert_has(&String::from_utf8(desk.read("page.html")).unwrap(), &["Fivefold level 5"]);
    assert_eq!(desk.json("review fivefold-1.psq --nodes 9")["result"], "white");
}

#[test]
fn a_seed_makes_a_game_repeatable() {
    let desk = Desk::new();
    let game = |seed: u32| {
        desk.feed(&format!("play --level 100 --time 0.01 --seed {seed}"), "h8\nj10\nf6\nk7\ne9\n")
    };
    assert_eq!(game(1), game(1));
    // Whatever the weights, the answer to the centre has at least four images.
    assert!((1..=16).map(game).collect::<std::collections::HashSet<_>>().len() >= 4);
}

#[test]
fn play_follows_an_opening_rule_from_either_seat() {
    let desk = Desk::new();
    let play = |options: &str, input: &str| {
        desk.feed(&format!("play --time 0.004 --seed 1 {options}"), input)
    };
    let opener = play("--opening soosyrv", "a1\nkagetsu\n");
    assert_has(
        &opener,
        &["renju (soosyrv-8)", "Place stone 1, a black one, in the centre", "Kagetsu (D4)"],
    );
    let responder = play("--opening rif --colour white", "keep\na1\n");
    assert_has(
        &responder,
        &[
            "Fivefold places h8, places",
            "keep it, or swap?",
            "Fivefold offers",
            "Pick the fifth move",
        ],
    );
    assert_has(&desk.error("play --opening rif --rule caro"), &["is for renju"]);
    assert_eq!(desk.json("review hogetsu g9 --nodes 9")["opening"], "Hogetsu (I7)");
}

#[test]
fn an_openings_name_means_renju_unless_a_rule_is_given() {
    let desk = Desk::new();
    for command in
        ["analyse kagetsu --nodes 9", "solve Hogetsu g9 --nodes 9", "review kagetsu --nodes 9"]
    {
        assert_eq!(desk.json(command)["rule"], "renju");
        assert_eq!(desk.json(&format!("{command} --rule freestyle"))["rule"], "freestyle");
    }
    assert_has(&desk.run("play --opening kagetsu --colour white"), &["renju on 15x15, Kagetsu"]);
    assert_has(&desk.run("play --resume kagetsu"), &["renju on 15x15, Kagetsu"]);
    assert_has(
        &desk.run("play --opening kagetsu --colour white --rule freestyle"),
        &["freestyle on"],
    );
    desk.run("library expand k.db kagetsu --nodes 99 --time 0.05");
    assert_eq!(desk.json("library show k.db")["rule"], "renju");
}

#[test]
fn every_answer_names_what_was_assumed() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;SZ[15];B[hh])");
    for command in ["analyse", "solve", "review"] {
        let assumed =
            |words: &str| desk.json(&format!("{command} {words} --nodes 9"))["assumed"].clone();
        assert_eq!(assumed("h8"), json!(["rule", "size", "rows"]));
        assert_eq!(assumed("a.sgf"), json!(["rule"]));
        assert_eq!(assumed("h8 --rule caro --size 20 --rows top"), json!([]));
        let text = desk.run(&format!("{command} h8 --nodes 9"));
        assert_has(&text, &["freestyle (assumed", "15x15 board (--size), rows from the bottom"]);
    }
    assert_eq!(desk.json("library show a.sgf")["assumed"], json!(["rule"]));
}

#[test]
fn a_move_is_best_only_if_no_other_is_known_to_be_better() {
    let desk = Desk::new();
    // Black has an open four to make, and plays another four first.
    let review = desk.json("review h8o1i8o3j8o5a1b15a2d15a3f15a4a5k8 --nodes 3000");
    let delayed = &review["moves"][12];
    assert_eq!((&delayed["verdict"], &delayed["best_score"]), (&json!("fine"), &json!("+M3")));
    assert!(["g8", "k8"].contains(&delayed["best"].as_str().unwrap()));

    let review = desk.json("review h8i9g10k7f6j5e9i7k10g5 --nodes 3000");
    let moves = review["moves"].as_array().unwrap();
    for pair in moves.windows(2).filter(|pair| pair[1]["verdict"] == "best") {
        let [before, after] = [0, 1].map(|index| pair[index]["win_chance"].as_f64().unwrap());
        assert!(1.0 - before - after < 0.025, "{}", pair[1]);
    }
    assert!(moves.iter().all(|it| it["verdict"] != "best" || it["best"] == it["move"]));
}

#[test]
fn preset_stones_survive_a_resumed_game() {
    let desk = Desk::new();
    desk.write("match.psq", "Piskvorky 15x15, 11:11, 0\n1,1,0\n8,8,0\n15,1,0\n9,9,70\n-1\n");
    desk.feed("play --resume match.psq --level 0", "o1\nsave mine.psq\n");
    let review = desk.json("review mine.psq --nodes 99");
    let preset: Vec<&Value> =
        review["moves"].as_array().unwrap().iter().map(|it| &it["preset"]).collect();
    assert_eq!(json!(preset), json!([true, true, true, false, false, false]));
}

#[test]
fn a_set_up_is_a_position_and_no_list_of_moves() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;RU[4]AB[fh][gh][hf][hg][hh]AW[aa][ca][ea][ga];W[ih])");
    let review = desk.json("review a.sgf --nodes 999");
    let moves = review["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &review["ending"]), (10, &json!("open")));
    assert!(moves[..9].iter().all(|it| it["preset"] == true && it["verdict"] == "fine"));
    assert!(moves[..9].iter().all(|it| it["black_win_chance"] == moves[0]["black_win_chance"]));
    assert_has(&desk.feed("play --resume a.sgf", "undo\n"), &["Your move", "no move to take back"]);
}
