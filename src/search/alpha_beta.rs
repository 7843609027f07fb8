//! One node of the principal variation search.

use super::depth::Depth;
use super::experience::Experience;
use super::selectivity::{self, Outlook};
use super::table::{Bound, Entry, Table};
use super::watch::Watch;
use crate::eval::{Evaluator, Judge, Score};
use crate::game::{Board, Cell};
use crate::position::{CellSet, Plane, Position, Threats};

/// The main search goes no further from the root than this.
const MAX_PLY: usize = 160;

/// What a node is expected to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// On the best line so far, and searched with an open window.
    Principal,
    /// One of its moves should beat beta.
    Cut,
    /// None of its moves should reach alpha.
    All,
}

/// A question about the current position: what is its score, if between `alpha` and `beta`?
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: Kind,
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
}

impl Node {
    /// The same question for the opponent, one move on.
    pub fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { kind, depth, alpha: -self.beta, beta: -self.alpha }
    }

    /// The cheaper question for the opponent, of whether our move beats alpha at all.
    pub fn scout(self, depth: Depth) -> Self {
        Self { kind: Kind::Cut, depth, alpha: -self.alpha - 1, beta: -self.alpha }
    }

    pub fn bound_of(self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::AtLeast,
            _ if score <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

/// What the search keeps for one ply of the current line.
#[derive(Clone)]
pub struct Frame {
    pub move_scores: Plane,
    pub static_score: Score,
    /// Whether the move being searched is a four or an open three.
    pub was_forcing: bool,
    /// The move that last beat beta at this ply.
    pub killer: Option<Cell>,
    /// The moves tried so far that did not.
    pub failed: Vec<Cell>,
    /// The best play from here, at principal nodes.
    pub line: Vec<Cell>,
}

/// One thread's search.
pub struct Searcher<'a> {
    pub position: Position<'a>,
    pub judge: Judge<'a>,
    pub table: &'a Table,
    pub watch: Watch<'a>,
    pub frames: Vec<Frame>,
    pub experience: Experience,
    /// For each cell, the move that last beat beta in reply to a stone there.
    pub refutations: Box<[Option<Cell>; Cell::SLOTS]>,
    /// The fours of the latest win by fours, in order, as far as each had only one block.
    pub winning_fours: Vec<Cell>,
    /// The root's moves that are proved to lose.
    pub refuted: CellSet,
    /// The depth of the current iteration.
    pub root_depth: Depth,
    /// Off only in tests, where the search has to agree with plain minimax.
    pub selective: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(
        board: &Board,
        evaluator: &'a Evaluator,
        table: &'a Table,
        watch: Watch<'a>,
    ) -> Self {
        let blank = Frame {
            move_scores: Plane::ZERO,
            static_score: Score::DRAW,
            was_forcing: false,
            killer: None,
            failed: Vec::new(),
            line: Vec::new(),
        };
        let (position, frames) = (evaluator.position(board), vec![blank; MAX_PLY + 1]);
        Self {
            judge: Judge::new(evaluator, &position),
            position,
            table,
            watch,
            frames,
            experience: Experience::new(),
            refutations: Box::new([None; _]),
            winning_fours: Vec::new(),
            refuted: CellSet::EMPTY,
            root_depth: Depth::ZERO,
            selective: true,
        }
    }

    pub fn is_selective(&self) -> bool {
        !cfg!(test) || self.selective
    }

    pub fn ply(&self) -> usize {
        self.position.ply()
    }

    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.position.ply()]
    }

    pub fn play(&mut self, cell: Cell) {
        self.position.play(cell);
        self.watch.count_node();
    }

    /// Answers a node below the root. A score outside the window is a bound on the true one.
    pub fn search(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.frame().line.clear();
        if let Some(win) = self.position.quick_win() {
            return Score::win_in(ply + win.plies());
        }
        if self.position.is_full() || ply == MAX_PLY || self.watch.is_stopped() {
            return Score::DRAW;
        }
        // No line from here can end sooner than these.
        node.alpha = node.alpha.max(Score::loss_in(ply + 2));
        node.beta = node.beta.min(Score::win_in(ply + 3));
        if node.alpha >= node.beta {
            return if node.beta == Score::win_in(ply + 3) { node.beta } else { node.alpha };
        }
        if self.position.faces_four() {
            return self.block_four(node);
        }

        let entry = self.probe();
        if let Some(score) = entry.and_then(|entry| self.answer_from_table(node, entry)) {
            return score;
        }
        match entry.filter(|entry| entry.is_proof() && self.is_selective()) {
            // The search may find a quicker end, but must not lose sight of the one that is known.
            Some(Entry { score, .. }) if score.is_win() => {
                self.search_unknown(Node { alpha: node.alpha.max(score), ..node }, entry).max(score)
            }
            Some(Entry { score, .. }) => {
                self.search_unknown(Node { beta: node.beta.min(score), ..node }, entry).min(score)
            }
            None => self.search_unknown(node, entry),
        }
    }

    /// Answers a node that neither the shapes nor the table settle.
    fn search_unknown(&mut self, node: Node, entry: Option<Entry>) -> Score {
        let outlook = self.outlook(entry);
        if node.depth <= Depth::ZERO {
            return self.horizon(node, outlook.score);
        }
        if self.is_selective() && node.kind != Kind::Principal {
            if selectivity::stands_above_beta(node, outlook) {
                return outlook.score;
            }
            if selectivity::is_hopeless(node, outlook) {
                return self.horizon(node, outlook.score);
            }
        }
        if self.is_selective() && selectivity::tries_fours_first(node, entry) {
            let score = self.horizon(node, -Score::INFINITY);
            if score >= node.beta {
                return score;
            }
        }
        self.expand(node, outlook, entry)
    }

    /// Searches a node's moves, and tells the table the result.
    fn expand(&mut self, mut node: Node, outlook: Outlook, entry: Option<Entry>) -> Score {
        if self.is_selective() {
            node.depth = node.depth - selectivity::node_reduction(node, entry);
        }
        let duty = if self.is_selective() && selectivity::heeds_threat_of_fours(node) {
            self.duty_against_fours()
        } else {
            self.position.duty()
        };
        let plan = self.plan_moves(node, outlook, &duty, entry);
        let found = self.search_moves(node, plan);
        if !self.watch.is_stopped() {
            let (score, best) = (found.score, found.best);
            let entry = Entry { score, bound: node.bound_of(score), depth: node.depth, best };
            self.store(entry);
            if self.is_selective() {
                let static_score = self.frame().static_score;
                self.experience.learn_error(&self.position, static_score, entry);
            }
        }
        found.score
    }

    /// The reply to a four is forced, so it needs no evaluation or table and uses up no depth.
    fn block_four(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.frame().static_score = -self.frames[ply - 1].static_score;
        self.frame().was_forcing = ply >= 2 && self.frames[ply - 2].was_forcing;
        let mut best = Score::loss_in(ply + 2);
        for block in self.position.blocks() {
            if self.position.is_banned(block) {
                continue;
            }
            self.table.prefetch(self.position.key_after(block));
            self.play(block);
            let score = -self.search(node.child(node.depth));
            self.position.undo();
            best = best.max(score);
            if score > node.alpha {
                node.alpha = score;
                self.extend_line(node, block);
            }
            if score >= node.beta || self.watch.is_stopped() {
                break;
            }
        }
        best
    }

    /// With no depth left, the side to move takes the static score unless it wins by fours.
    fn horizon(&mut self, node: Node, score: Score) -> Score {
        if score >= node.beta && self.is_selective() {
            return score;
        }
        let Some((first, win)) = self.win_by_fours() else { return score };
        if self.is_selective() {
            let (bound, best) = (Bound::AtLeast, Some(first));
            self.store(Entry { score: win, bound, depth: Depth::ZERO, best });
        }
        win
    }

    pub fn outlook(&mut self, entry: Option<Entry>) -> Outlook {
        let static_score =
            self.experience.corrected(&self.position, self.judge.value(&self.position));
        self.frame().static_score = static_score;
        let earlier = self.ply().checked_sub(2).map(|ply| &self.frames[ply]);
        let theirs = self.position.threats(!self.position.to_move());
        let knows_better = |entry: &Entry| {
            self.is_selective()
                && entry.score.is_estimate()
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
        let is_proof = entry.is_proof();
        let is_deep_enough = match self.is_selective() {
            true => entry.depth >= node.depth || is_proof,
            // Blocks use up no depth, so one position can be reached with more depth or less.
            false => entry.depth == node.depth,
        };
        let answers = entry.is_at_least(node.beta) || entry.is_at_most(node.alpha);
        // An open window is searched anyway, for the sake of its line, unless the game is decided.
        let may_answer = node.kind != Kind::Principal || is_proof;
        (may_answer && is_deep_enough && answers).then_some(entry.score)
    }

    /// Makes a move and the line after it the best line of a principal node.
    pub fn extend_line(&mut self, node: Node, cell: Cell) {
        let ply = self.ply();
        if let (Kind::Principal, [here, next, ..]) = (node.kind, &mut self.frames[ply..]) {
            here.line.clear();
            here.line.push(cell);
            here.line.extend_from_slice(&next.line);
        }
    }

    pub fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        Some(Entry { score: entry.score.delayed(self.ply() as i32), ..entry })
    }

    fn store(&self, entry: Entry) {
        let score = entry.score.delayed(-(self.ply() as i32));
        self.table.store(self.position.key(), Entry { score, ..entry });
    }
}
