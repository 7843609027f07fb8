//! Where a game comes from: a file, the command line or standard input.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::options::RowArgs;
use super::output;
use crate::api::ReadError;
use crate::game::{Rule, Size};
use crate::record::{
    EncodingOptions, MOST_FILE_BYTES, Origin, ReadOptions, Record, Setting, encoding_named,
};
use crate::system::files;
use crate::util::excerpt;

/// The option names to suggest in an error about text encoding.
pub const ENCODING_OPTIONS: EncodingOptions =
    EncodingOptions { reading: "--encoding", writing: "--to-encoding" };

pub enum Source<'a> {
    Stdin,
    File(&'a Path),
    Moves(String),
}

impl<'a> Source<'a> {
    /// Interprets the arguments. No argument or `-` means standard input, a single existing path
    /// means that file, and anything else is read as moves.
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

    /// Fails if writing `output` would overwrite this source.
    pub fn check_is_not(&self, output: &Path) -> Result<()> {
        match self {
            Self::Stdin => output::check_is_not(output, None),
            Self::File(path) => output::check_is_not(output, Some(path)),
            Self::Moves(_) => Ok(()),
        }
    }

    pub fn read(&self, options: ReadOptions) -> Result<Record> {
        let read =
            |bytes: &[u8], options| Record::read(bytes, options).map_err(ReadError::into_inner);
        match self {
            Self::Stdin => files::read_stream(io::stdin(), MOST_FILE_BYTES)
                .and_then(|bytes| read(&bytes, options))
                .context("standard input"),
            Self::File(path) => Record::open(path, options).map_err(ReadError::into_inner),
            Self::Moves(text) => read(text.as_bytes(), ReadOptions { encoding: None, ..options })
                .with_context(|| {
                    format!("{} is not a file, and cannot be read as moves", excerpt(text))
                }),
        }
    }
}

/// Options for reading a game from a file.
#[derive(clap::Args)]
pub struct FileArgs {
    /// Which game to read, if the file holds several [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// The file's encoding, such as windows-1252 or gbk, if it does not state one [default: utf-8;
    /// unknown for .lib and .db]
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
    /// A file (.psq, SGF, PlayOK's text, C5, .rif, .lib, .db, .sav, .rec or .pos, gzipped or not),
    /// a link, moves such as h8i9j8, or - for standard input
    #[arg(value_name = "GAME")]
    words: Vec<OsString>,
    #[command(flatten)]
    setting: SettingArgs,
}

/// What to assume where a record is silent, and how to read its file.
#[derive(clap::Args)]
pub struct SettingArgs {
    /// The rule, if the record does not name one: freestyle, standard, renju, caro or caro-overline
    /// [default: freestyle, or renju after an opening's name and in renju's formats]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board size, such as 15 or 20x15, if the record does not give it [default: 15, or 20 if
    /// the moves need it]
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    file: FileArgs,
}

impl SettingArgs {
    pub fn options(&self) -> ReadOptions {
        self.file.options(self.size, self.rule)
    }
}

impl RecordArgs {
    pub fn source(&self) -> Result<Source<'_>> {
        Source::of(&self.words)
    }

    /// The arguments as paths, if any of them names a file or a folder.
    pub fn paths(&self) -> Option<Vec<PathBuf>> {
        let paths: Vec<PathBuf> = self.words.iter().map(PathBuf::from).collect();
        paths.iter().any(|path| path.exists()).then_some(paths)
    }

    pub fn read(&self) -> Result<Record> {
        self.source()?.read(self.options())
    }

    pub fn options(&self) -> ReadOptions {
        self.setting.options()
    }
}

/// The rule in use, and where it came from.
pub fn describe_rule(setting: Setting, options: ReadOptions) -> String {
    let rule = setting.rule.value;
    match setting.rule.origin {
        Origin::File if options.rule.is_some_and(|asked| asked != rule) => {
            format!("{rule} (from the record, which outranks --rule)")
        }
        Origin::File => format!("{rule} (from the record)"),
        Origin::Option => format!("{rule} (from --rule)"),
        Origin::Likely | Origin::Default => format!("{rule} (assumed: see --rule)"),
    }
}

/// A sentence on what was assumed besides the rule, if anything was.
pub fn describe_assumptions(setting: Setting) -> Option<String> {
    let assumed = setting.assumptions().into_iter().filter(|(option, _)| *option != "rule");
    let parts: Vec<String> =
        assumed.map(|(option, words)| format!("{words} (--{option})")).collect();
    (!parts.is_empty()).then(|| format!("Assumed: {}.", parts.join(", ")))
}

/// Reads a small text file, such as a list of openings. Only its comments can be other than ASCII,
/// so their encoding does not matter.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = files::read(path, 16 << 20)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
