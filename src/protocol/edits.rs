//! The changes that hosts make to the board. Each function returns a new board or an error, so that
//! a refused command changes nothing.

use anyhow::{Context, Result, ensure};

use super::command::{Owner, Placement};
use crate::game::notation::Point;
use crate::game::{Board, Cell, Colour, Stone};

pub fn cell_at(board: &Board, point: Point) -> Result<Cell> {
    let size = board.size();
    point.on(size).with_context(|| format!("{},{} is off the {size} board", point.x, point.y))
}

fn free_cell_at(board: &Board, point: Point) -> Result<Cell> {
    let cell = cell_at(board, point)?;
    ensure!(board.is_free(cell), "{},{} is occupied", point.x, point.y);
    Ok(cell)
}

pub fn emptied(board: &Board) -> Board {
    Board::new(board.size(), board.rule)
}

/// Plays a move, even a forbidden one: enforcing renju's bans is the host's job.
pub fn with_move(board: &Board, point: Point) -> Result<Board> {
    Ok(board.after(free_cell_at(board, point)?))
}

/// Replaces the position with these moves, Black first.
pub fn with_only_moves(board: &Board, points: &[Point]) -> Result<Board> {
    points.iter().try_fold(emptied(board), |board, &point| with_move(&board, point))
}

/// Replaces the position with these stones. The protocol never states the engine's colour. The
/// engine is to move, so its colour follows from the number of stones.
pub fn with_only_stones(board: &Board, placements: &[Placement]) -> Result<Board> {
    let mut board = emptied(board);
    board.to_move = Colour::after_stones(placements.len());
    for &Placement { point, owner } in placements {
        let stone = match owner {
            Owner::Engine => Stone::Live(board.to_move),
            Owner::Opponent => Stone::Live(!board.to_move),
            Owner::Dead => Stone::Dead,
        };
        board.put(free_cell_at(&board, point)?, stone);
    }
    Ok(board)
}

/// Removes a stone for `TAKEBACK`, which may name any stone and not only the latest.
pub fn without_stone(board: &Board, point: Point) -> Result<Board> {
    let cell = cell_at(board, point)?;
    let stone = board
        .stone(cell)
        .with_context(|| format!("there is no stone on {},{}", point.x, point.y))?;
    let was_latest = board.moves().last() == Some(&cell);
    let mut board = board.clone();
    board.lift(cell);
    let count =
        |colour: Colour| board.moves().iter().filter(|&&cell| board.holds(cell, colour)).count();
    // If the stone counts fit a normal game, they decide whose turn it is. Otherwise the turn
    // changes only if the latest move was taken back.
    let stones = board.moves().len();
    if (count(Colour::Black), count(Colour::White)) == (stones.div_ceil(2), stones / 2) {
        board.to_move = Colour::after_stones(stones);
    } else if let (Stone::Live(owner), true) = (stone, was_latest) {
        board.to_move = owner;
    }
    Ok(board)
}
