//! Finds and ranks the best moves of a position.

use super::level::Strength;
use crate::game::{Board, Cell};
use crate::search::{Engine, Observer, Report, Request, SavedResult, SearchLimits};
use crate::util::Random;

pub struct BestMoves {
    /// The number of moves to rank.
    pub count: usize,
    pub excluded: Vec<Cell>,
    /// The playing strength. It applies only if `count` is 1, since a ranking is for analysis.
    pub strength: Strength,
    /// Results of an earlier search of this position.
    pub saved: Vec<SavedResult>,
}

impl BestMoves {
    pub fn find(
        self,
        engine: &mut Engine,
        board: &Board,
        limits: SearchLimits,
        random: &mut Random,
        observer: &mut dyn Observer,
    ) -> Report {
        let Self { count, excluded, strength, saved } = self;
        // A forced move is played at once only if one move is wanted and the clock is the limit.
        // With a node limit or no clock, the caller is analysing and wants the score too.
        let wants_score = count > 1 || limits.nodes.is_some() || limits.clock.is_none();
        let request =
            Request { lines: count, excluded, wants_score, saved, ..Request::play(limits) };
        match count {
            1 => strength.search(engine, board, &request, random, observer),
            _ => engine.search(board, &request, observer),
        }
    }
}
