//! Proofs that are written by hand. `analysis/solve/tests.rs` checks the prover's, whole and spoilt.

use super::{Findings, Flaw, Scope, check, moves_by_pass};
use crate::game::{Board, Cell, Colour, Rule, Size, Stone};
use crate::record::Setting;
use crate::record::tree::{NodeId, Play, Tree};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn set_up(rule: Rule, black: &str, white: &str, to_move: Colour) -> Board {
    let mut board = Board::new(Size::FIFTEEN, rule);
    for (names, colour) in [(black, Colour::Black), (white, Colour::White)] {
        names.split_whitespace().for_each(|name| board.put(cell(name), Stone::Live(colour)));
    }
    board.to_move = to_move;
    board
}

/// A tree of a set-up and some lines, in which `-` is a pass. Each line's first move is labelled W.
fn tree_of(board: &Board, lines: &[&str]) -> Tree {
    let mut tree = Tree::new(Setting::certain(board.size(), board.rule));
    let start = tree.add_game(board, board.moves().len()).unwrap();
    for line in lines {
        line.split(' ').fold(start, |node, name| {
            let play = if name == "-" { Play::Pass } else { Play::Stone(cell(name)) };
            let child = tree.child(node, play).unwrap();
            tree.edit_note(child, |note| note.label = if node == start { "W" } else { "" }.into());
            child
        });
    }
    tree
}

fn findings(tree: &Tree) -> Findings {
    check(tree, Scope { start: NodeId::ROOT, winner: None, includes_searched: true }, 9).unwrap()
}

fn flaws(board: &Board, lines: &[&str]) -> Vec<Flaw> {
    findings(&tree_of(board, lines)).holes.into_iter().map(|hole| hole.flaw).collect()
}

fn unanswered(names: &str) -> [Flaw; 1] {
    [Flaw::Unanswered(names.split(' ').map(cell).collect())]
}

/// After i8, Black has an open three on the row and one on the column.
const DOUBLE_THREE: [&str; 4] = ["i8 - f8", "i8 f8 i7", "i8 e8 i7", "i8 j8 i7"];

#[test]
fn a_pass_stands_only_for_the_defences_that_its_line_beats() {
    let board = |white| set_up(Rule::Freestyle, "g8 h8 i9 i10", white, Colour::Black);
    assert_eq!(flaws(&board("a1"), &DOUBLE_THREE), []);
    assert_eq!(flaws(&board("a1"), &DOUBLE_THREE[..3]), unanswered("j8"));
    assert_eq!(flaws(&board("a1 b1 c1"), &DOUBLE_THREE), unanswered("d1 e1"), "White has fours");
    assert_eq!(flaws(&board("a1 b1 c1 d1"), &DOUBLE_THREE), [Flaw::DefenderWins(cell("e1"))]);
    assert_eq!(flaws(&board("a1"), &["i8 - f8", "i8 f8", "i8 e8 i7", "i8 j8 i7"]), [Flaw::NoMove]);
}

#[test]
fn a_far_stone_counts_if_it_turns_a_forced_block_into_a_four() {
    // After the pass, e5 forces e6, and f5 is a double four. White's g6 and h6 lie in wait.
    let board = |white: &str| {
        set_up(Rule::Freestyle, "e2 e3 e4 c5 d5 f2 f3", &format!("e1 b5 f1 {white}"), Colour::Black)
    };
    let holes = |white| match &flaws(&board(white), &["f4 - e5 e6 f5"])[..] {
        [Flaw::Unanswered(cells)] => cells.clone(),
        other => panic!("{other:?}"),
    };
    assert!(!holes("g6").contains(&cell("i6")));
    assert!(holes("g6 h6").contains(&cell("i6")));
}

#[test]
fn each_rule_judges_the_same_lines_for_itself() {
    let verdict = |rule| flaws(&set_up(rule, "g8 h8 i9 i10", "a1", Colour::Black), &DOUBLE_THREE);
    assert_eq!((verdict(Rule::Standard), verdict(Rule::Renju)), (vec![], vec![Flaw::Foul]));
    let overline = |rule| flaws(&set_up(rule, "c8 f8 g8 h8", "a1", Colour::Black), &["e8"]);
    assert_eq!(
        (overline(Rule::Freestyle), overline(Rule::Standard)),
        (vec![], unanswered("i8").into())
    );
    let hemmed_in = |rule| flaws(&set_up(rule, "f8 g8 h8", "c8", Colour::Black), &["e8"]);
    assert_eq!(
        (hemmed_in(Rule::Standard), hemmed_in(Rule::Caro)),
        (vec![], unanswered("i8").into())
    );
}

#[test]
fn a_stone_that_lifts_a_ban_is_a_defence() {
    // White threatens h11, whose block on h8 is Black's double three.
    let board = set_up(Rule::Renju, "f8 g8 f6 g7 h13", "h9 h10", Colour::White);
    let [Flaw::Unanswered(defences)] = &flaws(&board, &["h12 - h11"])[..] else { panic!() };
    assert!(defences.contains(&cell("e8")), "it makes h8 a four-three");
    assert!(defences.contains(&cell("d8")), "so does this");
}

#[test]
fn a_position_may_be_continued_elsewhere_and_mirrored() {
    // The position after h8 is symmetric, so the answers to f8 and e8 also serve for j8 and k8.
    let board = set_up(Rule::Freestyle, "g8 i8 h9 h10", "h1", Colour::Black);
    let lines = ["h8 - h7", "h8 h7 f8", "h8 h6 f8", "h8 h11 f8"];
    assert_eq!(flaws(&board, &lines), []);
    assert_eq!(flaws(&board, &["h8 - f8", "h8 f8 h7", "h8 e8 h7"]), []);
}

#[test]
fn a_label_without_a_move_is_a_claim_and_a_second_five_wins_nothing() {
    let board = set_up(Rule::Freestyle, "f8 g8 h8", "a1", Colour::Black);
    let mut tree = tree_of(&board, &["i8"]);
    let label = tree.child(tree.main_path()[0], Play::Caption(cell("c3"))).unwrap();
    tree.edit_note(label, |note| note.label = "L".into());
    assert_eq!((findings(&tree).claims, findings(&tree).failed_claims), (2, 1));
    let lost = set_up(Rule::Freestyle, "e8 f8 g8 h8", "a1 b1 c1 d1 e1", Colour::Black);
    assert_eq!(flaws(&lost, &["i8"]), [Flaw::AlreadyLost]);
}

#[test]
fn passes_without_end_prove_nothing() {
    let line = format!("h8{}", " -".repeat(900));
    let board = set_up(Rule::Freestyle, "a1", "o15", Colour::Black);
    assert_eq!(flaws(&board, &[&line]), [Flaw::NoMove]);
}

#[test]
fn an_unlisted_defence_gets_the_answer_to_the_pass() {
    let board = set_up(Rule::Freestyle, "g8 h8 i9 i10", "a1", Colour::Black);
    let (tree, after) = (tree_of(&board, &DOUBLE_THREE[..3]), board.after(cell("i8")));
    let answer = |board: &Board| moves_by_pass(&tree, board).map(|it| it.moves);
    assert_eq!(answer(&after.after(cell("b2"))), Some(vec![cell("f8")]));
    let later = after.after(cell("b2")).after(cell("f8")).after(cell("e8"));
    assert_eq!(answer(&later), Some(vec![cell("j8")]));
    assert_eq!(answer(&after.after(cell("j8"))), None, "f8 would not win");
}
