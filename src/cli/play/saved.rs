//! Saving a game so that it can be resumed with the same sides and level.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::analysis::human_game::HumanGame;
use crate::analysis::level::Strength;
use crate::game::{Colour, Game, Rows};
use crate::record::{Cause, Record, StatedResult};
use crate::shell::output;

/// The engine's player name in a saved game is this prefix followed by the level.
const ENGINE_NAME: &str = "Fivefold level ";

pub fn record_of(game: &HumanGame, level: Strength, rows: Rows) -> Record {
    let (stage, mut record) = (game.stage(), Record::from(game.stage().game.clone()));
    (record.rows, record.preset) = (rows, game.preset());
    record.set_player(stage.human, "Player");
    record.set_player(!stage.human, format!("{ENGINE_NAME}{level}"));
    let resignation = |outcome| StatedResult { outcome, cause: Some(Cause::Resignation) };
    record.stated_result = stage.outcome().filter(|_| stage.has_resigned).map(resignation);
    record
}

/// Turns a record into a game that can be continued. Its moves can be undone, but its preset stones
/// cannot.
pub fn resume(record: &Record, human: Colour) -> Result<HumanGame> {
    let board = &record.board;
    ensure!(board.is_in_turn_order(), "the record has a pass, and nobody may pass in this game");
    let start = Game::of_set_up(record.clone().after_move(record.preset)?.board);
    let mut game = HumanGame::from_position(start, human);
    board.moves()[record.preset..].iter().try_for_each(|&cell| game.replay_move(cell))?;
    Ok(game)
}

/// The engine's colour and level, if the record is of a game against Fivefold.
pub fn engine_in(record: &Record) -> Option<(Colour, Strength)> {
    let level_of =
        |colour: Colour| record.players[colour].as_ref()?.strip_prefix(ENGINE_NAME)?.parse().ok();
    Colour::BOTH.into_iter().find_map(|colour| Some((colour, level_of(colour)?)))
}

pub fn unused_name() -> PathBuf {
    let mut names = (1..).map(|number| PathBuf::from(format!("fivefold-{number}.psq")));
    names.find(|path| !path.exists()).expect("some name is unused")
}

pub fn save(path: &Path, game: &HumanGame, level: Strength, rows: Rows) -> Result<()> {
    let is_in_opening = game.stage().opening.is_some();
    ensure!(!is_in_opening, "A .psq file cannot hold half an opening: finish it first.");
    let text = record_of(game, level, rows).to_psq().expect("nobody passes in this game");
    output::write_whole(path, text.as_bytes())
}
