//! Growing a library by drop-out expansion.
//!
//! Each step expands the position with the lowest cost. Every ply on the way there costs a fixed
//! amount, plus the score that its move loses against the best move. The results are stored as
//! values in the tree, so an expansion can be resumed from a saved file.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::Analyst;
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, referee};
use crate::record::{NodeId, Play, Tag, Tree, Value, join_values};
use crate::search::{Pv, Request};

/// The cost of each ply from the start position, in points of score.
const COST_OF_A_PLY: i32 = 30;
/// The cost of adding another move to a position, for each move that it has already.
const COST_OF_A_SIBLING: i32 = 40;
const MOVES_AT_A_TIME: usize = 2;

/// A library that is being expanded from one start position.
pub struct Expansion {
    tree: Tree,
    start: NodeId,
    /// The position of `start`.
    board: Board,
    /// The nodes in which every move without a value is known to lose. Each maps to the score of
    /// the longest defence among those moves.
    exhausted: HashMap<NodeId, Score>,
    revisions: Vec<Revision>,
}

/// A position that the expansion has added or given a new value.
pub struct Revision {
    pub board: Board,
    /// The value that the position had before this revision.
    before: Option<Value>,
    after: Option<Value>,
}

impl Revision {
    /// The value to write to a library or database that now holds `stored` for this position. If
    /// that differs from the value before the revision, as it can after a transposition, the two
    /// values are merged. Otherwise the new value replaces it.
    pub fn applied_to(&self, stored: Option<Value>) -> Option<Value> {
        match self.after {
            Some(after) if stored != self.before => {
                Some(join_values(stored, after, &mut Vec::new()))
            }
            after => after.or(stored),
        }
    }
}

