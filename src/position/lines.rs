//! The stones, kept as one 64-bit word for each row, column and diagonal.
//!
//! A cell takes two bits. The longest line, with [`REACH`] walls at each end, fills a word exactly,
//! so reading the cells around a cell never needs a bounds test.

use super::pattern::{REACH, Span};
use crate::game::{Cell, Colour, Direction, Size};

/// The number of states of the [`REACH`] cells on one side of a centre.
pub const HALF_STATES: usize = 1 << (2 * REACH);

/// The two bits of one cell: free, black, white or wall. Dead stones are walls.
#[derive(Clone, Copy)]
pub struct Content(u64);

impl Content {
    pub const FREE: Self = Self(0b00);
    pub const WALL: Self = Self(0b11);

    pub fn stone(colour: Colour) -> Self {
        Self(colour as u64 + 1)
    }

    /// Whether the cell at `place` of the packed `cells` has this content.
    pub fn is_at(self, cells: usize, place: usize) -> bool {
        (cells >> (2 * place)) as u64 & 0b11 == self.0
    }
}

/// A line's word, rotated so that its low bits hold a centre and the [`REACH`] cells on each side.
#[derive(Clone, Copy)]
pub struct Window(u64);

impl Window {
    pub fn of_halves(behind: usize, ahead: usize) -> Self {
        Self((behind | ahead << (2 * (REACH + 1))) as u64)
    }

    pub fn behind(self) -> usize {
        self.0 as usize % HALF_STATES
    }

    pub fn ahead(self) -> usize {
        (self.0 >> (2 * (REACH + 1))) as usize % HALF_STATES
    }

    /// The window of the cell some steps along the same line.
    pub fn slid(self, steps: i32) -> Self {
        Self(self.0.rotate_right((2 * steps) as u32))
    }

    pub fn has_free_centre(self) -> bool {
        Content::FREE.is_at(self.0 as usize, REACH)
    }

    pub fn free_cells(self) -> Span {
        let places = (0..=2 * REACH).filter(|&place| Content::FREE.is_at(self.0 as usize, place));
        places.map(|place| 1 << place).sum()
    }
}

/// Every line's word, indexed by direction and then by line.
#[derive(Clone, PartialEq)]
pub struct Lines([[u64; 64]; 4]);

impl Lines {
    pub fn empty(size: Size) -> Self {
        let mut lines = Self([[u64::MAX; 64]; 4]);
        size.cells().for_each(|cell| lines.toggle(cell, Content::WALL));
        lines
    }

    /// Puts a stone or a wall on a free cell, or removes the same content again.
    pub fn toggle(&mut self, cell: Cell, content: Content) {
        for direction in Direction::ALL {
            let (line, place) = locate(cell, direction);
            self.0[direction as usize][line] ^= content.0 << (2 * (place + REACH));
        }
    }

    pub fn window(&self, cell: Cell, direction: Direction) -> Window {
        let (line, place) = locate(cell, direction);
        Window(self.0[direction as usize][line]).slid(place as i32)
    }
}

/// Which line of a direction a cell lies on, and how far along it.
fn locate(cell: Cell, direction: Direction) -> (usize, usize) {
    let (x, y) = (cell.x(), cell.y());
    match direction {
        Direction::Row => (y, x),
        Direction::Column => (x, y),
        Direction::Falling => (x + 31 - y, x),
        Direction::Rising => (x + y, x),
    }
}
