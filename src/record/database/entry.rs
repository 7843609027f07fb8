//! A database's entry for one position, and how it is encoded.

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8};

use crate::game::{Cell, Rule, Size};
use crate::record::join::{Conflict, join_comments, join_labels, join_values};
use crate::record::note::Note;
use crate::record::text::{decode_keeping_bytes, encode};
use crate::record::value::{Tag, Value};

const LABELS_BEGIN: &str = "@BTXT@";
const LABELS_END: char = '\u{8}';
/// The length of a record's numbers: one byte of tag, two of score, and two that pack the depth and
/// the bound. The text follows them.
const VALUE_BYTES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub value: Option<Value>,
    pub comment: String,
    /// The labels on the next moves. Their cells are in the stored position's orientation.
    pub labels: Vec<(Cell, String)>,
}

/// The part of a record's bytes that is text.
pub fn text_of(bytes: &[u8]) -> &[u8] {
    bytes.get(VALUE_BYTES..).unwrap_or_default()
}

impl Entry {
    /// Decodes a record. If it is shorter than `VALUE_BYTES`, the missing bytes count as zero.
    pub fn from_bytes(bytes: &[u8], rule: Rule, encoding: &'static Encoding) -> Self {
        let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
        let [points, packed] = [1, 3].map(|at| i16::from_le_bytes([byte(at), byte(at + 1)]));
        let tag = Tag::from_byte(byte(0));
        let value = Value { rule, tag, points, depth: packed >> 2, bound: packed as u8 & 3 };
        // Early versions of Rapfi ended each text with a zero.
        let text = decode_keeping_bytes(text_of(bytes), encoding).replace('\0', "");
        let (labels, comment) = match text.strip_prefix(LABELS_BEGIN) {
            Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
            None => ("", &*text),
        };
        Self {
            value: Some(value).filter(|value| !value.is_blank()),
            comment: comment.replace(LABELS_END, "\n").replace("\r\n", "\n"),
            labels: labels.lines().filter_map(read_label).collect(),
        }
    }

    pub fn to_bytes(&self, encoding: &'static Encoding) -> Result<Vec<u8>> {
        if let Some(letter) = self.comment.chars().find(|&it| matches!(it, '\0' | LABELS_END)) {
            bail!("a database cannot hold the character {letter:?}");
        }
        let mut labels: Vec<String> = self.labels.iter().map(write_label).collect();
        labels.sort();
        let text = match labels.is_empty() && !self.comment.starts_with(LABELS_BEGIN) {
            true => self.comment.clone(),
            false => format!("{LABELS_BEGIN}{}{LABELS_END}{}", labels.join("\n"), self.comment),
        };
        // Other programs need valid UTF-8, so in a UTF-8 file invalid bytes stay escaped as text.
        let text = if encoding == UTF_8 { text.into_bytes() } else { encode(&text, encoding)? };
        let Value { tag, points, depth, bound, .. } =
            self.value.unwrap_or(Value::blank(Rule::default()));
        let packed = depth << 2 | i16::from(bound);
        Ok([&[tag.byte()][..], &points.to_le_bytes(), &packed.to_le_bytes(), &text].concat())
    }

    /// The entry's value and comment as a note. The labels are left out, because they belong to the
    /// next moves.
    pub fn note(&self) -> Note {
        Note {
            comment: self.comment.clone(),
            values: self.value.into_iter().collect(),
            ..Note::default()
        }
    }

    pub fn labels_on(&self, size: Size) -> impl Iterator<Item = (Cell, &str)> {
        let labels = self.labels.iter().filter(move |(cell, _)| size.contains(*cell));
        labels.map(|(cell, text)| (*cell, text.as_str()))
    }

    /// Sets a cell's label. An empty text removes the label.
    pub fn set_label(&mut self, cell: Cell, text: &str) {
        text.clone_into(self.label_mut(cell));
        self.labels.retain(|(_, text)| !text.is_empty());
    }

    /// Joins a later source's entry to this one.
    pub fn join(&mut self, later: &Self, conflicts: &mut Vec<Conflict>) {
        if let Some(value) = later.value {
            self.value = Some(join_values(self.value, value, conflicts));
        }
        if !later.comment.is_empty() {
            self.comment = join_comments([&*self.comment, &later.comment]);
        }
        for (cell, text) in &later.labels {
            join_labels(self.label_mut(*cell), text, conflicts);
        }
    }

    /// Whether this entry has a non-ASCII comment line or label that `earlier` does not have.
    pub fn has_foreign_text_beyond(&self, earlier: &Self) -> bool {
        self.lines().any(|line| !line.is_ascii() && earlier.lines().all(|known| known != line))
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.comment.lines().chain(self.labels.iter().map(|(_, text)| text.as_str()))
    }

    fn label_mut(&mut self, cell: Cell) -> &mut String {
        match self.labels.iter().position(|(known, _)| *known == cell) {
            Some(index) => &mut self.labels[index].1,
            None => &mut self.labels.push_mut((cell, String::new())).1,
        }
    }
}

/// Parses a label line: a base-32 digit for the column, another for the row, and then the text.
fn read_label(line: &str) -> Option<(Cell, String)> {
    let mut letters = line.chars();
    let (x, y) = (letters.next()?.to_digit(32)?, letters.next()?.to_digit(32)?);
    let text = Some(letters.as_str()).filter(|text| !text.is_empty())?;
    Some((Cell::new(x as usize, y as usize), text.into()))
}

fn write_label((cell, text): &(Cell, String)) -> String {
    let digit = |number: usize| char::from_digit(number as u32, 32).expect("a cell has five bits");
    let place: String = [cell.x(), cell.y()].map(digit).into_iter().collect();
    place.to_ascii_uppercase() + &text.replace(char::is_control, " ")
}
