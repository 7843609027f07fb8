//! Textbook minimax on a game tree that is stored in full, and alpha-beta over the same tree.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::grid::{Grid, Player, Value};
use crate::game::Cell;

/// A tree with this many nodes takes about 200 MB.
const MOST_NODES: u64 = 8_000_000;

pub struct Node {
    /// The move that leads here. It means nothing at the root.
    pub cell: Cell,
    pub to_move: Player,
    /// The static value while the tree grows, and the minimax value afterwards.
    pub value: Value,
    /// Whether alpha-beta visits this node, rather than pruning it.
    pub is_visited: bool,
    parent: u32,
    children: Range<u32>,
}

impl Node {
    pub fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

/// The nodes in breadth-first order, the root first.
pub struct Tree {
    pub nodes: Vec<Node>,
    /// Which nodes lie at each depth.
    pub levels: Vec<Range<usize>>,
}

impl Tree {
    pub fn search(grid: &mut Grid, depth: usize) -> Result<Self> {
        refuse_if_too_large(grid.free_cells().len(), depth)?;
        let mut tree = Self::grow(grid, depth);
        tree.back_up();
        let value = tree.alpha_beta(0, Value::MinWins, Value::MaxWins);
        debug_assert_eq!(value, tree.root().value);
        Ok(tree)
    }

    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    pub fn first_moves(&self) -> &[Node] {
        &self.nodes[self.root().children()]
    }

    /// The first root move whose value equals the root's.
    pub fn best(&self) -> Option<Cell> {
        self.first_moves().iter().find(|node| node.value == self.root().value).map(|node| node.cell)
    }

    pub fn visited(&self, nodes: Range<usize>) -> usize {
        self.nodes[nodes].iter().filter(|node| node.is_visited).count()
    }

    fn grow(grid: &mut Grid, depth: usize) -> Self {
        let root = Node {
            cell: Cell::default(),
            to_move: grid.to_move(),
            value: grid.value(),
            is_visited: false,
            parent: 0,
            children: 0..0,
        };
        let mut tree = Self { nodes: vec![root], levels: Vec::new() };
        let mut level = 0..1;
        while !level.is_empty() {
            tree.levels.push(level.clone());
            if tree.levels.len() <= depth {
                level.clone().for_each(|index| tree.expand(index, grid));
            }
            level = level.end..tree.nodes.len();
        }
        tree
    }

    /// Gives a node a child for every move, unless its game is over.
    fn expand(&mut self, index: usize, grid: &mut Grid) {
        let Value::Lines(lead) = self.nodes[index].value else { return };
        let path = self.path_to(index);
        path.iter().for_each(|&cell| grid.play(cell));
        let first = self.nodes.len() as u32;
        let to_move = if grid.to_move() == Player::Max { Player::Min } else { Player::Max };
        for cell in grid.free_cells() {
            let value = grid.value_after(cell, lead);
            self.nodes.push(Node {
                cell,
                to_move,
                value,
                is_visited: false,
                parent: index as u32,
                children: 0..0,
            });
        }
        self.nodes[index].children = first..self.nodes.len() as u32;
        path.iter().for_each(|_| grid.undo());
    }

    fn path_to(&self, mut index: usize) -> Vec<Cell> {
        let mut path = Vec::new();
        while index != 0 {
            path.push(self.nodes[index].cell);
            index = self.nodes[index].parent as usize;
        }
        path.reverse();
        path
    }

    /// Computes the minimax values. Children are stored after their parents, so a single backward
    /// pass finishes every child before its parent.
    fn back_up(&mut self) {
        for index in (0..self.nodes.len()).rev() {
            let values = self.nodes[self.nodes[index].children()].iter().map(|child| child.value);
            let chosen = match self.nodes[index].to_move {
                Player::Max => values.max(),
                Player::Min => values.min(),
            };
            self.nodes[index].value = chosen.unwrap_or(self.nodes[index].value);
        }
    }

    /// Computes a node's value again with alpha-beta, and marks the nodes that it visits. MAX is
    /// already sure of at least `alpha`, and MIN of at most `beta`.
    fn alpha_beta(&mut self, index: usize, mut alpha: Value, mut beta: Value) -> Value {
        self.nodes[index].is_visited = true;
        let (player, mut best) = (self.nodes[index].to_move, None);
        for child in self.nodes[index].children() {
            let value = self.alpha_beta(child, alpha, beta);
            if best.is_none_or(|best| player.prefers(value, best)) {
                best = Some(value);
            }
            match player {
                Player::Max => alpha = alpha.max(value),
                Player::Min => beta = beta.min(value),
            }
            if alpha >= beta {
                break;
            }
        }
        best.unwrap_or(self.nodes[index].value)
    }
}

/// Checks an upper bound on the tree's size before building it. The bound assumes that no game ends
/// early.
fn refuse_if_too_large(free_cells: usize, depth: usize) -> Result<()> {
    let (mut level, mut total) = (1_u64, 1_u64);
    for reached in 0..depth.min(free_cells) {
        level *= (free_cells - reached) as u64;
        total += level;
        ensure!(
            total <= MOST_NODES,
            "the tree is too large to hold: it may have over {MOST_NODES} nodes. Depth {reached} is the most for this position"
        );
    }
    Ok(())
}
