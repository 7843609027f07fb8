//! The move loop, which tries a node's moves one after another.

use super::Searcher;
use crate::eval::Score;
use crate::game::Cell;
use crate::position::{Duty, Threats};
use crate::search::RootEvent;
use crate::search::depth::Depth;
use crate::search::move_picker::{Hints, MovePicker};
use crate::search::node::{Node, NodeKind};
use crate::search::selectivity::{Forcing, MoveInfo, NodeInfo};
use crate::search::transposition_table::Entry;

/// The input of the move loop: which moves to try, and which one first.
#[derive(Clone, Copy)]
pub struct MovePlan<'a> {
    pub info: NodeInfo,
    pub duty: &'a Duty,
    pub first: Option<Cell>,
    /// The extra depth for the first move that is tried.
    pub first_extension: Depth,
    /// A move to skip, for the test of a singular extension.
    pub left_out: Option<Cell>,
}

impl<'a> MovePlan<'a> {
    pub fn new(info: NodeInfo, duty: &'a Duty, first: Option<Cell>) -> Self {
        Self { info, duty, first, first_extension: Depth::ZERO, left_out: None }
    }
}

/// The result of the move loop.
#[derive(Clone, Copy)]
pub struct MoveLoopResult {
    pub score: Score,
    /// The last move that raised alpha.
    pub best: Option<Cell>,
    /// How many moves are not proved to lose. All skipped moves together count as one.
    pub survivors: u32,
}

