//! A game with variations, or a whole library of them.
//!
//! RenLib spends two bytes on a move and libraries have millions, so a node is small, and what few
//! nodes have is kept apart. Nothing here recurses.

use anyhow::{Result, bail, ensure};
use indexmap::IndexSet;

use super::note::Note;
use crate::game::{Board, Cell, Rule, Size};

/// More than a full board with a pass after every stone.
const MOST_PLIES: usize = 1000;
/// More than a move and a label on every cell.
const MOST_CHILDREN: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);

    /// The root is nobody's child or sibling, so in a link it stands for none.
    fn linked(self) -> Option<Self> {
        (self != Self::ROOT).then_some(self)
    }
}

/// Turns alternate, Black's first. A position that was set up has passes between its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Stone(Cell),
    /// A stone on a cell that is taken, which real files have. It is kept, but leads nowhere.
    Clash(Cell),
    Pass,
    /// No move, but a place for a label.
    Caption(Cell),
}

impl Play {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Stone(cell) | Self::Clash(cell) | Self::Caption(cell) => Some(cell),
            Self::Pass => None,
        }
    }

    pub fn is_turn(self) -> bool {
        !matches!(self, Self::Caption(_))
    }

    /// Whether it leads to a position that a game could have.
    pub fn is_possible(self) -> bool {
        matches!(self, Self::Stone(_) | Self::Pass)
    }

    pub fn make(self, board: &mut Board) {
        match self {
            Self::Stone(cell) => board.play(cell),
            Self::Pass | Self::Clash(_) => board.to_move = !board.to_move,
            Self::Caption(_) => {}
        }
    }

    pub fn unmake(self, board: &mut Board) {
        if let Self::Stone(_) = self { board.undo() } else { self.make(board) }
    }
}

#[derive(Clone, Copy)]
struct Node {
    play: Play,
    first_child: NodeId,
    next_sibling: NodeId,
    note: u32,
}

/// All its cells are on the board.
#[derive(Clone)]
pub struct Tree {
    pub size: Size,
    pub rule: Option<Rule>,
    nodes: Vec<Node>,
    /// Each distinct note once, the empty one first.
    notes: IndexSet<Note>,
}

impl Tree {
    pub fn new(size: Size, rule: Option<Rule>) -> Self {
        Self { size, rule, nodes: vec![Node::leaf(Play::Pass)], notes: [Note::default()].into() }
    }

    pub fn empty_board(&self) -> Board {
        Board::new(self.size, self.rule.unwrap_or_default())
    }

    pub fn play(&self, id: NodeId) -> Play {
        self.node(id).play
    }

    pub fn note(&self, id: NodeId) -> &Note {
        &self.notes[self.node(id).note as usize]
    }

