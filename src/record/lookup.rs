//! Finding a position in a tree, through any symmetry and move order.
//!
//! This needs no index. A line is followed only while its stones belong to the position, so even a
//! huge library is hardly entered.

use super::note::Note;
use super::tree::{NodeId, Play, Tree, Visit};
use crate::game::{Board, Cell, Symmetry};

/// All that a tree says of a position.
#[derive(Default)]
pub struct Knowledge {
    /// The first node that has the position, and the symmetry that turns the board into it.
    pub home: Option<(NodeId, Symmetry)>,
    pub note: Note,
    pub continuations: Vec<Continuation>,
}

pub struct Continuation {
    /// On the board that was asked about.
    pub cell: Cell,
    /// If not, it is only a label.
    pub is_move: bool,
    pub note: Note,
}

impl Tree {
    pub fn look_up(&self, board: &Board) -> Knowledge {
        let (mut knowledge, mut others) = (Knowledge::default(), Vec::new());
        for symmetry in Symmetry::all(self.size) {
            let (wanted, knowledge, others) = (board.image(symmetry), &mut knowledge, &mut others);
            Search { tree: self, wanted, symmetry, knowledge, others }.run();
        }
        for other in others {
            knowledge.add(other, board);
        }
        knowledge
    }
}

impl Knowledge {
    /// In a symmetric position the same move is met again on other cells, and is shown only once.
    fn add(&mut self, new: Continuation, board: &Board) {
        let all = &mut self.continuations;
        match board.twins(new.cell).find_map(|twin| all.iter().position(|known| known.cell == twin))
        {
            Some(index) => {
                all[index].note.absorb(&new.note);
                all[index].is_move |= new.is_move;
            }
            None => all.push(new),
        }
    }
}

struct Search<'a> {
    tree: &'a Tree,
    wanted: Board,
    symmetry: Symmetry,
    knowledge: &'a mut Knowledge,
    /// The continuations that are not children of the position's first node.
    others: &'a mut Vec<Continuation>,
}

impl Search<'_> {
    fn run(&mut self) {
        let (mut board, mut walk) = (self.tree.empty_board(), self.tree.walk(NodeId::ROOT));
        self.visit(NodeId::ROOT, &board);
        while let Some(visit) = walk.next() {
            match visit {
                Visit::Enter(id) => {
                    self.tree.play(id).make(&mut board);
                    if !self.tree.play(id).is_possible() || !self.visit(id, &board) {
                        walk.turn_back();
                    }
                }
                Visit::Leave(id) => self.tree.play(id).unmake(&mut board),
            }
        }
    }

    /// Takes what a node has to say, and tells whether those after it may have more.
    fn visit(&mut self, id: NodeId, board: &Board) -> bool {
        let (wanted, stones) = (&self.wanted, board.moves());
        let mut extras =
            stones.iter().copied().filter(|&cell| wanted.stone(cell) != board.stone(cell));
        match (extras.next(), extras.next()) {
            (None, _)
                if stones.len() == wanted.moves().len() && board.to_move == wanted.to_move =>
            {
                self.take_position(id)
            }
            (None, _) => {}
            (Some(cell), None) if wanted.is_free(cell) && board.holds(cell, wanted.to_move) => {
                if stones.len() == wanted.moves().len() + 1 && board.to_move != wanted.to_move {
                    // A label speaks of the move into its node, which here may be another.
                    let mut known = self.continuation(cell, id);
                    known.note.label.clear();
                    self.others.push(known);
                }
            }
            _ => return false,
        }
        true
    }

    fn take_position(&mut self, id: NodeId) {
        let continuation =
            |child: NodeId| Some(self.continuation(self.tree.play(child).cell()?, child));
        let children = self
            .tree
            .children(id)
            .filter(|&child| !matches!(self.tree.play(child), Play::Clash(_)));
        let found: Vec<Continuation> = children.filter_map(continuation).collect();
        self.knowledge.note.absorb(self.tree.note(id));
        match self.knowledge.home {
            Some(_) => self.others.extend(found),
            None => {
                (self.knowledge.home, self.knowledge.continuations) =
                    (Some((id, self.symmetry)), found)
            }
        }
    }

    fn continuation(&self, cell: Cell, id: NodeId) -> Continuation {
        Continuation {
            cell: self.symmetry.inverse().apply(self.tree.size, cell),
            is_move: self.tree.play(id).is_turn(),
            note: self.tree.note(id).clone(),
        }
    }
}
