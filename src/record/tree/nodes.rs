//! A tree's nodes, and how they are linked.
//!
//! Libraries have millions of moves, so nodes are kept small. Notes and set-ups, which few nodes
//! have, are stored in separate tables. No function here is recursive in the depth of the tree.

use anyhow::{Result, ensure};
use indexmap::IndexSet;

use crate::game::{Board, Cell, Rule, SetUp, Size};
use crate::record::note::Note;
use crate::record::setting::{Origin, Setting, Settled};
use crate::util::FastMap;

/// The most children of one node, not counting set-ups. This is more than a move and a label on
/// every cell.
const MOST_CHILDREN: usize = 1000;
/// A node with more children than this gets a [`ChildIndex`]. The root of a puzzle book can have
/// that many.
const MOST_CHILDREN_SCANNED: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);

    /// The node's index. Nodes are numbered in the order in which they were added.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Reads a child or sibling link. The root is never a child or a sibling, so a link to it means
    /// that there is no such node.
    fn linked(self) -> Option<Self> {
        (self != Self::ROOT).then_some(self)
    }
}

/// A set-up's number in its tree. Three bytes keep a [`Play`] within four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetUpId([u8; 3]);

/// What leads from a node's parent to the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    /// A stone of the side to move.
    Stone(Cell),
    Pass,
    SetUp(SetUpId),
    /// A stone on a cell that is occupied or off the board, which occurs in real files. The node is
    /// kept, but it leads to no position.
    Illegal(Cell),
    /// A label on a cell that has no move.
    Caption(Cell),
}

impl Play {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Stone(cell) | Self::Illegal(cell) | Self::Caption(cell) => Some(cell),
            Self::Pass | Self::SetUp(_) => None,
        }
    }

    /// Whether this play is part of a line of moves, which is true for everything but a caption.
    pub fn is_step(self) -> bool {
        !matches!(self, Self::Caption(_))
    }

    pub fn leads_to_position(self) -> bool {
        matches!(self, Self::Stone(_) | Self::Pass | Self::SetUp(_))
    }

    /// The key that identifies a child among its siblings. All plays on one cell share a key.
    fn identity(self) -> Self {
        self.cell().map_or(self, Self::Caption)
    }
}

#[derive(Clone, Copy)]
struct Node {
    play: Play,
    first_child: NodeId,
    next_sibling: NodeId,
    /// An index into the tree's notes.
    note: u32,
}

impl Node {
    fn leaf(play: Play) -> Self {
        Self { play, first_child: NodeId::ROOT, next_sibling: NodeId::ROOT, note: 0 }
    }
}

/// An index of one node's children, which saves a linear scan when the node has very many.
#[derive(Clone, Default)]
struct ChildIndex {
    by_identity: FastMap<Play, NodeId>,
    last: Option<NodeId>,
    without_set_ups: usize,
}

impl ChildIndex {
    fn add(&mut self, id: NodeId, play: Play) {
        self.by_identity.entry(play.identity()).or_insert(id);
        self.last = Some(id);
        self.without_set_ups += usize::from(!matches!(play, Play::SetUp(_)));
    }
}

/// A game with variations, or a library of them. The root is the empty board, and rows count from
/// the top.
#[derive(Clone)]
pub struct Tree {
    pub setting: Setting,
    nodes: Vec<Node>,
    /// The distinct notes, which nodes share. Index 0 is the empty note.
    notes: IndexSet<Note>,
    set_ups: IndexSet<SetUp>,
    indexes: FastMap<NodeId, ChildIndex>,
}

impl Tree {
    pub fn new(setting: Setting) -> Self {
        Self {
            setting,
            nodes: vec![Node::leaf(Play::Pass)],
            notes: [Note::default()].into(),
            set_ups: IndexSet::new(),
            indexes: FastMap::default(),
        }
    }

    pub fn size(&self) -> Size {
        self.setting.size.value
    }

    pub fn rule(&self) -> Rule {
        self.setting.rule.value
    }

    pub fn empty_board(&self) -> Board {
        Board::new(self.size(), self.rule())
    }

    /// If the rule was only assumed, takes it from the stored values, each of which names its rule.
    /// The assumed rule is kept if any value has it.
    pub fn take_rule_from_values(&mut self) {
        let rules = || self.notes.iter().flat_map(|note| &note.values).map(|value| value.rule);
        let (own, first) = (self.setting.rule, rules().next());
        if let (Some(first), true) = (first, own.origin.is_assumed()) {
            self.setting.rule = match rules().any(|rule| rule == own.value) {
                true => Settled { origin: Origin::Likely, ..own },
                false => Settled::stated(first),
            };
        }
    }

    pub fn play(&self, id: NodeId) -> Play {
        self.node(id).play
    }

    pub fn set_up(&self, SetUpId([low, middle, high]): SetUpId) -> &SetUp {
        &self.set_ups[u32::from_le_bytes([low, middle, high, 0]) as usize]
    }

    pub fn has_set_ups(&self) -> bool {
        !self.set_ups.is_empty()
    }

