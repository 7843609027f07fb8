//! A node's annotations: its comment, label, values, marks and SGF properties.

use super::value::{Tag, Value};
use crate::game::Rule;

/// An SGF property, such as `PB[name]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Property {
    pub name: String,
    /// Never empty.
    pub values: Vec<String>,
}

impl Property {
    pub fn new(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.into(), values: vec![value.into()] }
    }

    /// Whether the property describes a whole game, as names and results do, and not one position.
    pub fn is_game_info(&self) -> bool {
        const NAMES: [&str; 26] = [
            "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC",
            "PW", "RE", "RO", "RU", "SO", "TM", "US", "WR", "WT", "5A", "5B", "PRESET",
        ];
        NAMES.contains(&self.name.as_str()) || self.is_about_the_file()
    }

    /// Whether the property names a player or gives a result.
    pub fn tells_of_a_game(&self) -> bool {
        matches!(self.name.as_str(), "PB" | "PW" | "RE")
    }

    /// Whether the property only names the program that wrote the file, or its display style.
    pub fn is_about_the_file(&self) -> bool {
        matches!(self.name.as_str(), "AP" | "ST")
    }
}

/// The annotations of one node in a tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Note {
    pub comment: String,
    /// Shown on the move's cell, in the position before it.
    pub label: String,
    /// At most one for each rule.
    pub values: Vec<Value>,
    /// RenLib's mark on a move.
    pub is_marked: bool,
    /// RenLib's mark on the position to begin at.
    pub is_start: bool,
    /// The SGF properties that have no field here, kept to be written again. Several SGF nodes may
    /// describe one position, and each has its own list.
    pub properties: Vec<Vec<Property>>,
}

impl Note {
    pub fn value(&self, rule: Rule) -> Option<Value> {
        self.values.iter().copied().find(|value| value.rule == rule)
    }

    /// Whether the move wins or loses, if its label or its value says so.
    pub fn result(&self, rule: Rule) -> Option<bool> {
        let value = Value::from_label(&self.label, 0, rule).or(self.value(rule))?;
        value.result().filter(|&tag| tag != Tag::DRAWN).map(|tag| tag == Tag::WON)
    }

    /// Replaces the value under the same rule, or adds this one.
    pub fn set_value(&mut self, value: Value) {
        self.values.retain(|own| own.rule != value.rule);
        self.values.push(value);
        self.values.sort_by_key(|value| value.rule.code());
    }

    /// The first value of the first property with this name.
    pub fn property(&self, name: &str) -> Option<&str> {
        let property = self.properties.iter().flatten().find(|property| property.name == name)?;
        Some(&property.values[0])
    }

    /// The comment as .lib and SGF files hold it, with a line for each value at its end.
    pub fn comment_with_values(&self) -> String {
        let comment = Some(self.comment.clone()).filter(|comment| !comment.is_empty());
        let lines = comment.into_iter().chain(self.values.iter().map(Value::to_string));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The inverse of [`Self::comment_with_values`]. A value that names no rule gets `files_rule`.
    pub fn from_comment_with_values(text: &str, files_rule: Rule) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut note, mut rest) = (Self::default(), text.as_str());
        loop {
            let (earlier, last) = rest.rsplit_once('\n').unwrap_or(("", rest));
            match Value::from_line(last, files_rule) {
                Some(value) if note.value(value.rule).is_none() => note.set_value(value),
                _ => return Self { comment: rest.into(), ..note },
            }
            rest = earlier;
        }
    }

    /// The label as .lib and SGF files hold it. A move without one shows its value, so that other
    /// programs can see it. `stones` counts the board's stones after the move.
    pub fn label_or_value(&self, rule: Rule, stones: usize) -> String {
        match self.value(rule) {
            Some(value) if self.label.is_empty() => value.label(stones),
            _ => self.label.clone(),
        }
    }

    /// Whether a label just displays one of this note's values, as those from
    /// [`Self::label_or_value`] do. Such a label was not written by the user.
    pub fn is_shown_by(&self, label: &str, stones: usize) -> bool {
        self.values.iter().any(|value| value.label(stones) == label)
    }
}
