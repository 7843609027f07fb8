//! What a search finds.

use std::fmt;
use std::time::Duration;

use crate::eval::Score;
use crate::game::{Cell, notation};

/// A principal variation: a move, the play expected after it, and its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pv {
    /// The score for the side that plays the first move.
    pub score: Score,
    /// The moves, of which there is at least one.
    pub moves: Vec<Cell>,
}

impl Pv {
    /// The move that the line is about.
    pub fn first_move(&self) -> Cell {
        self.moves[0]
    }

    /// The line that starts with `cell` and continues with the opponent's line `reply`.
    pub(crate) fn before(cell: Cell, reply: &Self) -> Self {
        Self { score: (-reply.score).delayed(1), moves: [&[cell], &reply.moves[..]].concat() }
    }
}

/// The score and the moves, such as `+M3 g8 f8 l8`.
impl fmt::Display for Pv {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.score, notation::write_pos(&self.moves, " "))
    }
}

/// The result of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The last depth that was searched to its end. Forcing lines are followed much further.
    pub depth: u32,
    /// The selective depth: the most plies from the root that alpha-beta went.
    pub longest_line: usize,
    /// The best moves with their lines, best first. There is at least one.
    pub lines: Vec<Pv>,
    /// The nodes that were searched. A node is one stone placed.
    pub nodes: u64,
    /// How long the search took.
    pub time: Duration,
}

impl Report {
    /// The line of the best move.
    pub fn best(&self) -> &Pv {
        &self.lines[0]
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}
