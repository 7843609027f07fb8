//! Finding a position in a tree, through any symmetry and move order.
//!
//! This needs no index. A line is followed only while its stones all belong to the position, apart
//! from one for the next move. So a lookup visits few nodes, even in a huge library.

use std::collections::HashSet;

use super::join::{join_comments, join_notes, value_with_label};
use super::note::Note;
use super::tree::{NodeId, Onward, Play, Tree, Visit};
use super::value::Value;
use crate::game::{Board, Cell, Symmetry};

/// A library's comments, value and continuations for one position, under that position's rule.
#[derive(Default)]
pub struct Knowledge {
    pub is_found: bool,
    /// The comment of each node that has the position. Transpositions give several such nodes.
    pub comments: Vec<String>,
    pub value: Option<Value>,
    pub continuations: Vec<Continuation>,
}

/// A next move, or a labelled cell, that a library has for a position.
pub struct Continuation {
    /// The cell, in the orientation of the board that was looked up.
    pub cell: Cell,
    /// Whether the library has a move on this cell. If not, the cell has only a label.
    pub is_move: bool,
    pub label: String,
    pub comment: String,
    pub value: Option<Value>,
}

impl Continuation {
    /// A move about which nothing more is known.
    pub fn bare(cell: Cell) -> Self {
        Self { cell, is_move: true, label: String::new(), comment: String::new(), value: None }
    }
}

/// One node's information about a continuation. Transpositions and symmetries can give several
/// mentions of the same move, which are joined into one [`Continuation`].
pub struct Mention {
    pub cell: Cell,
    pub is_move: bool,
    /// Whether the node is a child of the first node found with the position.
    pub is_listed: bool,
    pub note: Note,
}

impl Knowledge {
    pub fn comment(&self) -> String {
        join_comments(self.comments.iter().map(String::as_str))
    }

    /// Joins the notes on a position, and those on each of its continuations.
    pub(super) fn of(board: &Board, notes: &[&Note], mentions: Vec<Mention>) -> Self {
        let stones = board.moves().len();
        let note = join_notes(notes, &mut Vec::new());
        let continuation = |same: Vec<Mention>| {
            let notes: Vec<&Note> = same.iter().map(|mention| &mention.note).collect();
            let (note, a_move) =
                (join_notes(&notes, &mut Vec::new()), same.iter().find(|it| it.is_move));
            Continuation {
                cell: a_move.unwrap_or(&same[0]).cell,
                is_move: a_move.is_some(),
                value: value_with_label(&note, board.rule, stones + 1, &mut Vec::new()),
                label: note.label,
                comment: note.comment,
            }
        };
        Self {
            is_found: !notes.is_empty(),
            value: value_with_label(&note, board.rule, stones, &mut Vec::new()),
            comments: notes.iter().map(|note| note.comment.clone()).collect(),
            continuations: grouped(board, mentions).into_iter().map(continuation).collect(),
        }
    }
}

/// Groups the mentions by move. In a symmetric position, equivalent moves on different cells form
/// one group. But if the position's own node lists such moves as separate children, they stay
/// separate, as the library's author intended.
fn grouped(board: &Board, mentions: Vec<Mention>) -> Vec<Vec<Mention>> {
    let mut groups: Vec<Vec<Mention>> = Vec::new();
    for mention in mentions {
        let group_of = |cell: Cell| groups.iter().position(|group| group[0].cell == cell);
        let known = match mention.is_listed {
            true => group_of(mention.cell),
            false => board.twins(mention.cell).find_map(group_of),
        };
        match known {
            Some(index) => groups[index].push(mention),
            None => groups.push(vec![mention]),
        }
    }
    groups
}

impl Tree {
    pub fn look_up(&self, board: &Board) -> Knowledge {
        let mut search = Search::new(self, board);
        search.run();
        let notes: Vec<&Note> = search.homes.iter().map(|&(id, _)| self.note(id)).collect();
        search.mentions.sort_by_key(|mention| !mention.is_listed);
        Knowledge::of(board, &notes, search.mentions)
    }

