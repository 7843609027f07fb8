//! A search for a win within so many plies. The tests' slow solver takes its hints from it.

use super::Searcher;
use super::deepening::MAX_DEPTH;
use super::move_loop::MovePlan;
use super::root::RootMoves;
use crate::eval::Score;
use crate::position::Duty;
use crate::search::depth::Depth;
use crate::search::node::{Node, NodeKind};
use crate::search::{Pv, Report, Request};

impl Searcher<'_> {
    /// Searches for a win that is at least as quick as `goal`. Each iteration uses a null window at
    /// the goal, which cuts off all slower wins.
    pub(super) fn search_for_goal(&mut self, request: &Request, goal: Score) -> Report {
        let candidates = self.allowed_moves(request);
        let root_moves = self.root_moves(&candidates);
        let moves = match root_moves {
            RootMoves::Among { moves, .. } => moves,
            // The win that the shapes show may take more plies than the goal allows.
            RootMoves::Settled(_) => candidates.into_iter().collect(),
        };
        // A duty is how the move loop is told which moves to try.
        let duty = Duty::Defend { moves, or_lose_in: 2 };
        let (mut line, mut depth) = (self.first_guess(root_moves), 0);
        while line.score < goal && depth < MAX_DEPTH && !self.control.is_stopped() {
            depth += 1;
            self.widen_root_vcf();
            self.root_depth = Depth::plies(depth as i32);
            let node =
                Node { kind: NodeKind::Pv, depth: self.root_depth, alpha: goal - 1, beta: goal };
            let plan = MovePlan::new(self.root_info(), &duty, self.first_to_try(&duty, None));
            let found = self.search_moves(node, plan);
            if found.best.is_some() {
                line = Pv { score: found.score, moves: self.frame().pv.clone() };
            }
        }
        self.report(depth, vec![line])
    }
}
