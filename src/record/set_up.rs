//! Records that begin with a set-up position, as puzzles do.

use anyhow::{Context, Result, bail};

use super::draft::{Draft, Place};
use super::formats::move_string;
use super::replay::Record;
use super::setting::{ReadOptions, Setting, Stated};
use crate::game::{Board, ByColour, Cell, Colour, Game, Size, notation};

/// Builds a position from a typed list of stones for each colour. Without `to_move`, the numbers of
/// stones must show whose turn it is.
pub fn set_up(
    stones: ByColour<&str>,
    to_move: Option<Colour>,
    options: ReadOptions,
) -> Result<Record> {
    let read = |colour: Colour| {
        notation::pos_points(stones[colour]).with_context(|| format!("{colour}'s stones"))
    };
    let stones = ByColour([read(Colour::Black)?, read(Colour::White)?]);
    let points = stones.0.iter().flatten().map(|&(point, _)| point);
    let stated = Stated {
        likely_size: Some(notation::usual_size(points, options.likely_size)),
        ..Stated::default()
    };
    let setting = Setting::settle(stated, options);
    let cells_of = |colour: Colour| -> Result<Vec<Cell>> {
        let cell = |(point, name): &(notation::Point, String)| {
            let problem =
                || format!("{colour}'s {name}: it is off the {} board", setting.size.value);
            point.on(Size::LARGEST).with_context(problem)
        };
        stones[colour].iter().map(cell).collect()
    };
    let (black, white) = (cells_of(Colour::Black)?, cells_of(Colour::White)?);
    let by_count = Colour::after_stones(black.len() + white.len());
    let game = Game::set_up(
        setting.rule.value,
        setting.size.value,
        &black,
        &white,
        to_move.unwrap_or(by_count),
    )?;
    if to_move.is_none() && !game.board.is_in_turn_order() {
        let (black, white) = (black.len(), white.len());
        bail!("{black} black and {white} white stones do not show whose turn it is: add --to-move");
    }
    let mut record = Record::of_game(game.board, game.ending, setting.rows.value);
    (record.setting, record.set_up, record.preset) = (setting, game.set_up, game.set_up);
    Ok(record)
}

/// Plays typed moves from a library's set-up position. The rows of `start` count from the top.
pub fn moves_after(start: Board, moves: &str, options: ReadOptions) -> Result<Record> {
    let options = ReadOptions { size: Some(start.size()), rule: Some(start.rule), ..options };
    let draft = Draft { set_up: Some(start), ..move_string::games(moves, options)?.game(1)? };
    let setting = Setting::settle(draft.stated, options);
    Record::replay(draft, setting, Place::ONLY, options.rows.unwrap_or_default())
}
