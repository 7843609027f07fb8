//! Bytes into lines of text.

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};

pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .context("expected an encoding such as utf-8, utf-16le, windows-1252 or gbk")
}

/// Reads text in the encoding that its byte-order mark shows, else in the given one, else in UTF-8.
pub fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String> {
    let (text, ..) = encoding.unwrap_or(UTF_8).decode(bytes);
    ensure!(
        !text.chars().take(4).any(|letter| letter == '\0'),
        "it begins with zero bytes: if it is UTF-16 text, add --encoding utf-16le or utf-16be"
    );
    Ok(text.into_owned())
}

/// The lines that are not blank, trimmed and numbered from 1. They may end in LF, CR LF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Old DOS editors end a file with Ctrl-Z.
    let lines = text.trim_end_matches('\x1a').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}