    pub fn edit_note(&mut self, id: NodeId, edit: impl FnOnce(&mut Note)) {
        let mut note = self.note(id).clone();
        edit(&mut note);
        self.nodes[id.0 as usize].note = self.notes.insert_full(note).0 as u32;
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter()
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling.linked()
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.node(id).first_child.linked(), |&id| self.next_sibling(id))
    }

    /// The children that are moves, the main line's first.
    pub fn turns(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(id).filter(|&child| self.play(child).is_turn())
    }

    /// The nodes after this one, along the first move at every fork.
    pub fn main_line(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.turns(id).next(), |&id| self.turns(id).next())
    }

    /// A measure of the tree's size, which counts whatever it has ever held.
    #[cfg(target_os = "unknown")]
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Without the passes.
    pub fn count_moves(&self) -> usize {
        self.count(|id| matches!(self.play(id), Play::Stone(_) | Play::Clash(_)))
    }

    pub fn count(&self, is_wanted: impl Fn(NodeId) -> bool) -> usize {
        self.walk(NodeId::ROOT)
            .filter(|visit| matches!(*visit, Visit::Enter(id) if is_wanted(id)))
            .count()
    }

    /// The caller sees to it that a stone's cell is free there.
    pub fn add(&mut self, parent: NodeId, play: Play) -> Result<NodeId> {
        let (id, last) =
            (NodeId(self.nodes.len() as u32), self.children(parent).enumerate().last());
        ensure!(
            last.is_none_or(|(index, _)| index + 1 < MOST_CHILDREN),
            "a position has over {MOST_CHILDREN} continuations"
        );
        self.nodes.push(Node::leaf(play));
        match last {
            Some((_, last)) => self.nodes[last.0 as usize].next_sibling = id,
            None => self.nodes[parent.0 as usize].first_child = id,
        }
        Ok(id)
    }

    /// The child with this play, which is added if need be. A move takes over its cell's caption.
    pub fn child(&mut self, parent: NodeId, play: Play) -> Result<NodeId> {
        let known = self.children(parent).find(|&child| self.play(child).cell() == play.cell());
        let Some(known) = known else { return self.add(parent, play) };
        if play.is_turn() {
            self.nodes[known.0 as usize].play = play;
        }
        Ok(known)
    }

    /// Cuts a child off, with all that follows it.
    #[cfg(target_os = "unknown")]
    pub fn remove(&mut self, parent: NodeId, child: NodeId) {
        let (before, after) = (
            self.children(parent).take_while(|&id| id != child).last(),
            self.node(child).next_sibling,
        );
        match before {
            Some(before) => self.nodes[before.0 as usize].next_sibling = after,
            None => self.nodes[parent.0 as usize].first_child = after,
        }
    }

    /// Makes a child the main line.
    #[cfg(target_os = "unknown")]
    pub fn promote(&mut self, parent: NodeId, child: NodeId) {
        self.remove(parent, child);
        self.nodes[child.0 as usize].next_sibling = self.node(parent).first_child;
        self.nodes[parent.0 as usize].first_child = child;
    }

    /// Adds all the lines and notes of another tree. Gives the number of its labels that had to
    /// give way to different ones.
    pub fn merge(&mut self, other: &Self) -> Result<usize> {
        ensure!(self.size == other.size, "its board is {}, not {}", other.size, self.size);
        self.edit_note(NodeId::ROOT, |note| note.absorb(other.note(NodeId::ROOT)));
        let (mut path, mut clashes) = (vec![NodeId::ROOT], 0);
        for visit in other.walk(NodeId::ROOT) {
            let Visit::Enter(theirs) = visit else {
                path.pop();
                continue;
            };
            let (own, note) =
                (self.child(path[path.len() - 1], other.play(theirs))?, other.note(theirs));
            if other.node(theirs).note != 0 {
                self.edit_note(own, |own| own.absorb(note));
                clashes +=
                    usize::from(!note.label.is_empty() && self.note(own).label != note.label);
            }
            path.push(own);
        }
        Ok(clashes)
    }

    /// Visits all that follows a node, depth first.
    pub fn walk(&self, id: NodeId) -> Walk<'_> {
        Walk { tree: self, path: Vec::new(), next: self.node(id).first_child.linked() }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl Node {
    fn leaf(play: Play) -> Self {
        Self { play, first_child: NodeId::ROOT, next_sibling: NodeId::ROOT, note: 0 }
    }
}

#[derive(Clone, Copy)]
pub enum Visit {
    Enter(NodeId),
    Leave(NodeId),
}

pub struct Walk<'a> {
    tree: &'a Tree,
    path: Vec<NodeId>,
    next: Option<NodeId>,
}

impl Walk<'_> {
    /// Leaves the node just entered without seeing its children.
    pub fn turn_back(&mut self) {
        self.next = None;
    }
}

impl Iterator for Walk<'_> {
    type Item = Visit;

    fn next(&mut self) -> Option<Visit> {
        if let Some(id) = self.next {
            self.path.push(id);
            self.next = self.tree.node(id).first_child.linked();
            return Some(Visit::Enter(id));
        }
        let id = self.path.pop()?;
        self.next = self.tree.next_sibling(id);
        Some(Visit::Leave(id))
    }
}

/// Grows a tree as a reader meets its moves, and checks each.
pub struct Builder {
    pub tree: Tree,
    path: Vec<NodeId>,
    board: Board,
}

impl Builder {
    pub fn new(size: Size, rule: Option<Rule>) -> Self {
        let tree = Tree::new(size, rule);
        Self { board: tree.empty_board(), tree, path: Vec::new() }
    }

    pub fn here(&self) -> NodeId {
        self.path.last().copied().unwrap_or(NodeId::ROOT)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    pub fn descend(&mut self, play: Play) -> Result<()> {
        ensure!(self.depth() < MOST_PLIES, "a line has over {MOST_PLIES} moves");
        let play = match play {
            Play::Stone(cell) | Play::Caption(cell) if !self.tree.size.contains(cell) => {
                bail!("{cell} is off the {} board", self.tree.size)
            }
            Play::Stone(cell) if !self.board.is_free(cell) => Play::Clash(cell),
            _ => play,
        };
        self.path.push(self.tree.add(self.here(), play)?);
        play.make(&mut self.board);
        Ok(())
    }

    pub fn back_to(&mut self, depth: usize) {
        for id in self.path.drain(depth..).rev() {
            self.tree.play(id).unmake(&mut self.board);
        }
    }
}
