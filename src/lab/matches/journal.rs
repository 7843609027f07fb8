//! The results so far, in a file from which a match can go on after a kill. `docs/formats.md`
//! describes it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::scoreboard::PairResult;
use crate::shell::output;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    fivefold_journal: u32,
    /// Stands for the engines, their settings and the openings.
    fingerprint: u32,
}

pub struct Journal(File);

impl Journal {
    /// Also gives the results that the file holds.
    pub fn open(path: &Path, fingerprint: u32) -> Result<(Self, Vec<PairResult>)> {
        let mut journal = Self(output::open_log(path)?);
        let mut bytes = Vec::new();
        journal.0.read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            journal.add(&Header { fivefold_journal: VERSION, fingerprint })?;
            return Ok((journal, Vec::new()));
        }
        // A kill may have cut the last line short.
        let whole: Vec<&[u8]> = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| line.ends_with(b"\n"))
            .collect();
        let header = whole.first().and_then(|line| serde_json::from_slice::<Header>(line).ok());
        let header = header.context("it is not the journal of a match")?;
        ensure!(header.fivefold_journal == VERSION, "it needs a newer Fivefold");
        ensure!(
            header.fingerprint == fingerprint,
            "it is of a match with other engines, settings or openings"
        );
        let read = |(number, line): (usize, &&[u8])| {
            let result = serde_json::from_slice(line).ok().filter(PairResult::is_possible);
            result.with_context(|| format!("line {number} is damaged"))
        };
        let results = (2..).zip(&whole[1..]).map(read).collect::<Result<_>>()?;
        journal.0.set_len(whole.iter().map(|line| line.len() as u64).sum())?;
        Ok((journal, results))
    }

    pub fn add(&mut self, line: &impl Serialize) -> Result<()> {
        Ok(output::append(&mut self.0, (serde_json::to_string(line)? + "\n").as_bytes())?)
    }
}
