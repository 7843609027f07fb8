//! Giving each position of a database a node in a tree.
//!
//! A position goes where the tree has it already, in any orientation. Otherwise it goes under a
//! position that is one move earlier. If there is none, it is set up on the empty board.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::key::{board_of, game_of};
use super::store::Database;
use crate::game::{Board, Cell, Colour, SetUp, Symmetry};
use crate::record::merge::Growing;
use crate::record::note::Note;
use crate::record::tree::{NodeId, Onward, Play, Tree};
use crate::util::Random;

impl Database {
    /// Adds the positions that are under the tree's rule and size.
    pub fn add_to(&self, growing: &mut Growing) -> Result<()> {
        let (rule, size) = (growing.tree.rule(), growing.tree.size());
        let mut records: Vec<(&[u8], &[u8])> =
            self.positions().filter(|(key, _)| game_of(key) == Some((rule, size))).collect();
        records.sort_by_cached_key(|(key, _)| board_of(key).map_or(0, |board| board.moves().len()));
        let board_at = |index: usize| {
            board_of(records[index].0).with_context(|| format!("position {}", index + 1))
        };
        let mut homes = Homes::of(&growing.tree);
        // A position that follows a pass has as many stones as its parent, so it has to wait until
        // all others of that size are placed.
        let mut waiting: Vec<Board> = Vec::new();
        for index in 0..records.len() {
            let board = board_at(index)?;
            if waiting.first().is_some_and(|first| first.moves().len() < board.moves().len()) {
                waiting.drain(..).try_for_each(|it| homes.place_orphan(&mut growing.tree, &it))?;
            }
            if !homes.place_after_move(&mut growing.tree, &board)? {
                waiting.push(board);
            }
        }
        waiting.iter().try_for_each(|board| homes.place_orphan(&mut growing.tree, board))?;

        for (index, (_, bytes)) in records.iter().enumerate() {
            let (board, entry) = (board_at(index)?, self.entry(rule, bytes));
            let home = homes.find(&Hashes::of(&board)).expect("it has been placed");
            growing.notes.add(&mut growing.tree, home.id, entry.note());
            for (cell, text) in entry.labels_on(size) {
                let id = labelled_child(&mut growing.tree, home, board.twins(cell), text)?;
                growing.notes.add(
                    &mut growing.tree,
                    id,
                    Note { label: text.into(), ..Note::default() },
                );
            }
        }
        Ok(())
    }
}

/// The database has one label for all the images of a move. It goes to the image that the tree has.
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

/// A position's node, and the symmetry that turns some image of the position into the tree's.
#[derive(Clone, Copy)]
struct Home {
    id: NodeId,
    symmetry: Symmetry,
}

/// The home of each position that the tree has, by the least of its hashes. The symmetry begins from
/// the image that has that hash.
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

    /// The symmetry of the result begins from the board that was hashed.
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

    /// Tells whether the tree has the position now.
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

    /// Places a position that no move leads to.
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

/// The Zobrist hash of each image of a position. With these, each of a position's possible parents
/// is looked up in constant time. At 128 bits, two positions never share one in practice.
#[derive(Clone, Copy)]
struct Hashes([Option<(u128, Symmetry)>; 8]);

impl Hashes {
    fn of(board: &Board) -> Self {
        let mut symmetries = Symmetry::all(board.size());
        let mut hashes = Self(std::array::from_fn(|_| Some((0, symmetries.next()?))));
        for colour in Colour::BOTH {
            hashes =
                board.stones_of(colour).fold(hashes, |it, cell| it.toggled(board, cell, colour));
        }
        if board.to_move == Colour::White { hashes.passed() } else { hashes }
    }

    fn passed(self) -> Self {
        self.changed(|_| random_bits(0))
    }

    /// With a stone added or taken off.
    fn toggled(self, board: &Board, cell: Cell, colour: Colour) -> Self {
        self.changed(|it| {
            random_bits(1 + 2 * it.apply(board.size(), cell).index() + colour as usize)
        })
    }

    fn changed(self, bits: impl Fn(Symmetry) -> u128) -> Self {
        Self(self.0.map(|image| image.map(|(hash, symmetry)| (hash ^ bits(symmetry), symmetry))))
    }

    fn least(&self) -> (u128, Symmetry) {
        self.0.into_iter().flatten().min_by_key(|&(hash, _)| hash).expect("there is the identity")
    }
}

fn random_bits(number: usize) -> u128 {
    let mut random = Random::for_job(0, number as u64);
    u128::from(random.next()) << 64 | u128::from(random.next())
}
