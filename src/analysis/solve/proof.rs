//! A proved win, with the answer to every defence.

use crate::eval::Score;
use crate::game::{Board, Cell, Colour, Ending, referee};
use crate::search::Pv;
use crate::search::prover::Attack;

/// A plan, with the position that it wins. Either side may be to move.
#[derive(Clone, Debug)]
pub struct Proof {
    pub board: Board,
    pub winner: Colour,
    pub plan: Attack,
}

impl Proof {
    /// The score for the side to move.
    pub fn score(&self) -> Score {
        match self.board.to_move == self.winner {
            true if referee::winning_line(&self.board, self.plan.cell).is_some() => {
                Score::win_in(1)
            }
            true => Score::win_in(self.plan.plies()),
            false => Score::loss_in(self.plan.plies() - 1),
        }
    }

    /// The line with the longest defences, to the five or the foul.
    pub fn main_line(&self) -> Pv {
        let (mut board, mut plan) = (self.board.clone(), &self.plan);
        let is_over = board.to_move == self.winner
            && Ending::after_playing(&mut board, plan.cell) != Ending::Open;
        while let Some((defence, answer)) = plan.listed().first() {
            board.play(*defence);
            board.play(answer.cell);
            plan = answer;
        }
        let last = if is_over { Vec::new() } else { last_moves(&board) };
        let moves = [&board.moves()[self.board.moves().len()..], &last].concat();
        Pv { score: self.score(), moves }
    }

    /// The part of the plan for a later position, if the winner has kept to it. After a defence that
    /// is not listed, it is the plan for a pass.
    #[cfg(any(test, target_os = "unknown"))]
    pub fn plan_for(&self, board: &Board, winner: Colour) -> Option<&Attack> {
        let later =
            board.moves().strip_prefix(self.board.moves()).filter(|_| winner == self.winner)?;
        later.iter().try_fold(&self.plan, |plan, &cell| match board.holds(cell, winner) {
            true => (cell == plan.cell).then_some(plan),
            false => plan.answer_to(cell).or(plan.pass()),
        })
    }
}

/// How a lost game ends, with the defender to move: a block and the five, or a block that is a foul.
/// If there is no four to block, every move is a foul.
pub fn last_moves(board: &Board) -> Vec<Cell> {
    let (mut board, five) = (board.clone(), five_of(&board.passed()));
    let Some(block) = five.or_else(|| board.free_cells().next()) else { return Vec::new() };
    match Ending::after_playing(&mut board, block) {
        Ending::Open => [block].into_iter().chain(five_of(&board)).collect(),
        _ => vec![block],
    }
}

/// A cell on which the side to move makes five. It is nearly always in line with its last stone.
fn five_of(board: &Board) -> Option<Cell> {
    let last = board.moves().iter().rfind(|&&cell| board.holds(cell, board.to_move));
    let likely = last.into_iter().flat_map(|&cell| referee::cells_in_line_with(board, cell));
    likely.chain(board.free_cells()).find(|&cell| referee::winning_line(board, cell).is_some())
}
