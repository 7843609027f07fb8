//! What every format is read into.

use std::fmt;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;

use super::format::Format;
use crate::game::notation::Point;
use crate::game::{ByColour, Cell, Colour, Outcome, Rows, Rule, Size};

/// Which game to read, and what to assume where the file is silent.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// Counted from 1. The first, if none is named.
    pub game: Option<usize>,
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub encoding: Option<&'static Encoding>,
    pub rows: Rows,
    /// What the file's name says, for the formats that do not show what they are.
    pub format: Option<Format>,
    /// The result that the Gomocup judge puts in a file's name.
    pub result_in_name: Option<Outcome>,
}

/// What a file says, before any of it is checked against the rules.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub players: ByColour<Option<String>>,
    pub result: Option<StatedResult>,
    pub moves: Vec<WrittenMove>,
    /// How many of the first stones were given, and not chosen by the players.
    pub preset: usize,
    /// Whose turn it is at the end, if the file says so.
    pub to_move: Option<Colour>,
    pub place: Place,
    /// What the file holds besides this game's main line, in sentences.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct WrittenMove {
    /// `None` for a pass.
    pub point: Option<Point>,
    /// As the file has it, for messages.
    pub text: String,
    /// Binary files have none.
    pub line: Option<usize>,
}

impl WrittenMove {
    /// For formats whose cells are not written as people name them.
    pub fn at(cell: Option<Cell>, line: Option<usize>) -> Self {
        let point = cell.map(|cell| Point { x: cell.x() as i64, y: cell.y() as i64 });
        Self { point, text: cell.map(|cell| cell.to_string()).unwrap_or_default(), line }
    }
}

/// The result that a file gives, which need not show on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatedResult {
    pub outcome: Outcome,
    pub cause: Option<Cause>,
}

/// How a game was won without a five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Time,
    Resignation,
    Forfeit,
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Time => "on time",
            Self::Resignation => "by resignation",
            Self::Forfeit => "by forfeit",
        })
    }
}

/// Which of a file's games this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub game: usize,
    pub games: usize,
}

impl Default for Place {
    fn default() -> Self {
        Self { game: 1, games: 1 }
    }
}

impl Place {
    pub fn chosen(options: ReadOptions, games: usize) -> Result<Self> {
        let game = options.game.unwrap_or(1);
        ensure!(
            (1..=games).contains(&game),
            "there is no game {game}: it holds {}",
            counted(games, "game")
        );
        Ok(Self { game, games })
    }
}

pub fn main_line_only(variations: usize) -> Option<String> {
    let others = counted(variations, "other variation");
    (variations > 0).then(|| format!("Only the main line is read, and not its {others}."))
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The rule that a league or a program's label names.
pub fn rule_named_in(label: &str) -> Option<Rule> {
    let label = label.to_ascii_lowercase();
    // Last first, so that "caro-overline" is not taken for "caro".
    let named = Rule::ALL.into_iter().rev().find(|rule| label.contains(rule.name()));
    named.or(label.contains("fastgame").then_some(Rule::Freestyle))
}
