//! Planes, which hold a byte for every cell, and the vector scans that read a whole plane.
//!
//! Because the scans are quick, a move only has to store bytes, and no counts or lists of threats
//! need to be kept up to date.

#[allow(unsafe_code)]
mod blocks;

use std::ops::{Index, IndexMut};

use super::CellSet;
use crate::game::{Cell, Size};
use crate::util::fastest;
use blocks::Block;
pub use blocks::Blocks;

const ROWS: usize = Size::MAX_SIDE;

/// The part of a plane that covers the largest board.
pub type Rows = [u8; ROWS * Cell::STRIDE];

/// One byte for each cell, indexed by [`Cell::index`].
#[derive(Clone, PartialEq)]
#[repr(align(64))]
pub struct Plane([u8; Cell::SLOTS]);

impl Plane {
    pub const ZERO: Self = Self([0; Cell::SLOTS]);

    /// The bitwise OR of all bytes.
    #[inline(always)]
    pub fn union(&self, cpu: impl Blocks) -> u8 {
        let mut union = [0; _];
        for &block in self.blocks() {
            union = cpu.either(union, block);
        }
        let words: [u64; 8] = bytemuck::must_cast(union);
        let word = words.into_iter().fold(0, |all, word| all | word);
        [32, 16, 8].into_iter().fold(word, |word, half| word | word >> half) as u8
    }

    /// The cells that have any of these bits.
    pub fn cells_with(&self, bits: u8) -> CellSet {
        fastest!(|cpu| self.sifted(cpu, bits, 0))
    }

    /// How many cells have any of these bits.
    pub fn count_with(&self, bits: u8) -> u32 {
        fastest!(|cpu| {
            self.blocks().iter().fold(0, |sum, &block| sum + cpu.sift(block, bits, 0).count_ones())
        })
    }

    /// The cells whose bytes are greater than `floor`.
    pub fn cells_above(&self, floor: u8) -> CellSet {
        fastest!(|cpu| self.sifted(cpu, u8::MAX, floor))
    }

    /// The highest byte.
    pub fn top(&self) -> u8 {
        fastest!(|cpu| self.maximum(cpu))
    }

    /// The highest byte and the first cell that has it.
    pub fn highest(&self) -> (Cell, u8) {
        fastest!(|cpu| {
            let top = self.maximum(cpu);
            let first = self.sifted(cpu, u8::MAX, top.saturating_sub(1)).iter().next();
            (first.unwrap_or(Cell::new(0, 0)), top)
        })
    }

    /// Sets each byte to `base` plus the bonuses, saturating at 255. A byte stays zero where `base`
    /// is zero.
    pub fn set_to_sum<const N: usize>(&mut self, base: &Self, bonuses: [&Rows; N]) {
        fastest!(|_| sum(self.rows_mut(), base.rows(), bonuses))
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

    fn blocks(&self) -> &[Block] {
        self.rows().as_chunks().0
    }

    #[inline(always)]
    fn maximum(&self, cpu: impl Blocks) -> u8 {
        let mut tops = [0; _];
        for &block in self.blocks() {
            tops = cpu.higher(tops, block);
        }
        tops.iter().copied().fold(0, u8::max)
    }

    /// The cells whose bytes, masked with `kept`, are greater than `floor`.
    #[inline(always)]
    pub fn sifted(&self, cpu: impl Blocks, kept: u8, floor: u8) -> CellSet {
        let mut words = [0; _];
        for (word, &block) in words.iter_mut().zip(self.blocks()) {
            *word = cpu.sift(block, kept, floor);
        }
        CellSet::from_words(words)
    }
}

/// The loop of [`Plane::set_to_sum`]. It is a separate function because the compiler knows that
/// reference parameters do not overlap.
#[inline(always)]
fn sum<const N: usize>(total: &mut Rows, base: &Rows, bonuses: [&Rows; N]) {
    for (index, (total, &base)) in total.iter_mut().zip(base).enumerate() {
        let sum = bonuses.iter().fold(base, |sum, bonus| sum.saturating_add(bonus[index]));
        *total = if base == 0 { 0 } else { sum };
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
    use crate::util::{Instructions, Random, using};

    fn sparse_plane(random: &mut Random) -> Plane {
        let mut plane = Plane::ZERO;
        for _ in 0..random.below(40) * random.below(10) {
            let byte = random.next() as u8 >> random.below(8);
            plane[Cell::new(random.below(ROWS), random.below(ROWS))] = byte;
        }
        plane
    }

    fn cells() -> impl DoubleEndedIterator<Item = Cell> {
        (0..size_of::<Rows>()).map(Cell::from_index)
    }

    #[test]
    fn all_instructions_agree_with_plain_loops() {
        let mut random = Random::new(2);
        for _ in 0..500 {
            let plane = sparse_plane(&mut random);
            let [kept, floor] = [(); 2].map(|()| random.next() as u8 >> random.below(2));
            let found: CellSet = cells().filter(|&cell| plane[cell] & kept > floor).collect();
            let union = cells().fold(0, |all, cell| all | plane[cell]);
            let top = cells().fold(0, |top, cell| plane[cell].max(top));
            for instructions in Instructions::available() {
                assert_eq!(using!(instructions, |cpu| plane.sifted(cpu, kept, floor)), found);
                assert_eq!(using!(instructions, |cpu| plane.union(cpu)), union);
                assert_eq!(using!(instructions, |cpu| plane.maximum(cpu)), top);
            }
        }
    }

    #[test]
    fn scans_agree_with_plain_loops() {
        let mut random = Random::new(1);
        for _ in 0..500 {
            let planes = [sparse_plane(&mut random), sparse_plane(&mut random)];
            let [first, second] = &planes;

            let bits = random.next() as u8;
            let found = cells().filter(|&cell| first[cell] & bits != 0).collect();
            assert_eq!(first.cells_with(bits), found);
            assert_eq!(first.count_with(bits) as usize, found.iter().count());

            let found = cells().filter(|&cell| first[cell] > bits).collect();
            assert_eq!(first.cells_above(bits), found);

            let top = cells().rev().map(|cell| (cell, first[cell])).max_by_key(|pair| pair.1);
            assert_eq!(Some(first.highest()), top);
            assert_eq!(first.top(), first.highest().1);

            let mut total = Plane::ZERO;
            total.set_to_sum(first, [first.rows(), second.rows()]);
            for cell in cells() {
                let sum = (2 * u32::from(first[cell]) + u32::from(second[cell])).min(255);
                assert_eq!(total[cell], if first[cell] == 0 { 0 } else { sum as u8 });
            }
        }
    }
}
