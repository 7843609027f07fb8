use serde_json::{Value, json};

use super::Tab;
use crate::game::{Size, notation};

const RESIGNED: &str = "(;RU[0]SZ[15]PB[one]PW[two]RE[B+R];B[hh];W[aa];B[ih];W[ac];B[jh])";

#[test]
fn a_set_up_is_judged_as_a_whole() {
    let mut tab = Tab::new();
    tab.set_up("renju", "f5 f7 g8 h6 h8 h9 j6 j8", "e6 g6 g7 h7 i7 i8 k9", "white");
    assert_eq!(tab.view("/position/ending"), &Value::Null);
    tab.act(json!({ "solve": { "foursOnly": false } })).work();
    assert_eq!(tab.view("/insight/solution/winner"), "white");

    tab.set_up("standard", "c3 d3 e3 f3 g3 h3", "a1", "white");
    assert_eq!(tab.view("/position/ending"), &Value::Null);
    tab.set_up("caro", "c3 d3 e3 f3 g3", "b3 h3", "white");
    assert_eq!(tab.view("/position/ending"), &Value::Null);
    tab.act(json!({ "setBoard": { "rule": "freestyle", "size": "15" } }));
    assert_eq!(tab.view("/position/ending/winner"), "black");
}

/// Each line of the file has `b` or `w` to move, Black's stones and White's.
#[test]
#[ignore = "needs a file of renju puzzles, named by FIVEFOLD_POSITIONS"]
fn no_set_up_of_a_file_is_over() {
    let text = std::fs::read_to_string(std::env::var("FIVEFOLD_POSITIONS").unwrap()).unwrap();
    let cells =
        |names| notation::write_pos(&notation::read_moves(names, Size::FIFTEEN).unwrap(), " ");
    let (mut tab, mut count) = (Tab::new(), 0);
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<&str> = line.split(' ').collect();
        let to_move = if fields[0] == "b" { "black" } else { "white" };
        tab.set_up("renju", &cells(fields[1]), &cells(fields[2]), to_move).reload();
        assert_eq!(tab.view("/position/ending"), &Value::Null, "{line}");
        assert_eq!(tab.view("/position/toMove"), to_move, "{line}");
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn another_board_keeps_the_stones_notes_and_marks_in_the_centre() {
    let mut tab = Tab::new();
    tab.open(None, "(;RU[4]SZ[15];B[hh]C[mine]TR[ii](;W[oo])(;W[hi]))");
    let before = tab.saved();
    tab.act(json!({ "setBoard": { "rule": "caro", "size": "19" } }));
    assert_eq!(
        tab.saved(),
        "(;FF[4]GM[4]CA[UTF-8]SZ[19]RU[9];B[jj]TR[kk]C[mine]\n(;W[qq])\n(;W[jk]))\n"
    );
    assert_eq!(
        tab.act(json!({ "setBoard": { "rule": "caro", "size": "13" } })).notices(),
        ["doesNotFit"]
    );
    assert_eq!(tab.act(json!({ "setBoard": { "rule": "caro", "size": "15" } })).stones(), "h8");
    assert_eq!(tab.act(json!("undo")).act(json!("undo")).saved(), before);
}

#[test]
fn a_game_goes_on_under_another_rule_and_at_another_level() {
    let mut tab = Tab::new();
    assert_eq!(tab.pick("h8 a1").notices(), ["thinking"]);
    let stones = tab.work().stones();
    tab.act(json!({ "setBoard": { "rule": "renju", "size": "15" } })).act(json!({ "level": "60" }));
    assert_eq!((tab.stones(), tab.view("/position/rule")), (stones.clone(), &json!("renju")));
    assert!(
        tab.pick("a1").reply["jobs"][0]["job"].as_str().unwrap().ends_with(r#""level":"60"}}"#)
    );
    tab.reload().act(json!("undo")).act(json!("undo")).act(json!("undo"));
    assert_eq!((tab.stones(), tab.view("/position/rule")), (stones, &json!("freestyle")));
}

#[test]
fn an_answer_to_a_position_that_was_taken_back_is_dropped() {
    let mut tab = Tab::new();
    let asked = tab.pick("h8").reply.clone();
    tab.act(json!("undo")).pick("c3").reply = asked;
    tab.work_once();
    assert_eq!(tab.stones(), "c3");
}

#[test]
fn a_what_if_never_reaches_the_game() {
    let mut tab = Tab::new();
    tab.open(Some("game.sgf"), RESIGNED).act(json!({ "show": "review" })).work();
    let (stored, saved) = (tab.stored(), tab.saved());
    tab.act(json!({ "step": 5 })).pick("g8 k8").reload();
    assert_eq!(tab.stones(), "h8 a1 i8 a3 j8 g8 k8");
    assert_eq!(tab.act(json!({ "show": "analyse" })).stones(), "h8 a1 i8 a3 j8");
    assert_eq!((tab.stored(), tab.saved()), (stored, saved));
}

#[test]
fn an_edit_of_a_game_goes_into_a_study_without_its_result() {
    let mut tab = Tab::new();
    let game = tab.open(Some("game.sgf"), RESIGNED).stored();
    assert_eq!(tab.pick("g8").notices(), ["copied"]);
    assert!(tab.stored().len() == 2 && game.iter().all(|(id, sgf)| tab.stored()[id] == *sgf));
    assert!(tab.saved().contains("W[gh]") && !tab.saved().contains("RE["));
    assert!(tab.act(json!("undo")).saved().contains("RE[B+R]"));
}

#[test]
fn stepping_stays_in_a_variation_until_it_is_left_or_promoted() {
    let mut tab = Tab::with_link("freestyle", "h8i9j8");
    tab.act(json!({ "step": 1 })).pick("a1 a2").act(json!({ "step": 0 })).act(json!({ "step": 3 }));
    assert_eq!((tab.stones(), tab.view("/own/branch")), ("h8 a1 a2".into(), &json!(1)));
    assert_eq!(tab.act(json!("mainLine")).act(json!({ "step": 3 })).stones(), "h8 i9 j8");
    tab.act(json!({ "branch": { "at": 1, "turn": "a1" } })).act(json!({ "edit": "promote" }));
    assert_eq!(tab.view("/own/branch"), &Value::Null);
    assert!(tab.saved().ends_with("B[hh]\n(;W[aa];B[ab])\n(;W[ii];B[jh]))\n"));
}

#[test]
fn the_better_move_takes_the_place_of_the_mistake() {
    let mut tab = Tab::with_link("freestyle", "b2c3b3c4b4o15o1o13b5b1b6");
    tab.act(json!({ "show": "review" })).work();
    assert_eq!(tab.view("/own/at"), 8);
    let better = tab.view("/own/review/moves/7/best").as_str().unwrap().to_string();
    assert_eq!(tab.pick(&better).stones(), format!("b2 c3 b3 c4 b4 o15 o1 {better}"));
    assert_eq!(tab.view("/position/stones/7/colour"), "white");
}

#[test]
fn a_proof_answers_every_defence_to_the_five() {
    let mut tab = Tab::new();
    tab.set_up("freestyle", "h8 i8 i9 g10", "h9 a1 a3 a5", "black");
    tab.act(json!({ "solve": { "foursOnly": false } })).work();
    for seed in 0..20 {
        let mut random = crate::util::Random::new(seed);
        tab.act(json!("leaveWhatIf")).act(json!("showProof")).work();
        while tab.view("/position/ending").is_null() {
            assert_eq!(tab.view("/position/toMove"), "white");
            let game = tab.app.line().unwrap().position().game;
            let last = *game.moves().last().unwrap();
            let near: Vec<_> = game.legal_moves().filter(|cell| cell.gaps(last).0 <= 2).collect();
            tab.pick(&random.pick(&near).unwrap().to_string()).work();
        }
        assert_eq!(tab.view("/position/ending/winner"), "black");
    }
}

#[test]
fn a_shallower_search_does_not_replace_a_deeper_one() {
    let mut tab = Tab::with_link("freestyle", "h8");
    tab.context.lines = 1;
    let job = tab.act(json!("think")).reply["jobs"][0]["job"].clone();
    let report = |tab: &mut Tab, depth: u32| {
        let answer = json!({ "moves": { "depth": depth, "lines": [[0, "i9"]] } });
        tab.act(json!({ "answer": { "job": job, "answer": answer, "isFinal": false } }));
    };
    report(&mut tab, 20);
    assert_eq!(tab.act(json!("stop")).reply["jobs"], json!([]));
    report(tab.act(json!("think")), 12);
    assert_eq!(tab.view("/insight/depth"), 20);
    assert_eq!(tab.act(json!("stop")).pick("i9").view("/insight/state"), "thinking");
}

#[test]
fn a_review_in_parts_judges_every_move_once() {
    let moves = "h8i9j8i8i7h6j6k5j7j5h7k7i6k8g8f9k6l6l7m8h9h10";
    let mut tab = Tab::with_link("standard", moves);
    tab.act(json!({ "show": "review" })).work_once();
    assert_eq!(tab.reply["jobs"].as_array().unwrap().len(), 2);
    let reviewed = tab.work().view("/own/review/moves").as_array().unwrap();
    assert_eq!(reviewed.iter().map(|it| it["move"].as_str().unwrap()).collect::<String>(), moves);
    assert!(reviewed.iter().all(|it| it["preset"] == false));
}

#[test]
fn a_five_counts_in_a_variation_that_leaves_the_preset_stones() {
    let mut tab = Tab::new();
    tab.open(None, "(;RU[0]SZ[15]PRESET[11];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[hh];W[jj];B[ll])");
    tab.act(json!({ "step": 8 })).pick("a5");
    assert_eq!(tab.view("/position/ending/winner"), "black");
    tab.act(json!({ "edit": "promote" }));
    assert_eq!(tab.view("/position/ending/winner"), "black");
    assert!(tab.saved().contains("PRESET[8]"));
}
