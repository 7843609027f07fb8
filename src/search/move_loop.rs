//! Trying a node's moves, one after another.

use super::RootEvent;
use super::alpha_beta::{Kind, Node, Searcher};
use super::depth::Depth;
use super::knobs;
use super::picker::{Hints, Picker};
use super::selectivity::{self, Attempt, Forcing, Outlook};
use super::table::{Bound, Entry};
use crate::eval::Score;
use crate::game::Cell;
use crate::position::{Duty, Threats};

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
    pub fn plan_moves<'p>(
        &mut self,
        node: Node,
        outlook: Outlook,
        duty: &'p Duty,
        entry: Option<Entry>,
    ) -> Plan<'p> {
        let mut plan = Plan::new(outlook, duty, entry.and_then(|entry| entry.best));
        if entry.is_some_and(|entry| self.is_singular(node, plan, entry)) {
            plan.first_extension = knobs::SINGULAR_EXTENSION.depth();
        }
        plan
    }

    /// Whether the table's move is much better than all others, so that much hangs on it.
    fn is_singular(&mut self, node: Node, plan: Plan, entry: Entry) -> bool {
        let is_worth_asking = node.depth >= knobs::SINGULAR_DEPTH.depth()
            && entry.best.is_some()
            && entry.bound != Bound::AtMost
            && entry.score.is_estimate()
            && entry.depth + Depth::plies(3) >= node.depth
            // Extension upon extension would never reach the horizon.
            && Depth::plies(self.ply() as i32).halved() < self.root_depth;
        if !is_worth_asking || !self.is_selective() {
            return false;
        }
        let beta = entry.score - node.depth.times(knobs::SINGULAR_MARGIN_PER_PLY.get());
        let others = Node { kind: Kind::All, depth: node.depth.halved(), alpha: beta - 1, beta };
        self.search_moves(others, Plan { left_out: entry.best, ..plan }).score < beta
    }

    pub fn search_moves(&mut self, mut node: Node, plan: Plan) -> Findings {
        let hints = Hints { killer: self.frame().killer, refutation: *self.refutation() };
        let mut picker = Picker::new(plan.duty, plan.first, hints);
        let mut found =
            Findings { score: self.score_of_unlisted_moves(plan.duty), best: None, survivors: 0 };
        self.frame().failed.clear();
        // The searches that prepare a node may have used up the last of the limit.
        while !self.watch.is_stopped()
            && let Some((cell, gap)) = self.next_move(&mut picker)
        {
            if Some(cell) == plan.left_out || self.position.is_banned(cell) {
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
            let score = self.search_move(node, &plan, cell, attempt, found.best.is_some());
            if self.watch.is_stopped() {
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
                self.extend_line(node, cell);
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

    fn next_move(&mut self, picker: &mut Picker) -> Option<(Cell, i32)> {
        let (position, scores) =
            (&self.position, &mut self.frames[self.position.ply()].move_scores);
        picker.next(position, &mut self.judge, self.experience.merits(position), scores)
    }

    fn remember_cut_off(&mut self, cell: Cell, depth: Depth) {
        *self.refutation() = Some(cell);
        let frame = &mut self.frames[self.position.ply()];
        frame.killer = Some(cell);
        self.experience.merits(&self.position).learn(cell, &frame.failed, depth);
    }

    fn refutation(&mut self) -> &mut Option<Cell> {
        &mut self.refutations[self.position.recent()[0].index()]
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
        let (mut depth, mut reduction) = (node.depth - Depth::PLY, Depth::ZERO);
        if self.is_selective() {
            depth = node.depth
                - selectivity::cost(plan.outlook, attempt).max(Depth::from_sixteenths(1));
            reduction = selectivity::reduction(node, plan.outlook, attempt, alpha_raised);
        }
        self.frame().was_forcing = attempt.makes != Forcing::Nothing;
        self.table.prefetch(self.position.key_after(cell));
        self.play(cell);
        let score = if attempt.number == 0 {
            -self.search(node.child(depth + plan.first_extension))
        } else {
            self.search_later_move(node, depth, reduction)
        };
        self.position.undo();
        score
    }

    fn search_later_move(&mut self, node: Node, depth: Depth, reduction: Depth) -> Score {
        let is_open =
            |searcher: &Self, score: Score| score > node.alpha && !searcher.watch.is_stopped();
        let mut score = -self.search(node.scout(depth - reduction));
        if is_open(self, score) && reduction > Depth::ZERO && depth > Depth::ZERO && !score.is_win()
        {
            score = -self.search(node.scout(depth));
        }
        if is_open(self, score) && node.kind == Kind::Principal {
            score = -self.search(node.child(depth));
        }
        score
    }

    fn skips_the_rest(&self, node: Node, outlook: Outlook, attempt: Attempt, best: Score) -> bool {
        if !self.is_selective() || attempt.number == 0 {
            false
        } else if best <= -Score::LIKELY_WIN {
            selectivity::is_likely_lost(node, attempt)
        } else if self.ply() == 0 {
            // A move that the root skips can never be played, so it looks further down the list.
            let deeper = Node { depth: node.depth + node.depth + Depth::plies(2), ..node };
            selectivity::is_too_late(deeper, outlook, attempt)
        } else {
            selectivity::is_too_late(node, outlook, attempt)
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
            self.watch.observer.root_event(event);
        }
    }
}
