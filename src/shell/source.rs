//! Where a game comes from: a file, the command line or standard input.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::options::RowArgs;
use crate::game::{Rule, Size};
use crate::record::{self, Format, Library, ReadOptions, Record, encoding_named};
use crate::system::files::{self, MOST_LIBRARY_MEGABYTES};
use crate::util::excerpt;

const MOST_RECORD_MEGABYTES: u64 = 16;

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
            Self::Stdin => parse(files::read_stream(io::stdin(), MOST_RECORD_MEGABYTES), options)
                .context("standard input"),
            Self::File(path) => {
                let options = with_name(options, path);
                let bytes = match options.format {
                    Some(Format::RenLib | Format::Database | Format::Rif) => {
                        files::read(path, MOST_LIBRARY_MEGABYTES)
                    }
                    _ => read_file(path),
                };
                parse(bytes, options).with_context(|| path.display().to_string())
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
    /// The file's encoding, such as windows-1252 or gbk [default: the one that it states; else
    /// utf-8, or windows-1252 for .lib]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    view: RowArgs,
}

impl FileArgs {
    pub fn options(&self, size: Option<Size>, rule: Option<Rule>) -> ReadOptions {
        let Self { game, encoding, view: RowArgs { rows } } = *self;
        ReadOptions { game, size, rule, encoding, rows, ..ReadOptions::default() }
    }
}

#[derive(clap::Args)]
pub struct RecordArgs {
    /// A file (.psq, .sgf, .lib, .db, .sav, .rec, .pos or .rif), moves such as h8i9j8, or - for
    /// standard input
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
        self.source()?.read(self.options())
    }

    pub fn options(&self) -> ReadOptions {
        self.file.options(self.size, self.rule)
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
    files::read(path, MOST_RECORD_MEGABYTES)
}

pub fn read_library(path: &Path, options: ReadOptions) -> Result<Library> {
    let bytes = files::read(path, MOST_LIBRARY_MEGABYTES);
    let library = bytes.and_then(|bytes| record::read_library(&bytes, with_name(options, path)));
    library.with_context(|| path.display().to_string())
}

/// Adds what a file's name says of it.
fn with_name(options: ReadOptions, path: &Path) -> ReadOptions {
    let ReadOptions { format, result_in_name, .. } =
        ReadOptions::named(&path.file_name().unwrap_or_default().to_string_lossy());
    ReadOptions { format, result_in_name, ..options }
}
