//! How a game ends, and who has won it.

use std::fmt;

use super::referee::{self, Ban};
use super::{Board, Cell, Colour};

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side has won.
    Win(Colour),
    /// Neither side has won.
    Draw,
}

impl Outcome {
    /// Gomocup's number for the result: 0 for a draw, 1 if Black won and 2 if White won. Self-play
    /// files use the same numbers.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Draw => 0,
            Self::Win(colour) => 1 + colour as u8,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        let all = [Self::Draw, Self::Win(Colour::Black), Self::Win(Colour::White)];
        all.into_iter().find(|outcome| outcome.code() == code)
    }

    /// A side's points: one for a win, a half for a draw, and none for a loss.
    pub fn points_for(self, colour: Colour) -> f64 {
        match self {
            Self::Win(winner) => f64::from(winner == colour),
            Self::Draw => 0.5,
        }
    }
}

/// `Black wins`, `White wins` or `draw`.
impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner) => write!(out, "{winner} wins"),
            Self::Draw => out.write_str("draw"),
        }
    }
}

/// The state in which a game's last move leaves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A player has won. The field holds the cells of the winning line.
    Five(Vec<Cell>),
    /// Every cell has a stone, and nobody has won.
    FullBoard,
    /// The last move was forbidden by the renju rule, so Black has lost.
    Foul(Ban),
    /// A game record continues with a move that cannot be played. The side that made it has lost.
    Illegal {
        /// The move, as the record has it.
        text: String,
        /// What is wrong with it, such as `is off the board`.
        reason: &'static str,
    },
    /// The moves have not decided the game. It is in progress, or was resigned or lost on time.
    Open,
}

impl Ending {
    /// The result of a game with this ending, whose final position is `board`.
    pub(crate) fn outcome(&self, board: &Board) -> Option<Outcome> {
        match self {
            Self::Five(_) | Self::Illegal { .. } => Some(Outcome::Win(!board.to_move)),
            Self::Foul(_) => Some(Outcome::Win(board.to_move)),
            Self::FullBoard => Some(Outcome::Draw),
            Self::Open => None,
        }
    }

    /// The stones that won, if any did.
    pub fn winning_line(&self) -> &[Cell] {
        if let Self::Five(line) = self { line } else { &[] }
    }

    /// Plays a free cell, and returns the ending that the move leads to.
    pub(crate) fn after_playing(board: &mut Board, cell: Cell) -> Self {
        let five = referee::winning_line(board, cell).map(Self::Five);
        let foul = referee::ban(board, cell).map(Self::Foul);
        board.play(cell);
        five.or(foul).unwrap_or(if board.is_full() { Self::FullBoard } else { Self::Open })
    }

    /// Judges a position that was set up rather than played. Its stones have no order, so none
    /// counts as a forbidden move. If the board has a five, this gives the turn to the loser, as
    /// after a winning move.
    pub(crate) fn of_set_up(board: &mut Board) -> Self {
        match referee::standing_five(board) {
            Some((winner, line)) => {
                board.to_move = !winner;
                Self::Five(line)
            }
            None if board.is_full() => Self::FullBoard,
            None => Self::Open,
        }
    }

    /// Plays a free cell in a game whose first `preset` stones were set up. The preset stones are
    /// not judged one by one, but as a whole position once the last of them is placed.
    pub(crate) fn after_stone(board: &mut Board, cell: Cell, preset: usize) -> Self {
        if board.moves().len() >= preset {
            return Self::after_playing(board, cell);
        }
        board.play(cell);
        if board.moves().len() == preset { Self::of_set_up(board) } else { Self::Open }
    }
}
