//! The input and the output of a search, and the observer that follows it.

use std::time::Duration;

use super::{Clock, Report, SavedResult, Timestamp};
use crate::eval::Score;
use crate::game::Cell;
use crate::position::Position;

/// A search ends at the first limit that it meets, or once the result is proved.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchLimits {
    pub clock: Option<Clock>,
    pub depth: Option<u32>,
    /// A node is one stone placed by the search.
    pub nodes: Option<u64>,
}

impl SearchLimits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    pub fn time(time: Duration, started: Timestamp) -> Self {
        Self { clock: Some(Clock::for_one_move(time, started)), ..Self::default() }
    }
}

/// What a caller wants from a search.
#[derive(Clone, Debug)]
pub struct Request {
    pub limits: SearchLimits,
    /// How many best moves to find, each with its own line. In a symmetric position, moves that
    /// mirror each other count as one, so the report may have fewer lines. If the number covers
    /// every move that may be played, all are listed, and mirror images share a score.
    pub lines: usize,
    /// Root moves to leave out. The list is ignored if it covers every legal move.
    pub excluded: Vec<Cell>,
    /// Whether the caller needs the score as well as the move. If not, a forced move is played at
    /// once.
    pub wants_score: bool,
    /// The score of a win that is known to exist. The search ends when it finds a win at least this
    /// quick, and ignores slower ones.
    #[cfg(test)]
    pub goal: Option<Score>,
    /// The results of an earlier search of this position, from which this one continues.
    pub saved: Vec<SavedResult>,
}

impl Request {
    /// A request for one move to play.
    pub fn play(limits: SearchLimits) -> Self {
        Self {
            limits,
            lines: 1,
            excluded: Vec::new(),
            wants_score: false,
            #[cfg(test)]
            goal: None,
            saved: Vec::new(),
        }
    }

    /// A request for the best move and its score.
    pub fn analysis(limits: SearchLimits) -> Self {
        Self { wants_score: true, ..Self::play(limits) }
    }
}

/// The search's progress on one root move, for a GUI to mark on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootEvent {
    Trying(Cell),
    Tried(Cell),
    Loses(Cell),
    NewBest(Cell),
}

/// What an observer can tell a running search.
#[derive(Clone, Copy, Debug)]
pub enum Interrupt {
    Stop,
    NewClock(Clock),
}

/// Receives a search's progress on the searching thread, and can interrupt the search.
pub trait Observer {
    fn depth_finished(&mut self, _report: &Report) {}

    fn root_event(&mut self, _event: RootEvent) {}

    /// Called after each search of a root move, with the nodes that it took.
    fn root_move_searched(&mut self, _cell: Cell, _nodes: u64) {}

    /// Called for about 1 in 32 evaluated positions, chosen by their keys, with the static score.
    fn position_sampled(&mut self, _position: &Position, _value: Score) {}

    /// Polled thousands of times a second, so it has to be quick.
    fn interrupt(&mut self) -> Option<Interrupt> {
        None
    }
}

/// An observer that ignores everything and never interrupts.
pub struct Unobserved;

impl Observer for Unobserved {}
