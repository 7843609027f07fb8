//! What a player can type.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use crate::analysis::level::Strength;
use crate::game::notation::{self, Point};
use crate::game::{Colour, Rule, Size};
use crate::util::excerpt;

pub const HELP: &str = "Type a cell such as h8, or: undo, hint, save [FILE], load FILE, level 0-100, \
    new [RULE] [SIZE] [COLOUR], quit.";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Move(Point),
    Undo,
    Hint,
    Save(Option<PathBuf>),
    Load(PathBuf),
    Level(Strength),
    New(Changes),
    Help,
    Quit,
}

/// How a new game differs from the last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub colour: Option<Colour>,
}

impl FromStr for Command {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Undo,
            ("hint" | "h" | "?", "") => Self::Hint,
            ("help", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("save" | "s", path) => Self::Save((!path.is_empty()).then(|| path.into())),
            ("load", "") => bail!("load needs the name of a file"),
            ("load", path) => Self::Load(path.into()),
            ("level", level) => Self::Level(level.parse()?),
            ("new" | "n", words) => Self::New(changes(words)?),
            _ => match notation::pos_points(text).as_deref() {
                Ok([(point, _)]) => Self::Move(*point),
                _ => bail!("{} is neither a cell nor a command. {HELP}", excerpt(text)),
            },
        })
    }
}

fn changes(words: &str) -> Result<Changes> {
    let mut changes = Changes::default();
    for word in words.split_whitespace() {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            changes.size = Some(word.parse()?);
        } else if let Ok(colour) = word.parse() {
            changes.colour = Some(colour);
        } else {
            changes.rule = Some(
                word.parse()
                    .with_context(|| format!("{} is no rule, size or colour", excerpt(word)))?,
            );
        }
    }
    Ok(changes)
}
