//! The conditions that all engines play under.

use std::time::Duration;

use super::adjudication::Adjudication;
use crate::game::{Board, Rule};
use crate::shell::options::seconds;

/// Gomocup draws a renju game with this many cells left, before Black runs out of legal moves.
const RENJU_DRAW_CELLS: usize = 25;

#[derive(clap::Args, Clone, Debug)]
pub struct Conditions {
    /// Seconds by which an engine may overrun a clock before it forfeits
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "1")]
    pub tolerance: Duration,
    /// Seconds to wait for an engine that is starting, or that has no time limit, before it
    /// forfeits as hung
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "20")]
    pub patience: Duration,
    /// The least time between an engine's move and its next request, because some engines lose
    /// input that comes too soon. It is not charged to the clock
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0.005")]
    pub pause: Duration,
    /// Megabytes for each engine, sent as INFO max_memory
    #[arg(long, value_name = "MB", default_value_t = 350)]
    pub memory: u32,
    /// Call a game drawn once it has this many stones
    #[arg(long, value_name = "STONES")]
    pub draw_after: Option<usize>,
    /// Extra seconds charged to the game clock for each move, to imitate a slow host
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    pub delay: Duration,
    #[command(flatten)]
    pub adjudication: Adjudication,
}

impl Conditions {
    pub fn is_drawn(&self, board: &Board) -> bool {
        let (stones, area) = (board.moves().len(), board.size().area());
        let is_late_renju =
            board.rule == Rule::Renju && stones + RENJU_DRAW_CELLS >= area && stones > area / 2;
        is_late_renju || self.draw_after.is_some_and(|most| stones >= most)
    }
}
