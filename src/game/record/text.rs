//! Bytes into text, however the file was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use chardetng::EncodingDetector;

const MOST_BYTES: u64 = 16 << 20;
const TOO_LARGE: &str = "it is over 16 MB, which is too large for a game record";

pub fn read_file(path: &Path) -> Result<String> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MOST_BYTES, TOO_LARGE);
    read_stream(file)
}

/// Reads text in any common encoding, and makes all its line ends `\n`.
pub fn read_stream(stream: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    stream.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, TOO_LARGE);
    // Every record begins in ASCII, so a zero byte gives away UTF-16 that has no byte-order mark.
    let encoding = match bytes[..] {
        [_, 0, ..] => encoding_rs::UTF_16LE,
        [0, _, ..] => encoding_rs::UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new();
            detector.feed(&bytes, true);
            detector.guess(None, true)
        }
    };
    let (text, ..) = encoding.decode(&bytes);
    // Old DOS editors end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines that are not blank, trimmed and numbered from 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}
