//! The questions that take a search. Each brings its whole game, so nothing is lost with a worker.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Text;
use super::duel::Match;
use super::study::game_in;
use crate::analysis::level::Strength;
use crate::analysis::review::review;
use crate::analysis::solve::{Puzzle, solve};
use crate::analysis::{Analyst, Quota, json};
use crate::eval::Weights;
use crate::game::{Action, Ending};
use crate::record::Record;
use crate::search::{self, Engine, Observer, Platform, Report, Unobserved};
use crate::util::Random;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// They come as the file, and must come before any question.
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
    progress: Progress,
}

/// Sends the page a result so far.
#[derive(Clone, Copy)]
struct Progress(fn(Value));

impl Observer for Progress {
    fn depth_finished(&mut self, report: &Report) {
        self.0(json::of_lines(report));
    }
}

impl Thinker {
    pub fn new(platform: &'static dyn Platform, progress: fn(Value)) -> Self {
        Self { engine: Engine::new(platform), progress: Progress(progress) }
    }

    pub fn answer(&mut self, request: Request, file: &[u8]) -> Result<Value> {
        let (engine, observer) = (&mut self.engine, &mut Unobserved);
        Ok(match request {
            Request::Weights { table_megabytes } => {
                engine.set_weights(Some(Weights::from_bytes(file)?));
                engine.limit_table(table_megabytes << 20);
                Value::Null
            }
            Request::Analyse { sgf, lines, limit } => {
                let limits = limit.quota().limits(engine.platform().now());
                let request = search::Request { lines, ..search::Request::analysis(limits) };
                json::of_lines(&engine.search(
                    &running_game(&sgf)?.board,
                    &request,
                    &mut self.progress,
                ))
            }
            Request::Solve { sgf, fours_only, wants_all, limit } => {
                let analyst = &mut Analyst { engine, quota: limit.quota(), observer };
                json::of_solution(&solve(
                    analyst,
                    &running_game(&sgf)?.board,
                    Puzzle { fours_only, wants_all },
                ))
            }
            Request::Review { sgf, limit } => self.review(&game_in(&sgf)?, limit),
            Request::Advise { game, level, seed, limit } => {
                let (analyst, (duel, _)) =
                    (&mut Analyst { engine, quota: limit.quota(), observer }, game.replay()?);
                ensure!(!duel.is_over(), "the game is over");
                let advice = duel.advise(analyst, level.0, &mut Random::new(seed))?;
                json!({ "actions": advice.actions.iter().map(Action::to_string).collect::<Value>(), "hint": advice.hint() })
            }
        })
    }

    /// A glance at the whole game comes first, so that there is something to show and to keep.
    fn review(&mut self, record: &Record, limit: Limit) -> Value {
        const GLANCE: Quota = Quota { nodes: Some(2000), time: None, depth: None };
        let (Progress(tell), mut judged) = (self.progress, 0);
        let mut analyst =
            Analyst { engine: &mut self.engine, quota: GLANCE, observer: &mut Unobserved };
        tell(json!({ "review": json::of_review(record, &review(&mut analyst, record, || {})) }));
        analyst.quota = limit.quota();
        let review = review(&mut analyst, record, || {
            judged += 1;
            tell(
                json!({ "share": f64::from(judged) / (record.board.moves().len() - record.set_up) as f64 }),
            );
        });
        json::of_review(record, &review)
    }
}

impl Limit {
    fn quota(self) -> Quota {
        Quota { time: self.milliseconds.map(Duration::from_millis), depth: self.depth, nodes: None }
    }
}

fn running_game(sgf: &str) -> Result<Record> {
    let record = game_in(sgf)?;
    ensure!(record.ending == Ending::Open, "the game is over");
    Ok(record)
}