    /// The first node that has a position, and the symmetry that maps the board onto that node's.
    pub fn find(&self, board: &Board) -> Option<(NodeId, Symmetry)> {
        let mut search = Search::new(self, board);
        search.run();
        search.homes.first().copied()
    }

    /// Each set-up's node and the position after it, in the order of the file.
    pub fn set_up_positions(&self) -> Vec<(NodeId, Board)> {
        let mut boards = Vec::new();
        self.visit_positions(|id, board| {
            boards.extend(matches!(self.play(id), Play::SetUp(_)).then(|| (id, board.clone())));
            if self.has_set_ups() { Onward::Descend } else { Onward::Skip }
        });
        boards
    }

    /// Every ancestor of a set-up node. A lookup cannot skip these nodes even if their stones do
    /// not match, because the set-up may remove those stones.
    fn before_set_ups(&self) -> HashSet<NodeId> {
        let (mut before, mut walk) = (HashSet::new(), self.walk());
        while let Some(visit) = walk.next().filter(|_| self.has_set_ups()) {
            if matches!(visit, Visit::Enter(id) if matches!(self.play(id), Play::SetUp(_))) {
                before.extend(walk.path().iter().rev().skip(1));
            }
        }
        before
    }
}

/// The state of one lookup, which walks the tree once for each symmetry.
struct Search<'a> {
    tree: &'a Tree,
    board: &'a Board,
    /// The nodes that have the position.
    homes: Vec<(NodeId, Symmetry)>,
    mentions: Vec<Mention>,
}

impl<'a> Search<'a> {
    fn new(tree: &'a Tree, board: &'a Board) -> Self {
        Self { tree, board, homes: Vec::new(), mentions: Vec::new() }
    }

    fn run(&mut self) {
        let (tree, before_set_ups) = (self.tree, self.tree.before_set_ups());
        for symmetry in Symmetry::all(tree.size()) {
            let wanted = self.board.image(symmetry);
            tree.visit_positions(|id, board| {
                let is_near = self.visit(id, board, &wanted, symmetry);
                if is_near || before_set_ups.contains(&id) { Onward::Descend } else { Onward::Skip }
            });
        }
    }

    /// Records a node if it has the wanted position, or that position plus one move. Returns
    /// whether the node's descendants could still match.
    fn visit(&mut self, id: NodeId, board: &Board, wanted: &Board, symmetry: Symmetry) -> bool {
        let (stones, wanted_stones) = (board.moves(), wanted.moves().len());
        let mut extras =
            stones.iter().copied().filter(|&cell| wanted.stone(cell) != board.stone(cell));
        match (extras.next(), extras.next()) {
            (None, _) if stones.len() == wanted_stones && board.to_move == wanted.to_move => {
                self.take_position(id, symmetry);
            }
            (None, _) => {}
            (Some(cell), None) if wanted.is_free(cell) && board.holds(cell, wanted.to_move) => {
                if stones.len() == wanted_stones + 1 && board.to_move != wanted.to_move {
                    // A label describes the move into its node. This node was possibly reached by
                    // another move order, so its label may be about another move.
                    self.mention(cell, id, symmetry, false).note.label.clear();
                }
            }
            _ => return false,
        }
        true
    }

    fn take_position(&mut self, id: NodeId, symmetry: Symmetry) {
        let (tree, is_first) = (self.tree, self.homes.is_empty());
        self.homes.push((id, symmetry));
        for child in tree.children(id) {
            if let Play::Stone(cell) | Play::Caption(cell) = tree.play(child) {
                self.mention(cell, child, symmetry, is_first);
            }
        }
    }

    fn mention(
        &mut self,
        cell: Cell,
        id: NodeId,
        symmetry: Symmetry,
        is_listed: bool,
    ) -> &mut Mention {
        let note = self.tree.note(id);
        let note = Note {
            comment: note.comment.clone(),
            label: note.label.clone(),
            values: note.values.clone(),
            ..Note::default()
        };
        let cell = symmetry.inverse().apply(self.tree.size(), cell);
        self.mentions.push_mut(Mention {
            cell,
            is_move: self.tree.play(id).is_step(),
            is_listed,
            note,
        })
    }
}
