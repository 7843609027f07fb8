//! The stones on a board, and the order in which they were placed.

use anyhow::{Result, ensure};

use super::{Cell, Colour, Rule, Size, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stone {
    Live(Colour),
    /// A stone that belongs to neither player in a continuous game. It acts like the board's edge.
    Dead,
}

/// A position. A board only checks that each stone goes on a free cell. Wins and forbidden moves
/// are judged by the [`super::referee`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub rule: Rule,
    pub to_move: Colour,
    size: Size,
    grid: Vec<Option<Stone>>,
    order: Vec<Cell>,
}

impl Board {
    pub fn new(size: Size, rule: Rule) -> Self {
        let grid = vec![None; Cell::SLOTS];
        Self { rule, to_move: Colour::Black, size, grid, order: Vec::new() }
    }

    /// The position after these moves, Black first.
    pub fn from_moves(size: Size, rule: Rule, moves: &[Cell]) -> Result<Self> {
        let mut board = Self::new(size, rule);
        for &cell in moves {
            ensure!(size.contains(cell), "{cell} is off the {size} board");
            ensure!(board.is_free(cell), "{cell} is played twice");
            board.play(cell);
        }
        Ok(board)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stone(&self, cell: Cell) -> Option<Stone> {
        self.grid[cell.index()]
    }

    pub fn holds(&self, cell: Cell, colour: Colour) -> bool {
        self.stone(cell) == Some(Stone::Live(colour))
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.stone(cell).is_none()
    }

    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.is_free(cell))
    }

    pub fn is_full(&self) -> bool {
        self.order.len() == self.size.area()
    }

    /// The occupied cells, oldest first.
    pub fn moves(&self) -> &[Cell] {
        &self.order
    }

    /// The cells that one colour holds, oldest first.
    pub fn stones_of(&self, colour: Colour) -> impl Iterator<Item = Cell> {
        self.order.iter().copied().filter(move |&cell| self.holds(cell, colour))
    }

    /// The same position with its stones reordered as in a game: black and white alternate for as
    /// long as both colours have stones left.
    pub fn in_turn_order(&self) -> Self {
        let ranked = |colour: Colour| self.stones_of(colour).enumerate();
        let mut stones: Vec<(usize, Cell)> = Colour::BOTH.into_iter().flat_map(ranked).collect();
        stones.sort_by_key(|&(rank, _)| rank);
        Self { order: stones.into_iter().map(|(_, cell)| cell).collect(), ..self.clone() }
    }

    /// Whether Black moved first and the colours have alternated since, with no pass.
    pub fn is_in_turn_order(&self) -> bool {
        let is_in_turn = |(index, &cell)| self.holds(cell, Colour::after_stones(index));
        self.order.iter().enumerate().all(is_in_turn)
            && self.to_move == Colour::after_stones(self.order.len())
    }

    /// Puts a stone on a free cell without changing whose turn it is.
    pub fn put(&mut self, cell: Cell, stone: Stone) {
        assert!(self.is_free(cell), "{cell} is not free");
        self.grid[cell.index()] = Some(stone);
        self.order.push(cell);
    }

    /// Removes a stone without changing whose turn it is.
    pub fn lift(&mut self, cell: Cell) {
        self.grid[cell.index()] = None;
        self.order.retain(|&other| other != cell);
    }

    /// Plays a free cell for the side to move.
    pub fn play(&mut self, cell: Cell) {
        self.put(cell, Stone::Live(self.to_move));
        self.to_move = !self.to_move;
    }

    /// A copy in which the side to move has played a free cell.
    pub fn after(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        next.play(cell);
        next
    }

    /// A copy in which the side to move has passed.
    pub fn passed(&self) -> Self {
        Self { to_move: !self.to_move, ..self.clone() }
    }

    /// A rotated or reflected copy of the position.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let mut image = Self { to_move: self.to_move, ..Self::new(self.size, self.rule) };
        for &cell in &self.order {
            let stone = self.stone(cell).expect("a listed cell holds a stone");
            image.put(symmetry.apply(self.size, cell), stone);
        }
        image
    }

    /// The symmetries that leave the position as it is, the identity first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all(self.size).filter(|symmetry| {
            let is_kept = |&at: &Cell| self.stone(symmetry.apply(self.size, at)) == self.stone(at);
            self.order.iter().all(is_kept)
        })
    }

    /// The cells that the position's symmetries map this cell to, which are all equivalent moves.
    /// The cell itself comes first, and a cell may be listed more than once.
    pub fn twins(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.symmetries().map(move |symmetry| symmetry.apply(self.size, cell))
    }

    /// Takes back the latest [`Board::play`].
    pub fn undo(&mut self) {
        if let Some(&cell) = self.order.last() {
            // The turn returns to the stone's owner, who is already to move if the opponent passed.
            self.to_move =
                if self.holds(cell, self.to_move) { self.to_move } else { !self.to_move };
            self.grid[cell.index()] = None;
            self.order.pop();
        }
    }
}
