//! Decoding and encoding text. No encoding is guessed, and no invalid byte is silently replaced.

use std::borrow::Cow;
use std::fmt::{self, Write};

use anyhow::{Context, Result};
use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};

use super::setting::{Origin, Settled, SettledEncoding};

/// RenLib's own encoding. It has a letter for every byte, so text in any other encoding can be read
/// in it and written back unharmed.
pub const BYTE_FOR_BYTE: &Encoding = WINDOWS_1252;

/// The brackets for escaping a stray byte, which is one that is invalid in the text's encoding. The
/// byte is written as two hex digits: `⟦F6⟧`.
const STRAY_BYTE: (char, char) = ('⟦', '⟧');

/// Why text could not be read or written. Each front end adds the name of its own option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextError {
    Undecodable(SettledEncoding),
    BeginsWithZeros,
    /// The file does not state its encoding, so its text cannot be moved into another file.
    UnknownEncoding,
    Unencodable(char, &'static Encoding),
}

impl std::error::Error for TextError {}

impl fmt::Display for TextError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undecodable(Settled { value, origin: Origin::File }) => {
                write!(out, "its text is not in {}, the encoding that it states", value.name())
            }
            Self::Undecodable(Settled { value, .. }) => {
                write!(out, "its text is not in {}", value.name())
            }
            Self::BeginsWithZeros => write!(out, "it begins with zero bytes"),
            Self::UnknownEncoding => write!(out, "it does not state the encoding of its text"),
            Self::Unencodable(letter, encoding) => {
                write!(out, "{letter:?} cannot be written in {}", encoding.name())
            }
        }
    }
}

/// What a front end calls its options for the encoding of an input and of an output.
#[derive(Clone, Copy)]
pub struct EncodingOptions {
    pub reading: &'static str,
    pub writing: &'static str,
}

impl EncodingOptions {
    /// An error's message, followed by the option that helps if the error is about text.
    pub fn explain(self, problem: &anyhow::Error) -> String {
        let Self { reading, writing } = self;
        let remedy = match problem.downcast_ref::<TextError>() {
            None => return format!("{problem:#}"),
            Some(TextError::Undecodable(Settled { origin: Origin::File, .. })) => format!(
                "What a file states outranks {reading}, so correct that statement in the file"
            ),
            Some(TextError::Undecodable(_) | TextError::UnknownEncoding) => format!(
                "Name its encoding with {reading}, such as gbk, big5, shift_jis or windows-1252"
            ),
            Some(TextError::BeginsWithZeros) => {
                format!("If it is UTF-16 text, use {reading} utf-16le or utf-16be")
            }
            Some(TextError::Unencodable(..)) => {
                format!("Name another encoding with {writing}, such as gbk, shift_jis or utf-8")
            }
        };
        format!("{problem:#}. {remedy}")
    }
}

pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .context("expected an encoding such as utf-8, utf-16le, windows-1252 or gbk")
}

/// Chooses a text file's encoding. In order of priority: its byte-order mark, the encoding that it
/// names, the user's option, and UTF-8.
pub fn encoding_of(
    bytes: &[u8],
    named: Option<&'static Encoding>,
    option: Option<&'static Encoding>,
) -> SettledEncoding {
    // The name was read as ASCII, so the file cannot really be UTF-16, even if the name says so.
    let named = named.filter(|encoding| encoding.is_ascii_compatible());
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    Settled::first_of(marked.or(named), option, None, UTF_8)
}

/// Reads a whole text file, or names the first line that is not in its encoding.
pub fn decode(bytes: &[u8], encoding: SettledEncoding) -> Result<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding.value.decode(bytes);
    if text.chars().take(4).any(|letter| letter == '\0') {
        return Err(TextError::BeginsWithZeros.into());
    }
    if is_malformed {
        let is_spoilt = |(_, line): &(usize, &str)| line.contains(char::REPLACEMENT_CHARACTER);
        let (line, _) = numbered_lines(&text).find(is_spoilt).unwrap_or((1, ""));
        return Err(TextError::Undecodable(encoding)).context(format!("line {line}"));
    }
    Ok(text)
}

/// The lines that are not blank, trimmed and numbered from 1. They may end in LF, CR LF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // Old DOS editors end a file with Ctrl-Z.
    let lines = text.trim_end_matches('\x1a').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Decodes the many short texts of a binary library, and then judges whether the encoding was
/// right.
///
/// Real libraries have a few comments that are corrupt in every encoding. Their invalid bytes are
/// kept as escapes. A library is refused as being in another encoding only if many texts have them.
pub struct TextTally {
    encoding: SettledEncoding,
    /// The number of texts that are not plain ASCII.
    foreign: usize,
    /// The number of texts with invalid bytes.
    spoilt: usize,
}

