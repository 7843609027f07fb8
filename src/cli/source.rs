//! Where a game comes from: a file, the command line or standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use crate::game::{Rule, Size};
use crate::record::{self, ReadOptions, Record, encoding_named};
use crate::util::excerpt;

const MOST_BYTES: u64 = 16 << 20;
const TOO_LARGE: &str = "it is over 16 MB, which is too large for a game record";

pub enum Source<'a> {
    Stdin,
    File(&'a Path),
    Moves(String),
}

impl<'a> Source<'a> {
    /// One word may name a file. Several are moves.
    pub fn of(words: &'a [OsString]) -> Result<Self> {
        Ok(match words {
            [] if io::stdin().is_terminal() => {
                anyhow::bail!("give a file or a move string such as h8i9j8, or pipe one in")
            }
            [] => Self::Stdin,
            [word] if word == "-" => Self::Stdin,
            [word] if Path::new(word).exists() => Self::File(Path::new(word)),
            _ => {
                let is_file = |word: &OsString| Path::new(word).is_file();
                ensure!(!words.iter().all(is_file), "give one file at a time");
                Self::Moves(words.join(OsStr::new(" ")).to_string_lossy().into_owned())
            }
        })
    }

    pub fn read(&self, options: ReadOptions) -> Result<Record> {
        let parse = |bytes: Result<Vec<u8>>, options| record::read(&bytes?, options);
        match self {
            Self::Stdin => parse(read_stream(io::stdin()), options).context("standard input"),
            Self::File(path) => {
                let result_in_name =
                    path.file_name().and_then(OsStr::to_str).and_then(record::result_in_name);
                parse(read_file(path), ReadOptions { result_in_name, ..options })
                    .with_context(|| path.display().to_string())
            }
            Self::Moves(text) => {
                record::read(text.as_bytes(), ReadOptions { encoding: None, ..options })
                    .with_context(|| {
                        format!("{} is not a file, and cannot be read as moves", excerpt(text))
                    })
            }
        }
    }
}

/// How to find a game in its file.
#[derive(clap::Args)]
pub struct FileArgs {
    /// Which game to read, if the file holds several [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// The file's encoding, such as windows-1252 or gbk [default: the one that it states, or utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

impl FileArgs {
    pub fn options(&self, size: Option<Size>, rule: Option<Rule>) -> ReadOptions {
        ReadOptions { game: self.game, size, rule, encoding: self.encoding, result_in_name: None }
    }
}

#[derive(clap::Args)]
pub struct RecordArgs {
    /// A .psq or SGF file, moves such as h8i9j8, or - for standard input
    #[arg(value_name = "GAME")]
    words: Vec<OsString>,
    /// The rule, if the record does not name one: freestyle, standard, renju, caro or caro-overline
    /// [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, if the record does not give it [default: 15, or 20 if the moves
    /// need it]
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    file: FileArgs,
}

impl RecordArgs {
    pub fn source(&self) -> Result<Source<'_>> {
        Source::of(&self.words)
    }

    pub fn read(&self) -> Result<Record> {
        self.source()?.read(self.file.options(self.size, self.rule))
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

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MOST_BYTES, TOO_LARGE);
    read_stream(file)
}

fn read_stream(stream: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, TOO_LARGE);
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_input_is_refused() {
        assert!(read_stream(io::repeat(b' ')).unwrap_err().to_string().contains("16 MB"));
    }
}
