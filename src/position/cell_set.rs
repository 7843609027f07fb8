//! A set of cells, one bit each.

use std::borrow::BorrowMut;
use std::ops::{BitAndAssign, BitOrAssign};

use super::pattern::{REACH, Span};
use crate::game::{Cell, Direction, Size};
use crate::util::set_bits;

const WORDS: usize = Size::MAX_SIDE * Cell::STRIDE / 64;

/// A bitset of cells, indexed by [`Cell::index`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    pub const EMPTY: Self = Self([0; WORDS]);
    /// The set with every bit set, including cells off the board. It is the starting value for
    /// intersections.
    pub const EVERYTHING: Self = Self([u64::MAX; WORDS]);

    /// Builds a set from its words, which hold one bit for each cell in index order.
    pub fn from_words(words: [u64; WORDS]) -> Self {
        Self(words)
    }

    pub fn single(cell: Cell) -> Self {
        [cell].into_iter().collect()
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(cell.index() / 64).is_some_and(|word| word >> (cell.index() % 64) & 1 == 1)
    }

    pub fn iter(self) -> Cells<Self> {
        Cells { filled_words: self.filled_words(), set: self }
    }

    /// Like [`Self::iter`], but it empties the set. It is quicker, because an iterator that does not
    /// hold the words itself can stay in registers.
    #[inline(always)]
    pub fn drain(&mut self) -> Cells<&mut Self> {
        Cells { filled_words: self.filled_words(), set: self }
    }

    #[inline(always)]
    fn filled_words(&self) -> u32 {
        self.0.iter().rev().fold(0, |filled, &word| 2 * filled + u32::from(word != 0))
    }
}

/// An iterator over a set's cells. It keeps a mask of the non-empty words, which saves a
/// mispredicted branch for each word.
pub struct Cells<S> {
    set: S,
    filled_words: u32,
}

impl<S: BorrowMut<CellSet>> Iterator for Cells<S> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let index = self.filled_words.trailing_zeros() as usize;
        let word = self.set.borrow_mut().0.get_mut(index)?;
        let cell = Cell::from_index(64 * index + word.trailing_zeros() as usize);
        *word &= *word - 1;
        self.filled_words ^= u32::from(*word == 0) << index;
        Some(cell)
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(cells);
        set
    }
}

impl BitAndAssign for CellSet {
    fn bitand_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }
}

/// The cells of a span around `centre`.
pub fn cells_of(span: Span, centre: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
    set_bits(span).map(move |place| centre.along(direction, place as i32 - REACH as i32))
}
