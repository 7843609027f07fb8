//! All that a training needs to go on after an interruption. `docs/formats.md` describes the bytes.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::model::Model;
use crate::cli::output::write_whole;
use crate::util::FileKind;

const FILE: FileKind = FileKind { name: "checkpoint", magic: b"FFCP", versions: &[VERSION] };
const VERSION: u8 = 1;

pub struct Checkpoint {
    path: PathBuf,
    /// Stands for the games, the starting weights and the options.
    fingerprint: u32,
}

impl Checkpoint {
    pub fn beside(output: &Path, fingerprint: u32) -> Self {
        Self { path: output.with_added_extension("checkpoint"), fingerprint }
    }

    pub fn save(&self, model: &Model, epochs_done: u16) -> Result<()> {
        let header = [self.fingerprint, epochs_done.into(), model.steps];
        let rows =
            model.terms.iter().flat_map(|term| [term.value, term.mean_gradient, term.mean_square]);
        let words = header.into_iter().chain(rows.flat_map(|row| row.0.map(f32::to_bits)));
        let body: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        write_whole(&self.path, &FILE.seal(VERSION, &body))
    }

    /// Brings a new model to the saved state, if there is one, and gives the epochs that are done.
    pub fn resume(&self, model: &mut Model) -> Result<u16> {
        let restored = match fs::read(&self.path) {
            Err(problem) if problem.kind() == ErrorKind::NotFound => return Ok(0),
            Err(problem) => Err(problem.into()),
            Ok(bytes) => self.restore(&bytes, model),
        };
        restored.with_context(|| {
            format!("cannot resume from {}; remove it to start afresh", self.path.display())
        })
    }

    pub fn remove(&self) -> Result<()> {
        fs::remove_file(&self.path)
            .with_context(|| format!("cannot remove {}", self.path.display()))
    }

    fn restore(&self, bytes: &[u8], model: &mut Model) -> Result<u16> {
        let (_, body) = FILE.open(bytes)?;
        let mut words = body.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        let mut next = || words.next().context("it is cut short");
        ensure!(next()? == self.fingerprint, "it was made with other games, weights or options");
        let epochs_done = next()?.try_into()?;
        model.steps = next()?;
        for term in &mut model.terms {
            for row in [&mut term.value, &mut term.mean_gradient, &mut term.mean_square] {
                for number in &mut row.0 {
                    *number = f32::from_bits(next()?);
                }
            }
        }
        model.rebuild_rows();
        Ok(epochs_done)
    }
}
