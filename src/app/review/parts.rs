//! Cuts a game into parts that several workers review at once, and joins their reviews.

use std::ops::Range;

use anyhow::Result;

use crate::analysis::review::{Review, losing_move};
use crate::record::Record;

/// A review runs backwards, and carries what it proves to earlier moves. So the review of a part
/// begins this many moves after its end.
const OVERLAP: usize = 4;
const FEWEST_MOVES: usize = 8;

/// At most `workers` ranges of moves that are about as much work. A `quick` review shows where the
/// game was decided. The moves from there on cost little, and all go to the last part.
pub fn split(record: &Record, quick: &Review, workers: usize) -> Vec<Range<usize>> {
    let is_open = quick.moves.iter().rposition(|reviewed| reviewed.best().score.is_estimate());
    let open = is_open.map_or(0, |last| last + 1).saturating_sub(record.preset);
    let count = workers.min(open / FEWEST_MOVES).max(1);
    let border = |part: usize| match part {
        0 => 0,
        _ if part == count => quick.moves.len(),
        _ => record.preset + open * part / count,
    };
    (0..count).map(|part| border(part)..border(part + 1)).collect()
}

/// The game to review for one part. The moves before the part count as set up, and are not judged.
pub fn record_of(record: Record, part: &Range<usize>) -> Result<Record> {
    let end = part.end.saturating_add(OVERLAP).min(record.board.moves().len());
    let mut record = record.after_move(end)?;
    record.set_up = record.set_up.max(part.start.min(end));
    Ok(record)
}

pub fn join<'a>(
    record: &Record,
    parts: impl Iterator<Item = (&'a Range<usize>, &'a Review)>,
) -> Review {
    let moves: Vec<_> =
        parts.flat_map(|(part, review)| review.moves[part.clone()].to_vec()).collect();
    Review { losing_move: losing_move(&moves, record.outcome()), moves }
}
