//! What goes into a search, and what comes out.

use std::time::Duration;

use super::{Clock, Timestamp};
use crate::eval::Score;
use crate::game::Cell;
use crate::position::Position;

/// A search ends at the first limit that it meets, or once the result is proved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub clock: Option<Clock>,
    pub depth: Option<u32>,
    /// A node is one stone placed by the search.
    pub nodes: Option<u64>,
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    pub fn time(time: Duration, started: Timestamp) -> Self {
        Self { clock: Some(Clock::for_one_move(time, started)), ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub limits: Limits,
    /// How many best moves to find, each with its own line. In a symmetric position, moves that
    /// mirror each other count as one, so the report may have fewer lines. Only if this is at least
    /// the number of moves that may be played is every one of them listed, with its twins' score.
    pub lines: usize,
    /// Moves to leave out, unless no other is legal.
    pub excluded: Vec<Cell>,
    /// Whether the score matters too. If not, a forced move is answered at once.
    pub wants_score: bool,
    /// A win that is known to be there. The search ends on finding it, and not on a slower one.
    pub goal: Option<Score>,
}

impl Request {
    pub fn play(limits: Limits) -> Self {
        Self { limits, lines: 1, excluded: Vec::new(), wants_score: false, goal: None }
    }

    pub fn analysis(limits: Limits) -> Self {
        Self { wants_score: true, ..Self::play(limits) }
    }
}

/// A principal variation: a move, the play expected after it, and its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pv {
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Cell>,
}

impl Pv {
    pub fn first_move(&self) -> Cell {
        self.moves[0]
    }

    /// The line of a move that the opponent answers so.
    pub fn before(cell: Cell, reply: &Self) -> Self {
        Self { score: (-reply.score).delayed(1), moves: [&[cell], &reply.moves[..]].concat() }
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub depth: u32,
    /// The selective depth: the most plies from the root that alpha-beta went.
    pub longest_line: usize,
    /// Best first, and never empty.
    pub lines: Vec<Pv>,
    pub nodes: u64,
    pub time: Duration,
}

impl Report {
    pub fn best(&self) -> &Pv {
        &self.lines[0]
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootEvent {
    Trying(Cell),
    Tried(Cell),
    Loses(Cell),
    NewBest(Cell),
}

#[derive(Clone, Copy, Debug)]
pub enum Interrupt {
    Stop,
    NewClock(Clock),
}

/// Follows a search from the searching thread, and may cut it short.
pub trait Observer {
    fn depth_finished(&mut self, _report: &Report) {}

    fn root_event(&mut self, _event: RootEvent) {}

    /// Shown a thin, even sample of the positions that are evaluated, each with its value.
    fn position_sampled(&mut self, _position: &Position, _value: Score) {}

    /// Asked thousands of times a second.
    fn interrupt(&mut self) -> Option<Interrupt> {
        None
    }
}

pub struct Unobserved;

impl Observer for Unobserved {}
