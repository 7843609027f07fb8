//! What the app has to tell the player. The page has the words, in each language.

use serde::Serialize;

use super::line::ban_name;
use crate::analysis::human_game::Refusal;
use crate::game::{Cell, MoveError, OpeningError, Rule, Size};

/// A refusal or a piece of news. A `detail` is a reader's own message, which is in English.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Notice {
    Taken {
        cell: Cell,
    },
    Forbidden {
        cell: Cell,
        ban: &'static str,
    },
    GameOver,
    Thinking,
    /// The opening rule wants a choice or a number, and not a stone.
    ChooseFirst,
    Centre,
    TooFar {
        side: usize,
    },
    NotOffered,
    AlreadyOffered {
        cell: Cell,
    },
    NeedsRenjuBoard,
    DoesNotFit,
    Deleted,
    /// An edit of a game went into a new study.
    Copied,
    Unreadable {
        name: String,
        detail: String,
    },
    BadLink {
        detail: String,
    },
    NeedsEncoding,
    /// A file did not state its rule or its size, and got these.
    Assumed {
        rule: Rule,
        size: Size,
    },
    /// A file also held other rules or sizes, and each became a study of its own.
    OtherBoards {
        count: usize,
    },
    Remark {
        detail: String,
    },
    TooLargeToKeep,
    TooManyGames {
        most: usize,
    },
    NoPsq,
    Failed {
        detail: String,
    },
}

/// The result of an action. An action that is refused changes nothing.
pub type Done<T = ()> = Result<T, Notice>;

impl From<anyhow::Error> for Notice {
    fn from(problem: anyhow::Error) -> Self {
        Self::Failed { detail: format!("{problem:#}") }
    }
}

impl From<MoveError> for Notice {
    fn from(problem: MoveError) -> Self {
        match problem {
            MoveError::Taken(cell) => Self::Taken { cell },
            MoveError::Banned(cell, ban) => Self::Forbidden { cell, ban: ban_name(ban) },
            MoveError::GameOver => Self::GameOver,
            other => Self::Failed { detail: other.to_string() },
        }
    }
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Move(problem) => problem.into(),
            Refusal::Opening(problem) => match problem {
                OpeningError::NotDue | OpeningError::BadCount { .. } => Self::ChooseFirst,
                OpeningError::OffCentre => Self::Centre,
                OpeningError::TooFar { side, .. } => Self::TooFar { side },
                OpeningError::NotOffered(_) => Self::NotOffered,
                OpeningError::Taken(cell) => Self::Taken { cell },
                OpeningError::OfferedAlready(cell) | OpeningError::SameAsOffer(_, cell) => {
                    Self::AlreadyOffered { cell }
                }
            },
            other => Self::Failed { detail: other.to_string() },
        }
    }
}
