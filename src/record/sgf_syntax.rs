//! The brackets and properties of an SGF file.
//!
//! This reads bytes, since each game of a file names its own encoding. In several of them the
//! second byte of a letter can be that of `]` or `\`, so a value is decoded while its end is
//! sought.

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use crate::util::excerpt;

const CUT_SHORT: &str = "the file ends before the game's closing ')'";

pub enum Token {
    Open,
    Close,
    Node,
    Property(Property),
}

pub struct Property {
    pub name: String,
    /// Never empty.
    pub values: Vec<String>,
}

pub fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]")
}

#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    pub line: usize,
    pub encoding: &'static Encoding,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], encoding: &'static Encoding) -> Self {
        Self { rest: bytes, line: 1, encoding }
    }

    /// Goes to the next game's opening bracket, if there is one. Any text may lie between games.
    pub fn find_game(&mut self) -> bool {
        loop {
            self.take_while(|byte| byte != b'(');
            match self.rest.get(1..).map(<[u8]>::trim_ascii_start) {
                None => return false,
                Some([b';', ..]) => return true,
                Some(_) => drop(self.take(1)),
            }
        }
    }

    /// A property of the first node of the game ahead.
    pub fn first_node_value(&self, name: &str) -> Option<String> {
        let mut ahead = self.clone();
        let tokens = std::iter::from_fn(|| ahead.token().ok()).skip(2);
        let mut properties = tokens.map_while(|token| match token {
            Token::Property(property) => Some(property),
            _ => None,
        });
        Some(properties.find(|property| property.name == name)?.values.swap_remove(0))
    }

    pub fn token(&mut self) -> Result<Token> {
        self.skip_space();
        let token = match self.rest.first().context(CUT_SHORT)? {
            b'(' => Token::Open,
            b')' => Token::Close,
            b';' => Token::Node,
            _ => return self.property(),
        };
        self.take(1);
        Ok(token)
    }

    fn property(&mut self) -> Result<Token> {
        // Some servers use names with digits, such as `5A` for the rejected fifth moves.
        let start = self.rest;
        let name = String::from_utf8_lossy(self.take_while(|byte| byte.is_ascii_alphanumeric()));
        let mut values = Vec::new();
        while self.skip_space() == Some(b'[') {
            self.take(1);
            values.push(self.value()?);
        }
        if name.is_empty() || values.is_empty() {
            let found = String::from_utf8_lossy(start.get(..=name.len()).context(CUT_SHORT)?);
            bail!("{} is not a property such as B[hh]", excerpt(&found));
        }
        Ok(Token::Property(Property { name: name.to_ascii_uppercase(), values }))
    }

    fn value(&mut self) -> Result<String> {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut value, mut is_escaped) = (String::new(), false);
        loop {
            let end = self.rest.iter().position(|&byte| byte == b']').context(CUT_SHORT)?;
            let room = decoder.max_utf8_buffer_length(end + 1).context("a value is too long")?;
            let mut piece = String::with_capacity(room);
            let _ = decoder.decode_to_string(self.take(end + 1), &mut piece, false);
            for letter in piece.chars() {
                match (letter, std::mem::take(&mut is_escaped)) {
                    (']', false) => return Ok(value),
                    ('\\', false) => is_escaped = true,
                    _ => value.push(letter),
                }
            }
        }
    }

    /// Gives the byte after the space.
    fn skip_space(&mut self) -> Option<u8> {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.rest.first().copied()
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|&&byte| wanted(byte)).count())
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count);
        let ends_line = |&at: &usize| {
            matches!(self.rest[at..], [b'\r' | b'\n', _, ..])
                && !self.rest[at..].starts_with(b"\r\n")
        };
        self.line += (0..count).filter(ends_line).count();
        self.rest = rest;
        taken
    }
}
