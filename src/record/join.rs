//! The rules for combining two sources' values, comments and labels for one position.
//!
//! Merging, converting, expanding and looking up positions all use these rules. A proof outranks a
//! result that is only a tag, such a result outranks an estimate, and a deeper estimate outranks a
//! shallower one. Comments are kept whole. If two claims of equal rank contradict each other, the
//! earlier one is kept. Every contradiction is reported as a [`Conflict`].

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexSet;

use super::note::Note;
use super::value::{Tag, Value};
use super::words::counted;
use crate::game::{Board, Rows, Rule, notation};

/// Two claims about one position, of which only one could be kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    Values { kept: Value, dropped: Value },
    Labels { kept: String, dropped: String },
}

/// Joins notes on one position, the earliest first.
pub fn join_notes(notes: &[&Note], conflicts: &mut Vec<Conflict>) -> Note {
    let properties: IndexSet<_> = notes.iter().flat_map(|note| &note.properties).collect();
    let mut joined = Note {
        comment: join_comments(notes.iter().map(|note| note.comment.as_str())),
        is_marked: notes.iter().any(|note| note.is_marked),
        is_start: notes.iter().any(|note| note.is_start),
        properties: properties.into_iter().cloned().collect(),
        ..Note::default()
    };
    for note in notes {
        join_labels(&mut joined.label, &note.label, conflicts);
        for &value in &note.values {
            joined.set_value(join_values(joined.value(value.rule), value, conflicts));
        }
    }
    joined
}

pub fn join_labels(earlier: &mut String, later: &str, conflicts: &mut Vec<Conflict>) {
    if earlier.is_empty() {
        later.clone_into(earlier);
    } else if !later.is_empty() && earlier != later {
        conflicts.push(Conflict::Labels { kept: earlier.clone(), dropped: later.into() });
    }
}

/// Joins two values under one rule. The tag and the numbers are chosen separately, so that a user's
/// mark stays when a deeper estimate arrives.
pub fn join_values(earlier: Option<Value>, later: Value, conflicts: &mut Vec<Conflict>) -> Value {
    let Some(earlier) = earlier else { return later };
    let (kept, other) = match claim_rank(later) > claim_rank(earlier) {
        true => (later, earlier),
        false => (earlier, later),
    };
    let claim = |value: Value| value.result().unwrap_or(value.tag);
    if claim(other) != Tag::NONE && claim(other) != claim(kept) {
        conflicts.push(Conflict::Values { kept, dropped: other });
        // Do not take the numbers of the dropped result, because they would contradict the kept
        // one.
        if other.result().is_some() {
            return kept;
        }
    }
    let numbers = if numbers_rank(other) > numbers_rank(kept) { other } else { kept };
    Value { tag: if kept.tag == Tag::NONE { other.tag } else { kept.tag }, ..numbers }
}

/// Ranks what a value claims: a proof first, then a result tag, then any other tag.
fn claim_rank(value: Value) -> impl Ord {
    (value.proved_plies().is_some(), value.tag.is_result(), value.tag != Tag::NONE)
}

/// Ranks the numbers of a value: a shorter proof first, then having a score at all, then depth. The
/// bound and the points only break ties, so that the order of the files does not matter.
fn numbers_rank(value: Value) -> impl Ord {
    let Value { depth, bound, points, .. } = value;
    (value.proved_plies().map(Reverse), bound != 0, depth, bound, points)
}

/// A move's value under a rule, with any result that its label holds. `stones` counts the board's
/// stones after the move.
pub fn value_with_label(
    note: &Note,
    rule: Rule,
    stones: usize,
    conflicts: &mut Vec<Conflict>,
) -> Option<Value> {
    match Value::from_label(&note.label, stones, rule) {
        Some(labelled) => Some(join_values(note.value(rule), labelled, conflicts)),
        None => note.value(rule),
    }
}

/// Concatenates comments, one under another. A comment is skipped if its lines already appear
/// consecutively in the result, and replaces the result if it contains all of it. So merging a file
/// with an earlier merge of itself adds nothing.
pub fn join_comments<'a>(comments: impl IntoIterator<Item = &'a str>) -> String {
    let mut joined = Lines::default();
    for comment in comments.into_iter().filter(|comment| !comment.is_empty()) {
        let lines: Vec<&str> = comment.split('\n').collect();
        if joined.lines.len() < lines.len() && Lines::of(&lines).contains(&joined.lines) {
            joined = Lines::default();
        }
        if !joined.contains(&lines) {
            joined.extend(&lines);
        }
    }
    joined.lines.join("\n")
}

