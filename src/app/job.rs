//! The searches that the model asks for, and their answers.
//!
//! Each reply lists every job that is wanted, until it is answered. The page starts those that are
//! new, and stops those that are no longer listed. A job holds all that it needs, so any worker can
//! do it, and it can simply be started again after a failure or a reload.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::line::Line;
use super::played_game::PlayedGame;
use crate::analysis::coach::puzzles::{Goal, Try};
use crate::analysis::level::Strength;
use crate::analysis::review::{StoredLine, StoredReview};
use crate::game::{Action, Cell, Colour, Rule};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    /// The engine's turn in a game, or a hint for the person's.
    Advise {
        game: PlayedGame,
        level: Strength,
    },
    Analyse {
        line: Line,
        moves: usize,
    },
    Solve {
        line: Line,
        fours_only: bool,
    },
    /// How a position that is known to be won goes on.
    Follow {
        line: Line,
        winner: Colour,
    },
    /// The review of some of a game's moves, with so many nodes for each.
    Review {
        rule: Rule,
        sgf: String,
        part: Range<usize>,
        nodes: u64,
    },
    /// A try at a puzzle.
    Judge {
        line: Line,
        goal: Goal,
        cell: Cell,
    },
    /// Another try in a position where the player went wrong.
    Compare {
        line: Line,
        best: StoredLine,
        cell: Cell,
    },
}

impl Job {
    /// Reads a job's text. It goes through a `Value`, as every request does, because a second kind of
    /// reader would add to the module's size.
    pub fn read(text: &str) -> serde_json::Result<Self> {
        serde_json::from_value(serde_json::from_str(text)?)
    }

    /// The rule whose weights the job needs.
    pub fn rule(&self) -> Rule {
        match self {
            Self::Advise { game, .. } => game.rule,
            Self::Review { rule, .. } => *rule,
            Self::Analyse { line, .. }
            | Self::Solve { line, .. }
            | Self::Follow { line, .. }
            | Self::Judge { line, .. }
            | Self::Compare { line, .. } => line.rule,
        }
    }

    /// Whether the page should keep the answer, and give it again in place of a new search.
    pub fn is_worth_keeping(&self) -> bool {
        matches!(self, Self::Review { .. })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Advice(Advice),
    Moves(BestMoves),
    Solution(Solution),
    /// The line to the end of the game. It is empty if none was found in time.
    Proof(Vec<Cell>),
    /// The fraction of a review that is done.
    Share(f64),
    Review(StoredReview),
    Try(Try),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advice {
    pub actions: Vec<Action>,
    /// The side that is proved to win after those actions.
    pub winner: Option<Colour>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BestMoves {
    pub depth: u32,
    pub lines: Vec<StoredLine>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Solution {
    /// `line` is as much of the proof's main line as is known. `first` lists every winning four, if
    /// the question was about fours.
    Won {
        winner: Colour,
        moves: usize,
        line: Vec<Cell>,
        first: Vec<Cell>,
    },
    NoWinByFours,
    Unknown,
}
