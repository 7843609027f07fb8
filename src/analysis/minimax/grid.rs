//! The game of K in a row on a small square board, with the textbook evaluation by open lines.

use std::fmt;

use anyhow::{Result, ensure};

use crate::game::{Cell, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Max,
    Min,
}

impl Player {
    pub fn after_moves(count: usize) -> Self {
        if count.is_multiple_of(2) { Self::Max } else { Self::Min }
    }

    pub fn prefers(self, value: Value, to: Value) -> bool {
        if self == Self::Max { value > to } else { value < to }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::Max { "MAX" } else { "MIN" })
    }
}

/// The value of a position, always from MAX's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    MinWins,
    /// The number of lines open to MAX, minus the number open to MIN.
    Lines(i16),
    MaxWins,
}

impl Value {
    pub fn is_won(self) -> bool {
        !matches!(self, Self::Lines(_))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MinWins => out.pad("-inf"),
            Self::Lines(lines) => lines.fmt(out),
            Self::MaxWins => out.pad("+inf"),
        }
    }
}

pub struct Grid {
    side: usize,
    /// Every run of K cells in a row, a column or a diagonal.
    lines: Vec<Vec<Cell>>,
    /// For each cell, the indices of the lines that pass through it.
    lines_through: Vec<Vec<usize>>,
    marks: Vec<Option<Player>>,
    moves: Vec<Cell>,
}

impl Grid {
    pub fn new(side: usize, row: usize) -> Self {
        let lines_through = vec![Vec::new(); Cell::SLOTS];
        let mut grid = Self {
            side,
            lines: Vec::new(),
            lines_through,
            marks: vec![None; Cell::SLOTS],
            moves: Vec::new(),
        };
        let fits = |start: usize, step: i32| {
            (0..side as i32).contains(&(start as i32 + step * (row as i32 - 1)))
        };
        for start in grid.free_cells() {
            for direction in Direction::ALL {
                let (dx, dy) = direction.step();
                if fits(start.x(), dx) && fits(start.y(), dy) {
                    let line: Vec<Cell> =
                        (0..row as i32).map(|steps| start.along(direction, steps)).collect();
                    line.iter()
                        .for_each(|cell| grid.lines_through[cell.index()].push(grid.lines.len()));
                    grid.lines.push(line);
                }
            }
        }
        grid
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn mark(&self, cell: Cell) -> Option<Player> {
        self.marks[cell.index()]
    }

    pub fn to_move(&self) -> Player {
        Player::after_moves(self.moves.len())
    }

    /// The free cells, row by row.
    pub fn free_cells(&self) -> Vec<Cell> {
        let cells = (0..self.side).flat_map(|y| (0..self.side).map(move |x| Cell::new(x, y)));
        cells.filter(|&cell| self.mark(cell).is_none()).collect()
    }

    /// Plays a move that a user gave.
    pub fn play_checked(&mut self, x: i64, y: i64, name: &str) -> Result<()> {
        let side = self.side as i64;
        ensure!(
            (0..side).contains(&x) && (0..side).contains(&y),
            "{name} is off the {side}x{side} board"
        );
        ensure!(!self.value().is_won(), "{name} comes after the game was won");
        let cell = Cell::new(x as usize, y as usize);
        ensure!(self.mark(cell).is_none(), "{name} is played twice");
        self.play(cell);
        Ok(())
    }

    pub fn play(&mut self, cell: Cell) {
        self.marks[cell.index()] = Some(self.to_move());
        self.moves.push(cell);
    }

    pub fn undo(&mut self) {
        if let Some(cell) = self.moves.pop() {
            self.marks[cell.index()] = None;
        }
    }

    /// The number of lines on which the player's opponent has no mark.
    pub fn open_lines(&self, player: Player) -> i16 {
        self.lines.iter().filter(|line| self.is_open(line, player)).count() as i16
    }

    pub fn value(&self) -> Value {
        let has_won =
            |player: Player| self.lines.iter().any(|line| self.count(line, player) == line.len());
        match (has_won(Player::Max), has_won(Player::Min)) {
            (true, _) => Value::MaxWins,
            (_, true) => Value::MinWins,
            _ => Value::Lines(self.open_lines(Player::Max) - self.open_lines(Player::Min)),
        }
    }

    /// The value after a move, given `lead`, the difference in open lines before the move. Only the
    /// lines through the cell change: each one that had no mark of the mover is now closed to the
    /// opponent.
    pub fn value_after(&self, cell: Cell, lead: i16) -> Value {
        let mover = self.to_move();
        let lines = || self.lines_through[cell.index()].iter().map(|&index| &self.lines[index]);
        let wins = lines().any(|line| self.count(line, mover) + 1 == line.len());
        let closed = lines().filter(|line| self.count(line, mover) == 0).count() as i16;
        match mover {
            Player::Max if wins => Value::MaxWins,
            Player::Min if wins => Value::MinWins,
            Player::Max => Value::Lines(lead + closed),
            Player::Min => Value::Lines(lead - closed),
        }
    }

    fn count(&self, line: &[Cell], player: Player) -> usize {
        line.iter().filter(|&&cell| self.mark(cell) == Some(player)).count()
    }

    fn is_open(&self, line: &[Cell], player: Player) -> bool {
        line.iter().all(|&cell| self.mark(cell).is_none_or(|mark| mark == player))
    }
}
