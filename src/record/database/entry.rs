//! What the database holds for one position, and its bytes.

use anyhow::{Result, ensure};
use encoding_rs::Encoding;

use crate::game::Cell;
use crate::record::note::{Value, join_comments};

const LABELS_BEGIN: &str = "@BTXT@";
const LABELS_END: char = '\u{8}';
/// The tag of a record that is as good as absent.
const NULL: u8 = 0;
const VALUE_BYTES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub value: Option<Value>,
    pub comment: String,
    /// By the cells of the stored position.
    pub labels: Vec<(Cell, String)>,
}

impl Entry {
    pub fn from_bytes(bytes: &[u8], encoding: &'static Encoding) -> Self {
        let (numbers, text) = bytes.split_at(bytes.len().min(VALUE_BYTES));
        let byte = |at: usize| numbers.get(at).copied().unwrap_or(0);
        let [score, packed] = [1, 3].map(|at| i16::from_le_bytes([byte(at), byte(at + 1)]));
        let tag = if byte(0) == NULL { Value::UNTAGGED } else { byte(0) };
        let value = Value { tag, score, depth: packed >> 2, bound: packed as u8 & 3 };
        let text = encoding.decode_without_bom_handling(text).0;
        let (labels, comment) = match text.strip_prefix(LABELS_BEGIN) {
            Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
            None => ("", &*text),
        };
        Self {
            value: (value != Value::NONE).then_some(value),
            comment: comment.replace(LABELS_END, "\n").replace("\r\n", "\n"),
            labels: labels.lines().filter_map(label).collect(),
        }
    }

    pub fn to_bytes(&self, encoding: &'static Encoding) -> Result<Vec<u8>> {
        let Value { tag, score, depth, bound } = self.value.unwrap_or(Value::NONE);
        let digit =
            |number: usize| char::from_digit(number as u32, 36).unwrap_or('0').to_ascii_uppercase();
        let line = |(cell, text): &(Cell, String)| {
            format!("{}{}{}", digit(cell.x()), digit(cell.y()), text.replace(char::is_control, " "))
        };
        let text = match self.labels.iter().map(line).collect::<Vec<_>>().join("\n") {
            labels if labels.is_empty() && !self.comment.starts_with(LABELS_BEGIN) => {
                self.comment.clone()
            }
            labels => format!("{LABELS_BEGIN}{labels}{LABELS_END}{}", self.comment),
        };
        let packed = depth << 2 | i16::from(bound);
        let bytes =
            [&[tag][..], &score.to_le_bytes(), &packed.to_le_bytes(), &encoding.encode(&text).0]
                .concat();
        ensure!(
            bytes.len() <= u16::MAX.into(),
            "a database holds at most 64 KB of text for a position"
        );
        Ok(bytes)
    }

    /// An empty text takes the label off.
    pub fn set_label(&mut self, cell: Cell, text: &str) {
        match self.labels.iter_mut().find(|(known, _)| *known == cell) {
            Some((_, known)) => text.clone_into(known),
            None => self.labels.push((cell, text.into())),
        }
        self.labels.retain(|(_, text)| !text.is_empty());
    }

    pub fn absorb(&mut self, other: Self) {
        self.value = Value::deeper(self.value, other.value);
        join_comments(&mut self.comment, &other.comment);
        for (cell, text) in other.labels {
            if self.labels.iter().all(|(known, _)| *known != cell) {
                self.labels.push((cell, text));
            }
        }
    }
}

fn label(line: &str) -> Option<(Cell, String)> {
    let mut letters = line.chars();
    let (x, y) = (letters.next()?.to_digit(32)?, letters.next()?.to_digit(32)?);
    Some((Cell::new(x as usize, y as usize), letters.as_str().into()))
}
