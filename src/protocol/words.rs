//! The words and numbers of a line.

use anyhow::{Context, Result};

use crate::util::excerpt;

pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

pub fn number(text: &str) -> Result<i64> {
    text.trim()
        .parse()
        .ok()
        .with_context(|| format!("expected a whole number, found {}", excerpt(text)))
}
