//! From a tree of moves to a database of positions, and back.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::key::{board_of, game_of};
use super::{ABOUT_KEY, Database, Entry, Key};
use crate::game::{Board, Cell, Rule, Size, Symmetry};
use crate::record::tree::{NodeId, Play, Tree, Visit};

impl Database {
    pub fn add_tree(&mut self, tree: &Tree) -> Result<()> {
        let mut board = tree.empty_board();
        self.add_node(tree, NodeId::ROOT, &board)?;
        let mut walk = tree.walk(NodeId::ROOT);
        while let Some(visit) = walk.next() {
            match visit {
                Visit::Enter(id) => {
                    tree.play(id).make(&mut board);
                    match tree.play(id).is_possible() {
                        true => self.add_node(tree, id, &board)?,
                        false => walk.turn_back(),
                    }
                }
                Visit::Leave(id) => tree.play(id).unmake(&mut board),
            }
        }
        Ok(())
    }

    fn add_node(&mut self, tree: &Tree, id: NodeId, board: &Board) -> Result<()> {
        let (key, note) = (Key::of(board)?, tree.note(id));
        let label = |child: NodeId| {
            let (cell, text) = (tree.play(child).cell()?, &tree.note(child).label);
            (!text.is_empty()).then(|| (key.stored(cell), text.clone()))
        };
        let labels = tree.children(id).filter_map(label).collect();
        let entry = Entry { value: note.value, comment: note.comment.clone(), labels };
        if id == NodeId::ROOT && entry == Entry::default() {
            return Ok(());
        }
        self.edit(&key, |own| own.absorb(entry))
    }

    /// The positions of one rule and size, the commonest that fit what is asked for. Each is one
    /// node, under one of the positions that lead to it. Also counts the records left out.
    pub fn to_tree(&self, rule: Option<Rule>, size: Option<Size>) -> Result<(Tree, usize)> {
        let game = self.commonest_game(rule, size);
        let positions = self.records.iter().filter(|(key, _)| ***key != *ABOUT_KEY);
        let (mut records, others): (Vec<_>, Vec<_>) =
            positions.partition(|(key, _)| game_of(key) == Some(game));
        records.sort_by_key(|(key, _)| key.len());
        let mut grower = Grower { tree: Tree::new(game.1, Some(game.0)), known: HashMap::new() };
        for (number, (key, bytes)) in (1..).zip(records) {
            let board = board_of(key).with_context(|| format!("position {number}"))?;
            grower.add(&board, Entry::from_bytes(bytes, self.encoding))?;
        }
        Ok((grower.tree, others.len()))
    }

    fn commonest_game(&self, rule: Option<Rule>, size: Option<Size>) -> (Rule, Size) {
        let games: Vec<(Rule, Size)> = self.records.keys().filter_map(|key| game_of(key)).collect();
        let fits = |game: &(Rule, Size)| {
            rule.is_none_or(|it| it == game.0) && size.is_none_or(|it| it == game.1)
        };
        let groups = games.chunk_by(PartialEq::eq).filter(|group| fits(&group[0]));
        let unknown = (rule.unwrap_or(Rule::Renju), size.unwrap_or(Size::FIFTEEN));
        groups.max_by_key(|group| group.len()).map_or(unknown, |group| group[0])
    }
}

struct Grower {
    tree: Tree,
    /// By each position's key.
    known: HashMap<Vec<u8>, Home>,
}

/// A position's node, and the symmetry that turns some image of it into the tree's.
#[derive(Clone, Copy)]
struct Home {
    id: NodeId,
    symmetry: Symmetry,
}

impl Grower {
    fn add(&mut self, board: &Board, entry: Entry) -> Result<()> {
        let Home { id, symmetry } = self.home(board.clone())?;
        self.tree.edit_note(id, |note| (note.value, note.comment) = (entry.value, entry.comment));
        for (cell, text) in
            entry.labels.into_iter().filter(|&(cell, _)| board.size().contains(cell))
        {
            let child = self.tree.child(id, Play::Caption(symmetry.apply(board.size(), cell)))?;
            self.tree.edit_note(child, |note| note.label = text);
        }
        Ok(())
    }

    /// Takes moves back until the tree has the position, and then adds them.
    fn home(&mut self, mut board: Board) -> Result<Home> {
        let mut lifted: Vec<(Option<Cell>, Key)> = Vec::new();
        let mut home = loop {
            let key = Key::of(&board)?;
            match self.find(&key) {
                Some(home) => break home,
                None => lifted.push((self.take_back(&mut board), key)),
            }
        };
        for (cell, key) in lifted.into_iter().rev() {
            let play = cell
                .map_or(Play::Pass, |cell| Play::Stone(home.symmetry.apply(board.size(), cell)));
            home.id = self.tree.child(home.id, play)?;
            let symmetry = key.symmetry().inverse().then(home.symmetry);
            self.known.insert(key.bytes, Home { symmetry, ..home });
        }
        Ok(home)
    }

    fn find(&self, key: &Key) -> Option<Home> {
        let root = (key.bytes.len() == ABOUT_KEY.len())
            .then_some(Home { id: NodeId::ROOT, symmetry: Symmetry::IDENTITY });
        let stored = self.known.get(&key.bytes).copied().or(root)?;
        Some(Home { symmetry: key.symmetry().then(stored.symmetry), ..stored })
    }

    /// Lifts a stone of the side that moved last, if it has one: best one that leaves a known
    /// position.
    fn take_back(&self, board: &mut Board) -> Option<Cell> {
        board.to_move = !board.to_move;
        let own = || board.moves().iter().copied().filter(|&cell| board.holds(cell, board.to_move));
        let leaves_known = |&cell: &Cell| {
            let mut earlier = board.clone();
            earlier.lift(cell);
            Key::of(&earlier).is_ok_and(|key| self.find(&key).is_some())
        };
        let cell = own()
            .find(leaves_known)
            .or_else(|| own().max_by_key(|cell| cell.gaps(board.size().centre())))?;
        board.lift(cell);
        Some(cell)
    }
}