impl Expansion {
    /// Starts an expansion at a position, and adds any moves to it that the tree lacks.
    pub fn new(mut tree: Tree, board: &Board) -> Result<Self> {
        ensure!(Ending::of_set_up(&mut board.clone()) == Ending::Open, "the game is over");
        let (mut known, mut missing) = (board.clone(), Vec::new());
        let (mut start, symmetry) = loop {
            match tree.find(&known) {
                Some(home) => break home,
                None => missing.extend(known.moves().last().copied()),
            }
            known.undo();
        };
        let (mut board, mut revisions) = (known.image(symmetry), Vec::new());
        for cell in missing.into_iter().rev().map(|cell| symmetry.apply(known.size(), cell)) {
            start = tree.child(start, Play::Stone(cell))?;
            board.play(cell);
            revisions.push(Revision { board: board.clone(), before: None, after: None });
        }
        Ok(Self { tree, start, board, exhausted: HashMap::new(), revisions })
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The score of the position at the start, for the side to move there.
    pub fn score(&self) -> Option<Score> {
        self.value(self.start)?.score()
    }

    /// What has changed since the last call.
    pub fn take_revisions(&mut self) -> Vec<Revision> {
        std::mem::take(&mut self.revisions)
    }

    /// Searches one position, and backs its value up to the start. Returns false if no position is
    /// left to expand.
    pub fn step(&mut self, analyst: &mut Analyst) -> Result<bool> {
        let Some(path) = self.cheapest_path() else { return Ok(false) };
        let is_derived: Vec<bool> = path.iter().map(|&id| self.is_backed_up(id)).collect();
        let (mut board, mut ending) = (self.board.clone(), Ending::Open);
        for cell in path[1..].iter().filter_map(|&id| self.tree.play(id).cell()) {
            ending = Ending::after_playing(&mut board, cell);
        }
        let (leaf, rule) = (path[path.len() - 1], board.rule);
        match ending {
            Ending::Open => self.widen(leaf, &board, analyst)?,
            Ending::Five(_) => {
                self.learn(leaf, &board, Value::of_search(rule, Score::loss_in(0), 0))
            }
            Ending::Foul(_) => {
                self.learn(leaf, &board, Value::of_search(rule, Score::win_in(0), 0))
            }
            _ => self.learn(leaf, &board, Value { tag: Tag::DRAWN, ..Value::blank(rule) }),
        }
        for (&id, is_derived) in path.iter().zip(is_derived).rev() {
            self.back_up(id, &board, is_derived);
            board.undo();
        }
        Ok(true)
    }

    /// The path from the start to the undecided node that costs least to expand.
    fn cheapest_path(&self) -> Option<Vec<NodeId>> {
        let (mut cheapest, mut open) = (None::<(i32, Vec<NodeId>)>, vec![(0, vec![self.start])]);
        while let Some((cost, path)) = open.pop() {
            let id = path[path.len() - 1];
            let is_decided = self.value(id).and_then(Value::result).is_some();
            if is_decided || cheapest.as_ref().is_some_and(|(least, _)| cost >= *least) {
                continue;
            }
            let scores: Vec<Score> = self.valued_moves(id).map(|(_, score)| score).collect();
            let best = scores.iter().copied().max().unwrap_or_default();
            for child in self.moves(id).filter(|_| !scores.is_empty()) {
                let gap = self.move_score(child).map_or(COST_OF_A_SIBLING, |score| best - score);
                open.push((cost + COST_OF_A_PLY + gap, [&path[..], &[child]].concat()));
            }
            let widening =
                cost + if best.is_loss() { 0 } else { COST_OF_A_SIBLING * scores.len() as i32 };
            if !self.exhausted.contains_key(&id)
                && cheapest.as_ref().is_none_or(|(least, _)| widening < *least)
            {
                cheapest = Some((widening, path));
            }
        }
        cheapest.map(|(_, path)| path)
    }

    /// Adds the best moves that have no value yet.
    fn widen(&mut self, id: NodeId, board: &Board, analyst: &mut Analyst) -> Result<()> {
        let excluded = self.moves_not_to_search(id, board);
        if referee::legal_moves(board).all(|cell| excluded.contains(&cell)) {
            self.exhausted.insert(id, Score::loss_in(2));
            return Ok(());
        }
        let request =
            Request { lines: MOVES_AT_A_TIME, excluded, ..Request::analysis(analyst.share(1.0)) };
        let report = analyst.search(board, &request);
        for line @ Pv { score, .. } in &report.lines {
            if !score.is_loss() || self.valued_moves(id).next().is_none() {
                let child = self.tree.child(id, Play::Stone(line.first_move()))?;
                let depth = report.depth.saturating_sub(1) as i16;
                let value = Value::of_search(board.rule, (-*score).delayed(-1), depth);
                self.learn(child, &board.after(line.first_move()), value);
                // The merge may have kept a deeper stored bound, which gives the move no score.
                if self.move_score(child).is_none() {
                    self.correct(child, &board.after(line.first_move()), value);
                }
            }
            if score.is_loss() {
                self.exhausted.entry(id).or_insert(*score);
            }
        }
        Ok(())
    }

    /// The moves that already have a value, and all but one of each set of symmetric moves. The one
    /// that is left to search is a move that the tree already has, if there is one.
    fn moves_not_to_search(&self, id: NodeId, board: &Board) -> Vec<Cell> {
        let known = |cell: Cell| self.moves(id).find(|&it| self.tree.play(it) == Play::Stone(cell));
        let is_valued = |cell: Cell| known(cell).is_some_and(|it| self.move_score(it).is_some());
        let chosen_twin = |cell: Cell| {
            board.twins(cell).min_by_key(|&twin| (!is_valued(twin), known(twin).is_none(), twin))
        };
        board
            .free_cells()
            .filter(|&cell| is_valued(cell) || chosen_twin(cell) != Some(cell))
            .collect()
    }

    /// Gives a node the value of its best move. `is_derived` says that the old value was backed up
    /// too, so it is out of date and is replaced. Any other old value came from a search or from
    /// the user, and is merged with the new one.
    fn back_up(&mut self, id: NodeId, board: &Board, is_derived: bool) {
        match self.backed_up_value(id) {
            Some(value) if is_derived => self.correct(id, board, value),
            Some(value) => self.learn(id, board, value),
            None => {}
        }
    }

    fn backed_up_value(&self, id: NodeId) -> Option<Value> {
        let (child, best) = self.valued_moves(id).max_by_key(|&(_, score)| score)?;
        // Even if all known moves lose, the node is only a likely loss until the rest are searched.
        let score = best.max(self.exhausted.get(&id).copied().unwrap_or(-Score::LIKELY_WIN));
        Some(Value::of_search(self.tree.rule(), score, self.value(child)?.depth.saturating_add(1)))
    }

    /// Whether a node's value is the one that its children give it.
    fn is_backed_up(&self, id: NodeId) -> bool {
        let numbers = |value: Value| (value.points, value.depth);
        self.value(id).map(numbers) == self.backed_up_value(id).map(numbers)
    }

    /// Merges a value with the node's present value, and keeps the more reliable of the two.
    fn learn(&mut self, id: NodeId, board: &Board, value: Value) {
        self.set_value(id, board, join_values(self.value(id), value, &mut Vec::new()));
    }

    /// Replaces a node's score and depth. The user's mark on the move stays, unless the result is
    /// proved.
    fn correct(&mut self, id: NodeId, board: &Board, value: Value) {
        let mark = self.value(id).map(|old| Value { tag: old.tag, ..Value::blank(old.rule) });
        self.set_value(id, board, join_values(mark, value, &mut Vec::new()));
    }

    fn set_value(&mut self, id: NodeId, board: &Board, value: Value) {
        let before = self.value(id);
        if before != Some(value) {
            self.tree.edit_note(id, |note| note.set_value(value));
            self.revisions.push(Revision { board: board.clone(), before, after: Some(value) });
        }
    }

    fn value(&self, id: NodeId) -> Option<Value> {
        self.tree.note(id).value(self.tree.rule())
    }

    fn moves(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.children(id).filter(|&child| matches!(self.tree.play(child), Play::Stone(_)))
    }

    fn valued_moves(&self, id: NodeId) -> impl Iterator<Item = (NodeId, Score)> {
        self.moves(id).filter_map(|child| Some((child, self.move_score(child)?)))
    }

    /// The score of the move that leads to a node, for the player who makes it.
    fn move_score(&self, id: NodeId) -> Option<Score> {
        self.value(id)?.score_of_move()
    }
}
