//! The app's own links, such as `#rule=renju&size=15&moves=h8i9&at=1`. The page splits them into fields.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::line::{Line, Turn};
use crate::game::{Rule, Size};

const LONGEST_MOVES: usize = 4000;
const REVIEW: &str = "review";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Link {
    rule: Option<String>,
    size: Option<String>,
    moves: Option<String>,
    at: Option<String>,
    preset: Option<String>,
    view: Option<String>,
}

impl Link {
    /// A link to a line, which shows its first `at` turns.
    pub fn new(line: &Line, at: usize, is_review: bool) -> Self {
        Self {
            rule: Some(line.rule.to_string()),
            size: serde_json::json!(line.size).as_str().map(String::from),
            moves: Some(line.turns.iter().map(Turn::to_string).collect()),
            at: Some(at.to_string()),
            preset: (line.preset > 0).then(|| line.preset.to_string()),
            view: is_review.then(|| REVIEW.into()),
        }
    }

    pub fn is_review(&self) -> bool {
        self.view.as_deref() == Some(REVIEW)
    }

    /// The line, and how many of its turns to show.
    pub fn read(&self) -> Result<(Line, usize)> {
        let moves = self.moves.as_ref().context("it has no moves")?;
        ensure!(moves.len() <= LONGEST_MOVES, "it is too long");
        let number = |field: &Option<String>| field.as_deref().map(str::parse::<usize>).transpose();
        let line = Line {
            rule: self.rule.as_deref().map_or(Ok(Rule::default()), str::parse)?,
            size: self.size.as_deref().map_or(Ok(Size::FIFTEEN), str::parse)?,
            turns: turns_in(&moves.to_lowercase())?,
            preset: number(&self.preset).context("its preset is not a number")?.unwrap_or(0),
        };
        line.check()?;
        let at = number(&self.at).ok().map(|at| at.unwrap_or(line.turns.len()));
        let at = at.filter(|&at| at <= line.turns.len());
        Ok((line, at.context("its move number is not in the game")?))
    }
}

fn turns_in(mut text: &str) -> Result<Vec<Turn>> {
    let mut turns = Vec::new();
    while !text.is_empty() {
        let (name, rest) = text.split_at(length_of_first(text));
        turns.push(name.parse()?);
        text = rest;
    }
    Ok(turns)
}

/// The length of the first turn's name. Text that is no turn is taken whole, so that the error
/// quotes it.
fn length_of_first(text: &str) -> usize {
    let end_of = |word: &str| text.find(word).map(|start| start + word.len());
    let length = match text.as_bytes() {
        _ if text.starts_with("pass") => end_of("pass"),
        _ if text.starts_with("setup") => ["_black", "_white"].into_iter().filter_map(end_of).min(),
        [b'a'..=b'z', rest @ ..] => {
            let digits = rest.iter().take_while(|it| it.is_ascii_digit()).count();
            (digits > 0).then_some(1 + digits)
        }
        _ => None,
    };
    length.unwrap_or(text.len())
}
