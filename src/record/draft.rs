//! A game as it was parsed from a file, before it is checked against the rules.

use std::fmt;

use anyhow::{Result, ensure};

use super::note::Property;
use super::setting::Stated;
use super::tree::{NodeId, Play, Tree};
use super::words::counted;
use crate::game::notation::Point;
use crate::game::{Board, ByColour, Cell, Outcome, Rule};

/// The most games in a file. This is more than any site's whole database holds.
const MOST_GAMES: usize = 1_000_000;

/// One game as a format's reader parsed it. Replaying it checks the moves, and gives a `Record`.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub stated: Stated,
    pub players: ByColour<Option<String>>,
    pub result: Option<StatedResult>,
    /// The date, the event and the like, as SGF would hold them.
    pub details: Vec<Property>,
    /// The position that the moves begin from, with its rows counted from the top. `None` is the
    /// empty board.
    pub set_up: Option<Board>,
    pub moves: Vec<WrittenMove>,
    /// How many of the first stones were given, and not chosen by the players.
    pub preset: usize,
    /// Messages for the user about the file, such as which parts were not read.
    pub left_out: Vec<String>,
}

impl Draft {
    /// The game along a path from a tree's root, starting at the path's last set-up. `line_of`
    /// gives a node's line number in the file.
    pub fn of_path(
        tree: &Tree,
        path: &[NodeId],
        line_of: impl Fn(NodeId) -> Option<usize>,
    ) -> Self {
        let is_set_up = |id: &NodeId| matches!(tree.play(*id), Play::SetUp(_));
        let possible = path.iter().take_while(|&&id| tree.play(id).leads_to_position()).count();
        let start = path[..possible].iter().rposition(is_set_up).map_or(0, |last| last + 1);
        let (before, after) = path.split_at(start);
        let moves_before = before.iter().filter(|&&id| tree.play(id).cell().is_some()).count();
        let left_out = (moves_before > 0).then(|| {
            let moves = counted(moves_before, "move");
            format!("The game is read from its last set-up, which comes after {moves}.")
        });
        Self {
            set_up: (start > 0).then(|| tree.board_after(before).in_turn_order()),
            moves: after
                .iter()
                .map(|&id| WrittenMove::at(tree.play(id).cell(), line_of(id)))
                .collect(),
            left_out: left_out.into_iter().collect(),
            ..Self::default()
        }
    }
}

/// The games of a file. Each is parsed only when it is asked for, so that a damaged game does not
/// keep the others from being read.
pub struct Drafts<'a> {
    count: usize,
    parse: Box<dyn Fn(usize) -> Result<Draft> + 'a>,
}

impl<'a> Drafts<'a> {
    pub fn new<Part: 'a>(
        parts: impl IntoIterator<Item = Part>,
        parse: impl Fn(&Part) -> Result<Draft> + 'a,
    ) -> Result<Self> {
        let parts: Vec<Part> = parts.into_iter().take(MOST_GAMES + 1).collect();
        check_game_count(parts.len())?;
        Ok(Self { count: parts.len(), parse: Box::new(move |index| parse(&parts[index])) })
    }

    pub fn one(draft: Draft) -> Self {
        Self { count: 1, parse: Box::new(move |_| Ok(draft.clone())) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Games are numbered from 1.
    pub fn game(&self, number: usize) -> Result<Draft> {
        Place::new(number, self.count)?;
        (self.parse)(number - 1)
    }
}

pub fn check_game_count(games: usize) -> Result<()> {
    ensure!(games <= MOST_GAMES, "it holds over a million games, which is too many");
    Ok(())
}

/// A move as a file has it. It may be off the board, or on an occupied cell.
#[derive(Clone, Debug)]
pub struct WrittenMove {
    /// `None` for a pass. The row counts from the edge that the draft's `stated.rows` names.
    pub point: Option<Point>,
    /// The move as the file spells it, for error messages. If `None`, the cell's name is shown.
    pub text: Option<String>,
    /// The move's line number in the file. Binary files have none.
    pub line: Option<usize>,
}

impl WrittenMove {
    pub fn new(point: Point, text: String, line: usize) -> Self {
        Self { point: Some(point), text: Some(text), line: Some(line) }
    }

    pub fn at(cell: Option<Cell>, line: Option<usize>) -> Self {
        Self { point: cell.map(Point::from), text: None, line }
    }
}

/// The result that a file states. The board may not show it, as after a resignation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatedResult {
    pub outcome: Outcome,
    pub cause: Option<Cause>,
}

impl From<Outcome> for StatedResult {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, cause: None }
    }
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

/// A game's number in its file, counted from 1, and the number of games in that file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub game: usize,
    pub games: usize,
}

impl Place {
    pub const ONLY: Self = Self { game: 1, games: 1 };

    pub fn new(game: usize, games: usize) -> Result<Self> {
        ensure!((1..=games).contains(&game), NoSuchGame { game, games });
        Ok(Self { game, games })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no game {game}: it holds {}", counted(*games, "game"))]
pub struct NoSuchGame {
    game: usize,
    games: usize,
}

/// Finds a rule's name inside a label, such as the Gomocup league `Renju3`.
pub fn rule_named_in(label: &str) -> Option<Rule> {
    let label = label.to_ascii_lowercase();
    // The last rule is tried first, so that "caro-overline" is not taken for "caro".
    let named = Rule::ALL.into_iter().rev().find(|rule| label.contains(rule.name()));
    named.or(label.contains("fastgame").then_some(Rule::Freestyle))
}
