//! How a game ends, and who has won it.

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
    /// Gomocup's numbers, which self-play files use too.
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

/// How the moves of a game end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// These cells are a winning line.
    Five(Vec<Cell>),
    /// Every cell has a stone, and nobody has won.
    FullBoard,
    /// The last stone is banned in renju, and lost the game.
    Foul(Ban),
    /// A record has a move after the last stone that could not be played, and that lost the game.
    Illegal {
        /// The move, as the record has it.
        text: String,
        /// What is wrong with it, such as `is off the board`.
        reason: &'static str,
    },
    /// The game could go on: it was saved midway, resigned, or lost on time.
    Open,
}

impl Ending {
    /// The result of a game that ends so on this board.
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

    /// Plays a free cell, and tells how that leaves the game.
    pub(crate) fn after_playing(board: &mut Board, cell: Cell) -> Self {
        let five = referee::winning_line(board, cell).map(Self::Five);
        let foul = referee::ban(board, cell).map(Self::Foul);
        board.play(cell);
        five.or(foul).unwrap_or(if board.is_full() { Self::FullBoard } else { Self::Open })
    }

    /// Judges a position whose stones were given and not played. They have no order, so none of
    /// them is a foul. If a five stands, the turn goes to the loser, as it would in a game.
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

    /// Plays a free cell in a game whose first `preset` stones were given. Those are judged
    /// together, once the last of them is down.
    pub(crate) fn after_stone(board: &mut Board, cell: Cell, preset: usize) -> Self {
        if board.moves().len() >= preset {
            return Self::after_playing(board, cell);
        }
        board.play(cell);
        if board.moves().len() == preset { Self::of_set_up(board) } else { Self::Open }
    }
}
