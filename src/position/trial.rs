//! Stones that are only tried: they go onto the lines, and no cell is brought up to date.
//!
//! A chain of fours asks about a few cells at each step, so reading those afresh costs far less
//! than the forty that a real move updates.

use super::cell_set::cells_of;
use super::lines::Content;
use super::{Pattern, Position, Shape, Threats, zobrist};
use crate::game::{Cell, Colour, Direction, Stone};

/// A position with trial stones. They must all be lifted again before it is dropped.
pub struct Trial<'p, 'a> {
    position: &'p mut Position<'a>,
    key: u64,
}

/// What a stone on a free cell would make.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub cell: Cell,
    pub colour: Colour,
    pub shape: Shape,
    pub threats: Threats,
}

impl Prospect {
    /// Whether a five is sure to follow, if the stone is legal and the opponent has none to make.
    pub fn is_unstoppable(self) -> bool {
        // The threats of a cell that only looks banned do not show an open four.
        self.threats.has(Threats::OPEN_FOUR)
            || (self.threats.has(Threats::SUSPECT) && self.shape.best() == Pattern::OpenFour)
    }
}

impl<'p, 'a> Trial<'p, 'a> {
    pub fn new(position: &'p mut Position<'a>) -> Self {
        Self { key: position.key(), position }
    }

    /// The key that the position would have, had the trial stones been played.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Puts a stone down, or lifts it again.
    pub fn toggle(&mut self, cell: Cell, colour: Colour) {
        self.position.lines.toggle(cell, Content::stone(colour));
        self.key ^= zobrist::WHITE_TO_MOVE ^ zobrist::stone(cell, Stone::Live(colour));
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.position.lines.window(cell, Direction::Row).has_free_centre()
    }

    pub fn prospect(&self, cell: Cell, colour: Colour) -> Prospect {
        let shapes = self.position.read_shapes(cell);
        let threats = self.position.worth_table.threats(shapes, colour);
        Prospect { cell, colour, shape: shapes.of(colour), threats }
    }

    pub fn is_banned(&mut self, Prospect { cell, shape, threats, .. }: Prospect) -> bool {
        threats.has(Threats::SUSPECT) && self.position.shape_is_banned(cell, shape)
    }

    /// The cells that stop a single four. Only caro ever has more than one.
    pub fn blocks(
        &self,
        Prospect { cell, colour, shape, .. }: Prospect,
    ) -> impl Iterator<Item = Cell> + use<> {
        let direction = shape.directions(Pattern::is_four).next().unwrap_or(Direction::Row);
        cells_of(self.position.key_cells(cell, direction, colour).spoil, cell, direction)
    }

    /// Adds the cells on which a four might follow this stone, unless they are listed already.
    pub fn add_next_fours(
        &self,
        Prospect { cell, colour, shape, .. }: Prospect,
        fours: &mut Vec<Cell>,
    ) {
        for direction in shape.directions(|pattern| pattern >= Pattern::ClosedThree) {
            let span = self.position.key_cells(cell, direction, colour).make_four;
            for four in cells_of(span, cell, direction) {
                if !fours.contains(&four) {
                    fours.push(four);
                }
            }
        }
    }
}