impl Searcher<'_> {
    /// Plans the move loop: the transposition table's move goes first, extended if it is singular.
    pub(super) fn plan_moves<'p>(
        &mut self,
        node: Node,
        info: NodeInfo,
        duty: &'p Duty,
        entry: Option<Entry>,
    ) -> MovePlan<'p> {
        let mut plan = MovePlan::new(info, duty, entry.and_then(|entry| entry.best));
        if entry.is_some_and(|entry| self.is_singular(node, plan, entry)) {
            plan.first_extension = Depth::from_sixteenths(self.parameters.singular_extension);
        }
        plan
    }

    /// Whether the transposition table's move is singular: a search of all other moves at half the
    /// depth falls well short of its score.
    fn is_singular(&mut self, node: Node, plan: MovePlan, entry: Entry) -> bool {
        let Some(beta) = self.parameters.singular_beta(node, entry).filter(|_| self.may_extend())
        else {
            return false;
        };
        let others =
            Node { kind: NodeKind::All, depth: node.depth.halved(), alpha: beta - 1, beta };
        self.search_moves(others, MovePlan { left_out: entry.best, ..plan }).score < beta
    }

    /// Extensions stop at twice the root's depth, or a line could be extended for ever.
    fn may_extend(&self) -> bool {
        Depth::plies(self.ply() as i32).halved() < self.root_depth
    }

    /// Tries the moves in order, until one beats beta or the rest are pruned.
    pub(super) fn search_moves(&mut self, mut node: Node, plan: MovePlan) -> MoveLoopResult {
        let hints = Hints {
            killer: self.frame().killer,
            countermove: *self.histories.countermove(&self.position),
            follow_up: *self.histories.follow_up(&self.position),
        };
        let mut picker =
            MovePicker::new(plan.duty, plan.first, hints, self.parameters.shortlist_gap(node));
        let mut found = MoveLoopResult {
            score: self.score_of_unlisted_moves(plan.duty),
            best: None,
            survivors: 0,
        };
        self.frame().failed.clear();
        // The VCF and singular searches before this loop may already have reached a limit.
        while !self.control.is_stopped()
            && let Some((cell, gap)) = self.next_move(&mut picker)
        {
            if Some(cell) == plan.left_out || self.position.is_banned(cell) || self.is_barred(cell)
            {
                continue;
            }
            let move_info = self.describe(cell, gap);
            if self.skips_the_rest(node, plan.info, move_info, found.score) {
                // A skipped move might have held, so the node must not claim a proved loss.
                found.score = found.score.max(-Score::LIKELY_WIN);
                found.survivors += 1;
                break;
            }

            self.announce(RootEvent::Trying(cell));
            let nodes_before = self.control.own_nodes();
            let score = self.search_move(node, &plan, cell, move_info, found.best.is_some());
            if self.ply() == 0 {
                self.count_root_nodes(cell, self.control.own_nodes() - nodes_before);
            }
            if self.control.is_stopped() {
                break;
            }
            // A score at or above beta is only a lower bound, so it does not prove a loss.
            let loses = score.is_loss() && score < node.beta;
            self.announce(if loses { RootEvent::Loses(cell) } else { RootEvent::Tried(cell) });
            found.survivors += u32::from(!score.is_loss());
            found.score = found.score.max(score);
            if score > node.alpha {
                node.alpha = score;
                found.best = Some(cell);
                self.extend_pv(node, cell);
                self.announce(RootEvent::NewBest(cell));
            }
            if score >= node.beta {
                self.remember_cut_off(cell, node.depth);
                break;
            }
            self.frame().failed.push(cell);
        }
        found
    }

    /// Whether a user has barred this move. Bars do not apply at the root.
    fn is_barred(&self, cell: Cell) -> bool {
        !self.barred.is_empty()
            && self.ply() > 0
            && self.barred.contains_key(&(self.position.key(), cell))
    }

    fn next_move(&mut self, picker: &mut MovePicker) -> Option<(Cell, i32)> {
        let (position, scores) = (&self.position, &mut self.frames[self.position.ply()].policies);
        let history = self.histories.history(position);
        picker.next(&self.parameters, position, &mut self.accumulators, history, scores)
    }

    /// Records a move that beat beta as the killer, countermove and follow-up, and in the history.
    fn remember_cut_off(&mut self, cell: Cell, depth: Depth) {
        *self.histories.countermove(&self.position) = Some(cell);
        *self.histories.follow_up(&self.position) = Some(cell);
        let frame = &mut self.frames[self.position.ply()];
        frame.killer = Some(cell);
        self.histories.history(&self.position).update(
            &self.parameters,
            &self.position,
            cell,
            &frame.failed,
            depth,
        );
    }

    /// Plays a move, searches it and takes it back. The first move gets the whole window.
    fn search_move(
        &mut self,
        node: Node,
        plan: &MovePlan,
        cell: Cell,
        move_info: MoveInfo,
        alpha_raised: bool,
    ) -> Score {
        let depth = node.depth - self.parameters.cost(plan.info, move_info);
        let reduction =
            self.parameters.late_move_reduction(node, plan.info, move_info, alpha_raised);
        self.frame().was_forcing = move_info.makes != Forcing::Nothing;
        self.play(cell);
        let score = if move_info.number == 0 {
            -self.search(node.child(depth + plan.first_extension))
        } else {
            self.search_later_move(node, depth, reduction)
        };
        self.position.undo();
        score
    }

    /// Searches a move other than the first with a null window at reduced depth. While it beats
    /// alpha, it is searched again: at full depth, and then at a PV node with the whole window.
    fn search_later_move(&mut self, node: Node, mut depth: Depth, reduction: Depth) -> Score {
        let is_open =
            |searcher: &Self, score: Score| score > node.alpha && !searcher.control.is_stopped();
        let mut score = -self.search(node.scout(depth - reduction));
        if is_open(self, score) && reduction > Depth::ZERO && depth > Depth::ZERO && !score.is_win()
        {
            if self.may_extend() {
                depth = depth + self.parameters.re_search_extension(node, score);
            }
            score = -self.search(node.scout_again(depth));
        }
        if is_open(self, score) && node.kind == NodeKind::Pv {
            score = -self.search(node.child(depth));
        }
        score
    }

    /// Whether to prune this move and all later ones. `best` is the node's best score so far.
    fn skips_the_rest(&self, node: Node, info: NodeInfo, move_info: MoveInfo, best: Score) -> bool {
        if move_info.number == 0 {
            false
        } else if best <= -Score::LIKELY_WIN {
            self.parameters.is_likely_lost(node, move_info)
        } else if self.ply() == 0 {
            // A move that the root skips can never be played, so the root prunes as a deeper node
            // would.
            let deeper = Node { depth: node.depth + node.depth + Depth::plies(2), ..node };
            self.parameters.late_move_prunes(deeper, info, move_info)
        } else {
            self.parameters.late_move_prunes(node, info, move_info)
        }
    }

    /// The best score that a move outside the duty can get. Without a duty, it is the score of
    /// having no legal move: Black must then play a banned point, and loses.
    fn score_of_unlisted_moves(&self, duty: &Duty) -> Score {
        match duty {
            Duty::Defend { or_lose_in, .. } => Score::loss_in(self.ply() + or_lose_in),
            Duty::Free => Score::loss_in(self.ply() + 2),
        }
    }

    fn describe(&self, cell: Cell, gap: i32) -> MoveInfo {
        let (position, mover) = (&self.position, self.position.to_move());
        MoveInfo {
            number: self.frames[self.ply()].failed.len() as i32,
            gap,
            makes: Forcing::of(position.shape(cell, mover), position.threats_at(cell, mover)),
            spoils_four: position.threats_at(cell, !mover).has(Threats::FOUR),
        }
    }

    fn count_root_nodes(&mut self, cell: Cell, nodes: u64) {
        self.root_nodes[cell.index()] += nodes;
        self.control.observer.root_move_searched(cell, nodes);
    }

    /// At the root, tells the observer about a move, and records it if it is proved to lose.
    fn announce(&mut self, event: RootEvent) {
        if self.ply() == 0 {
            if let RootEvent::Loses(cell) = event {
                self.refuted.insert(cell);
            }
            self.control.observer.root_event(event);
        }
    }
}
