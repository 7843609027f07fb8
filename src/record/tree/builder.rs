//! Building a tree move by move while a file is read.

use anyhow::{Result, ensure};

use super::{NodeId, Play, Replay, Tree};
use crate::game::Board;
use crate::record::setting::Setting;

/// The longest line allowed. This is more than a full board with a pass after every stone.
const MOST_PLIES: usize = 1000;

/// A tree under construction, with a current node and that node's board. A reader descends by one
/// move at a time, and backs up to start a variation.
pub struct Builder {
    pub tree: Tree,
    path: Vec<NodeId>,
    replay: Replay,
}

impl Builder {
    pub fn new(setting: Setting) -> Self {
        let tree = Tree::new(setting);
        Self { replay: Replay::new(&tree), tree, path: Vec::new() }
    }

    pub fn here(&self) -> NodeId {
        self.path.last().copied().unwrap_or(NodeId::ROOT)
    }

    pub fn board(&self) -> &Board {
        self.replay.board()
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// Adds a child and goes to it. A stone that cannot be placed becomes [`Play::Illegal`].
    pub fn descend(&mut self, play: Play) -> Result<()> {
        ensure!(self.depth() < MOST_PLIES, "a line has over {MOST_PLIES} moves");
        let play = match play {
            Play::Stone(cell) if !self.board().is_free(cell) => Play::Illegal(cell),
            _ => play,
        };
        self.path.push(self.tree.add(self.here(), play)?);
        self.replay.make(&self.tree, play);
        Ok(())
    }

    pub fn back_to(&mut self, depth: usize) {
        for id in self.path.drain(depth..).rev() {
            self.replay.unmake(self.tree.play(id));
        }
    }
}