/// Lines of text, indexed so that thousands of comments are joined in linear time.
#[derive(Default)]
struct Lines<'a> {
    lines: Vec<&'a str>,
    places: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Lines<'a> {
    fn of(lines: &[&'a str]) -> Self {
        let mut indexed = Self::default();
        indexed.extend(lines);
        indexed
    }

    fn extend(&mut self, lines: &[&'a str]) {
        for &line in lines {
            self.places.entry(line).or_default().push(self.lines.len());
            self.lines.push(line);
        }
    }

    /// Whether `run` appears as consecutive lines. For speed, only the places where the run's
    /// rarest line occurs are checked.
    fn contains(&self, run: &[&str]) -> bool {
        let places_of = |line: &str| self.places.get(line).map_or(&[][..], Vec::as_slice);
        let rarest = (0..run.len()).min_by_key(|&index| places_of(run[index]).len());
        let Some(rarest) = rarest else { return true };
        let mut starts = places_of(run[rarest]).iter().filter_map(|at| at.checked_sub(rarest));
        starts.any(|start| self.lines[start..].starts_with(run))
    }
}

/// The conflicts of a whole join. All are counted, and the first few are kept with their positions.
#[derive(Clone, Debug, Default)]
pub struct Conflicts {
    count: usize,
    first: Vec<(Board, Conflict)>,
}

impl Conflicts {
    const MOST_NAMED: usize = 20;

    /// Records conflicts in one position. The board's rows must count from the top.
    pub fn add(&mut self, board: &Board, conflicts: Vec<Conflict>) {
        self.count += conflicts.len();
        let named = conflicts.into_iter().take(Self::MOST_NAMED - self.first.len());
        self.first.extend(named.map(|conflict| (board.clone(), conflict)));
    }

    pub fn sentences(&self, rows: Rows) -> Vec<String> {
        let sentence = |(board, conflict): &(Board, Conflict)| {
            let place = match notation::write_pos(board.image(rows.symmetry()).moves(), "") {
                moves if moves.is_empty() => "on the empty board".into(),
                moves => format!("after {moves}"),
            };
            let (what, kept, dropped) = match conflict {
                Conflict::Values { kept, dropped } => ("value", kept.caption(), dropped.caption()),
                Conflict::Labels { kept, dropped } => ("label", kept.clone(), dropped.clone()),
            };
            format!("Contradiction {place}: the {what} \"{dropped}\" gave way to \"{kept}\".")
        };
        let others = self.count - self.first.len();
        let others =
            (others > 0).then(|| format!("And {}.", counted(others, "more contradiction")));
        self.first.iter().map(sentence).chain(others).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(numbers: &str) -> Value {
        Value::from_line(&format!("[value {numbers}]"), Rule::Renju).unwrap()
    }

    /// The join of two values, which must not depend on their order, and the number of conflicts.
    fn joined(first: &str, second: &str) -> (Value, usize) {
        let (first, second, mut conflicts) = (value(first), value(second), Vec::new());
        let joined = join_values(Some(first), second, &mut conflicts);
        assert_eq!(join_values(Some(second), first, &mut Vec::new()), joined);
        (joined, conflicts.len())
    }

    #[test]
    fn a_proof_outranks_a_tag_and_an_estimate_of_any_depth() {
        let proof = "-29990 depth 8 bound 3 tag w";
        assert_eq!(joined(proof, "0 depth 9 bound 3 tag l"), (value(proof), 1));
        assert_eq!(joined(proof, "0 depth 9 bound 3 tag W"), (value(proof), 0));
        assert_eq!(joined(proof, "50 depth 90 bound 3 tag none"), (value(proof), 0));
        assert_eq!(joined(proof, "-29980 depth 30 bound 3 tag w"), (value(proof), 0));
    }

    #[test]
    fn the_deeper_estimate_stays_and_so_does_the_users_mark() {
        let deep = "7 depth 20 bound 3 tag none";
        assert_eq!(joined(deep, "90 depth 3 bound 3 tag none"), (value(deep), 0));
        assert_eq!(
            joined(deep, "90 depth 3 bound 3 tag !"),
            (value("7 depth 20 bound 3 tag !"), 0)
        );
    }

    #[test]
    fn of_two_proofs_that_contradict_the_earlier_stays() {
        let [won, lost] =
            ["-29990 depth 1 bound 3 tag w", "29997 depth 9 bound 3 tag l"].map(value);
        let mut conflicts = Vec::new();
        assert_eq!(join_values(Some(won), lost, &mut conflicts), won);
        assert_eq!(conflicts, [Conflict::Values { kept: won, dropped: lost }]);
    }

    #[test]
    fn comments_stay_whole_and_stand_once() {
        assert_eq!(join_comments(["1", "see game 12"]), "1\nsee game 12");
        assert_eq!(join_comments(["good shape for Black", "good"]), "good shape for Black\ngood");
        assert_eq!(join_comments(["a\nb\nc", "b\nc", "", "a"]), "a\nb\nc");
        assert_eq!(join_comments(["b", "a\nb"]), "a\nb");
        assert_eq!(join_comments(["a\nb", "b\na"]), "a\nb\nb\na");
    }
}
