//! A policy bonus for cells near the recent moves. Good moves tend to lie close to those, and
//! especially on a line with them.

use crate::game::Cell;
use crate::position::Rows;

/// The offset between two cells, ignoring rotation and reflection.
#[derive(Clone, Copy)]
pub struct Nearness(u8);

impl Nearness {
    /// All offsets longer than this share one value, [`Self::FAR`].
    const RANGE: usize = 6;
    pub const COUNT: usize = (Self::RANGE + 1) * (Self::RANGE + 2) / 2 + 1;
    const FAR: Self = Self(Self::COUNT as u8 - 1);

    /// Looks the offset up by the difference of the cells' indices. Rows are so much longer than
    /// any board that two offsets with the same difference are both far.
    #[inline(always)]
    pub fn between(first: Cell, second: Cell) -> Self {
        static BY_DIFFERENCE: [Nearness; 2 * Cell::SLOTS] = {
            let (range, width) = (Nearness::RANGE, 2 * Nearness::RANGE + 1);
            let (mut table, mut place) = ([Nearness::FAR; _], 0);
            while place < width * width {
                let (x, y) = (place % width, place / width);
                let slot = Cell::SLOTS + Cell::new(x, y).index() - Cell::new(range, range).index();
                table[slot] = Nearness::within_range(x.abs_diff(range), y.abs_diff(range));
                place += 1;
            }
            table
        };
        BY_DIFFERENCE[Cell::SLOTS + first.index() - second.index()]
    }

    const fn within_range(dx: usize, dy: usize) -> Self {
        let (long, short) = if dx > dy { (dx, dy) } else { (dy, dx) };
        Self((long * (long + 1) / 2 + short) as u8)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

const BOARD: usize = size_of::<Rows>();

/// Each cell's policy bonus for its nearness to one move.
///
/// The bonuses are computed once, around the middle of an array twice as long as a board. A slice
/// of it at the right offset is then a whole board of bonuses, centred on any cell.
pub struct NearnessBonus([u8; 2 * BOARD]);

impl NearnessBonus {
    pub fn new(weights: &[i16; Nearness::COUNT]) -> Self {
        let bonus = |nearness: Nearness| weights[nearness.index()].clamp(0, u8::MAX.into()) as u8;
        let mut strip = [bonus(Nearness::FAR); 2 * BOARD];
        let middle = Cell::new(Nearness::RANGE, Nearness::RANGE);
        for y in 0..=2 * Nearness::RANGE {
            for cell in (0..=2 * Nearness::RANGE).map(|x| Cell::new(x, y)) {
                strip[BOARD + cell.index() - middle.index()] =
                    bonus(Nearness::between(cell, middle));
            }
        }
        Self(strip)
    }

    pub fn around(&self, cell: Cell) -> &Rows {
        self.0[BOARD - cell.index()..].first_chunk().expect("the strip is two boards long")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn the_table_agrees_with_the_gaps_between_any_two_cells() {
        for first in Size::LARGEST.cells() {
            for second in Size::LARGEST.cells() {
                let expected = match first.gaps(second) {
                    (long @ ..=Nearness::RANGE, short) => long * (long + 1) / 2 + short,
                    _ => Nearness::COUNT - 1,
                };
                assert_eq!(Nearness::between(first, second).index(), expected);
            }
        }
    }
}
