//! A tree's nodes, and how they are linked.
//!
//! RenLib spends two bytes on a move and libraries have millions, so a node is small. What only a
//! few nodes have, such as notes and set-ups, is stored apart. Nothing here recurses.

use anyhow::{Result, ensure};
use indexmap::IndexSet;

use crate::game::{Board, Cell, Rule, SetUp, Size};
use crate::record::note::Note;
use crate::record::setting::{Origin, Setting, Settled};
use crate::util::FastMap;

/// More than a move and a label on every cell. Set-ups do not count.
const MOST_CHILDREN: usize = 1000;
/// A node with more children than this gets an index, as the root of a book of puzzles does.
const MOST_CHILDREN_SCANNED: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);

    /// Nodes are numbered in the order of their making.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The root is nobody's child or sibling, so in a link it stands for none.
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
    /// A stone on a cell that is taken or off the board, as real files have. It is kept, but it
    /// leads to no position.
    Illegal(Cell),
    /// No move, but a place for a label.
    Caption(Cell),
}

impl Play {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Stone(cell) | Self::Illegal(cell) | Self::Caption(cell) => Some(cell),
            Self::Pass | Self::SetUp(_) => None,
        }
    }

    /// Whether it is a step of some line, and not just a label.
    pub fn is_step(self) -> bool {
        !matches!(self, Self::Caption(_))
    }

    pub fn leads_to_position(self) -> bool {
        matches!(self, Self::Stone(_) | Self::Pass | Self::SetUp(_))
    }

    /// Two plays are the same child of a node if this is equal.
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

/// What a scan of a node's children would find.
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

/// The root is the empty board. Rows count from the top.
#[derive(Clone)]
pub struct Tree {
    pub setting: Setting,
    nodes: Vec<Node>,
    /// Each distinct note once, the empty one first.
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

    /// A file that names no rule may still hold values, and each of those names its own.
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

    /// The play that stands for a set-up in this tree.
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

    /// The children that are not just labels, the main line's first.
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

    /// Every node that the tree has ever held, the root first.
    pub fn node_ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// A set-up counts as one move, and a pass as none.
    pub fn count_moves(&self) -> usize {
        let is_move = |id: &NodeId| !matches!(self.play(*id), Play::Pass | Play::Caption(_));
        self.node_ids().filter(is_move).count()
    }

    /// Adds a last child. The caller sees to it that a stone's cell is free there.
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

    /// The child with this play, which is added if need be. A move takes over its cell's caption.
    pub fn child(&mut self, parent: NodeId, play: Play) -> Result<NodeId> {
        let Some(known) = self.find_child(parent, play) else { return self.add(parent, play) };
        if play.is_step() {
            self.nodes[known.index()].play = play;
        }
        Ok(known)
    }

    /// Cuts a child off, with all that follows it.
    #[cfg(target_os = "unknown")]
    pub fn remove(&mut self, parent: NodeId, child: NodeId) {
        let before = self.children(parent).take_while(|&id| id != child).last();
        *self.link_after(parent, before) = self.node(child).next_sibling;
        self.indexes.remove(&parent);
    }

    /// Makes a child the main line.
    #[cfg(target_os = "unknown")]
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

    /// The link that leads on from one of a node's children or, for `None`, to the first of them.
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
