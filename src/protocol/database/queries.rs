//! The replies to Yixin-Board's questions about its database.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::game::{Board, Cell};
use crate::protocol::line_command::Query;
use crate::record::Value;
use crate::record::database::{Database, Entry, Key};

/// The text of each reply to a query, without the `MESSAGE DATABASE` prefix.
pub fn answer(query: Query, database: &Database, board: &Board) -> Result<Vec<String>> {
    let key = Key::of(board)?;
    let (stored, mut replies) = (database.get(&key), Vec::new());
    if let Query::Value = query {
        replies.push(stored.as_ref().map_or("ONE 0 0 0 0".into(), |entry| one(entry, board)));
    }
    let entry = stored.unwrap_or_default();
    if let Query::Children | Query::ChildrenAndComment = query {
        replies.push("REFRESH".into());
        for (cell, (child, label)) in marks(database, board, &key, &entry) {
            replies.push(format!("{} {} {} {label}", cell.x(), cell.y(), numbers(&child, board)));
        }
        replies.push("DONE".into());
    }
    if let Query::Comment | Query::ChildrenAndComment = query {
        let text = entry.comment.replace('\\', "\\\\").replace('"', "\\\"");
        replies.push(format!("TEXT \"{text}\""));
    }
    Ok(replies)
}

fn one(entry: &Entry, board: &Board) -> String {
    let value @ Value { tag, points, depth, bound, .. } =
        entry.value.unwrap_or(Value::blank(board.rule));
    format!("ONE {} {points} {depth} {bound} {}", tag.byte() as i8, value.caption())
}

/// The free cells whose move has a record or a label, each with that record and label.
fn marks<'a>(
    database: &Database,
    board: &Board,
    key: &Key,
    entry: &'a Entry,
) -> BTreeMap<Cell, (Entry, &'a str)> {
    let children = database.children(board).into_iter();
    let mut marks: BTreeMap<_, _> = children.map(|(cell, child)| (cell, (child, ""))).collect();
    for (stored, label) in entry.labels_on(board.size()) {
        for cell in key.on_board(stored).filter(|&cell| board.is_free(cell)) {
            marks.entry(cell).or_default().1 = label;
        }
    }
    marks
}

fn numbers(child: &Entry, board: &Board) -> String {
    let value @ Value { points, depth, bound, .. } =
        child.value.unwrap_or(Value::blank(board.rule));
    // The protocol packs up to four letters of the caption into one integer.
    let caption = value.caption();
    let letters = caption.bytes().take(4).map(i32::from).reduce(|all, letter| all << 8 | letter);
    let has_comment = u8::from(!child.comment.is_empty());
    format!("{} {points} {depth} {bound} {has_comment}", letters.unwrap_or(-1))
}