impl TextTally {
    /// Without an encoding, the texts are read [`BYTE_FOR_BYTE`].
    pub fn new(stated: Option<&'static Encoding>, option: Option<&'static Encoding>) -> Self {
        let option = option.map(Encoding::output_encoding);
        let encoding = Settled::first_of(stated, option, None, BYTE_FOR_BYTE);
        Self { encoding, foreign: 0, spoilt: 0 }
    }

    pub fn decode(&mut self, bytes: &[u8]) -> String {
        let text = decode_keeping_bytes(bytes, self.encoding.value);
        self.foreign += usize::from(!bytes.is_ascii());
        self.spoilt += usize::from(has_stray_bytes(&text));
        text
    }

    /// Returns the encoding, or `None` if all texts were ASCII. Fails if too many had invalid
    /// bytes.
    pub fn finish(self) -> Result<Option<SettledEncoding>, TextError> {
        const TEXTS_FOR_EACH_SPOILT_ONE: usize = 20;
        if self.spoilt * TEXTS_FOR_EACH_SPOILT_ONE > self.foreign {
            return Err(TextError::Undecodable(self.encoding));
        }
        Ok((self.foreign > 0).then_some(self.encoding))
    }
}

pub fn has_stray_bytes(text: &str) -> bool {
    text.contains(STRAY_BYTE.0) && text.split(STRAY_BYTE.0).any(|it| stray_byte(it).is_some())
}

/// Decodes text, and escapes each invalid byte, as in `⟦F6⟧`. [`encode`] is the inverse.
pub fn decode_keeping_bytes(mut bytes: &[u8], encoding: &'static Encoding) -> String {
    let mut text = String::new();
    loop {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("it fits in memory"));
        let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
        let DecoderResult::Malformed(length, read_beyond) = result else {
            text.shrink_to_fit();
            return text;
        };
        let end = read - usize::from(read_beyond);
        for byte in &bytes[end - usize::from(length)..end] {
            write!(text, "{}{byte:02X}{}", STRAY_BYTE.0, STRAY_BYTE.1).expect("a string takes it");
        }
        bytes = &bytes[end..];
    }
}

/// Encodes text, and restores its escaped bytes. Fails on a letter that would not decode to itself.
pub fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, TextError> {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((letters, after_mark)) = rest.split_once(STRAY_BYTE.0) {
        bytes.extend(encode_letters(letters, encoding)?);
        match stray_byte(after_mark) {
            Some((byte, after_byte)) => {
                bytes.push(byte);
                rest = after_byte;
            }
            None => {
                bytes.extend(encode_letters(&STRAY_BYTE.0.to_string(), encoding)?);
                rest = after_mark;
            }
        }
    }
    bytes.extend(encode_letters(rest, encoding)?);
    Ok(bytes)
}

/// Parses an escaped byte after its opening bracket. Returns the byte and the rest of the text.
fn stray_byte(after_mark: &str) -> Option<(u8, &str)> {
    let (digits, rest) = after_mark.split_at_checked(2)?;
    let byte = u8::from_str_radix(digits, 16).ok().filter(|byte| !byte.is_ascii())?;
    Some((byte, rest.strip_prefix(STRAY_BYTE.1)?))
}

fn encode_letters(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, TextError> {
    let exactly = |text: &str| {
        let (bytes, used, _) = encoding.encode(text);
        (used.decode_without_bom_handling(&bytes).0 == text).then(|| bytes.into_owned())
    };
    exactly(text).ok_or_else(|| {
        let culprit = text.chars().find(|letter| exactly(&letter.to_string()).is_none());
        TextError::Unencodable(culprit.unwrap_or(char::REPLACEMENT_CHARACTER), encoding)
    })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS};

    use super::*;
    use crate::util::Random;

    #[test]
    fn stray_bytes_are_shown_and_written_back() {
        let bytes = b"\xba\xda \xf6 \xd6";
        assert_eq!(decode_keeping_bytes(bytes, GBK), "黑 ⟦F6⟧ ⟦D6⟧");
        assert_eq!(encode("黑 ⟦F6⟧ ⟦D6⟧", GBK).unwrap(), bytes);
    }

    #[test]
    fn any_bytes_come_back_from_utf_8_and_from_the_unknown_encoding() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let bytes: Vec<u8> = (0..random.below(9)).map(|_| random.next() as u8).collect();
            for encoding in [UTF_8, BYTE_FOR_BYTE] {
                let text = decode_keeping_bytes(&bytes, encoding);
                assert_eq!(encode(&text, encoding).unwrap(), bytes);
            }
        }
    }

    #[test]
    fn a_letter_is_never_written_as_another() {
        assert_eq!(
            encode("Größe 黑", WINDOWS_1252),
            Err(TextError::Unencodable('黑', WINDOWS_1252))
        );
        // Shift_JIS would write the yen sign as a backslash.
        assert_eq!(encode("¥5", SHIFT_JIS), Err(TextError::Unencodable('¥', SHIFT_JIS)));
    }
}
