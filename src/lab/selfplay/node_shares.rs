//! How a search shared its nodes among the root's moves.
//!
//! A move that takes many nodes was hard to refute. So the shares say more about a position's good
//! moves than the best move alone does.

use std::cmp::Reverse;

use crate::game::Cell;
use crate::lab::game_file::NodeShare;

/// The moves after this many have too few nodes to be worth their bytes.
const MOST_MOVES: usize = 6;

/// The nodes spent on each of the root's moves.
#[derive(Default)]
pub struct RootNodes(Vec<(Cell, u64)>);

impl RootNodes {
    pub fn add(&mut self, cell: Cell, nodes: u64) {
        match self.0.iter_mut().find(|(known, _)| *known == cell) {
            Some((_, sum)) => *sum += nodes,
            None => self.0.push((cell, nodes)),
        }
    }

    /// The largest shares, largest first.
    pub fn shares(&self) -> Vec<NodeShare> {
        let total = self.0.iter().map(|&(_, nodes)| nodes).sum::<u64>().max(1);
        let share = |&(cell, nodes): &(Cell, u64)| NodeShare {
            cell,
            parts: (u64::from(NodeShare::WHOLE) * nodes / total) as u8,
        };
        let mut shares: Vec<_> = self.0.iter().map(share).filter(|it| it.parts > 0).collect();
        shares.sort_by_key(|share| Reverse(share.parts));
        shares.truncate(MOST_MOVES);
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nodes_of_all_iterations_count_and_tiny_shares_are_dropped() {
        let mut nodes = RootNodes::default();
        assert_eq!(nodes.shares(), []);
        for (x, count) in [(0, 199), (1, 300), (2, 1), (1, 500)] {
            nodes.add(Cell::new(x, 0), count);
        }
        let shares: Vec<_> = nodes.shares().iter().map(|it| (it.cell.x(), it.parts)).collect();
        assert_eq!(shares, [(1, 204), (0, 50)]);
    }
}
