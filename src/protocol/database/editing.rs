//! The changes that Yixin-Board makes to its database.

use std::collections::HashSet;

use anyhow::Result;

use crate::analysis::book::score_of;
use crate::game::Board;
use crate::protocol::edits::cell_at;
use crate::protocol::line_command::{Edit, MoveKind, Query};
use crate::record::Value;
use crate::record::database::{Database, Entry, Key};

pub fn apply(edit: &Edit, database: &mut Database, board: &Board) -> Result<()> {
    let key = Key::of(board)?;
    match *edit {
        Edit::Value { tag, score, depth } => database.edit(&key, |entry| {
            let value = entry.value.get_or_insert(Value::NONE);
            value.tag = tag.map_or(value.tag, |tag| if tag == 0 { Value::UNTAGGED } else { tag });
            (value.score, value.depth) =
                (score.unwrap_or(value.score), depth.unwrap_or(value.depth));
            value.bound = score.or(depth).map_or(value.bound, |_| Value::EXACT);
        }),
        Edit::Label(point, ref text) => {
            let cell = key.stored(cell_at(board, point)?);
            database.edit(&key, |entry| entry.set_label(cell, text))
        }
        Edit::Comment(ref text) => database.edit(&key, |entry| entry.comment.clone_from(text)),
        Edit::MarkBest(is_best) => database.edit(&key, |entry| mark_best(entry, is_best)),
        Edit::Delete => {
            database.remove(&key);
            Ok(())
        }
        Edit::DeleteAll => delete_all(database, board.clone()),
        Edit::DeleteMoves { kind, is_recursive } => {
            delete_moves(database, board, kind, is_recursive)
        }
    }
}

/// What Yixin-Board expects to be shown after an edit.
pub fn echo(edit: &Edit) -> Option<Query> {
    match edit {
        Edit::Value { .. } => Some(Query::Value),
        Edit::Label(..) | Edit::DeleteAll | Edit::DeleteMoves { .. } => Some(Query::Children),
        Edit::Comment(_) | Edit::MarkBest(_) | Edit::Delete => None,
    }
}

fn mark_best(entry: &mut Entry, is_best: bool) {
    let value = entry.value.get_or_insert(Value::NONE);
    if is_best || value.tag == Value::FORCED {
        value.tag = if is_best { Value::FORCED } else { Value::UNTAGGED };
    }
}

fn delete_all(database: &mut Database, board: Board) -> Result<()> {
    let mut doomed = vec![board];
    while let Some(board) = doomed.pop() {
        database.remove(&Key::of(&board)?);
        for (cell, _) in database.children(&board) {
            // Taken out at once, so that a position with several ways to it is visited only once.
            let child = board.after(cell);
            doomed.extend(database.remove(&Key::of(&child)?).then_some(child));
        }
    }
    Ok(())
}

fn delete_moves(
    database: &mut Database,
    board: &Board,
    kind: MoveKind,
    is_recursive: bool,
) -> Result<()> {
    let (mut open, mut seen) = (vec![board.clone()], HashSet::new());
    while let Some(board) = open.pop() {
        for (cell, entry) in database.children(&board) {
            let child = board.after(cell);
            if is_of_kind(entry.value.unwrap_or(Value::NONE), kind) {
                delete_all(database, child)?;
            } else if is_recursive && seen.insert(Key::of(&child)?.bytes) {
                open.push(child);
            }
        }
    }
    Ok(())
}

fn is_of_kind(value: Value, kind: MoveKind) -> bool {
    let is_decided = matches!(value.tag, Value::WON | Value::LOST);
    let plies = score_of(value).and_then(|score| score.plies_to_end());
    match kind {
        MoveKind::Won => value.tag == Value::WON,
        MoveKind::Lost => value.tag == Value::LOST,
        MoveKind::Decided => is_decided,
        MoveKind::Undecided => !is_decided,
        MoveKind::DecidedByLabel => is_decided && plies.is_none(),
        MoveKind::DecidedWithin(most) => plies.is_some_and(|plies| plies as i64 <= most),
    }
}
