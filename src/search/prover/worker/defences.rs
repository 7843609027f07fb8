//! The defender's nodes.
//!
//! A node starts with the pass and the few defences that the policy likes best, because a bad attack
//! fails against one of those. Once they are beaten, the win after the pass is replayed to find every
//! other defence that needs an answer. Only that second step has to be right for a proof to hold.

use super::Worker;
use super::fours::NARROW_VCF;
use crate::game::Cell;
use crate::position::{CellSet, Duty, Threats};
use crate::search::prover::cost::{self, Cost};
use crate::search::prover::node::{Edge, Listing, Node, Status, Turn};
use crate::search::prover::plan::Attack;
use crate::search::prover::replay::Replay;

/// The most defences that a node starts with, and how far below the best their policy scores may be.
const MOST_LIKELY_DEFENCES: usize = 5;
const WIDEST_GAP: u8 = 24;
/// Most fours only delay. They are cheaper to beat later, with the rest of the plan as a hint.
const WIDEST_GAP_OF_A_FOUR: u8 = 8;
/// A win after a pass that has this many passes itself takes too long to replay, and would hardly
/// beat any defence. So every defence is listed instead.
const ORDER_TOO_HIGH_TO_REPLAY: u8 = 3;

impl Worker<'_> {
    pub(super) fn defenders_node(&mut self, hint: Option<&Attack>) -> Result<Node, Status> {
        if self.position.faces_four() {
            let edge = |cell: Cell| Edge::new(Some(cell), cost::LEAST, self.hint_after(cell, hint));
            let blocks = self.position.blocks().map(edge).collect();
            return Ok(Node::new(Turn::Defender(Listing::Complete), blocks));
        }
        let Self { position, control, vcf, .. } = self;
        if position.quick_win().is_some() || vcf.find_win(position, control, NARROW_VCF).is_some() {
            return Err(Status::Failed);
        }
        let duty = vcf.duty(position, control, NARROW_VCF);
        let cost = cost::of_score(-self.accumulators.value(&self.position));
        let mut edges = self.likely_defences(&duty, cost, hint);
        let pass = hint.and_then(Attack::pass);
        let (listing, cost_of_pass) = match duty {
            Duty::Free => {
                (Listing::AfterQuietMove, helped(cost::LEAST + cost::SHARE_OF_A_PASS * cost, pass))
            }
            Duty::Defend { .. } => (Listing::AgainstThreat, Cost::MIN_POSITIVE),
        };
        edges.push(Edge::new(None, cost_of_pass, pass.cloned()));
        Ok(Node::new(Turn::Defender(listing), edges))
    }

    fn likely_defences(&mut self, duty: &Duty, cost: Cost, hint: Option<&Attack>) -> Vec<Edge> {
        let mut moves = self.moves_with_gaps(duty, WIDEST_GAP + 8, CellSet::EMPTY);
        moves.sort_by_key(|&(_, gap)| gap);
        moves.truncate(MOST_LIKELY_DEFENCES);
        moves.retain(|&(cell, gap)| {
            gap <= if self.makes_four(cell) { WIDEST_GAP_OF_A_FOUR } else { WIDEST_GAP }
        });
        let edge = |&(cell, gap): &(Cell, u8)| {
            let cost = helped(cost::of_defence(cost, gap), hint.and_then(|it| it.answer_to(cell)));
            Edge::new(Some(cell), cost, self.hint_after(cell, hint))
        };
        let mut edges = Vec::with_capacity(moves.len() + 1);
        edges.extend(moves.iter().map(edge));
        edges
    }

    /// Completes a node whose `edges` are all won, with the defences that are still unanswered.
    pub(super) fn list_defences(&mut self, key: u64, mut edges: Vec<Edge>, hint: Option<&Attack>) {
        let began = self.control.own_nodes();
        let pass = pass_of(&edges);
        let defences = self.defences_against(pass, &edges);
        if self.control.is_stopped() {
            return;
        }
        edges.retain(|edge| edge.cell.is_none_or(|cell| defences.contains(cell)));
        let so_far = self.plan(pass_of(&edges).cloned(), answers_of(&edges));
        for cell in defences.iter().filter(|&cell| so_far.answer_to(cell).is_none()) {
            let listed = hint.and_then(|hint| hint.answer_to(cell)).cloned();
            let hint = listed.or_else(|| self.hint_after(cell, Some(&so_far)));
            edges.push(Edge::new(Some(cell), cost::LEAST + helped(1400.0, hint.as_ref()), hint));
        }
        let work = self.work_since(began);
        self.table.with(key, |node| {
            node.work += work;
            if let Turn::Defender(Listing::AgainstThreat | Listing::AfterQuietMove) = node.turn {
                (node.turn, node.edges) = (Turn::Defender(Listing::Complete), edges);
                node.update();
            }
        });
    }

    /// The defences that need answers of their own, given the win after a pass.
    fn defences_against(&mut self, pass: Option<&Attack>, edges: &[Edge]) -> CellSet {
        let Self { position, control, .. } = self;
        let defences: CellSet = match pass.filter(|pass| pass.order() < ORDER_TOO_HIGH_TO_REPLAY) {
            Some(pass) => Replay::new(position, control).defences_against(pass),
            None => position.free_cells().iter().filter(|&it| !position.is_banned(it)).collect(),
        };
        // Of the defences that mirror each other, a large proof lists one. That does not work after
        // a pass, whose line has to hold with a further stone that breaks the symmetry.
        if self.passes > 0 || pass.is_some_and(|pass| pass.order() < 2) {
            return defences;
        }
        let board = self.board();
        let is_new = |cell: Cell| edges.iter().all(|edge| edge.cell != Some(cell));
        let chosen_twin = |cell: Cell| {
            let twins = board.twins(cell).filter(|&twin| defences.contains(twin));
            twins.min_by_key(|&twin| (is_new(twin), twin))
        };
        defences.iter().filter(|&cell| chosen_twin(cell) == Some(cell)).collect()
    }

    /// The plan of a defender's node whose edges are all won.
    pub(super) fn plan_of_edges(&self, edges: &[Edge]) -> Attack {
        let pass = pass_of(edges).filter(|pass| pass.order() < ORDER_TOO_HIGH_TO_REPLAY);
        self.plan(pass.cloned(), answers_of(edges))
    }

    /// The hint for the position after a defence. After a four and its block, the hint is to go on
    /// as before the four.
    fn hint_after(&self, defence: Cell, hint: Option<&Attack>) -> Option<Attack> {
        let unlisted = || if self.makes_four(defence) { hint } else { hint?.pass() };
        hint?.answer_to(defence).or_else(unlisted).cloned()
    }

    fn makes_four(&self, cell: Cell) -> bool {
        self.position.threats_at(cell, self.position.to_move()).has(Threats::FOUR)
    }
}

/// A cost, lowered to that of following a hint.
fn helped(cost: Cost, hint: Option<&Attack>) -> Cost {
    hint.map_or(cost, |hint| cost.min(cost::of_hint(hint)))
}

fn pass_of(edges: &[Edge]) -> Option<&Attack> {
    edges.iter().find(|edge| edge.cell.is_none())?.plan()
}

fn answers_of(edges: &[Edge]) -> Vec<(Cell, Attack)> {
    edges.iter().filter_map(|edge| Some((edge.cell?, edge.plan()?.clone()))).collect()
}
