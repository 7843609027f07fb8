//! The replies to Yixin-Board's questions about its database.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::analysis::book::caption;
use crate::game::{Board, Cell};
use crate::protocol::line_command::Query;
use crate::protocol::reply::{Outbox, Reply};
use crate::record::Value;
use crate::record::database::{Database, Entry, Key};

pub fn answer(query: Query, database: &Database, board: &Board, outbox: &mut Outbox) -> Result<()> {
    let key = Key::of(board)?;
    let entry = database.get(&key);
    if let Query::Value = query {
        outbox.send(Reply::Database(format_args!(
            "ONE {}",
            entry.as_ref().map_or("0 0 0 0".into(), one)
        )));
    }
    let entry = entry.unwrap_or_default();
    if let Query::Children | Query::ChildrenAndComment = query {
        outbox.send(Reply::Database(format_args!("REFRESH")));
        for (cell, (child, label)) in marks(database, board, &key, &entry) {
            outbox.send(Reply::Database(format_args!(
                "{} {} {} {label}",
                cell.x(),
                cell.y(),
                numbers(&child)
            )));
        }
        outbox.send(Reply::Database(format_args!("DONE")));
    }
    if let Query::Comment | Query::ChildrenAndComment = query {
        let text = entry.comment.replace('\\', "\\\\").replace('"', "\\\"");
        outbox.send(Reply::Database(format_args!("TEXT \"{text}\"")));
    }
    Ok(())
}

fn one(entry: &Entry) -> String {
    let Value { tag, score, depth, bound } = entry.value.unwrap_or(Value::NONE);
    format!(
        "{} {score} {depth} {bound} {}",
        tag as i8,
        entry.value.map(caption).unwrap_or_default()
    )
}

/// The free cells that have a record or a label.
fn marks<'a>(
    database: &Database,
    board: &Board,
    key: &Key,
    entry: &'a Entry,
) -> BTreeMap<Cell, (Entry, &'a str)> {
    let children = database.children(board).into_iter();
    let mut marks: BTreeMap<_, _> = children.map(|(cell, child)| (cell, (child, ""))).collect();
    for (stored, label) in entry.labels.iter().filter(|(cell, _)| board.size().contains(*cell)) {
        for cell in key.on_board(*stored).filter(|&cell| board.is_free(cell)) {
            marks.entry(cell).or_default().1 = label;
        }
    }
    marks
}

fn numbers(child: &Entry) -> String {
    let Value { score, depth, bound, .. } = child.value.unwrap_or(Value::NONE);
    // Up to four letters travel as one number.
    let caption = child.value.map(caption).unwrap_or_default();
    let letters = caption.bytes().take(4).map(i32::from).reduce(|all, letter| all << 8 | letter);
    format!(
        "{} {score} {depth} {bound} {}",
        letters.unwrap_or(-1),
        u8::from(!child.comment.is_empty())
    )
}
