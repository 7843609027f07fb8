//! The journal: a file of a match's results, from which the match can resume after a kill.
//! `docs/formats.md` describes it.
//!
//! Its [`header`] records the settings and the [`engine_files`], so that only games between the
//! same engines under the same conditions are counted together. The file only ever grows: a header
//! is replaced by adding another, and the last one counts.

mod engine_files;
mod header;
mod migration;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::Value;

pub use header::Setup;

use super::opening_supply::Generator;
use super::scoreboard::PairResult;
use crate::shell::output;
use engine_files::EngineFiles;
use header::{Header, VERSION_KEY};

#[derive(clap::Args)]
pub struct JournalArgs {
    /// Record the results in this file, and resume from those that it already holds. The match is
    /// refused if the settings or an engine's files have changed since
    #[arg(long = "journal", value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// Allow this file of an engine to change, such as a log that it writes; may be repeated
    #[arg(long = "journal-ignore", value_name = "FILE", requires = "path")]
    pub ignored: Vec<PathBuf>,
}

pub struct Journal {
    file: File,
    engine_files: EngineFiles,
    generator: Generator,
}

/// What a journal holds when it is opened.
#[derive(Default)]
struct Contents {
    /// The last header, which may be of any version.
    header: Option<Value>,
    results: Vec<PairResult>,
    /// The bytes of all whole lines. A kill may have cut the last line short.
    length: u64,
}

impl Journal {
    /// Opens or creates the journal of a match, and also returns the results that it holds.
    pub fn open(
        path: &Path,
        setup: &Setup,
        ignored: &[PathBuf],
    ) -> Result<(Self, Vec<PairResult>)> {
        let engine_files = EngineFiles::read(setup.entrants, ignored)?;
        let file = output::open_log(path)?;
        let contents = Contents::read(&file)?;
        let header = contents.header_to_keep(setup, &engine_files)?;
        file.set_len(contents.length)?;
        let mut journal = Self { file, engine_files, generator: header.generator };
        if contents.header != Some(serde_json::to_value(&header)?) {
            journal.append(&header)?;
        }
        Ok((journal, contents.results))
    }

    /// How this match makes its openings if it has no file of them.
    pub fn generator(&self) -> Generator {
        self.generator
    }

    /// Fails if an engine's file has changed since the journal was opened.
    pub fn check_engine_files(&mut self) -> Result<()> {
        self.engine_files.check_again()
    }

    pub fn add(&mut self, result: &PairResult) -> Result<()> {
        self.append(result).context("cannot write the journal")
    }

    fn append(&mut self, line: &impl Serialize) -> Result<()> {
        Ok(output::append(&mut self.file, (serde_json::to_string(line)? + "\n").as_bytes())?)
    }
}

impl Contents {
    fn read(mut file: &File) -> Result<Self> {
        const NOT_A_JOURNAL: &str = "it is not the journal of a match";
        let (mut bytes, mut contents) = (Vec::new(), Self::default());
        file.read_to_end(&mut bytes)?;
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        for (number, line) in (1..).zip(lines.filter(|line| line.ends_with(b"\n"))) {
            let value: Value = serde_json::from_slice(line).unwrap_or_default();
            if value.get(VERSION_KEY).is_some() {
                migration::check_version(&value)?;
                contents.header = Some(value);
            } else {
                ensure!(contents.header.is_some(), NOT_A_JOURNAL);
                let result = serde_json::from_value(value).ok().filter(PairResult::is_possible);
                contents.results.push(result.with_context(|| format!("line {number} is damaged"))?);
            }
            contents.length += line.len() as u64;
        }
        ensure!(bytes.is_empty() || contents.header.is_some(), NOT_A_JOURNAL);
        Ok(contents)
    }

    /// The header under which the match goes on. Fails if the journal belongs to another match.
    fn header_to_keep(&self, setup: &Setup, engine_files: &EngineFiles) -> Result<Header> {
        let current = Header::new(setup, engine_files.hashes())?;
        // A first run that failed, perhaps for a missing file, has left no results to protect.
        let Some(line) = self.header.as_ref().filter(|_| !self.results.is_empty()) else {
            return Ok(current);
        };
        let recorded = migration::upgrade(line, setup, &current)?;
        current.check_settings(&recorded)?;
        engine_files.check_against(&recorded.files)?;
        Ok(recorded)
    }
}
