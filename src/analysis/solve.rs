//! Solves a position: finds whether there is a forced win, and which moves win.

use std::time::Duration;

use super::Analyst;
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, referee};
use crate::search::{Pv, Request, VcfReport};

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
    /// The quickest win or the longest defence that was found, played out to the five as far as the
    /// limits allow. If nothing is proved, this is the search's best line, or `None` with
    /// [`SolveOptions::fours_only`].
    pub line: Option<Pv>,
    /// The winning first moves, each with its line, quickest first.
    pub wins: Vec<Pv>,
    /// Whether it is proved that no other first move wins.
    pub is_complete: bool,
    /// The nodes that the proof took.
    pub nodes: u64,
    /// The depth that the search reached, or `None` after a VCF search.
    pub depth: Option<u32>,
    /// How long the proof took.
    pub time: Duration,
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
}

pub fn solve(analyst: &mut Analyst, board: &Board, options: SolveOptions) -> Solution {
    let most = if options.wants_all { usize::MAX } else { 1 };
    if options.fours_only {
        let VcfReport { wins, is_complete, nodes, time } =
            analyst.engine.solve_vcf(board, analyst.share(1.0), most, analyst.observer);
        return Solution {
            line: wins.first().cloned(),
            wins,
            is_complete,
            nodes,
            depth: None,
            time,
        };
    }
    let mut solution = find_wins(analyst, board, most);
    if let Some(proof) = solution.line.take_if(|line| line.score.plies_to_end().is_some()) {
        solution.line = Some(play_out(analyst, board, &proof));
    }
    solution
}

/// Finds up to `most` winning moves. Each search excludes the wins found so far, and the first
/// search that finds no win is the last. All the searches share one time and node limit.
fn find_wins(analyst: &mut Analyst, board: &Board, most: usize) -> Solution {
    let (mut wins, mut others, mut depth) = (Vec::<Pv>::new(), None, None);
    let (mut nodes, mut time, mut left) = (0, Duration::ZERO, Some(analyst.limits));
    let legal_moves = referee::legal_moves(board).count().max(1);
    while let Some(limits) = left
        && others.is_none()
        && wins.len() < most.min(legal_moves)
    {
        let excluded: Vec<Cell> = wins.iter().map(Pv::first_move).collect();
        let request = Request::analysis(limits.starting_at(analyst.engine.platform().now()));
        let report = analyst.search(board, &Request { excluded, ..request });
        (nodes, time, left) = (nodes + report.nodes, time + report.time, limits.after(&report));
        depth = depth.max(Some(report.depth));
        match report.best().clone() {
            line if line.score.is_win() => wins.push(line),
            line => others = Some(line),
        }
    }
    wins.sort_by_key(|line| -line.score);
    let is_complete =
        others.as_ref().map_or(wins.len() == legal_moves, |line: &Pv| line.score.is_loss());
    Solution { line: wins.first().cloned().or(others), wins, is_complete, nodes, depth, time }
}

/// Extends a proof to the final five, within the number of plies that its score announces. This is
/// needed because a principal variation ends as soon as the search recognises the win. The line
/// stops early if a search cannot find the next winning move within the limits.
fn play_out(analyst: &mut Analyst, board: &Board, proof: &Pv) -> Pv {
    let winner = if proof.score.is_win() { board.to_move } else { !board.to_move };
    let mut plies_left = proof.score.plies_to_end().expect("only a proof is played out");
    let (mut end, mut next) = (board.clone(), proof.first_move());
    while Ending::after_playing(&mut end, next) == Ending::Open {
        plies_left -= 1;
        let goal = (end.to_move == winner).then_some(Score::win_in(plies_left));
        let report =
            analyst.search(&end, &Request { goal, ..Request::analysis(analyst.share(1.0)) });
        if goal.is_some_and(|goal| report.best().score < goal) {
            break;
        }
        next = report.best().first_move();
    }
    Pv { score: proof.score, moves: end.moves()[board.moves().len()..].to_vec() }
}
