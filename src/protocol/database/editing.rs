//! The changes that Yixin-Board makes to its database.

use anyhow::Result;

use crate::game::Board;
use crate::protocol::edits::cell_at;
use crate::protocol::line_command::{Edit, MoveKind, Query};
use crate::record::database::{Database, Key, MoveFilter};
use crate::record::{Tag, Value};

pub fn apply(edit: &Edit, database: &mut Database, board: &Board) -> Result<()> {
    let key = Key::of(board)?;
    let mut edit_value = |change: &dyn Fn(&mut Value)| {
        database.edit(&key, |entry| {
            let mut value = entry.value.unwrap_or(Value::blank(board.rule));
            change(&mut value);
            entry.value = Some(value).filter(|value| !value.is_blank());
        })
    };
    match *edit {
        Edit::Value { tag, score, depth } => edit_value(&|value| {
            value.tag = tag.map_or(value.tag, Tag::from_byte);
            value.points = score.unwrap_or(value.points);
            value.depth = depth.unwrap_or(value.depth);
            value.bound = score.or(depth).map_or(value.bound, |_| Value::EXACT);
        }),
        Edit::MarkBest(true) => edit_value(&|value| value.tag = Tag::FORCED),
        Edit::MarkBest(false) => edit_value(&|value| {
            value.tag = if value.tag == Tag::FORCED { Tag::NONE } else { value.tag };
        }),
        Edit::Label(point, ref text) => {
            let cell = key.stored(cell_at(board, point)?);
            database.edit(&key, |entry| entry.set_label(cell, text))
        }
        Edit::Comment(ref text) => database.edit(&key, |entry| entry.comment.clone_from(text)),
        Edit::Delete => database.delete_position(board),
        Edit::DeleteAll => database.delete_moves(board, None),
        Edit::DeleteMoves { kind, is_recursive } => {
            let matches = &|value: Value| is_of_kind(value, kind);
            database.delete_moves(board, Some(MoveFilter { matches, is_recursive }))
        }
    }
}

/// The query whose replies Yixin-Board expects after an edit, so that it can update its display.
pub fn echo(edit: &Edit) -> Option<Query> {
    match edit {
        Edit::Value { .. } => Some(Query::Value),
        Edit::Label(..) | Edit::DeleteAll | Edit::DeleteMoves { .. } => Some(Query::Children),
        Edit::Comment(_) | Edit::MarkBest(_) | Edit::Delete => None,
    }
}

fn is_of_kind(value: Value, kind: MoveKind) -> bool {
    let result = value.result();
    let is_decided = matches!(result, Some(Tag::WON | Tag::LOST));
    // Count the move itself too, as the caption that the user sees does.
    let plies = value.proved_plies().map(|plies| plies as i64 + 1);
    match kind {
        MoveKind::Won => result == Some(Tag::WON),
        MoveKind::Lost => result == Some(Tag::LOST),
        MoveKind::Decided => is_decided,
        MoveKind::Undecided => !is_decided,
        MoveKind::DecidedOrDrawn => result.is_some(),
        MoveKind::Open => result.is_none(),
        MoveKind::DecidedByLabel => is_decided && plies.is_none(),
        MoveKind::DecidedWithin(most) => plies.is_some_and(|plies| plies <= most),
    }
}
