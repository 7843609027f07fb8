//! Solves a position: finds whether there is a forced win, and which moves win.

#[cfg(feature = "tools")]
mod holes;
mod proof;
mod solver;
#[cfg(all(test, feature = "records"))]
mod tests;
#[cfg(feature = "records")]
mod tree;

use std::time::Duration;

#[cfg(feature = "tools")]
pub use holes::{Filling, fill};
pub use proof::Proof;
pub use solver::Progress;
#[cfg(feature = "tools")]
pub use tree::Detail;

use super::Analyst;
use crate::game::{Board, Cell, referee};
use crate::search::prover::Prover;
use crate::search::{Pv, VcfReport};
#[cfg(feature = "records")]
use crate::{game::Colour, search::prover::Attack, search::prover::Status, search::prover::Task};
use solver::Solver;

/// What to ask of [`Engine::solve`](crate::Engine::solve). The default is one win, by any moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SolveOptions {
    /// Whether every move of the attack must be a four, which is called a VCF.
    pub fours_only: bool,
    /// Whether to go on after the first win, and look for the other winning first moves.
    pub wants_all: bool,
}

/// What was proved about a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The win with its longest defence, played out to the five if the limits allowed that. If nothing is proved, this is the search's best line, or `None` with
    /// [`SolveOptions::fours_only`].
    pub line: Option<Pv>,
    /// The winning first moves, each with its line, quickest first.
    pub wins: Vec<Pv>,
    /// Whether it is proved that no other first move wins.
    pub is_complete: bool,
    /// The nodes that the proof took.
    pub nodes: u64,
    /// The depth that an ordinary search reached, or `None` if the answer needed none.
    pub depth: Option<u32>,
    /// How long the proof took.
    pub time: Duration,
    pub(crate) proof: Option<Proof>,
}

/// The answer to a puzzle, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveResult {
    /// The side to move wins against every defence.
    Win,
    /// The side to move loses whatever it plays.
    Loss,
    /// The side to move has no VCF. Only [`SolveOptions::fours_only`] gives this answer.
    NoWinByFours,
    /// Nothing was proved within the limits.
    Unknown,
}

impl Solution {
    /// Whether a win, a loss or the absence of a VCF was proved.
    pub fn result(&self) -> SolveResult {
        match &self.line {
            Some(line) if line.score.is_win() => SolveResult::Win,
            Some(line) if line.score.is_loss() => SolveResult::Loss,
            None if self.is_complete => SolveResult::NoWinByFours,
            _ => SolveResult::Unknown,
        }
    }

    /// The whole proof of the win or the loss as SGF, as `fivefold solve --tree` writes it. It is `None`
    /// if nothing was proved, or if the limits ended the work before every defence had its answer.
    #[cfg(feature = "records")]
    pub fn proof_as_sgf(&self) -> Option<String> {
        let proof = self.proof.as_ref()?;
        let set_up = if proof.board.is_in_turn_order() { 0 } else { proof.board.moves().len() };
        let symmetry = crate::game::Rows::Bottom.symmetry();
        Some(proof.tree(set_up, symmetry).ok()?.0.to_sgf())
    }
}

/// Solves a position. `progress` is called every second or two.
pub fn solve(
    analyst: &mut Analyst,
    prover: &Prover,
    board: &Board,
    options: SolveOptions,
    progress: &mut dyn FnMut(&Progress),
) -> Solution {
    let mut solver = Solver::new(analyst, prover, progress);
    if options.fours_only {
        return solve_by_fours(&mut solver, board, options.wants_all);
    }
    let (line, proof) = match solver.decide(board) {
        Ok(proof) => (proof.main_line(), Some(proof)),
        Err(line) => (line, None),
    };
    let mut wins: Vec<Pv> = line.score.is_win().then(|| line.clone()).into_iter().collect();
    let is_complete = match line.score.is_win() {
        true => add_other_wins(&mut solver, board, &mut wins, options.wants_all),
        false => line.score.is_loss(),
    };
    wins.sort_by_key(|line| -line.score);
    let (nodes, depth, time) = (solver.nodes, solver.depth, solver.time());
    Solution { line: Some(line), wins, is_complete, nodes, depth, time, proof }
}

impl Analyst<'_> {
    /// Tries to prove that one side wins a position, with a share of the limits.
    #[cfg(feature = "records")]
    pub fn prove(
        &mut self,
        prover: &Prover,
        board: &Board,
        winner: Colour,
        share: f64,
    ) -> Option<Proof> {
        self.prove_with_hint(prover, board, winner, share, None)
    }

    /// Like [`Self::prove`], and tries the plan of a similar position first.
    #[cfg(feature = "records")]
    pub fn prove_with_hint(
        &mut self,
        prover: &Prover,
        board: &Board,
        winner: Colour,
        share: f64,
        hint: Option<&Attack>,
    ) -> Option<Proof> {
        /// A little shortening keeps a needless quiet move out of a plan that threats alone would win.
        const SHORTENING: u64 = 5_000;
        if board.is_full() || prover.is_full() {
            return None;
        }
        let task =
            Task { board, attacker: winner, nodes: u64::MAX, limits: self.bounded_share(share) };
        let Status::Won(plan) = prover.prove(self.engine, task, hint, self.observer).status else {
            return None;
        };
        let task = Task { nodes: SHORTENING, limits: self.bounded_share(share), ..task };
        let (plan, _) = prover.shorten(self.engine, task, plan, self.observer);
        Some(Proof { board: board.clone(), winner, plan })
    }
}

fn solve_by_fours(solver: &mut Solver, board: &Board, wants_all: bool) -> Solution {
    let (analyst, most) = (&mut *solver.analyst, if wants_all { usize::MAX } else { 1 });
    let VcfReport { wins, is_complete, nodes, time } =
        analyst.engine.solve_vcf(board, analyst.share(1.0), most, analyst.observer);
    let line = wins.first().cloned();
    let proof = line.as_ref().and_then(|line| solver.proof_of_fours(board, &line.moves));
    Solution { line, wins, is_complete, nodes, depth: None, time, proof }
}

/// With `wants_all`, adds winning moves until none is found. Returns whether all others are ruled out.
fn add_other_wins(solver: &mut Solver, board: &Board, wins: &mut Vec<Pv>, wants_all: bool) -> bool {
    let legal_moves = referee::legal_moves(board).count();
    while wants_all && wins.len() < legal_moves && solver.has_work_left() {
        let excluded: Vec<Cell> = wins.iter().map(Pv::first_move).collect();
        match solver.another_win(board, &excluded) {
            line if line.score.is_win() => wins.push(line),
            line => return line.score.is_loss(),
        }
    }
    wins.len() == legal_moves
}
