//! Tests that every win or loss that the search claims is true, at whatever moment it is stopped.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::{env, fs};

use super::slow_solver::SlowSolver;
use super::{Engine, Request, SearchLimits, Unobserved, fixed_weights};
use crate::eval::{Evaluator, Score};
use crate::game::samples::{board_of, random_board};
use crate::game::{Board, Cell, Rule, Size, referee};
use crate::position::Duty;
use crate::system;
use crate::util::Random;

/// A proved result that a report states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    PositionLost { plies: usize },
    Move(Cell, Score),
}

/// Collects the claims of many searches of a board, with node limits from 1 to `most_nodes`.
fn claims(
    engine: &mut Engine,
    board: &Board,
    most_nodes: u64,
    random: &mut Random,
) -> BTreeSet<Claim> {
    let (mut claims, mut nodes) = (BTreeSet::new(), 1);
    while nodes <= most_nodes {
        // Most searches start afresh. The others start from the transposition table that a stopped
        // search left behind.
        if random.percent_chance(70) {
            engine.clear();
        }
        let lines = if random.percent_chance(75) { 1 } else { 3 };
        let request = Request { lines, ..Request::analysis(SearchLimits::nodes(nodes)) };
        let report = engine.search(board, &request, &mut Unobserved);
        assert!(report.lines.is_sorted_by_key(|line| -line.score), "{report:?}");
        for line in &report.lines {
            let Some(plies) = line.score.plies_to_end() else { continue };
            assert!(line.moves.len() <= plies, "{line:?} {board:?}");
            claims.insert(Claim::Move(line.first_move(), line.score));
            if report.best().score.is_loss() && line == report.best() {
                claims.insert(Claim::PositionLost { plies });
            }
        }
        nodes += 1 + random.below(1 + nodes as usize / 2) as u64;
    }
    claims
}

/// Checks every claim on every board with the slow solver, and returns the number of claims.
fn check_claims(
    mut engine: Engine,
    boards: impl IntoIterator<Item = Board>,
    most_nodes: u64,
) -> usize {
    let mut random = Random::new(12);
    let (mut checked, mut unconfirmed) = (0, Vec::new());
    engine.limit_table(8 << 20);
    for board in boards {
        let claims = claims(&mut engine, &board, most_nodes, &mut random);
        checked += claims.len();
        let evaluator = engine.evaluator(board.rule);
        let mut solver = SlowSolver::new(&board, &evaluator, &mut engine);
        let is_false = |claim: &Claim| match *claim {
            Claim::PositionLost { plies } => !solver.confirms_loss(plies),
            Claim::Move(cell, score) => !solver.confirms_move(cell, score),
        };
        let describe =
            |claim| format!("{claim:?} {} {} {:?}", board.size(), board.rule, board.moves());
        unconfirmed.extend(claims.into_iter().filter(is_false).map(describe));
    }
    assert!(unconfirmed.is_empty(), "{unconfirmed:#?}");
    checked
}

#[test]
fn every_claim_holds_at_every_node_limit() {
    let mut random = Random::new(11);
    for rule in Rule::ALL {
        let boards = (0..100).map(|_| random_board(&mut random, rule, 12, 45));
        assert!(check_claims(fixed_weights::engine(rule), boards, 1500) > 40);
    }
}

#[test]
fn the_slow_solver_rejects_a_false_claim_and_a_short_one() {
    let (mut engine, board) =
        (fixed_weights::engine(Rule::Freestyle), board_of("15 freestyle h8a1i8a3j8a5"));
    let evaluator = engine.evaluator(board.rule);
    let mut solver = SlowSolver::new(&board, &evaluator, &mut engine);
    assert!(solver.confirms_move(Cell::new(10, 7), Score::win_in(3)));
    assert!(!solver.confirms_move(Cell::new(10, 7), Score::win_in(1)));
    assert!(!solver.confirms_move(Cell::new(11, 7), Score::win_in(3)));
    assert!(!solver.confirms_loss(2));
}

