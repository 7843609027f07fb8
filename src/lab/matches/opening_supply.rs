//! The opening of each round of a match: from a file, or made from the seed.

use std::sync::Mutex;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::arena::ArenaArgs;
use crate::game::Board;
use crate::lab::fair_openings::{FairnessTest, fair_opening};
use crate::lab::level_openings::{LevelTest, level_opening};
use crate::lab::openings;
use crate::record::counted;
use crate::shell::console::warn;
use crate::system;
use crate::util::Random;

/// A longer match repeats its openings.
const MOST_MADE: usize = 2000;

/// How openings are made from a seed. A journal records it, so that a match keeps one kind.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum Generator {
    #[default]
    #[serde(rename = "fair")]
    Fair,
    /// Openings that were only searched, and not played out.
    #[serde(rename = "level")]
    Level,
}

pub enum OpeningSupply {
    Listed(Vec<Board>),
    /// A fair opening costs as much as several quick games, so each is made only when its round is
    /// played. A match that resumes, or that stops early, then does not pay for the others.
    Fair {
        empty: Board,
        seed: u64,
        made: Vec<Mutex<Option<Board>>>,
    },
}

impl OpeningSupply {
    /// Uses the `listed` openings if there are any, and else the generator.
    pub fn new(
        arena: &ArenaArgs,
        listed: Option<Vec<Board>>,
        generator: Generator,
    ) -> Result<Self> {
        let (empty, seed) = (arena.game.empty_board(), arena.seed);
        let count = listed.as_ref().map_or(arena.pairs().min(MOST_MADE), Vec::len);
        if count < arena.pairs() {
            warn(format_args!(
                "note: with only {}, games will repeat, which makes the interval too narrow",
                counted(count, "opening")
            ));
        }
        Ok(match (listed, generator) {
            (Some(listed), _) => Self::Listed(listed),
            (None, Generator::Fair) => {
                Self::Fair { empty, seed, made: (0..count).map(|_| Mutex::default()).collect() }
            }
            (None, Generator::Level) => {
                let test = LevelTest { nodes: 20_000, margin: 80 };
                Self::Listed(openings::distinct(count, seed, |engine, random| {
                    level_opening(engine, &empty, test, random)
                })?)
            }
        })
    }

    pub fn for_round(&self, round: usize) -> Result<Board> {
        let (empty, seed, made) = match self {
            Self::Listed(openings) => return Ok(openings[round % openings.len()].clone()),
            Self::Fair { empty, seed, made } => (empty, *seed, made),
        };
        let number = round % made.len();
        let mut slot = made[number].lock().expect("making an opening does not panic");
        if let Some(opening) = &*slot {
            return Ok(opening.clone());
        }
        let (mut engine, mut random) = (system::engine(), Random::for_job(seed, number as u64));
        let opening = fair_opening(&mut engine, empty, FairnessTest::DEFAULT, &mut random)?;
        Ok(slot.insert(opening).clone())
    }
}
