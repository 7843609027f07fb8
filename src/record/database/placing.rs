//! Converting a database to a tree, by giving each position a node.
//!
//! If the tree already has the position, in any orientation, that node is used. Otherwise the
//! position becomes a child of a position that is one move or pass earlier. If there is no such
//! position, it becomes a set-up under the root.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::key::{board_of, game_of};
use super::store::Database;
use crate::game::{Board, Cell, SetUp, Symmetry};
use crate::record::hashes::Hashes;
use crate::record::merge::TreeMerger;
use crate::record::note::Note;
use crate::record::tree::{NodeId, Onward, Play, Tree};

impl Database {
    /// Adds to a tree all the positions that have the tree's rule and size.
    pub fn add_to(&self, merger: &mut TreeMerger) -> Result<()> {
        let (rule, size) = (merger.tree.rule(), merger.tree.size());
        let mut records: Vec<(&[u8], &[u8])> =
            self.positions().filter(|(key, _)| game_of(key) == Some((rule, size))).collect();
        records.sort_by_cached_key(|(key, _)| board_of(key).map_or(0, |board| board.moves().len()));
        let board_at = |index: usize| {
            board_of(records[index].0).with_context(|| format!("position {}", index + 1))
        };
        let mut homes = Homes::of(&merger.tree);
        // Positions are placed in order of their number of stones. One that follows a pass has as
        // many stones as its parent, so it waits until the others with that number are placed.
        let mut waiting: Vec<Board> = Vec::new();
        for index in 0..records.len() {
            let board = board_at(index)?;
            if waiting.first().is_some_and(|first| first.moves().len() < board.moves().len()) {
                waiting.drain(..).try_for_each(|it| homes.place_orphan(&mut merger.tree, &it))?;
            }
            if !homes.place_after_move(&mut merger.tree, &board)? {
                waiting.push(board);
            }
        }
        waiting.iter().try_for_each(|board| homes.place_orphan(&mut merger.tree, board))?;

        for (index, (_, bytes)) in records.iter().enumerate() {
            let (board, entry) = (board_at(index)?, self.entry(rule, bytes));
            let home = homes.find(&Hashes::of(&board)).expect("it has been placed");
            merger.notes.add(&mut merger.tree, home.id, entry.note());
            for (cell, text) in entry.labels_on(size) {
                let id = labelled_child(&mut merger.tree, home, board.twins(cell), text)?;
                merger.notes.add(
                    &mut merger.tree,
                    id,
                    Note { label: text.into(), ..Note::default() },
                );
            }
        }
        Ok(())
    }
}

/// Finds or adds the child that gets a label. In a symmetric position, the database has one label
/// for a whole set of equivalent moves. A child that already has this label is preferred, and then
/// one that is a real move.
fn labelled_child(
    tree: &mut Tree,
    home: Home,
    twins: impl Iterator<Item = Cell>,
    text: &str,
) -> Result<NodeId> {
    let merit = |cell: &Cell| {
        let child = tree.find_child(home.id, Play::Caption(*cell));
        child.map(|id| (tree.note(id).label == text, tree.play(id).is_step()))
    };
    let cell = twins.map(|twin| home.symmetry.apply(tree.size(), twin)).max_by_key(merit);
    tree.child(home.id, Play::Caption(cell.expect("a cell is its own twin")))
}

/// A position's node, and the symmetry that maps the position onto the tree's orientation.
#[derive(Clone, Copy)]
struct Home {
    id: NodeId,
    symmetry: Symmetry,
}

/// The [`Home`] of each position in the tree, keyed by the smallest hash among the position's
/// orientations. The stored symmetry maps from the orientation that has that hash.
struct Homes(HashMap<u128, Home>);

impl Homes {
    fn of(tree: &Tree) -> Self {
        let mut homes = Self(HashMap::new());
        tree.visit_positions(|id, board| {
            homes.insert(&Hashes::of(board), Home { id, symmetry: Symmetry::IDENTITY });
            Onward::Descend
        });
        homes
    }

    /// Finds a position's node. The returned symmetry maps from the board that `hashes` was
    /// computed for.
    fn find(&self, hashes: &Hashes) -> Option<Home> {
        let (hash, to_least) = hashes.least();
        self.0.get(&hash).map(|home| Home { symmetry: to_least.then(home.symmetry), ..*home })
    }

    fn insert(&mut self, hashes: &Hashes, home: Home) {
        let (hash, to_least) = hashes.least();
        self.0
            .entry(hash)
            .or_insert(Home { symmetry: to_least.inverse().then(home.symmetry), ..home });
    }

    /// Adds a position as a move from one of its parents, if the tree has one. Returns whether the
    /// tree now has the position.
    fn place_after_move(&mut self, tree: &mut Tree, board: &Board) -> Result<bool> {
        let (hashes, mover) = (Hashes::of(board), !board.to_move);
        if self.find(&hashes).is_some() {
            return Ok(true);
        }
        let parent =
            |cell: Cell| Some((cell, self.find(&hashes.passed().toggled(board, cell, mover))?));
        let Some((cell, parent)) = board.stones_of(mover).find_map(parent) else {
            return Ok(false);
        };
        let id = tree.child(parent.id, Play::Stone(parent.symmetry.apply(board.size(), cell)))?;
        self.insert(&hashes, Home { id, ..parent });
        Ok(true)
    }

    /// Adds a position that no move leads to, as a pass if possible and otherwise as a set-up.
    fn place_orphan(&mut self, tree: &mut Tree, board: &Board) -> Result<()> {
        let hashes = Hashes::of(board);
        if self.find(&hashes).is_some() {
            return Ok(());
        }
        let (parent, play) = match self.find(&hashes.passed()) {
            Some(parent) => (parent, Play::Pass),
            None => {
                let root = Home { id: NodeId::ROOT, symmetry: Symmetry::IDENTITY };
                (root, tree.play_of(SetUp::of(board))?)
            }
        };
        self.insert(&hashes, Home { id: tree.child(parent.id, play)?, ..parent });
        Ok(())
    }
}
