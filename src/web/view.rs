//! Positions and paths, as the page has them.

use std::str::FromStr;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::analysis::json::names;
use crate::game::{Board, Cell, Colour, Ending, NamedOpening, referee};
use crate::record::Play;

/// A move of a path: a cell or `pass`.
#[derive(Clone, Copy)]
pub struct Turn(pub Play);

impl FromStr for Turn {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(if text == "pass" { Play::Pass } else { Play::Stone(text.parse()?) }))
    }
}

impl Turn {
    pub fn name(self) -> String {
        self.0.cell().map_or("pass".into(), |cell| cell.to_string())
    }

    /// Takes the turn, and tells how that leaves the game.
    pub fn take(self, board: &mut Board) -> Result<Ending> {
        let Some(cell) = self.0.cell() else {
            self.0.make(board);
            return Ok(Ending::Open);
        };
        ensure!(board.size().contains(cell), "{cell} is off the {} board", board.size());
        ensure!(board.is_free(cell), "{cell} is taken");
        Ok(Ending::after_playing(board, cell))
    }
}

pub fn of_position(board: &Board, ending: &Ending) -> Value {
    let stone = |&cell: &Cell| {
        let colour = if board.holds(cell, Colour::Black) { Colour::Black } else { Colour::White };
        json!({ "cell": cell.to_string(), "colour": colour.name() })
    };
    let bans: Vec<Cell> =
        referee::banned_cells(board).filter(|_| *ending == Ending::Open).collect();
    json!({
        "rule": board.rule.name(),
        "width": board.size().width(),
        "height": board.size().height(),
        "stones": board.moves().iter().map(stone).collect::<Value>(),
        "toMove": board.to_move.name(),
        "bans": names(&bans),
        "five": names(ending.winning_line()),
        "isOver": *ending != Ending::Open,
        "opening": NamedOpening::of(board).map(|opening| opening.to_string()),
    })
}
