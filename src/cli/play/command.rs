//! The commands that a player can type during a game, and their parser.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use crate::analysis::level::Strength;
use crate::game::{Action, Colour, NamedOpening, OpeningRule, Rule, Size, notation};
use crate::util::excerpt;

pub const HELP: &str = "Type a cell such as h8, or: undo, redo, hint, resign, review [PAGE], \
    save [FILE], load FILE, level 0-100, new [RULE] [SIZE] [COLOUR] [OPENING], quit.";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Act(Action),
    /// A cell name that lies outside even the largest board.
    MissBoard,
    Open(NamedOpening),
    Undo,
    Redo,
    Hint,
    Review(Option<PathBuf>),
    Save(Option<PathBuf>),
    Load(PathBuf),
    Level(Strength),
    New(Changes),
    Help,
    Quit,
}

/// The settings that a new game changes. With `None`, the last game's rule, size, colour or opening
/// rule is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub colour: Option<Colour>,
    /// `Some(None)` turns the opening rule off.
    pub opening_rule: Option<Option<OpeningRule>>,
    pub opening: Option<NamedOpening>,
}

impl Changes {
    /// Applies a word that names an opening or an opening rule. `free` means no opening rule.
    pub fn take_opening(&mut self, word: &str) -> Result<()> {
        match NamedOpening::named(word) {
            Some(opening) => self.opening = Some(opening),
            None if word.eq_ignore_ascii_case("free") => self.opening_rule = Some(None),
            None => {
                let problem = || {
                    format!("{} is no opening such as kagetsu, nor an opening rule", excerpt(word))
                };
                self.opening_rule = Some(Some(word.parse().with_context(problem)?));
            }
        }
        Ok(())
    }
}

impl FromStr for Command {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Undo,
            ("redo" | "r", "") => Self::Redo,
            ("review", path) => Self::Review((!path.is_empty()).then(|| path.into())),
            ("hint" | "h" | "?", "") => Self::Hint,
            ("help", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("save" | "s", path) => Self::Save((!path.is_empty()).then(|| path.into())),
            ("load", "") => bail!("load needs the name of a file"),
            ("load", path) => Self::Load(path.into()),
            ("level", level) => Self::Level(level.parse()?),
            ("new" | "n", words) => Self::New(changes(words)?),
            (name, "") if let Some(opening) = NamedOpening::named(name) => Self::Open(opening),
            _ if let Ok(action) = text.parse() => Self::Act(action),
            _ if let Ok([_]) = notation::pos_points(text).as_deref() => Self::MissBoard,
            _ => bail!("{} is neither a cell nor a command. {HELP}", excerpt(text)),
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
        } else if changes.take_opening(word).is_err() {
            changes.rule = Some(word.parse().with_context(|| {
                format!("{} is no rule, size, colour or opening", excerpt(word))
            })?);
        }
    }
    Ok(changes)
}