#[test]
fn a_first_move_that_loses_does_not_stand_for_the_others() {
    let board = board_of("15 renju k5h1i1m1i2l2j6i3h6l3h4h5l1h3k2m6h2m2j4");
    let mut engine = fixed_weights::engine(board.rule);
    for nodes in (10..1500).step_by(10) {
        engine.clear();
        assert!(!engine.search_nodes(&board, nodes).best().score.is_loss(), "{nodes} nodes");
    }
}

#[test]
fn a_caro_win_takes_no_longer_than_announced() {
    let moves = "p16m15l16s9l9s16q15q12q9l13q14s15s11m14n12p10m11l15p12q16r13m13r9l14l12";
    let board = board_of(&format!("22 caro {moves}"));
    assert!(check_claims(fixed_weights::engine(board.rule), [board], 5000) >= 3);
}

/// Checks the engine as it ships, with the embedded weights. `docs/strength.md` has the command.
#[test]
#[ignore = "needs a file of positions"]
fn every_claim_about_the_positions_in_a_file_holds() {
    let text = fs::read_to_string(env::var_os("FIVEFOLD_POSITIONS").unwrap()).unwrap();
    let claims = check_claims(system::engine(), text.lines().map(board_of), 4000);
    println!("{claims} claims about {} positions hold", text.lines().count());
    assert!(claims > 0);
}

/// Asks for every move of each board, checks those marked as lost, and returns their number.
fn check_all_lines(
    mut engine: Engine,
    boards: impl IntoIterator<Item = Board>,
    nodes: u64,
) -> usize {
    let mut lost = 0;
    for board in boards {
        let request =
            Request { lines: Size::MAX_AREA, ..Request::analysis(SearchLimits::nodes(nodes)) };
        let lines = engine.search(&board, &request, &mut Unobserved).lines;
        assert_eq!(lines.len(), referee::legal_moves(&board).count());
        let evaluator = engine.evaluator(board.rule);
        let mut solver = SlowSolver::new(&board, &evaluator, &mut engine);
        for line in lines.iter().filter(|line| line.score.is_loss()) {
            assert!(solver.confirms_move(line.first_move(), line.score), "{line:?} {board:?}");
            lost += 1;
        }
    }
    lost
}

fn is_threatened(board: &Board, evaluator: &Evaluator) -> bool {
    let mut position = evaluator.position(board);
    position.quick_win().is_none()
        && position.duty() != Duty::Free
        && referee::legal_moves(board).count() > 1
}

#[test]
fn every_move_is_listed_and_those_marked_lost_are_lost() {
    let mut random = Random::new(13);
    for rule in Rule::ALL {
        let evaluator = fixed_weights::evaluator(rule);
        let boards = std::iter::repeat_with(|| random_board(&mut random, rule, 11, 35));
        let boards: Vec<Board> =
            boards.filter(|board| is_threatened(board, &evaluator)).take(8).collect();
        let [at_once, searched] = [5, 3000]
            .map(|nodes| check_all_lines(fixed_weights::engine(rule), boards.clone(), nodes));
        assert!(at_once > 380 && searched > at_once, "{rule}: {at_once}, {searched}");
    }
}

#[test]
#[ignore = "needs FIVEFOLD_POSITIONS, a file of lines such as `15 renju h8i9`"]
fn the_defences_of_threatened_positions_are_judged_rightly() {
    let text = fs::read_to_string(env::var("FIVEFOLD_POSITIONS").unwrap()).unwrap();
    let mut engine = system::engine();
    let threatened = text
        .lines()
        .map(board_of)
        .filter(|board| is_threatened(board, &engine.evaluator(board.rule)));
    let boards: Vec<Board> = threatened.take(200).collect();
    assert_eq!(boards.len(), 200);
    let lost = check_all_lines(system::engine(), boards, 20_000);
    writeln!(io::stdout(), "{lost} lost moves confirmed").unwrap();
}
