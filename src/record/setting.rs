//! The rule, the board, the row direction and the encoding that a file is read under.
//!
//! Each reader reports what its file [`Stated`]. [`Setting::settle`] fills in the rest, and
//! remembers where each value came from, so that an answer can name what was assumed.

use encoding_rs::Encoding;

use super::format::Format;
use crate::game::{Outcome, Rows, Rule, Size};

/// Selects which game of a file to read, and supplies the settings that the file does not state.
/// What a file states takes priority over these options.
///
/// ```
/// use fivefold::{ReadOptions, Rule};
///
/// let options = ReadOptions::default().rule(Rule::Renju).game(2);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// Counted from 1. The first game is read if none is named.
    pub(crate) game: Option<usize>,
    pub(crate) size: Option<Size>,
    pub(crate) rule: Option<Rule>,
    /// The rule to assume if neither the file, `rule` nor the format suggests one.
    pub(crate) likely_rule: Option<Rule>,
    /// The board to assume if the file gives none, and its moves fit on it.
    pub(crate) likely_size: Option<Size>,
    pub(crate) encoding: Option<&'static Encoding>,
    /// How the user counts rows, in move strings and in the record that is returned.
    pub(crate) rows: Option<Rows>,
    /// The format that the file's extension suggests, for formats that the contents do not reveal.
    pub(crate) format: Option<Format>,
    /// The result that the Gomocup judge puts in a file's name.
    pub(crate) result_in_name: Option<Outcome>,
}

/// What a file says about itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stated {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub rows: Option<Rows>,
    /// The rule that such files are nearly always played under, though they do not name it.
    pub likely_rule: Option<Rule>,
    /// The board that the moves need, if the file gives none.
    pub likely_size: Option<Size>,
}

impl Stated {
    /// A file that gives its board, and counts rows from the top as most formats do.
    pub fn board(size: Size) -> Self {
        Self { size: Some(size), rows: Some(Rows::Top), ..Self::default() }
    }
}

/// Where a value came from. The variants are in order of priority, the highest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    File,
    Option,
    /// Assumed for a reason, such as the format or an opening's name.
    Likely,
    /// Assumed because nothing suggests any value.
    Default,
}

impl Origin {
    pub fn is_assumed(self) -> bool {
        self >= Self::Likely
    }
}

/// A setting's value, and where that value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> Settled<T> {
    pub fn stated(value: T) -> Self {
        Self { value, origin: Origin::File }
    }

    /// The first value that is known, in the order of [`Origin`].
    pub fn first_of(stated: Option<T>, option: Option<T>, likely: Option<T>, default: T) -> Self {
        let known = [(stated, Origin::File), (option, Origin::Option), (likely, Origin::Likely)];
        let first = known.into_iter().find_map(|(value, origin)| Some((value?, origin)));
        let (value, origin) = first.unwrap_or((default, Origin::Default));
        Self { value, origin }
    }
}

pub type SettledEncoding = Settled<&'static Encoding>;

/// The rule, size, row direction and encoding that a file is read under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub rule: Settled<Rule>,
    pub size: Settled<Size>,
    /// The edge that the file counts its rows from.
    pub rows: Settled<Rows>,
    /// `None` if the file's text is plain ASCII, which needs no encoding.
    pub encoding: Option<SettledEncoding>,
}

impl Setting {
    pub fn settle(stated: Stated, options: ReadOptions) -> Self {
        let likely_rule = stated.likely_rule.or(options.likely_rule);
        Self {
            rule: Settled::first_of(stated.rule, options.rule, likely_rule, Rule::default()),
            size: Settled::first_of(stated.size, options.size, stated.likely_size, Size::FIFTEEN),
            rows: Settled::first_of(stated.rows, options.rows, None, Rows::default()),
            encoding: None,
        }
    }

    /// A setting in which nothing is assumed, for a game that was not read from a file.
    pub fn certain(size: Size, rule: Rule) -> Self {
        Self::settle(Stated { rule: Some(rule), ..Stated::board(size) }, ReadOptions::default())
    }

    /// Each thing that was assumed: the name of the option that sets it, and its value in words.
    pub fn assumptions(&self) -> Vec<(&'static str, String)> {
        let Self { rule, size, rows, encoding } = self;
        let all = [
            Some((rule.origin, "rule", format!("the {} rule", rule.value))),
            Some((size.origin, "size", format!("a {} board", size.value))),
            Some((rows.origin, "rows", format!("rows from the {}", rows.value))),
            encoding.map(|it| (it.origin, "encoding", format!("{} text", it.value.name()))),
        ];
        let assumed = all.into_iter().flatten().filter(|(origin, ..)| origin.is_assumed());
        assumed.map(|(_, option, words)| (option, words)).collect()
    }
}
