//! The brackets and properties of an SGF file.
//!
//! The reader works on bytes, because each game of a file names its own encoding. In several
//! encodings the second byte of a letter can equal `]` or `\`, so a value has to be decoded before
//! its end can be found.

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use crate::record::note::Property;
use crate::util::excerpt;

const CUT_SHORT: &str = "the file ends before the game's closing ')'";

pub enum Token {
    Open,
    Close,
    Node,
    Property(Property),
}

pub fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]")
}

#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    pub line: usize,
    pub encoding: &'static Encoding,
    /// Whether the last property read had bytes that are invalid in the encoding.
    pub was_malformed: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], encoding: &'static Encoding) -> Self {
        Self { rest: bytes, line: 1, encoding, was_malformed: false }
    }

    /// The bytes that have not been read yet.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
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

    /// The tokens ahead, as far as they can be read, without moving this reader.
    pub fn ahead(&self) -> impl Iterator<Item = Token> + use<'a> {
        let mut ahead = self.clone();
        std::iter::from_fn(move || ahead.token().ok())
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
        self.was_malformed = false;
        while self.skip_space() == Some(b'[') {
            self.take(1);
            values.push(self.value()?);
        }
        if name.is_empty() || values.is_empty() {
            let found = String::from_utf8_lossy(start.get(..=name.len()).context(CUT_SHORT)?);
            bail!("{} is not a property such as B[hh]", excerpt(&found));
        }
        Ok(Token::Property(Property { name: short_name(&name), values }))
    }

    /// Reads a property's value, and consumes its closing bracket.
    fn value(&mut self) -> Result<String> {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let mut written = String::new();
        loop {
            let end = self.rest.iter().position(|&byte| byte == b']').context(CUT_SHORT)?;
            written.reserve(decoder.max_utf8_buffer_length(end + 1).context("it is too long")?);
            self.was_malformed |=
                decoder.decode_to_string(self.take(end + 1), &mut written, false).2;
            if let Some(value) = written.strip_suffix(']')
                && (value.len() - value.trim_end_matches('\\').len()).is_multiple_of(2)
            {
                return Ok(unescaped(value));
            }
        }
    }

    /// Skips whitespace, and returns the next byte without consuming it.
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

/// Normalises a property name. FF[3] allows long names such as `AddBlack`, whose lower-case letters
/// are ignored. A name of up to two letters or without capitals, such as `Sz` or `b`, is converted
/// to upper case instead.
fn short_name(name: &str) -> String {
    if name.len() <= 2 || !name.contains(|letter: char| letter.is_ascii_uppercase()) {
        return name.to_ascii_uppercase();
    }
    name.replace(|letter: char| letter.is_ascii_lowercase(), "")
}

/// Takes out the backslashes, and makes every kind of line break a line feed. A backslash before a
/// line break takes the break out too.
fn unescaped(value: &str) -> String {
    let (mut text, mut letters) = (String::with_capacity(value.len()), value.chars().peekable());
    while let Some(first) = letters.next() {
        let is_escaped = first == '\\';
        match if is_escaped { letters.next() } else { Some(first) } {
            Some(line_end @ ('\r' | '\n')) => {
                letters.next_if_eq(if line_end == '\r' { &'\n' } else { &'\r' });
                text.extend((!is_escaped).then_some('\n'));
            }
            letter => text.extend(letter),
        }
    }
    text
}
