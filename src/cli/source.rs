//! Where a game comes from: a file, the command line or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chardetng::EncodingDetector;

use crate::game::{Rule, Size};
use crate::record::{Assumptions, Record};

#[derive(clap::Args)]
pub struct RecordArgs {
    /// The rule, if the record does not name one: freestyle, standard, renju, caro or caro-overline
    /// [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, if the record does not give it [default: 15, or 20 if the moves
    /// need it]
    #[arg(long)]
    size: Option<Size>,
}

impl RecordArgs {
    /// Reads a file, a move string, or standard input if there is neither.
    pub fn read(&self, source: Option<&str>) -> Result<Record> {
        let assume = Assumptions { size: self.size, rule: self.rule };
        match source {
            None | Some("-") => {
                let is_forgotten = source.is_none() && io::stdin().is_terminal();
                ensure!(
                    !is_forgotten,
                    "give a file or a move string such as h8i9j8, or pipe one in"
                );
                let record = read_stream(io::stdin()).and_then(|text| Record::parse(&text, assume));
                record.context("standard input")
            }
            Some(path) if Path::new(path).exists() => load(Path::new(path), assume),
            Some(text) => Record::parse(text, assume).with_context(|| {
                format!("{} is not a file, and cannot be read as moves", crate::util::excerpt(text))
            }),
        }
    }

    /// The rule in use, and where it came from.
    pub fn describe_rule(&self, record: &Record) -> String {
        let rule = record.board.rule;
        match (record.rule_is_stated, self.rule) {
            (true, Some(asked)) if asked != rule => {
                format!("{rule} (from the record, which outranks --rule)")
            }
            (true, _) => format!("{rule} (from the record)"),
            (false, Some(_)) => format!("{rule} (from --rule)"),
            (false, None) => format!("{rule} (assumed: see --rule)"),
        }
    }
}

pub fn load(path: &Path, assume: Assumptions) -> Result<Record> {
    let record = read_file(path).and_then(|text| Record::parse(&text, assume));
    record.with_context(|| path.display().to_string())
}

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
