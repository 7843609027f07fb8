//! The swap2 opening: one player lays three stones, and the other takes a colour or lays two more
//! and hands the choice back.

use anyhow::{Context, Result, bail};

use super::balance::{Goal, balance};
use crate::game::{Board, Cell};
use crate::search::{Engine, Observer, Request, SearchLimits};
use crate::util::Random;

/// Within so many points of level neither colour is worth taking, and it is better to set the
/// opponent a fresh problem that it may get wrong.
pub const TOO_CLOSE_TO_CALL: i32 = 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Lay these stones and let the opponent choose.
    Offer(Vec<Cell>),
    TakeBlack,
    TakeWhite {
        first_move: Cell,
    },
}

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
