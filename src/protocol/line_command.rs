//! The Yixin-Board commands that are followed by a list of moves, which gives their position.

use anyhow::{Context, Result, bail};

use super::words::{first_word, number, point};
use crate::game::notation::Point;

#[derive(Clone, Debug)]
pub enum LineCommand {
    /// With `true`, bars the list's last move in the position before it. `false` lifts the bar.
    Bar(bool),
    Soosyrv(SoosyrvStep),
    Query(Query),
    Edit(Edit),
}

/// The step of the Soosyrv opening that the engine must decide. A field is the declared number of
/// fifth moves.
#[derive(Clone, Copy, Debug)]
pub enum SoosyrvStep {
    Open,
    FirstSwap,
    Fourth,
    SecondSwap(usize),
    Offer(usize),
    Pick,
}

/// What to read from the database about a position.
#[derive(Clone, Copy, Debug)]
pub enum Query {
    Value,
    Children,
    Comment,
    ChildrenAndComment,
}

/// A change to the database at a position.
#[derive(Clone, Debug)]
pub enum Edit {
    Value {
        tag: Option<u8>,
        score: Option<i16>,
        depth: Option<i16>,
    },
    Label(Point, String),
    Comment(String),
    MarkBest(bool),
    Delete,
    /// Deletes everything that follows the position.
    DeleteAll,
    /// Deletes the moves of one kind, with everything that follows them. If `is_recursive`, the
    /// same is done below the remaining moves.
    DeleteMoves {
        kind: MoveKind,
        is_recursive: bool,
    },
}

/// Selects the moves to delete by their stored result. A decided move is won or lost.
#[derive(Clone, Copy, Debug)]
pub enum MoveKind {
    Won,
    Lost,
    Decided,
    Undecided,
    DecidedOrDrawn,
    /// Neither decided nor drawn.
    Open,
    /// Marked as won or lost, but with no distance to the end.
    DecidedByLabel,
    /// Won or lost within this many plies, counting the move itself.
    DecidedWithin(i64),
}

/// What to do with the database file whose path follows the command.
#[derive(Clone, Copy, Debug)]
pub enum FileCommand {
    Open,
    Merge,
}

impl LineCommand {
    /// Parses a command whose `name` is in capitals. Returns `None` if it is not a line command.
    pub fn parse(name: &str, arguments: &str) -> Result<Option<Self>> {
        let count = || usize::try_from(number(arguments)?).context("the number cannot be negative");
        Ok(Some(match name {
            "YXBLOCKPATH" => Self::Bar(true),
            "YXBLOCKPATHUNDO" => Self::Bar(false),
            "YXSOOSORVSTEP2" => Self::Soosyrv(SoosyrvStep::FirstSwap),
            "YXSOOSORVSTEP3" => Self::Soosyrv(SoosyrvStep::Fourth),
            "YXSOOSORVSTEP4" => Self::Soosyrv(SoosyrvStep::SecondSwap(count()?)),
            "YXSOOSORVSTEP5" => Self::Soosyrv(SoosyrvStep::Offer(count()?)),
            "YXSOOSORVSTEP6" => Self::Soosyrv(SoosyrvStep::Pick),
            "YXQUERYDATABASEONE" => Self::Query(Query::Value),
            "YXQUERYDATABASEALL" => Self::Query(Query::Children),
            "YXQUERYDATABASETEXT" => Self::Query(Query::Comment),
            "YXQUERYDATABASEALLT" => Self::Query(Query::ChildrenAndComment),
            "YXEDITTVDDATABASE" => Self::Edit(value_edit(arguments)?),
            "YXEDITLABELDATABASE" => {
                let (cell, text) = first_word(arguments);
                Self::Edit(Edit::Label(point(cell)?, text.into()))
            }
            "YXSETBESTMOVEDATABASE" => Self::Edit(Edit::MarkBest(true)),
            "YXCLEARBESTMOVEDATABASE" => Self::Edit(Edit::MarkBest(false)),
            "YXDELETEDATABASEONE" => Self::Edit(Edit::Delete),
            "YXDELETEDATABASEALL" => Self::Edit(deletion(&arguments.to_ascii_lowercase())?),
            _ => return Ok(None),
        }))
    }
}

/// Parses four numbers: a bit mask of the fields to set, then the tag, the score and the depth.
fn value_edit(arguments: &str) -> Result<Edit> {
    let numbers = arguments.split_whitespace().map(number).collect::<Result<Vec<i64>>>()?;
    let [mask, tag, score, depth] = numbers[..] else {
        bail!("expected a mask, a tag, a value and a depth")
    };
    Ok(Edit::Value {
        tag: (mask & 1 != 0).then_some(tag as u8),
        score: (mask & 2 != 0).then_some(score.clamp(-30_000, 30_000) as i16),
        depth: (mask & 4 != 0).then_some(depth.clamp(-8000, 8000) as i16),
    })
}

fn deletion(arguments: &str) -> Result<Edit> {
    let (word, plies) = first_word(arguments);
    let kind = match word.trim_end_matches("recursive") {
        "" => return Ok(Edit::DeleteAll),
        "w" => MoveKind::Won,
        "l" => MoveKind::Lost,
        "wl" => MoveKind::Decided,
        "nonwl" => MoveKind::Undecided,
        "wld" => MoveKind::DecidedOrDrawn,
        "nonwld" => MoveKind::Open,
        "wlnostep" => MoveKind::DecidedByLabel,
        "wlinstep" => MoveKind::DecidedWithin(number(plies)?),
        _ => bail!("expected w, l, wl, nonwl, wld, nonwld, wlnostep or wlinstep"),
    };
    Ok(Edit::DeleteMoves { kind, is_recursive: word.ends_with("recursive") })
}
