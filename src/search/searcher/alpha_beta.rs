//! Alpha-beta at one node: a principal variation search, with a transposition table.

use super::{MAX_PLY, Searcher};
use crate::eval::{Score, risk_by_tension};
use crate::position::Threats;
use crate::search::depth::Depth;
use crate::search::node::{Node, NodeKind};
use crate::search::selectivity::Outlook;
use crate::search::transposition_table::{Entry, Facts};
use crate::search::vcf::Scope;

/// Few enough glimpses to cost nothing, and enough that a search of a thousand nodes has some.
const POSITIONS_PER_SAMPLE: u64 = 32;

impl Searcher<'_> {
    /// Answers a node below the root. A score outside the window is a bound on the true one.
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.frame().pv.clear();
        if let Some(win) = self.position.quick_win() {
            return Score::win_in(ply + win.plies());
        }
        if self.position.is_full() || ply == MAX_PLY || self.control.is_stopped() {
            return Score::DRAW;
        }
        // Mate distance pruning: no line from here can end sooner than these.
        node.alpha = node.alpha.max(Score::loss_in(ply + 2));
        node.beta = node.beta.min(Score::win_in(ply + 3));
        if node.alpha >= node.beta {
            return if node.beta == Score::win_in(ply + 3) { node.beta } else { node.alpha };
        }
        if self.position.faces_four() {
            return self.block_four(node);
        }

        let (entry, facts) = self.probe();
        if let Some(score) = entry.and_then(|entry| self.answer_from_table(node, entry)) {
            return score;
        }
        match entry.filter(|entry| entry.is_proof()) {
            // The search may find a quicker end, but must not lose sight of the one that is known.
            Some(Entry { score, .. }) if score.is_win() => self
                .search_unknown(Node { alpha: node.alpha.max(score), ..node }, entry, facts)
                .max(score),
            Some(Entry { score, .. }) => self
                .search_unknown(Node { beta: node.beta.min(score), ..node }, entry, facts)
                .min(score),
            None => self.search_unknown(node, entry, facts),
        }
    }

    /// Answers a node that neither the shapes nor the table settle.
    fn search_unknown(&mut self, node: Node, entry: Option<Entry>, known: Facts) -> Score {
        let value = known.value.unwrap_or_else(|| self.evaluate());
        let (outlook, mut facts) =
            (self.outlook(value, entry), Facts { value: Some(value), ..known });
        let answer = self.answer_without_moves(node, outlook, entry, &mut facts);
        if facts != known {
            self.table.store_facts(self.position.key(), facts);
        }
        answer.unwrap_or_else(|| self.expand(node, outlook, entry))
    }

    fn evaluate(&mut self) -> Score {
        let value = self.accumulators.value(&self.position);
        if self.position.key().is_multiple_of(POSITIONS_PER_SAMPLE) {
            self.control.observer.position_sampled(&self.position, value);
        }
        value
    }

    fn answer_without_moves(
        &mut self,
        node: Node,
        outlook: Outlook,
        entry: Option<Entry>,
        facts: &mut Facts,
    ) -> Option<Score> {
        if node.depth <= Depth::ZERO {
            return Some(self.quiesce(node, outlook, facts));
        }
        if self.parameters.razors(node, outlook, || risk_by_tension(&self.position)) {
            return Some(self.quiesce(node, outlook, facts));
        }
        let risk = || self.accumulators.risk(&self.position);
        if self.parameters.reverse_futility_prunes(node, outlook, risk) {
            return Some(outlook.score);
        }
        let win = match self.parameters.vcf_before_moves(node, entry)? {
            Scope { leaps: 0, .. } => self.narrow_vcf(facts),
            wide => self.win_by_fours(wide),
        };
        win.filter(|&win| win >= node.beta)
    }

    /// Quiescence: the side to move takes the static score, unless it needs and has a VCF.
    fn quiesce(&mut self, node: Node, outlook: Outlook, facts: &mut Facts) -> Score {
        let win = if outlook.score < node.beta { self.narrow_vcf(facts) } else { None };
        win.unwrap_or(outlook.score)
    }

    fn narrow_vcf(&mut self, facts: &mut Facts) -> Option<Score> {
        if facts.has_no_vcf {
            return None;
        }
        let win = self.win_by_fours(self.parameters.quiescence_scope());
        facts.has_no_vcf = win.is_none() && !self.control.is_stopped();
        win
    }

    /// Searches a node's moves, and tells the table the result.
    fn expand(&mut self, mut node: Node, outlook: Outlook, entry: Option<Entry>) -> Score {
        node.depth = node.depth - self.parameters.internal_iterative_reduction(node, entry);
        let duty = match self.parameters.heeds_vcf_threat(node) {
            true => self.duty_against_vcf(),
            false => self.position.duty(),
        };
        let plan = self.plan_moves(node, outlook, &duty, entry);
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

    /// The reply to a four is forced, so it needs no evaluation or table.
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

    pub(super) fn outlook(&mut self, value: Score, entry: Option<Entry>) -> Outlook {
        let static_score = self.histories.corrected(&self.parameters, &self.position, value);
        self.frame().static_score = static_score;
        let earlier = self.ply().checked_sub(2).map(|ply| &self.frames[ply]);
        let theirs = self.position.threats(!self.position.to_move());
        let knows_better = |entry: &Entry| {
            entry.score.is_estimate()
                && (entry.is_at_least(static_score) || entry.is_at_most(static_score))
        };
        Outlook {
            score: entry.filter(knows_better).map_or(static_score, |entry| entry.score),
            improving: earlier.is_none_or(|earlier| static_score > earlier.static_score),
            threatened: theirs.has(Threats::OPEN_FOUR),
            attacking: earlier.is_some_and(|earlier| earlier.was_forcing),
            pressed: theirs.has(Threats::FOUR_THREE | Threats::DOUBLE_THREE),
        }
    }

    fn answer_from_table(&self, node: Node, entry: Entry) -> Option<Score> {
        let (beats_beta, misses_alpha) =
            (entry.is_at_least(node.beta), entry.is_at_most(node.alpha));
        // A proof holds at any depth. That there is no quicker end does not.
        let is_proved =
            entry.is_proof() && if entry.score.is_win() { beats_beta } else { misses_alpha };
        // An open window is searched anyway, for the sake of its line, unless the game is decided.
        let may_answer =
            entry.depth >= node.depth && (node.kind != NodeKind::Pv || entry.is_proof());
        (is_proved || (may_answer && (beats_beta || misses_alpha))).then_some(entry.score)
    }
}
