//! Trial stones, which the VCF search uses in place of real moves. They are put on the lines, but
//! no cell's shapes are updated.
//!
//! A chain of fours looks at only a few cells at each step. Computing those from the lines costs
//! far less than updating up to forty cells, as a real move does.

use super::cell_set::cells_of;
use super::lines::Content;
use super::{Pattern, Position, Shape, Threats, zobrist};
use crate::game::{Cell, Colour, Direction, Stone};

/// A position with trial stones. They must all be lifted again before it is dropped.
pub struct Trial<'p, 'a> {
    position: &'p mut Position<'a>,
    key: u64,
}

/// A possible move, with the shape and the threats that it would make given the trial stones.
#[derive(Clone, Copy)]
pub struct TrialMove {
    pub cell: Cell,
    pub colour: Colour,
    pub shape: Shape,
    pub threats: Threats,
}

impl TrialMove {
    /// Whether a five is sure to follow, if the stone is legal and the opponent has none to make.
    pub fn is_unstoppable(self) -> bool {
        // A cell that looks banned never has the open four flag, so its shape is checked instead.
        self.threats.has(Threats::OPEN_FOUR)
            || (self.threats.has(Threats::SUSPECT) && self.shape.best() == Pattern::OpenFour)
    }
}

impl<'p, 'a> Trial<'p, 'a> {
    pub fn new(position: &'p mut Position<'a>) -> Self {
        Self { key: position.key(), position }
    }

    /// The key that the position would have if the trial stones were real moves.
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

    /// Computes what a stone of `colour` would make on a free cell.
    pub fn examine(&self, cell: Cell, colour: Colour) -> TrialMove {
        let shapes = self.position.read_shapes(cell);
        let threats = self.position.worth_table.threats(shapes, colour);
        TrialMove { cell, colour, shape: shapes.of(colour), threats }
    }

    pub fn is_banned(&mut self, TrialMove { cell, shape, threats, .. }: TrialMove) -> bool {
        threats.has(Threats::SUSPECT) && self.position.shape_is_banned(cell, shape)
    }

    /// The cells that stop a single four. Only caro ever has more than one.
    pub fn blocks(
        &self,
        TrialMove { cell, colour, shape, .. }: TrialMove,
    ) -> impl Iterator<Item = Cell> + use<> {
        let direction = shape.directions(Pattern::is_four).next().unwrap_or(Direction::Row);
        cells_of(self.position.key_cells(cell, direction, colour).spoil, cell, direction)
    }

    /// Adds the cells on which this move prepares a four, unless `fours` lists them already.
    pub fn add_next_fours(
        &self,
        TrialMove { cell, colour, shape, .. }: TrialMove,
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
