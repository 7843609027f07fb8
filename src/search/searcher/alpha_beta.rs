//! Alpha-beta at one node: a principal variation search, with a transposition table.

use super::{MAX_PLY, Searcher};
use crate::eval::{Score, risk_by_tension};
use crate::position::Threats;
use crate::search::depth::Depth;
use crate::search::node::{Node, NodeKind};
use crate::search::selectivity::NodeInfo;
use crate::search::transposition_table::{CachedEval, Entry, Estimate};
use crate::search::vcf::Scope;

/// The observer is shown 1 in 32 evaluated positions. That is cheap, and a search of 1,000 nodes
/// still yields some for self-play.
const POSITIONS_PER_SAMPLE: u64 = 32;

impl Searcher<'_> {
    /// Searches a node below the root. A score outside the window is a bound on the true one.
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.frame().pv.clear();
        if let Some(win) = self.position.quick_win() {
            return Score::win_in(ply + win.plies());
        }
        if self.position.is_full() || ply == MAX_PLY || self.control.is_stopped() {
            return Score::DRAW;
        }
        // Mate distance pruning: without a quick win, the game cannot be won in under three plies
        // or lost in under two.
        node.alpha = node.alpha.max(Score::loss_in(ply + 2));
        node.beta = node.beta.min(Score::win_in(ply + 3));
        if node.alpha >= node.beta {
            return if node.beta == Score::win_in(ply + 3) { node.beta } else { node.alpha };
        }
        if self.position.faces_four() {
            return self.block_four(node);
        }

        let (entry, cached) = self.probe();
        if let Some(score) = entry.and_then(|entry| self.tt_cut_off(node, entry)) {
            return score;
        }
        match entry.filter(|entry| entry.is_proof()) {
            // The search may find a quicker end, but must not give up the stored proof.
            Some(Entry { score, .. }) if score.is_win() => self
                .search_unsettled(Node { alpha: node.alpha.max(score), ..node }, entry, cached)
                .max(score),
            Some(Entry { score, .. }) => self
                .search_unsettled(Node { beta: node.beta.min(score), ..node }, entry, cached)
                .min(score),
            None => self.search_unsettled(node, entry, cached),
        }
    }

    /// Searches a node that neither a quick win nor the transposition table has settled.
    fn search_unsettled(&mut self, node: Node, entry: Option<Entry>, stored: CachedEval) -> Score {
        let estimate = stored.estimate.unwrap_or_else(|| self.evaluate());
        let (info, mut cached) = (
            self.node_info(estimate.value, entry),
            CachedEval { estimate: Some(estimate), ..stored },
        );
        let answer = self.answer_without_moves(node, info, entry, &mut cached);
        if cached != stored {
            self.table.store_cached_eval(self.position.key(), cached);
        }
        answer.unwrap_or_else(|| self.expand(node, info, entry))
    }

    /// Computes the static score, and shows a sample of the positions to the observer.
    fn evaluate(&mut self) -> Estimate {
        let (value, extra_risk) = self.accumulators.value_and_extra_risk(&self.position);
        if self.position.key().is_multiple_of(POSITIONS_PER_SAMPLE) {
            self.control.observer.position_sampled(&self.position, value);
        }
        Estimate::new(value, extra_risk)
    }

    /// Tries to settle a node before its move loop: by the quiescence search, by razoring, by
    /// reverse futility pruning or by a VCF.
    fn answer_without_moves(
        &mut self,
        node: Node,
        info: NodeInfo,
        entry: Option<Entry>,
        cached: &mut CachedEval,
    ) -> Option<Score> {
        if node.depth <= Depth::ZERO {
            return Some(self.quiesce(node, info, cached));
        }
        if self.parameters.razors(node, info, || risk_by_tension(&self.position)) {
            return Some(self.quiesce(node, info, cached));
        }
        let risk =
            || risk_by_tension(&self.position) + cached.estimate.map_or(0, Estimate::extra_risk);
        if self.parameters.reverse_futility_prunes(node, info, risk) {
            return Some(info.score);
        }
        let win = match self.parameters.vcf_before_moves(node, entry)? {
            Scope { leaps: 0, .. } => self.narrow_vcf(cached),
            wide => self.win_by_fours(wide),
        };
        win.filter(|&win| win >= node.beta)
    }

    /// The quiescence search. It returns the static score, unless that is below beta and the side
    /// to move has a VCF.
    fn quiesce(&mut self, node: Node, info: NodeInfo, cached: &mut CachedEval) -> Score {
        let win = if info.score < node.beta { self.narrow_vcf(cached) } else { None };
        win.unwrap_or(info.score)
    }

    /// Looks for a VCF in the quiescence scope. A failure is cached, so that it is not repeated.
    fn narrow_vcf(&mut self, cached: &mut CachedEval) -> Option<Score> {
        if cached.has_no_vcf {
            return None;
        }
        let win = self.win_by_fours(self.parameters.quiescence_scope());
        cached.has_no_vcf = win.is_none() && !self.control.is_stopped();
        win
    }

    /// Searches a node's moves, and records the result in the transposition table and the
    /// correction histories.
    fn expand(&mut self, mut node: Node, info: NodeInfo, entry: Option<Entry>) -> Score {
        node.depth = node.depth - self.parameters.internal_iterative_reduction(node, entry);
        let duty = match self.parameters.heeds_vcf_threat(node) {
            true => {
                let scope = self.parameters.quiescence_scope();
                self.vcf.duty(&mut self.position, &mut self.control, scope)
            }
            false => self.position.duty(),
        };
        let plan = self.plan_moves(node, info, &duty, entry);
        let found = self.search_moves(node, plan);
        if !self.control.is_stopped() {
            let (score, best) = (found.score, found.best);
            let entry = Entry { score, bound: node.bound_of(score), depth: node.depth, best };
            self.store(entry);
            let static_score = self.frame().static_score;
            self.histories.update_correction(&self.parameters, &self.position, static_score, entry);
        }
        found.score
    }

    /// Searches the blocks of a four. The reply is forced, so the node needs neither an evaluation
    /// nor the transposition table.
    fn block_four(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.frame().static_score = -self.frames[ply - 1].static_score;
        self.frame().was_forcing = ply >= 2 && self.frames[ply - 2].was_forcing;
        let mut best = Score::loss_in(ply + 2);
        for block in self.position.blocks() {
            if self.position.is_banned(block) {
                continue;
            }
            self.play(block);
            let score = -self.search(node.child(self.parameters.depth_after_block(node)));
            self.position.undo();
            best = best.max(score);
            if score > node.alpha {
                node.alpha = score;
                self.extend_pv(node, block);
            }
            if score >= node.beta || self.control.is_stopped() {
                break;
            }
        }
        best
    }

    /// Corrects the static score `value`, saves it in the frame, and gathers what pruning needs.
    pub(super) fn node_info(&mut self, value: Score, entry: Option<Entry>) -> NodeInfo {
        let static_score = self.histories.corrected(&self.parameters, &self.position, value);
        self.frame().static_score = static_score;
        let earlier = self.ply().checked_sub(2).map(|ply| &self.frames[ply]);
        let theirs = self.position.threats(!self.position.to_move());
        let knows_better = |entry: &Entry| {
            entry.score.is_estimate()
                && (entry.is_at_least(static_score) || entry.is_at_most(static_score))
        };
        NodeInfo {
            score: entry.filter(knows_better).map_or(static_score, |entry| entry.score),
            improving: earlier.is_none_or(|earlier| static_score > earlier.static_score),
            threatened: theirs.has(Threats::OPEN_FOUR),
            attacking: earlier.is_some_and(|earlier| earlier.was_forcing),
            pressed: theirs.has(Threats::FOUR_THREE | Threats::DOUBLE_THREE),
        }
    }

    /// The entry's score, if it settles this node without a search.
    fn tt_cut_off(&self, node: Node, entry: Entry) -> Option<Score> {
        let (beats_beta, misses_alpha) =
            (entry.is_at_least(node.beta), entry.is_at_most(node.alpha));
        // A proof holds at any depth, but only as a bound: a deeper search may find a quicker end.
        let is_proved =
            entry.is_proof() && if entry.score.is_win() { beats_beta } else { misses_alpha };
        // A PV node is searched even with a deep enough entry, to get its line, unless that is a
        // proof.
        let may_answer =
            entry.depth >= node.depth && (node.kind != NodeKind::Pv || entry.is_proof());
        (is_proved || (may_answer && (beats_beta || misses_alpha))).then_some(entry.score)
    }
}
