//! A byte for every cell, and the scans that read a whole board of them a row at a time.
//!
//! Scanning is what lets a move get by with storing bytes, instead of keeping counts and lists.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;

use std::ops::{Index, IndexMut};

use super::CellSet;
use crate::game::{Cell, Size};
use crate::util::fastest;

const ROWS: usize = Size::MAX_SIDE;

/// The bytes of the largest board.
pub type Rows = [u8; ROWS * Cell::STRIDE];

#[derive(Clone, PartialEq)]
#[repr(align(64))]
pub struct Plane([u8; Cell::SLOTS]);

impl Plane {
    pub const ZERO: Self = Self([0; Cell::SLOTS]);

    /// For each of two planes, every bit that is set anywhere in it.
    pub fn unions([first, second]: &[Self; 2]) -> [u8; 2] {
        fastest!(unions(first.rows(), second.rows()))
    }

    /// The cells that have any of these bits.
    pub fn cells_with(&self, bits: u8) -> CellSet {
        fastest!(cells_with(self.rows(), bits))
    }

    /// The cells whose bytes are higher than this.
    pub fn cells_above(&self, floor: u8) -> CellSet {
        fastest!(cells_above(self.rows(), floor))
    }

    /// The highest byte and the first cell that has it.
    pub fn highest(&self) -> (Cell, u8) {
        fastest!(highest(self.rows()))
    }

    /// Becomes `base` plus the bonuses, stopping at 255. Where `base` is zero, so is the sum.
    pub fn set_to_sum<const N: usize>(&mut self, base: &Self, bonuses: [&Rows; N]) {
        fastest!(sum(self.rows_mut(), base.rows(), bonuses))
    }

    pub fn clear(&mut self) {
        self.rows_mut().fill(0);
    }

    pub fn rows(&self) -> &Rows {
        self.0.first_chunk().expect("a plane holds the largest board")
    }

    fn rows_mut(&mut self) -> &mut Rows {
        self.0.first_chunk_mut().expect("a plane holds the largest board")
    }
}

impl Index<Cell> for Plane {
    type Output = u8;

    fn index(&self, cell: Cell) -> &u8 {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Plane {
    fn index_mut(&mut self, cell: Cell) -> &mut u8 {
        &mut self.0[cell.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::Random;

    fn sparse_plane(random: &mut Random) -> Plane {
        let mut plane = Plane::ZERO;
        for _ in 0..random.below(40) * random.below(10) {
            let byte = random.next() as u8 >> random.below(8);
            plane[Cell::new(random.below(ROWS), random.below(ROWS))] = byte;
        }
        plane
    }

    #[test]
    fn the_fastest_kernels_and_the_portable_ones_agree_with_plain_loops() {
        let mut random = Random::new(1);
        let cells = || (0..size_of::<Rows>()).map(Cell::from_index);
        for _ in 0..500 {
            let planes = [sparse_plane(&mut random), sparse_plane(&mut random)];
            let [first, second] = &planes;

            let unions =
                [first, second].map(|plane| cells().fold(0, |all, cell| all | plane[cell]));
            assert_eq!(Plane::unions(&planes), unions);
            assert_eq!(portable::unions(first.rows(), second.rows()), unions);

            let bits = random.next() as u8;
            let found = cells().filter(|&cell| first[cell] & bits != 0).collect();
            assert_eq!(first.cells_with(bits), found);
            assert_eq!(portable::cells_with(first.rows(), bits), found);

            let found = cells().filter(|&cell| first[cell] > bits).collect();
            assert_eq!(first.cells_above(bits), found);
            assert_eq!(portable::cells_above(first.rows(), bits), found);

            let top = cells().rev().map(|cell| (cell, first[cell])).max_by_key(|pair| pair.1);
            assert_eq!(Some(first.highest()), top);
            assert_eq!(Some(portable::highest(first.rows())), top);

            let (mut fast, mut slow) = (Plane::ZERO, Plane::ZERO);
            fast.set_to_sum(first, [first.rows(), second.rows()]);
            portable::sum(slow.rows_mut(), first.rows(), [first.rows(), second.rows()]);
            for cell in cells() {
                let sum = (2 * u32::from(first[cell]) + u32::from(second[cell])).min(255);
                let expected = if first[cell] == 0 { 0 } else { sum as u8 };
                assert_eq!((fast[cell], slow[cell]), (expected, expected));
            }
        }
    }
}
