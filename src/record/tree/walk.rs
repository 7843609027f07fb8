//! Going through a tree depth first, with or without a board.

use anyhow::Result;

use super::{NodeId, Play, Tree};
use crate::game::Board;

#[derive(Clone, Copy)]
pub enum Visit {
    Enter(NodeId),
    Leave(NodeId),
}

/// Whether a walk goes on to a node's children.
#[derive(Clone, Copy, PartialEq)]
pub enum Onward {
    Descend,
    Skip,
}

impl Tree {
    /// The position at the end of a path from the root.
    pub fn board_after(&self, path: &[NodeId]) -> Board {
        let mut replay = Replay::new(self);
        path.iter().for_each(|&id| replay.make(self, self.play(id)));
        replay.board().clone()
    }

    /// Visits every node but the root.
    pub fn walk(&self) -> Walk<'_> {
        Walk { tree: self, path: Vec::new(), next: self.children(NodeId::ROOT).next() }
    }

    /// Calls `visit` with the root and with every node that leads to a position, each with its
    /// board.
    pub fn visit_positions(&self, mut visit: impl FnMut(NodeId, &Board) -> Onward) {
        let visited = self.try_visit_positions(|id, board| Ok(visit(id, board)));
        visited.expect("no visit fails");
    }

    /// Like [`Self::visit_positions`], but stops at the first error.
    pub fn try_visit_positions(
        &self,
        mut visit: impl FnMut(NodeId, &Board) -> Result<Onward>,
    ) -> Result<()> {
        self.try_visit_paths(|path, board| visit(*path.last().unwrap_or(&NodeId::ROOT), board))
    }

    /// Like [`Self::visit_positions`], but with the nodes from the root's child down to each one.
    pub fn visit_paths(&self, mut visit: impl FnMut(&[NodeId], &Board) -> Onward) {
        self.try_visit_paths(|path, board| Ok(visit(path, board))).expect("no visit fails");
    }

    fn try_visit_paths(
        &self,
        mut visit: impl FnMut(&[NodeId], &Board) -> Result<Onward>,
    ) -> Result<()> {
        let (mut replay, mut walk) = (Replay::new(self), self.walk());
        if visit(&[], replay.board())? == Onward::Skip {
            return Ok(());
        }
        while let Some(step) = walk.next() {
            match step {
                Visit::Enter(id) => {
                    replay.make(self, self.play(id));
                    if !self.play(id).leads_to_position()
                        || visit(walk.path(), replay.board())? == Onward::Skip
                    {
                        walk.skip_children();
                    }
                }
                Visit::Leave(id) => replay.unmake(self.play(id)),
            }
        }
        Ok(())
    }
}

pub struct Walk<'a> {
    tree: &'a Tree,
    path: Vec<NodeId>,
    next: Option<NodeId>,
}

impl Walk<'_> {
    /// Skips the children of the node that was just entered.
    pub fn skip_children(&mut self) {
        self.next = None;
    }

    /// The nodes from the root's child to the one just entered.
    pub fn path(&self) -> &[NodeId] {
        &self.path
    }
}

impl Iterator for Walk<'_> {
    type Item = Visit;

    fn next(&mut self) -> Option<Visit> {
        if let Some(id) = self.next {
            self.path.push(id);
            self.next = self.tree.children(id).next();
            return Some(Visit::Enter(id));
        }
        let id = self.path.pop()?;
        self.next = self.tree.next_sibling(id);
        Some(Visit::Leave(id))
    }
}

/// A board that follows a path down a tree and back up.
pub struct Replay {
    board: Board,
    /// The board before each set-up on the path. A set-up may remove stones, so it is undone by
    /// restoring that board.
    before_set_ups: Vec<Board>,
}

impl Replay {
    pub fn new(tree: &Tree) -> Self {
        Self { board: tree.empty_board(), before_set_ups: Vec::new() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn make(&mut self, tree: &Tree, play: Play) {
        match play {
            Play::Stone(cell) => self.board.play(cell),
            Play::Pass | Play::Illegal(_) => self.board.to_move = !self.board.to_move,
            Play::SetUp(id) => {
                self.before_set_ups.push(self.board.clone());
                tree.set_up(id).apply(&mut self.board);
            }
            Play::Caption(_) => {}
        }
    }

    pub fn unmake(&mut self, play: Play) {
        match play {
            Play::Stone(_) => self.board.undo(),
            Play::Pass | Play::Illegal(_) => self.board.to_move = !self.board.to_move,
            Play::SetUp(_) => self.board = self.before_set_ups.pop().expect("it was made"),
            Play::Caption(_) => {}
        }
    }
}
