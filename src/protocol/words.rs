//! Parsers for the words and numbers in a line of input.

use anyhow::{Context, Result};

use crate::game::notation::Point;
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

pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers: Vec<i64> =
        text.splitn(N, ',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    numbers.try_into().ok()
}

pub fn point(text: &str) -> Result<Point> {
    let [x, y] = numbers(text).with_context(|| format!("expected x,y, found {}", excerpt(text)))?;
    Ok(Point { x, y })
}
