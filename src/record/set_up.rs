//! A position given as two lists of stones, as puzzles are.

use anyhow::{Context, Result, bail, ensure};

use super::replay::Record;
use super::setting::{ReadOptions, Setting, Stated};
use crate::game::notation::{self, Point};
use crate::game::{Board, ByColour, Colour, Ending, Stone, referee};

/// Without `to_move`, the numbers of stones have to show whose turn it is.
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
    let stated = Stated { likely_size: Some(notation::usual_size(points)), ..Stated::default() };
    let setting = Setting::settle(stated, options);
    let mut board = Board::new(setting.size.value, setting.rule.value);
    for colour in Colour::BOTH {
        for (point, name) in &stones[colour] {
            put(&mut board, *point, colour).with_context(|| format!("{colour}'s {name}"))?;
        }
    }
    check_is_running(&board)?;
    board.to_move = match (to_move, stones.0.each_ref().map(Vec::len)) {
        (Some(colour), _) => colour,
        (None, [black, white]) if black == white => Colour::Black,
        (None, [black, white]) if black == white + 1 => Colour::White,
        (None, [black, white]) => {
            bail!(
                "{black} black and {white} white stones do not show whose turn it is: add --to-move"
            )
        }
    };
    let mut record = Record::of_game(board.in_turn_order(), Ending::Open, setting.rows.value);
    let stones = board.moves().len();
    (record.setting, record.set_up, record.preset) = (setting, stones, stones);
    Ok(record)
}

fn put(board: &mut Board, point: Point, colour: Colour) -> Result<()> {
    let size = board.size();
    let cell = point.on(size).with_context(|| format!("it is off the {size} board"))?;
    ensure!(board.is_free(cell), "the cell is given twice");
    board.put(cell, Stone::Live(colour));
    Ok(())
}

/// Refuses stones that leave no game to play.
fn check_is_running(board: &Board) -> Result<()> {
    if let Some((colour, five)) = referee::standing_five(board) {
        bail!("{colour} has already won, with {}", notation::write_pos(&five, " "));
    }
    ensure!(!board.is_full(), "the board is full");
    Ok(())
}
