//! A change to the board that is not a move.

use super::{Board, Cell, Colour, Stone};

/// Stones that are put down or taken off all at once, as in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetUp {
    /// What each cell holds afterwards. `None` empties it.
    pub cells: Vec<(Cell, Option<Colour>)>,
    pub to_move: Colour,
}

impl SetUp {
    /// Sorts the cells, so that set-ups with the same effect compare as equal.
    pub fn new(mut cells: Vec<(Cell, Option<Colour>)>, to_move: Colour) -> Self {
        cells.sort_by_key(|&(cell, _)| cell);
        Self { cells, to_move }
    }

    /// The set-up that turns an empty board into this position.
    pub fn of(board: &Board) -> Self {
        let stones = |colour: Colour| board.stones_of(colour).map(move |cell| (cell, Some(colour)));
        Self::new(Colour::BOTH.into_iter().flat_map(stones).collect(), board.to_move)
    }

    /// The cells that get a stone of this colour or, for `None`, are emptied.
    pub fn cells_with(&self, contents: Option<Colour>) -> impl Iterator<Item = Cell> {
        self.cells.iter().filter(move |(_, own)| *own == contents).map(|&(cell, _)| cell)
    }

    /// Changes the board's stones and its side to move. All the cells must be on the board.
    pub fn apply(&self, board: &mut Board) {
        for &(cell, contents) in &self.cells {
            if !board.is_free(cell) {
                board.lift(cell);
            }
            if let Some(colour) = contents {
                board.put(cell, Stone::Live(colour));
            }
        }
        board.to_move = self.to_move;
    }
}
