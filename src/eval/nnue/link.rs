//! Links: network inputs for the threats that can be made elsewhere on a cell's lines.
//!
//! A line feature describes only the stones on the line. But a forcing move is worth more if it
//! prepares another threat further along, and less if the block makes a threat of its own.

use crate::game::{Cell, Colour, Direction};
use crate::position::{Blocks, CellSet, Pattern, Position, Threats};

/// One line through a cell: the pattern that a viewer would make on it, and the strongest threat
/// that either colour could make on its other cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(u16);

impl Link {
    pub const COUNT: usize = Pattern::COUNT * Threats::RANKS * Threats::RANKS;

    #[inline(always)]
    pub fn through(position: &Position, cell: Cell, viewer: Colour) -> [Self; 4] {
        let (shape, nearby) = (position.shape(cell, viewer), position.threats_in_line_with(cell));
        let mut links = [Self(0); 4];
        for direction in Direction::ALL {
            let rank = |colour: Colour| nearby[direction as usize][colour].rank();
            let own = shape.pattern_number(direction) * Threats::RANKS + rank(viewer);
            links[direction as usize] = Self((own * Threats::RANKS + rank(!viewer)) as u16);
        }
        links
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// The ranks of the viewer's and the opponent's threats in the link with this index.
    pub fn ranks_at(index: usize) -> [usize; 2] {
        [index / Threats::RANKS % Threats::RANKS, index % Threats::RANKS]
    }
}

/// The cells where a colour would make a three or a four and also extend another line. Attacks run
/// through these cells, and there are few enough to compute them from scratch in each position.
#[inline(always)]
pub fn junctions(cpu: impl Blocks, position: &Position, colour: Colour) -> CellSet {
    position.cells_with_using(cpu, colour, Threats::THREE_PLUS | Threats::FOUR_PLUS)
}
