//! The main line of an SGF file, which is everything up to the first closing bracket.

use std::iter::Peekable;
use std::str::Chars;

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, WrittenMove, rule_named_in};
use crate::game::notation::Point;
use crate::game::{Colour, Outcome, Rule};
use crate::util::excerpt;

pub fn parse(text: &str) -> Result<Draft> {
    let mut reader = Reader { letters: text.chars().peekable(), line: 1 };
    let mut draft = Draft::default();
    loop {
        let property = reader.property();
        let line = reader.line;
        let Some((name, value)) = property.with_context(|| format!("line {line}"))? else {
            return Ok(draft);
        };
        apply(&name, value.trim(), line, &mut draft).with_context(|| format!("line {line}"))?;
    }
}

fn apply(name: &str, value: &str, line: usize, draft: &mut Draft) -> Result<()> {
    let player =
        || (!value.is_empty()).then(|| value.split_whitespace().collect::<Vec<_>>().join(" "));
    match name {
        "B" => add_move(Colour::Black, value, line, draft)?,
        "W" => add_move(Colour::White, value, line, draft)?,
        "AB" | "AW" | "AE" => {
            bail!("{name} sets stones up out of turn, and only played moves can be read")
        }
        "GM" => {
            ensure!(value == "4" || value == "1", "GM[{}] is not a game of gomoku", excerpt(value))
        }
        "SZ" => draft.size = Some(value.replace(':', "x").parse()?),
        "RU" => draft.rule = value.parse().ok().or_else(|| rule_in_words(value)),
        "PB" => draft.players[Colour::Black] = player(),
        "PW" => draft.players[Colour::White] = player(),
        "RE" => draft.outcome = outcome(value),
        _ => {}
    }
    Ok(())
}

fn add_move(colour: Colour, value: &str, line: usize, draft: &mut Draft) -> Result<()> {
    let number = draft.moves.len() + 1;
    ensure!(colour == Colour::after_stones(number - 1), "move {number} is {colour}'s, out of turn");
    let [x @ b'a'..=b'z', y @ b'a'..=b'z'] = value.to_ascii_lowercase().into_bytes()[..] else {
        bail!("move {number} is {}, not two letters such as hh", excerpt(value));
    };
    let point = Point { x: (x - b'a').into(), y: (y - b'a').into() };
    draft.moves.push(WrittenMove { point, text: value.to_ascii_lowercase(), line });
    Ok(())
}

/// Renju programs name the opening rule instead of the game.
fn rule_in_words(label: &str) -> Option<Rule> {
    const RENJU_OPENINGS: [&str; 6] =
        ["rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi", "sakata"];
    let is_renju = RENJU_OPENINGS.iter().any(|name| label.to_ascii_lowercase().contains(name));
    rule_named_in(label).or(is_renju.then_some(Rule::Renju))
}

fn outcome(value: &str) -> Option<Outcome> {
    match value.to_ascii_uppercase().as_bytes() {
        [b'B', b'+', ..] => Some(Outcome::Win(Colour::Black)),
        [b'W', b'+', ..] => Some(Outcome::Win(Colour::White)),
        b"0" | b"DRAW" => Some(Outcome::Draw),
        _ => None,
    }
}

struct Reader<'a> {
    letters: Peekable<Chars<'a>>,
    line: usize,
}

impl Reader<'_> {
    fn next(&mut self) -> Result<char> {
        let letter = self.letters.next().context("the file ends before the game's closing ')'")?;
        self.line += usize::from(letter == '\n' && self.letters.peek().is_some());
        Ok(letter)
    }

    fn skip_while(&mut self, skips: impl Fn(char) -> bool) -> Result<()> {
        while self.letters.peek().is_some_and(|&letter| skips(letter)) {
            self.next()?;
        }
        Ok(())
    }

    /// The next property's name and first value, or `None` at the end of the main line.
    fn property(&mut self) -> Result<Option<(String, String)>> {
        self.skip_while(|letter| letter.is_whitespace() || matches!(letter, '(' | ';'))?;
        let name: String =
            std::iter::from_fn(|| self.letters.next_if(char::is_ascii_alphabetic)).collect();
        self.skip_while(char::is_whitespace)?;
        match self.next()? {
            ')' if name.is_empty() => return Ok(None),
            '[' if !name.is_empty() => {}
            other => {
                bail!("{} is not a property such as B[hh]", excerpt(&format!("{name}{other}")))
            }
        }
        let name = name.to_ascii_uppercase();
        let value = self.value()?;
        self.skip_while(char::is_whitespace)?;
        while self.letters.next_if_eq(&'[').is_some() {
            ensure!(name != "B" && name != "W", "a move has more than one cell");
            self.value()?;
            self.skip_while(char::is_whitespace)?;
        }
        Ok(Some((name, value)))
    }

    fn value(&mut self) -> Result<String> {
        let mut value = String::new();
        loop {
            match self.next()? {
                ']' => return Ok(value),
                '\\' => value.push(self.next()?),
                letter => value.push(letter),
            }
        }
    }
}
