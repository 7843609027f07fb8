//! A position's stored value, and the ways in which files write one.

use std::fmt;

use crate::eval::Score;
use crate::game::Rule;

/// A result or a mark, for the player who has just moved. It is one letter in Yixin's database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag(u8);

impl Tag {
    pub const WON: Self = Self(b'w');
    pub const LOST: Self = Self(b'l');
    pub const DRAWN: Self = Self(b'd');
    /// The user's mark on the move to play.
    pub const FORCED: Self = Self(b'!');
    /// The user's mark on a move to avoid.
    pub const BLOCKED: Self = Self(b'x');
    pub const NONE: Self = Self(0xff);

    /// Programs write tags in either case, and zero for none.
    pub fn from_byte(byte: u8) -> Self {
        if byte == 0 { Self::NONE } else { Self(byte.to_ascii_lowercase()) }
    }

    pub fn byte(self) -> u8 {
        self.0
    }

    pub fn is_result(self) -> bool {
        matches!(self, Self::WON | Self::LOST | Self::DRAWN)
    }

    fn letter(self) -> Option<char> {
        self.0.is_ascii_graphic().then_some(self.0.into())
    }
}

/// A position's value under one rule, with the fields of Yixin's database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub rule: Rule,
    pub tag: Tag,
    /// The score for the side to move. A proved win in n plies is 30000 - n, and a loss is the
    /// negative of that.
    pub points: i16,
    pub depth: i16,
    /// 0 if there is no score, 1 for an upper bound, 2 for a lower one, and 3 if it is exact.
    pub bound: u8,
}

impl Value {
    pub const EXACT: u8 = 3;
    /// The largest depth that is stored. A database packs the depth into 14 bits.
    pub const DEEPEST: i16 = 8000;

    /// A value with no tag and no score.
    pub fn blank(rule: Rule) -> Self {
        Self { rule, tag: Tag::NONE, points: 0, depth: 0, bound: 0 }
    }

    /// The result of a search, with the score for the side to move.
    pub fn of_search(rule: Rule, score: Score, depth: i16) -> Self {
        let tag = match score {
            _ if score.is_loss() => Tag::WON,
            _ if score.is_win() => Tag::LOST,
            _ => Tag::NONE,
        };
        let depth = depth.min(Self::DEEPEST);
        Self { rule, tag, points: score.stored(), depth, bound: Self::EXACT }
    }

    pub fn is_blank(self) -> bool {
        self == Self::blank(self.rule)
    }

    /// The score for the side to move, if there is a result or an exact score. A win or a loss that
    /// has only a tag is not a proof, and scores as a likely win or loss.
    pub fn score(self) -> Option<Score> {
        let stored = Score::from_stored(self.points.clamp(-30_000, 30_000));
        match self.tag {
            Tag::WON => Some(if stored.is_loss() { stored } else { -Score::LIKELY_WIN }),
            Tag::LOST => Some(if stored.is_win() { stored } else { Score::LIKELY_WIN }),
            Tag::DRAWN => Some(Score::DRAW),
            _ if self.bound != Self::EXACT => None,
            _ if stored.plies_to_end().is_some() => Some(stored),
            _ => Some(Score::estimate(stored.points())),
        }
    }

    /// The score for the player whose move led here, with the plies counted from before that move.
    pub fn score_of_move(self) -> Option<Score> {
        self.score().map(|score| (-score).delayed(1))
    }

    /// The plies to the end of the game, if the value is a proof.
    pub fn proved_plies(self) -> Option<usize> {
        self.score()?.plies_to_end()
    }

    /// The result that the value claims, by a proof or by its tag.
    pub fn result(self) -> Option<Tag> {
        match self.score() {
            Some(score) if score.is_loss() => Some(Tag::WON),
            Some(score) if score.is_win() => Some(Tag::LOST),
            _ => self.tag.is_result().then_some(self.tag),
        }
    }

    /// The value in a few letters, for the player who made the move: `W7`, `L8` or `53%`. The
    /// number of a win or a loss counts plies, this move included.
    pub fn caption(self) -> String {
        self.caption_counting_from(1)
    }

    /// The value as a move label, in the style of RenLib's users and Rapfi. Unlike in a caption,
    /// the number of a win or a loss is the number of the game's last move. `stones` counts the
    /// board's stones after the labelled move.
    pub fn label(self, stones: usize) -> String {
        self.caption_counting_from(stones)
    }

    fn caption_counting_from(self, start: usize) -> String {
        match (self.result().unwrap_or(self.tag).letter(), self.proved_plies()) {
            (Some(letter), Some(plies)) => {
                format!("{}{}", letter.to_ascii_uppercase(), start + plies)
            }
            (Some(letter), None) => letter.to_ascii_uppercase().into(),
            (None, _) => self.score_of_move().map(Score::in_brief).unwrap_or_default(),
        }
    }

    /// The result in a label such as `W`, `W9` or `L8`. It is the inverse of [`Value::label`].
    pub fn from_label(label: &str, stones: usize, rule: Rule) -> Option<Self> {
        const LONGEST_GAME: usize = 999;
        let (tag, number) = match label.trim().split_at_checked(1)? {
            ("W", number) => (Tag::WON, number),
            ("L", number) => (Tag::LOST, number),
            _ => return None,
        };
        let last_move = match number {
            "" | "*" => 0,
            _ => number.parse().ok().filter(|&last_move| last_move <= LONGEST_GAME)?,
        };
        Some(match (tag, last_move.saturating_sub(stones)) {
            (_, 0) => Self { tag, ..Self::blank(rule) },
            (Tag::WON, plies) => Self::of_search(rule, Score::loss_in(plies), 0),
            (_, plies) => Self::of_search(rule, Score::win_in(plies), 0),
        })
    }

    /// Parses a line that `Display` wrote. If the line names no rule, `files_rule` is used.
    pub fn from_line(line: &str, files_rule: Rule) -> Option<Self> {
        let words: Vec<&str> =
            line.strip_prefix("[value ")?.strip_suffix(']')?.split(' ').collect();
        let [points, "depth", depth, "bound", bound, "tag", tag, ref rest @ ..] = words[..] else {
            return None;
        };
        Some(Self {
            rule: match rest {
                [] => files_rule,
                ["rule", name] => name.parse().ok()?,
                _ => return None,
            },
            tag: match tag.as_bytes() {
                b"none" => Tag::NONE,
                &[letter] => Tag::from_byte(letter),
                _ => return None,
            },
            points: points.parse().ok()?,
            depth: depth.parse::<i16>().ok()?.clamp(-Self::DEEPEST, Self::DEEPEST),
            bound: bound.parse().ok().filter(|&bound| bound <= Self::EXACT)?,
        })
    }
}

/// Writes the value as a comment line, for .lib and SGF, which have no field for values.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, tag, points, depth, bound } = *self;
        let tag = tag.letter().map_or("none".into(), String::from);
        write!(out, "[value {points} depth {depth} bound {bound} tag {tag} rule {rule}]")
    }
}
