//! Finds which of a game's faults are of a kind that can be trained. Each rests on a proof.

use super::lapse::{Habit, Lapse};
use super::verdict::{ReviewedMove, Verdict};
use crate::analysis::Analyst;
use crate::game::{Board, Cell, Colour, Ending, referee};
use crate::position::Threats;
use crate::search::prover::Prover;

/// The shares of one move's limits for finding a VCF, and any other proof.
const SEARCH_FOR_FOURS: f64 = 0.5;
const SEARCH_FOR_A_PROOF: f64 = 1.5;

/// Gives each move its lapse, if it has one. `board` is the position before the first of them.
pub fn find_lapses(
    analyst: &mut Analyst,
    prover: &Prover,
    mut board: Board,
    moves: &mut [ReviewedMove],
) {
    for reviewed in moves.iter_mut() {
        board.to_move = reviewed.colour;
        if !reviewed.is_preset {
            reviewed.lapse = lapse_of(analyst, prover, &board, reviewed);
        }
        board.play(reviewed.cell());
    }
}

/// Marks Black's last move, if the game was lost by a foul. `end` is the final position.
pub fn mark_foul(end: &Board, ending: &Ending, moves: &mut [ReviewedMove]) {
    let Some(index) = moves.iter().rposition(|it| it.colour == Colour::Black && !it.is_preset)
    else {
        return;
    };
    let mut before = end.clone();
    if matches!(ending, Ending::Five(_)) {
        (index..moves.len()).for_each(|_| before.undo());
    }
    let played = || moves[index..].iter().map(ReviewedMove::cell);
    let block = referee::banned_block(&before).filter(|_| referee::fives(&before).next().is_none());
    let proof = match (ending, block) {
        (Ending::Foul(_), _) => played().collect(),
        (Ending::Five(_), Some(block)) if end.to_move == Colour::Black => vec![block],
        (Ending::Open | Ending::Illegal { .. }, Some(block)) => played().chain([block]).collect(),
        _ => return,
    };
    moves[index].lapse = Some(Lapse { habit: Habit::Foul, proof });
}

fn lapse_of(
    analyst: &mut Analyst,
    prover: &Prover,
    board: &Board,
    reviewed: &ReviewedMove,
) -> Option<Lapse> {
    if reviewed.verdict() == Verdict::MissedWin {
        let (habit, proof) = forcing_win(analyst, prover, board)?;
        return (proof[0] != reviewed.cell()).then_some(Lapse { habit, proof });
    }
    if reviewed.better.is_none() || !reviewed.played.score.is_loss() || reviewed.is_foul {
        return None;
    }
    let win = forcing_win(analyst, prover, &board.after(reviewed.cell()));
    let (habit, proof) = match (faces_three(analyst, board), win) {
        (true, None) => {
            return Some(Lapse {
                habit: Habit::WrongDefence,
                proof: reviewed.played.moves.clone(),
            });
        }
        (true, Some((_, line))) => (Habit::WrongDefence, line),
        (false, win) => (Habit::OverlookedAttack, win?.1),
    };
    Some(Lapse { habit, proof: [vec![reviewed.cell()], proof].concat() })
}

/// Whether the opponent could make an open four, but no five.
pub fn faces_three(analyst: &mut Analyst, board: &Board) -> bool {
    let threats = analyst.engine.evaluator(board.rule).position(board).threats(!board.to_move);
    threats.has(Threats::OPEN_FOUR) && !threats.has(Threats::FIVE)
}

/// The line of a win by fours or by threes for the side to move, with the habit of missing it.
pub fn forcing_win(
    analyst: &mut Analyst,
    prover: &Prover,
    board: &Board,
) -> Option<(Habit, Vec<Cell>)> {
    if board.is_full() {
        return None;
    }
    let by_fours = analyst.engine.solve_vcf(
        board,
        analyst.bounded_share(SEARCH_FOR_FOURS),
        1,
        analyst.observer,
    );
    if let Some(line) = by_fours.wins.into_iter().next() {
        return Some((Habit::MissedFours, line.moves));
    }
    let proof = analyst.prove(prover, board, board.to_move, SEARCH_FOR_A_PROOF)?;
    let habit = *[Habit::MissedFours, Habit::MissedThrees].get(usize::from(proof.plan.order()))?;
    Some((habit, proof.main_line().moves))
}
