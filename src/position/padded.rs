//! An array with an entry for each cell, whose lines can be read without a test for the edge.

use std::ops::{Index, IndexMut};

use crate::game::{Cell, Direction};

const MOST_STEPS: usize = 4;
const MARGIN: usize = MOST_STEPS * (Cell::STRIDE + 1);

/// An entry for each cell. The entries off the board keep their default value.
#[derive(Clone, PartialEq)]
pub struct Padded<T>([T; Cell::SLOTS + 2 * MARGIN]);

impl<T: Copy + Default> Padded<T> {
    pub fn new() -> Self {
        Self([T::default(); _])
    }

    /// Combines the entries within `STEPS` of `cell` on one line, but not the cell's own. Stones in
    /// between are ignored, because checking them takes much longer and tells the network little
    /// more.
    #[inline(always)]
    pub fn fold_line<const STEPS: usize>(
        &self,
        cell: Cell,
        direction: Direction,
        combine: impl Fn(T, T) -> T,
    ) -> T {
        const { assert!(STEPS <= MOST_STEPS) };
        let (centre, (dx, dy)) = (MARGIN + cell.index(), direction.step());
        let stride = (dy * Cell::STRIDE as i32 + dx).unsigned_abs() as usize;
        let mut total = T::default();
        for steps in 1..=STEPS {
            let pair = combine(self.0[centre - steps * stride], self.0[centre + steps * stride]);
            total = combine(total, pair);
        }
        total
    }
}

impl<T> Index<Cell> for Padded<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[MARGIN + cell.index()]
    }
}

impl<T> IndexMut<Cell> for Padded<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[MARGIN + cell.index()]
    }
}
