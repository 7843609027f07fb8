//! Trying a node's moves, one after another.

use super::Searcher;
use crate::eval::Score;
use crate::game::Cell;
use crate::position::{Duty, Threats};
use crate::search::RootEvent;
use crate::search::depth::Depth;
use crate::search::move_picker::{Hints, MovePicker};
use crate::search::node::{Node, NodeKind};
use crate::search::selectivity::{Attempt, Forcing, Outlook};
use crate::search::transposition_table::Entry;

/// Which moves a node will try, and which it favours.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub outlook: Outlook,
    pub duty: &'a Duty,
    pub first: Option<Cell>,
    pub first_extension: Depth,
    pub left_out: Option<Cell>,
}

impl<'a> Plan<'a> {
    pub fn new(outlook: Outlook, duty: &'a Duty, first: Option<Cell>) -> Self {
        Self { outlook, duty, first, first_extension: Depth::ZERO, left_out: None }
    }
}

/// What trying them showed.
#[derive(Clone, Copy)]
pub struct Findings {
    pub score: Score,
    /// The last move that raised alpha.
    pub best: Option<Cell>,
    /// The moves not proved to lose, with all the skipped ones counted as one.
    pub survivors: u32,
}

impl Searcher<'_> {
    pub(super) fn plan_moves<'p>(
        &mut self,
        node: Node,
        outlook: Outlook,
        duty: &'p Duty,
        entry: Option<Entry>,
    ) -> Plan<'p> {
        let mut plan = Plan::new(outlook, duty, entry.and_then(|entry| entry.best));
        if entry.is_some_and(|entry| self.is_singular(node, plan, entry)) {
            plan.first_extension = Depth::from_sixteenths(self.parameters.singular_extension);
        }
        plan
    }

    /// Singular extension: whether the table's move is so much the best that much hangs on it.
    fn is_singular(&mut self, node: Node, plan: Plan, entry: Entry) -> bool {
        let Some(beta) = self.parameters.singular_beta(node, entry).filter(|_| self.may_extend())
        else {
            return false;
        };
        let others =
            Node { kind: NodeKind::All, depth: node.depth.halved(), alpha: beta - 1, beta };
        self.search_moves(others, Plan { left_out: entry.best, ..plan }).score < beta
    }

    /// Extension upon extension would never reach the horizon.
    fn may_extend(&self) -> bool {
        Depth::plies(self.ply() as i32).halved() < self.root_depth
    }

    pub(super) fn search_moves(&mut self, mut node: Node, plan: Plan) -> Findings {
        let hints = Hints {
            killer: self.frame().killer,
            countermove: *self.histories.countermove(&self.position),
            follow_up: *self.histories.follow_up(&self.position),
        };
        let mut picker =
            MovePicker::new(plan.duty, plan.first, hints, self.parameters.shortlist_gap(node));
        let mut found =
            Findings { score: self.score_of_unlisted_moves(plan.duty), best: None, survivors: 0 };
        self.frame().failed.clear();
        // The searches that prepare a node may have used up the last of the limit.
        while !self.control.is_stopped()
            && let Some((cell, gap)) = self.next_move(&mut picker)
        {
            if Some(cell) == plan.left_out || self.position.is_banned(cell) || self.is_barred(cell)
            {
                continue;
            }
            let attempt = self.describe(cell, gap);
            if self.skips_the_rest(node, plan.outlook, attempt, found.score) {
                // A move that was never tried may be the one that holds.
                found.score = found.score.max(-Score::LIKELY_WIN);
                found.survivors += 1;
                break;
            }

            self.announce(RootEvent::Trying(cell));
            let nodes_before = self.control.own_nodes();
            let score = self.search_move(node, &plan, cell, attempt, found.best.is_some());
            if self.ply() == 0 {
                self.root_nodes[cell.index()] += self.control.own_nodes() - nodes_before;
            }
            if self.control.is_stopped() {
                break;
            }
            // At or over beta, a score is only the least that the move is worth.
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

    /// Plays a move and scores it: cheaply at first, then in full if it seems to beat alpha.
    fn search_move(
        &mut self,
        node: Node,
        plan: &Plan,
        cell: Cell,
        attempt: Attempt,
        alpha_raised: bool,
    ) -> Score {
        let depth = node.depth - self.parameters.cost(plan.outlook, attempt);
        let reduction =
            self.parameters.late_move_reduction(node, plan.outlook, attempt, alpha_raised);
        self.frame().was_forcing = attempt.makes != Forcing::Nothing;
        self.play(cell);
        let score = if attempt.number == 0 {
            -self.search(node.child(depth + plan.first_extension))
        } else {
            self.search_later_move(node, depth, reduction)
        };
        self.position.undo();
        score
    }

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

    fn skips_the_rest(&self, node: Node, outlook: Outlook, attempt: Attempt, best: Score) -> bool {
        if attempt.number == 0 {
            false
        } else if best <= -Score::LIKELY_WIN {
            self.parameters.is_likely_lost(node, attempt)
        } else if self.ply() == 0 {
            // A move that the root skips can never be played, so it looks further down the list.
            let deeper = Node { depth: node.depth + node.depth + Depth::plies(2), ..node };
            self.parameters.late_move_prunes(deeper, outlook, attempt)
        } else {
            self.parameters.late_move_prunes(node, outlook, attempt)
        }
    }

    /// The best that a move outside the duty can score. With no legal move at all, Black must foul.
    fn score_of_unlisted_moves(&self, duty: &Duty) -> Score {
        match duty {
            Duty::Defend { or_lose_in, .. } => Score::loss_in(self.ply() + or_lose_in),
            Duty::Free => Score::loss_in(self.ply() + 2),
        }
    }

    fn describe(&self, cell: Cell, gap: i32) -> Attempt {
        let (position, mover) = (&self.position, self.position.to_move());
        Attempt {
            number: self.frames[self.ply()].failed.len() as i32,
            gap,
            makes: Forcing::of(position.shape(cell, mover), position.threats_at(cell, mover)),
            hinders: position.threats_at(cell, !mover).has(Threats::FOUR),
        }
    }

    fn announce(&mut self, event: RootEvent) {
        if self.ply() == 0 {
            if let RootEvent::Loses(cell) = event {
                self.refuted.insert(cell);
            }
            self.control.observer.root_event(event);
        }
    }
}
