//! Which moves are best here?

use super::level::Strength;
use crate::game::{Board, Cell};
use crate::search::{Engine, Observer, Report, Request, SearchLimits};
use crate::util::Random;

pub struct BestMoves {
    /// How many to rank.
    pub count: usize,
    pub excluded: Vec<Cell>,
    /// Holds back only a single move, which is asked for to be played.
    pub strength: Strength,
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
        let Self { count, excluded, strength } = self;
        // Whoever limits the search by its size wants its verdict, even on a forced move.
        let wants_score = count > 1 || limits.nodes.is_some() || limits.clock.is_none();
        let request = Request { lines: count, excluded, wants_score, ..Request::play(limits) };
        match count {
            1 => strength.search(engine, board, &request, random, observer),
            _ => engine.search(board, &request, observer),
        }
    }
}
