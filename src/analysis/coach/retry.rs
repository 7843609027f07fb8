//! Judges a second try in a position where a review found a mistake. Unlike in a puzzle, several
//! moves may be right.

use super::puzzles::{Goal, Try, judge as judge_puzzle};
use crate::analysis::Analyst;
use crate::analysis::review::is_clearly_better;
use crate::game::{Board, Cell, Ending};
use crate::search::Pv;
use crate::search::prover::Prover;

/// A try is right if it wins, or if the review's `best` move is not clearly better. `cell` and that
/// move must be free.
pub fn judge(analyst: &mut Analyst, prover: &Prover, board: &Board, best: &Pv, cell: Cell) -> Try {
    let reply = match judge_puzzle(analyst, prover, board, Goal::Defend, &[], cell) {
        Try::Solved | Try::Right(_) => return Try::Solved,
        lost @ Try::Loses(_) => return lost,
        Try::LetsGo(reply) => reply,
    };
    // Both moves get the same search, because the review's score comes from another budget.
    let mut searched = |cell: Cell| {
        let mut after = board.clone();
        let is_open = Ending::after_playing(&mut after, cell) == Ending::Open;
        is_open.then(|| Pv::before(cell, &analyst.best(&after, 0.5)).score)
    };
    let to_match = if best.score.is_win() { None } else { searched(best.first_move()) };
    match searched(cell) {
        Some(own) if own.is_win() || !is_clearly_better(to_match.unwrap_or(best.score), own) => {
            Try::Solved
        }
        _ => Try::LetsGo(reply),
    }
}
