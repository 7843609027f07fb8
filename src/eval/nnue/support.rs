//! Supports: network inputs for how much is being built across a cell's lines.
//!
//! A [`Link`](super::Link) gives the strongest threat on a line. A support also counts the quiet
//! patterns, and how many there are, which decides whether an attack from the cell can go on.

use crate::game::{Cell, Colour, Direction};
use crate::position::{Pattern, Position};

/// One line through a cell: the pattern that a viewer would make on it, and the level of that
/// viewer's potential on the lines that cross it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Support(u8);

/// What a cell's vector is used for. Each role has its own vectors for the supports.
#[derive(Clone, Copy)]
pub enum CellRole {
    Junction,
    Move,
}

impl Support {
    pub const LEVELS: usize = Self::THRESHOLDS.len() + 1;
    pub const COUNT: usize = Pattern::COUNT * Self::LEVELS;
    /// The potential at which each level after the lowest begins.
    const THRESHOLDS: [u8; 15] = [1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 22, 26, 31, 38, 47];

    #[inline(always)]
    pub fn through(position: &Position, cell: Cell, viewer: Colour) -> [Self; 4] {
        let (shape, mut supports) = (position.shape(cell, viewer), [Self(0); 4]);
        for direction in Direction::ALL {
            let level = Self::level(position.potential_across(cell, direction)[viewer]);
            let index = shape.pattern_number(direction) * Self::LEVELS + level;
            supports[direction as usize] = Self(index as u8);
        }
        supports
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn level(potential: u8) -> usize {
        static LEVELS: [u8; 256] = {
            let (mut levels, mut potential, mut level) = ([0; 256], 0, 0);
            while potential < levels.len() {
                if level + 1 < Support::LEVELS && Support::THRESHOLDS[level] as usize == potential {
                    level += 1;
                }
                levels[potential] = level as u8;
                potential += 1;
            }
            levels
        };
        LEVELS[usize::from(potential)].into()
    }
}

impl CellRole {
    pub const COUNT: usize = 2;

    /// Where this role's rows begin among the supports. `side` is 0 if the mover is the viewer.
    #[inline(always)]
    pub fn first_row(self, side: usize) -> usize {
        (2 * self as usize + side) * Support::COUNT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Evaluator;
    use crate::game::{Board, Rule, Size, notation};

    /// A file identifies a row only by its place, so other numbers would break stored networks.
    #[test]
    fn supports_keep_their_numbers() {
        assert_eq!([0, 1, 4, 5, 6, 46, 47, 255].map(Support::level), [0, 1, 4, 4, 5, 14, 15, 15]);
        let moves = notation::read_moves("h8a1h9a15i8o1", Size::FIFTEEN).unwrap();
        let board = Board::from_moves(Size::FIFTEEN, Rule::Freestyle, &moves).unwrap();
        let evaluator = Evaluator::embedded(Rule::Freestyle);
        let supports =
            Support::through(&evaluator.position(&board), Cell::new(9, 7), Colour::Black);
        assert_eq!(supports.map(Support::index), [179, 43, 41, 41]);
    }
}