    /// Stores a set-up in this tree, and returns the play that refers to it.
    pub fn play_of(&mut self, set_up: SetUp) -> Result<Play> {
        let number = self.set_ups.insert_full(set_up).0 as u32;
        let [low, middle, high, overflow] = number.to_le_bytes();
        ensure!(overflow == 0, "it has over 16 million set-ups");
        Ok(Play::SetUp(SetUpId([low, middle, high])))
    }

    pub fn note(&self, id: NodeId) -> &Note {
        &self.notes[self.node(id).note as usize]
    }

    pub fn has_note(&self, id: NodeId) -> bool {
        self.node(id).note != 0
    }

    pub fn set_note(&mut self, id: NodeId, note: Note) {
        self.nodes[id.index()].note = self.notes.insert_full(note).0 as u32;
    }

    pub fn edit_note(&mut self, id: NodeId, edit: impl FnOnce(&mut Note)) {
        let mut note = self.note(id).clone();
        edit(&mut note);
        self.set_note(id, note);
    }

    /// Each distinct note that some node has, the empty one included.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        let mut is_in_use = vec![false; self.notes.len()];
        self.nodes.iter().for_each(|node| is_in_use[node.note as usize] = true);
        self.notes.iter().zip(is_in_use).filter_map(|(note, is_used)| is_used.then_some(note))
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling.linked()
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.node(id).first_child.linked(), |&id| self.next_sibling(id))
    }

    /// The children that are not captions. The first one continues the main line.
    pub fn steps(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(id).filter(|&child| self.play(child).is_step())
    }

    /// The nodes after this one, along the first step at every fork.
    pub fn main_line(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.steps(id).next(), |&id| self.steps(id).next())
    }

    pub fn main_path(&self) -> Vec<NodeId> {
        self.main_line(NodeId::ROOT).collect()
    }

    /// Every node, the root first. This includes nodes that have been cut off from the tree.
    pub fn node_ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// The number of moves in the tree. A set-up counts as one, and passes and captions do not
    /// count.
    pub fn count_moves(&self) -> usize {
        let is_move = |id: &NodeId| !matches!(self.play(*id), Play::Pass | Play::Caption(_));
        self.node_ids().filter(is_move).count()
    }

    /// Adds a node as the last child of `parent`. For a stone, the caller must ensure that the cell
    /// is free in the parent's position.
    pub fn add(&mut self, parent: NodeId, play: Play) -> Result<NodeId> {
        let id = NodeId(self.nodes.len() as u32);
        let last = match self.indexes.get_mut(&parent) {
            Some(index) => {
                let has_room =
                    index.without_set_ups < MOST_CHILDREN || matches!(play, Play::SetUp(_));
                ensure!(has_room, "a position has over {MOST_CHILDREN} continuations");
                let last = index.last;
                index.add(id, play);
                last
            }
            None => match self.children(parent).enumerate().last() {
                Some((MOST_CHILDREN_SCANNED.., _)) => {
                    self.index_children(parent);
                    return self.add(parent, play);
                }
                last => last.map(|(_, last)| last),
            },
        };
        self.nodes.push(Node::leaf(play));
        *self.link_after(parent, last) = id;
        Ok(id)
    }

    /// The child with this play, or with another play on the same cell.
    pub fn find_child(&self, parent: NodeId, play: Play) -> Option<NodeId> {
        match self.indexes.get(&parent) {
            Some(index) => index.by_identity.get(&play.identity()).copied(),
            None => self.children(parent).find(|&id| self.play(id).identity() == play.identity()),
        }
    }

    /// Finds or adds the child with this play. If the cell has only a caption, that node becomes
    /// the move.
    pub fn child(&mut self, parent: NodeId, play: Play) -> Result<NodeId> {
        let Some(known) = self.find_child(parent, play) else { return self.add(parent, play) };
        if play.is_step() {
            self.nodes[known.index()].play = play;
        }
        Ok(known)
    }

    /// Cuts a child off, with all that follows it.
    #[cfg(any(test, target_os = "unknown"))]
    pub fn remove(&mut self, parent: NodeId, child: NodeId) {
        let before = self.children(parent).take_while(|&id| id != child).last();
        *self.link_after(parent, before) = self.node(child).next_sibling;
        self.indexes.remove(&parent);
    }

    /// Makes a child the main line.
    #[cfg(any(test, target_os = "unknown"))]
    pub fn promote(&mut self, parent: NodeId, child: NodeId) {
        self.remove(parent, child);
        self.nodes[child.index()].next_sibling = self.node(parent).first_child;
        self.nodes[parent.index()].first_child = child;
    }

    fn index_children(&mut self, parent: NodeId) {
        let mut index = ChildIndex::default();
        self.children(parent).for_each(|id| index.add(id, self.play(id)));
        self.indexes.insert(parent, index);
    }

    /// The next-sibling link of `child`, or the parent's first-child link if `child` is `None`.
    fn link_after(&mut self, parent: NodeId, child: Option<NodeId>) -> &mut NodeId {
        match child {
            Some(child) => &mut self.nodes[child.index()].next_sibling,
            None => &mut self.nodes[parent.index()].first_child,
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}
