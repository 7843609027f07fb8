//! Random openings that a search scores as level.
//!
//! These are quick to make and very varied, which suits self-play and the gate. Some are still a
//! win for one colour, so matches use [fair openings](super::fair_openings).

use anyhow::{Result, bail};

use crate::analysis::balance::random_stones;
use crate::game::Board;
use crate::search::Engine;
use crate::util::Random;

/// How many random positions are tried for one opening before giving up.
pub const MOST_ATTEMPTS: usize = 5000;

/// Passes a position that a search of `nodes` scores within `margin` points of zero.
#[derive(Clone, Copy)]
pub struct LevelTest {
    pub nodes: u64,
    pub margin: i32,
}

impl LevelTest {
    /// Two shorter searches with wider margins come first, and reject most positions cheaply.
    pub fn passes(self, engine: &mut Engine, board: &Board) -> bool {
        engine.clear();
        let stages = [(self.nodes / 100 + 1, 120), (self.nodes / 10 + 1, 50), (self.nodes, 0)];
        stages.into_iter().all(|(nodes, slack)| {
            engine.search_nodes(board, nodes).best().score.points().abs() <= self.margin + slack
        })
    }
}

/// Tries loose clusters of 2 to 9 random stones, anywhere on the board, until one passes the test.
///
/// Self-play and old match journals resume by making their openings again. So the same random
/// numbers must keep giving the same opening.
pub fn level_opening(
    engine: &mut Engine,
    empty: &Board,
    test: LevelTest,
    random: &mut Random,
) -> Result<Board> {
    const FEWEST_STONES: usize = 2;
    const MOST_STONES: usize = 9;
    for _ in 0..MOST_ATTEMPTS {
        let count = FEWEST_STONES + random.below(MOST_STONES - FEWEST_STONES + 1);
        let Some(stones) = random_stones(empty, count, random) else { continue };
        let board = Board::from_moves(empty.size(), empty.rule, &stones)?;
        if test.passes(engine, &board) {
            return Ok(board);
        }
    }
    bail!("none of {MOST_ATTEMPTS} random openings is within {} points of level", test.margin)
}
