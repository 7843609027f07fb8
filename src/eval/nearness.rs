//! A policy bonus for cells near the recent moves. Good moves tend to lie close to those, and
//! especially on a line with them.

use crate::game::Cell;
use crate::position::Rows;

/// The offset between two cells, ignoring rotation and reflection.
#[derive(Clone, Copy)]
pub struct Nearness(usize);

impl Nearness {
    /// All offsets longer than this share one value, [`Self::FAR`].
    const RANGE: usize = 6;
    pub const COUNT: usize = (Self::RANGE + 1) * (Self::RANGE + 2) / 2 + 1;
    const FAR: Self = Self(Self::COUNT - 1);

    pub fn between(first: Cell, second: Cell) -> Self {
        match first.gaps(second) {
            (long @ ..=Self::RANGE, short) => Self(long * (long + 1) / 2 + short),
            _ => Self::FAR,
        }
    }

    pub fn index(self) -> usize {
        self.0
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
        let bonus = |nearness: Nearness| weights[nearness.0].clamp(0, u8::MAX.into()) as u8;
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
