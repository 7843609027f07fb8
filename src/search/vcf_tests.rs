//! Tests of the VCF search, which uses trial stones, against a slow reference that really plays
//! every four.

use std::collections::HashMap;

use super::control::{SearchControl, Team};
use super::vcf::{Scope, Vcf};
use super::{SearchLimits, Unobserved, fixed_weights};
use crate::eval::Evaluator;
use crate::game::samples::random_board;
use crate::game::{Board, Ending, Outcome, Rule};
use crate::position::{Position, Threats};
use crate::system::Native;
use crate::util::Random;

/// The slow reference: whether the side to move wins by fours. `known` caches the results.
fn fours_win(position: &mut Position, known: &mut HashMap<u64, bool>) -> bool {
    let attacker = position.to_move();
    if let Some(&wins) = known.get(&position.key()) {
        return wins;
    }
    let wins = position.threats(attacker).has(Threats::FIVE)
        || position.cells_with(attacker, Threats::FOUR).iter().any(|four| {
            if position.is_banned(four) {
                return false;
            }
            position.play(four);
            let wins =
                !position.threats(!attacker).has(Threats::FIVE) && no_block_holds(position, known);
            position.undo();
            wins
        });
    known.insert(position.key(), wins);
    wins
}

fn no_block_holds(position: &mut Position, known: &mut HashMap<u64, bool>) -> bool {
    position.blocks().all(|block| {
        if position.is_banned(block) {
            return true;
        }
        position.play(block);
        let loses = fours_win(position, known);
        position.undo();
        loses
    })
}

fn finds_win(board: &Board, evaluator: &Evaluator, leaps: u8) -> bool {
    let (team, mut observer) = (Team::new(&Native), Unobserved);
    let mut control = SearchControl::new(SearchLimits::default(), board, &team, &mut observer);
    let scope = Scope { nodes: 1 << 40, leaps };
    Vcf::default().find_win(&mut evaluator.position(board), &mut control, scope).is_some()
}

#[test]
fn the_widest_scope_finds_every_vcf_and_no_other_and_so_does_the_root() {
    let mut random = Random::new(6);
    for rule in Rule::ALL {
        let (evaluator, mut engine, mut beyond_the_narrow) =
            (fixed_weights::evaluator(rule), fixed_weights::engine(rule), 0);
        while beyond_the_narrow < 5 {
            let board = random_board(&mut random, rule, 15, 50);
            let mut position = evaluator.position(&board);
            if position.faces_four() || position.quick_win().is_some() {
                continue;
            }
            let wins = fours_win(&mut position, &mut HashMap::new());
            assert_eq!(finds_win(&board, &evaluator, Scope::ANY_LEAPS), wins, "{board:?}");
            if wins && !finds_win(&board, &evaluator, 0) {
                beyond_the_narrow += 1;
                assert!(engine.search_nodes(&board, 20_000).best().score.is_win(), "{board:?}");
            }
        }
    }
}

#[test]
fn the_solver_lists_just_the_fours_that_win_and_plays_each_out() {
    let mut random = Random::new(7);
    for rule in Rule::ALL {
        let (evaluator, mut engine, mut wins_seen) =
            (fixed_weights::evaluator(rule), fixed_weights::engine(rule), 0);
        while wins_seen < 40 {
            let board = random_board(&mut random, rule, 13, 45);
            let mut position = evaluator.position(&board);
            let report = engine.solve_vcf(
                &board,
                SearchLimits::default(),
                usize::MAX,
                &mut super::Unobserved,
            );
            assert!(report.is_complete);
            assert_eq!(
                !report.wins.is_empty(),
                fours_win(&mut position, &mut HashMap::new()),
                "{board:?}"
            );
            for line in &report.wins {
                let mut end = board.clone();
                let endings: Vec<Ending> =
                    line.moves.iter().map(|&cell| Ending::after_playing(&mut end, cell)).collect();
                let (last, earlier) = endings.split_last().unwrap();
                assert!(earlier.iter().all(|ending| *ending == Ending::Open), "{board:?} {line:?}");
                assert_eq!(
                    last.outcome(&end),
                    Some(Outcome::Win(board.to_move)),
                    "{board:?} {line:?}"
                );
                assert!(line.moves.len() <= line.score.plies_to_end().unwrap());
                wins_seen += 1;
            }
        }
    }
}
