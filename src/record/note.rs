//! What a library says of one position.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Note {
    pub comment: String,
    /// Shown on the move's cell, in the position before it.
    pub label: String,
    pub value: Option<Value>,
    /// RenLib's mark, and its position to begin at.
    pub is_marked: bool,
    pub is_start: bool,
    /// SGF properties that mean nothing here, kept for writing SGF again.
    pub properties: Vec<(String, Vec<String>)>,
}

impl Note {
    /// Adds another note on the same position. Where there is room for only one of two things,
    /// this note's stays, except that a deeper value replaces it.
    pub fn absorb(&mut self, other: &Self) {
        join_comments(&mut self.comment, &other.comment);
        if self.label.is_empty() {
            self.label.clone_from(&other.label);
        }
        self.value = Value::deeper(self.value, other.value);
        self.is_marked |= other.is_marked;
        self.is_start |= other.is_start;
        for property in &other.properties {
            if self.property(&property.0).is_none() {
                self.properties.push(property.clone());
            }
        }
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|(own, _)| own == name)?.1.first().map(String::as_str)
    }

    /// For formats that have no place for a value, it is the comment's last line.
    pub fn comment_with_value(&self) -> String {
        match (self.value, self.comment.as_str()) {
            (None, comment) => comment.into(),
            (Some(value), "") => value.to_string(),
            (Some(value), comment) => format!("{comment}\n{value}"),
        }
    }

    pub fn from_comment_with_value(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (rest, last) = text.rsplit_once('\n').unwrap_or(("", &text));
        let value = Value::read(last);
        Self {
            comment: if value.is_some() { rest } else { &text }.into(),
            value,
            ..Self::default()
        }
    }
}

pub fn join_comments(own: &mut String, other: &str) {
    if other.contains(own.as_str()) {
        other.clone_into(own);
    } else if !own.contains(other) {
        *own = format!("{own}\n{other}");
    }
}

/// A position's value, with the fields of Yixin's database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// For the player who has just moved: one of the letters below.
    pub tag: u8,
    /// For the side to move. A proved end is 30000 less its plies.
    pub score: i16,
    pub depth: i16,
    /// 0 if there is no score, 1 for an upper bound, 2 for a lower one, and 3 if it is exact.
    pub bound: u8,
}

impl Value {
    pub const WON: u8 = b'w';
    pub const LOST: u8 = b'l';
    pub const DRAWN: u8 = b'd';
    pub const FORCED: u8 = b'!';
    pub const BLOCKED: u8 = b'x';
    pub const UNTAGGED: u8 = 0xff;
    pub const EXACT: u8 = 3;
    pub const NONE: Self = Self { tag: Self::UNTAGGED, score: 0, depth: 0, bound: 0 };

    /// Of two equals, the second.
    pub fn deeper(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let weight = |value: &Self| (value.tag != Self::UNTAGGED, value.depth);
        first.into_iter().chain(second).max_by_key(weight)
    }

    fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> =
            line.strip_prefix("[value ")?.strip_suffix(']')?.split(' ').collect();
        let [score, "depth", depth, "bound", bound, "tag", tag] = words[..] else { return None };
        let tag = match tag.as_bytes() {
            b"none" => Self::UNTAGGED,
            &[letter] => letter,
            _ => return None,
        };
        let bound = bound.parse().ok().filter(|&bound| bound <= Self::EXACT)?;
        Some(Self { tag, score: score.parse().ok()?, depth: depth.parse().ok()?, bound })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tag, score, depth, bound } = *self;
        let tag = if tag.is_ascii_graphic() { char::from(tag).to_string() } else { "none".into() };
        write!(out, "[value {score} depth {depth} bound {bound} tag {tag}]")
    }
}
