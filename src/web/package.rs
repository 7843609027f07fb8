//! The requests that the npm package offers to other people's pages. Cells have the names that
//! players give them, as in the Rust API.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::human_game::HumanGame;
use crate::analysis::level::Strength;
use crate::analysis::solve::SolveOptions;
use crate::analysis::{Limits, json};
use crate::api::Engine;
use crate::game::{Colour, Game, Rule, Size, notation};
use crate::record::{ReadOptions, Record};
use crate::util::Random;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// Loads the weights that come with the request. This must precede any search.
    Weights {
        table_megabytes: usize,
    },
    Clear,
    Describe(Position),
    BestMove {
        position: Position,
        limits: GivenLimits,
        level: Strength,
        seed: u64,
    },
    Analyse {
        position: Position,
        limits: GivenLimits,
        lines: usize,
    },
    Solve {
        position: Position,
        limits: GivenLimits,
        fours_only: bool,
        wants_all: bool,
    },
    /// These two take the record that comes with the request.
    Read {
        rule: Option<Rule>,
    },
    Review {
        rule: Option<Rule>,
        limits: GivenLimits,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    rule: Rule,
    size: Size,
    set_up: Option<SetUp>,
    moves: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SetUp {
    black: String,
    white: String,
    to_move: Colour,
}

#[derive(Deserialize)]
pub struct GivenLimits {
    milliseconds: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

impl Request {
    /// Carries out the request. `tell` is given its progress.
    pub fn answer(self, engine: &mut Engine, file: &[u8], tell: fn(Value)) -> Result<Value> {
        let record = |rule| Record::read(file, ReadOptions { rule, ..ReadOptions::default() });
        Ok(match self {
            Self::Weights { table_megabytes } => {
                engine.set_weights(file)?;
                engine.set_hash_bytes(table_megabytes.saturating_mul(1 << 20));
                Value::Null
            }
            Self::Clear => {
                engine.clear();
                Value::Null
            }
            Self::Describe(position) => describe(&position.game()?),
            Self::BestMove { position, limits, level, seed } => {
                let game = position.game()?;
                json!(match level {
                    Strength::FULL => Some(engine.best_move(&game, limits.into())?.first_move()),
                    _ => {
                        let game = HumanGame::from_position(game, Colour::Black);
                        engine
                            .advise(game.stage(), limits.into(), level, &mut Random::new(seed))?
                            .cell()
                    }
                })
            }
            Self::Analyse { position, limits, lines } => {
                let progress = |report: &_| tell(json::of_lines(report));
                let game = position.game()?;
                json::of_lines(&engine.analyse_with_progress(
                    &game,
                    limits.into(),
                    lines,
                    progress,
                )?)
            }
            Self::Solve { position, limits, fours_only, wants_all } => {
                let options = SolveOptions { fours_only, wants_all };
                json::of_solution(&engine.solve(&position.game()?, limits.into(), options)?)
            }
            Self::Read { rule } => json!({ "rule": record(rule)?.board.rule }),
            Self::Review { rule, limits } => {
                let record = record(rule)?;
                let progress = |done, all| tell(json!(done as f64 / all as f64));
                json::of_review(
                    &record,
                    &engine.review_with_progress(&record, limits.into(), progress)?,
                )
            }
        })
    }
}

impl Position {
    fn game(&self) -> Result<Game> {
        let Some(SetUp { black, white, to_move }) = &self.set_up else {
            return Ok(Game::from_moves(self.rule, self.size, &self.moves)?);
        };
        let cells = |names: &str| notation::read_moves(names, self.size);
        let mut game =
            Game::set_up(self.rule, self.size, &cells(black)?, &cells(white)?, *to_move)?;
        cells(&self.moves)?.into_iter().try_for_each(|cell| game.play(cell))?;
        Ok(game)
    }
}

fn describe(game: &Game) -> Value {
    json!({
        "to_move": game.to_move(),
        "result": game.outcome().map(json::of_outcome),
        "winning_line": game.ending().winning_line(),
        "forbidden": game.banned_cells().collect::<Vec<_>>(),
    })
}

impl From<GivenLimits> for Limits {
    fn from(GivenLimits { milliseconds, nodes, depth }: GivenLimits) -> Self {
        Self { time: milliseconds.map(Duration::from_millis), nodes, depth }
    }
}
