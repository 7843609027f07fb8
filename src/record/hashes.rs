//! Hashing a position in all its orientations.

use crate::game::{Board, Cell, Colour, Symmetry};
use crate::util::Random;

/// The Zobrist hash of a position under each symmetry. The hashes of a parent or a child follow by
/// toggling one stone, so each is looked up in constant time. With 128 bits, collisions do
/// not happen in practice.
#[derive(Clone, Copy)]
pub struct Hashes([Option<(u128, Symmetry)>; 8]);

impl Hashes {
    pub fn of(board: &Board) -> Self {
        let mut symmetries = Symmetry::all(board.size());
        let mut hashes = Self(std::array::from_fn(|_| Some((0, symmetries.next()?))));
        for colour in Colour::BOTH {
            hashes =
                board.stones_of(colour).fold(hashes, |it, cell| it.toggled(board, cell, colour));
        }
        if board.to_move == Colour::White { hashes.passed() } else { hashes }
    }

    pub fn passed(self) -> Self {
        self.changed(|_| random_bits(0))
    }

    /// The hashes after a stone is added or removed.
    pub fn toggled(self, board: &Board, cell: Cell, colour: Colour) -> Self {
        self.changed(|it| {
            random_bits(1 + 2 * it.apply(board.size(), cell).index() + colour as usize)
        })
    }

    fn changed(self, bits: impl Fn(Symmetry) -> u128) -> Self {
        Self(self.0.map(|image| image.map(|(hash, symmetry)| (hash ^ bits(symmetry), symmetry))))
    }

    /// The smallest hash, which is the same in every orientation, and the symmetry that gives it.
    pub fn least(&self) -> (u128, Symmetry) {
        self.0.into_iter().flatten().min_by_key(|&(hash, _)| hash).expect("there is the identity")
    }
}

fn random_bits(number: usize) -> u128 {
    let mut random = Random::for_job(0, number as u64);
    u128::from(random.next()) << 64 | u128::from(random.next())
}
