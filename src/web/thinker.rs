//! The requests that need a search. Each request carries its whole game, so the page can terminate
//! this worker without losing any game state.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Text;
use super::human_game::{Match, of_actions};
use super::study::game_in;
use crate::analysis::level::Strength;
use crate::analysis::solve::SolveOptions;
use crate::analysis::{Limits, json};
use crate::api::Engine;
use crate::record::Record;
use crate::search::Platform;
use crate::util::Random;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// Loads the weights from the file that comes with the request. This must precede any search.
    Weights {
        table_megabytes: usize,
    },
    Analyse {
        sgf: String,
        lines: usize,
        limit: Limit,
    },
    Solve {
        sgf: String,
        fours_only: bool,
        wants_all: bool,
        limit: Limit,
    },
    Review {
        sgf: String,
        limit: Limit,
    },
    Advise {
        game: Match,
        level: Text<Strength>,
        seed: u64,
        limit: Limit,
    },
}

#[derive(Clone, Copy, Deserialize)]
pub struct Limit {
    milliseconds: Option<u64>,
    depth: Option<u32>,
}

pub struct Thinker {
    engine: Engine,
    /// Sends a progress message to the page.
    tell: fn(Value),
}

impl Thinker {
    pub fn new(platform: &'static dyn Platform, tell: fn(Value)) -> Self {
        Self { engine: Engine::on(platform), tell }
    }

    pub fn answer(&mut self, request: Request, file: &[u8]) -> Result<Value> {
        let Self { engine, tell } = self;
        Ok(match request {
            Request::Weights { table_megabytes } => {
                engine.set_weights(file)?;
                engine.set_hash_bytes(table_megabytes << 20);
                Value::Null
            }
            Request::Analyse { sgf, lines, limit } => {
                let game = game_in(&sgf)?.game();
                let report = engine.analyse_with_progress(&game, limit.into(), lines, |it| {
                    tell(json::of_lines(it))
                });
                json::of_lines(&report?)
            }
            Request::Solve { sgf, fours_only, wants_all, limit } => {
                let options = SolveOptions { fours_only, wants_all };
                json::of_solution(&engine.solve(&game_in(&sgf)?.game(), limit.into(), options)?)
            }
            Request::Review { sgf, limit } => self.review(&game_in(&sgf)?, limit.into())?,
            Request::Advise { game, level, seed, limit } => {
                let random = &mut Random::new(seed);
                let advice =
                    engine.advise(game.replay()?.stage(), limit.into(), level.0, random)?;
                json!({ "actions": of_actions(&advice.actions), "score": advice.score.map(|it| it.to_string()) })
            }
        })
    }

    /// Sends a quick review of the whole game first, so that the page has something to show while
    /// the full review runs.
    fn review(&mut self, record: &Record, limits: Limits) -> Result<Value> {
        const QUICK_NODES: u64 = 2000;
        let Self { engine, tell } = self;
        let quick = engine.review(record, Limits::nodes(QUICK_NODES))?;
        tell(json!({ "review": json::of_review(record, &quick) }));
        let progress = |done: usize, all: usize| tell(json!({ "share": done as f64 / all as f64 }));
        Ok(json::of_review(record, &engine.review_with_progress(record, limits, progress)?))
    }
}

impl From<Limit> for Limits {
    fn from(Limit { milliseconds, depth }: Limit) -> Self {
        Self { time: milliseconds.map(Duration::from_millis), depth, nodes: None }
    }
}
