//! Finds the nodes that have a position, in any orientation and by any order of the moves.

use std::cell::OnceCell;

use crate::game::{Board, Cell, Symmetry};
use crate::record::hashes::Hashes;
use crate::record::tree::{NodeId, Play, Replay, Tree, Visit};

/// A node, and the symmetry that maps its position onto the board in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub node: NodeId,
    pub symmetry: Symmetry,
}

impl Place {
    /// A node in the tree's own orientation.
    pub fn of(node: NodeId) -> Self {
        Self { node, symmetry: Symmetry::IDENTITY }
    }

    /// The moves that the tree lists here, each with the place that it leads to.
    pub fn moves(self, tree: &Tree) -> impl Iterator<Item = (Cell, Self)> {
        tree.children(self.node).filter_map(move |node| match tree.play(node) {
            Play::Stone(cell) => {
                Some((self.symmetry.apply(tree.size(), cell), Self { node, ..self }))
            }
            _ => None,
        })
    }

    /// The place after a stone or a pass, if the tree lists it.
    pub fn child(self, tree: &Tree, play: Play) -> Option<Self> {
        let play = match play {
            Play::Stone(cell) => Play::Stone(self.symmetry.inverse().apply(tree.size(), cell)),
            _ => play,
        };
        let node = tree.children(self.node).find(|&node| tree.play(node) == play)?;
        Some(Self { node, ..self })
    }
}

/// An index of a tree's positions. It is built when it is first needed.
pub struct Transpositions<'a> {
    tree: &'a Tree,
    index: OnceCell<Index>,
}

struct Index {
    /// Each node that has a position, with a short hash of it, sorted.
    nodes: Vec<(u32, NodeId)>,
    parents: Vec<NodeId>,
}

impl<'a> Transpositions<'a> {
    /// A position can have any number of nodes. Only so many are tried, to bound the work.
    const MOST_HOMES: usize = 32;

    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, index: OnceCell::new() }
    }

    /// The places that have a position.
    pub fn homes(&self, board: &Board) -> Vec<Place> {
        self.nodes_with(Hashes::of(board)).filter_map(|id| self.place_of(id, board)).collect()
    }

    /// The moves that lead from a position to one in the tree, each with a place that has it.
    pub fn moves(&self, board: &Board) -> Vec<(Cell, Place)> {
        let passed = Hashes::of(board).passed();
        let homes_after = |cell: Cell| {
            let nodes = self.nodes_with(passed.toggled(board, cell, board.to_move));
            nodes.filter_map(move |id| Some((cell, self.place_of(id, &board.after(cell))?)))
        };
        board.free_cells().flat_map(homes_after).collect()
    }

    /// The nodes from the root's child down to this one.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let parents = &self.index().parents;
        let upwards = std::iter::successors(Some(id), |id| Some(parents[id.index()]));
        let mut path: Vec<NodeId> = upwards.take_while(|&id| id != NodeId::ROOT).collect();
        path.reverse();
        path
    }

    /// Compares a node's position with a board stone by stone, so that no result rests on a hash.
    fn place_of(&self, node: NodeId, board: &Board) -> Option<Place> {
        let own = self.tree.board_after(&self.path_to(node));
        let fits = |symmetry: &Symmetry| {
            let image = |cell: Cell| board.stone(symmetry.apply(board.size(), cell));
            own.moves().iter().all(|&cell| image(cell) == own.stone(cell))
        };
        let is_alike = own.to_move == board.to_move && own.moves().len() == board.moves().len();
        let symmetry = Symmetry::all(board.size()).find(fits).filter(|_| is_alike)?;
        Some(Place { node, symmetry })
    }

    fn nodes_with(&self, hashes: Hashes) -> impl Iterator<Item = NodeId> {
        let (nodes, hash) = (&self.index().nodes, short(&hashes));
        let from_first = nodes[nodes.partition_point(|it| it.0 < hash)..].iter();
        from_first.take_while(move |it| it.0 == hash).take(Self::MOST_HOMES).map(|it| it.1)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.tree))
    }
}

impl Index {
    fn of(tree: &Tree) -> Self {
        let (mut replay, mut walk) = (Replay::new(tree), tree.walk());
        let mut line = vec![(NodeId::ROOT, Hashes::of(replay.board()))];
        let mut parents = vec![NodeId::ROOT; tree.node_ids().len()];
        let mut nodes = Vec::with_capacity(parents.len());
        nodes.push((short(&line[0].1), NodeId::ROOT));
        while let Some(visit) = walk.next() {
            let (Visit::Enter(id) | Visit::Leave(id)) = visit;
            let play = tree.play(id);
            if let Visit::Leave(_) = visit {
                replay.unmake(play);
                line.pop();
                continue;
            }
            let ((parent, before), mover) = (line[line.len() - 1], replay.board().to_move);
            replay.make(tree, play);
            let hashes = match play {
                Play::Stone(cell) => before.passed().toggled(replay.board(), cell, mover),
                _ => Hashes::of(replay.board()),
            };
            parents[id.index()] = parent;
            line.push((id, hashes));
            match play.leads_to_position() {
                true => nodes.push((short(&hashes), id)),
                false => walk.skip_children(),
            }
        }
        // Of a position's nodes, those with a continuation come first.
        nodes.sort_unstable_by_key(|&(hash, id)| (hash, id));
        for same in nodes.chunk_by_mut(|first, second| first.0 == second.0) {
            same.sort_by_key(|&(_, id)| tree.steps(id).next().is_none());
        }
        Self { nodes, parents }
    }
}

fn short(hashes: &Hashes) -> u32 {
    hashes.least().0 as u32
}
