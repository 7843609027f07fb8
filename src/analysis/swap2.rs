//! The swap2 opening. One player places three stones. The other either takes a colour, or places
//! two more stones and lets the first player choose.

use anyhow::{Context, Result, bail};

use super::balance::{Goal, balance};
use crate::game::{Board, Cell};
use crate::search::{Engine, Observer, Request, SearchLimits};
use crate::util::Random;

/// If the score is within this many points of zero, the engine adds two stones instead of taking a
/// colour. Neither colour has a real advantage, and the opponent may misjudge the new position.
pub const TOO_CLOSE_TO_CALL: i32 = 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Place these stones and let the opponent choose a colour.
    Offer(Vec<Cell>),
    TakeBlack,
    TakeWhite {
        first_move: Cell,
    },
}

/// Makes the swap2 decision for a board with 0, 3 or 5 stones.
pub fn decide(
    engine: &mut Engine,
    board: &Board,
    limits: SearchLimits,
    random: &mut Random,
    observer: &mut dyn Observer,
) -> Result<Decision> {
    let stones_to_offer = match board.moves().len() {
        0 => 3,
        count @ (3 | 5) => {
            let may_offer = count == 3;
            let clock = limits.clock.map(|clock| if may_offer { clock.shared(2) } else { clock });
            let report = engine.search(
                board,
                &Request::analysis(SearchLimits { clock, ..limits }),
                observer,
            );
            match report.best().score.points() {
                white if may_offer && white.abs() < TOO_CLOSE_TO_CALL => 2,
                ..0 => return Ok(Decision::TakeBlack),
                0.. => return Ok(Decision::TakeWhite { first_move: report.best().first_move() }),
            }
        }
        count => bail!("swap2 has a choice to make at 0, 3 or 5 stones, not at {count}"),
    };
    let offer = balance(engine, board, Goal::level(stones_to_offer), limits, random, observer);
    Ok(Decision::Offer(offer.context("there is no room for an opening")?.stones))
}
