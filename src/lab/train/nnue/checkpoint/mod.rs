//! Checkpoints: all that a training needs to resume. `docs/formats.md` describes the bytes.

mod migration;
mod saved;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::model::Model;
use crate::eval::Weights;
use crate::lab::train::Args;
use crate::shell::output::write_whole;
use saved::{Fingerprint, Saved};

/// The state of a training between two epochs.
pub struct Progress {
    /// The weights that the training began from. The model's terms are changes to these.
    pub start: Weights,
    pub model: Model,
    pub epochs_done: u16,
}

impl Progress {
    pub fn new(start: Weights, args: &Args) -> Self {
        let model = Model::new(args.rule, start.network.as_ref(), args.seed);
        Self { start, model, epochs_done: 0 }
    }

    fn restored(saved: Saved, args: &Args) -> Result<Self> {
        let Self { start, mut model, .. } = Self::new(saved.start, args);
        saved::check_term_count(&saved.terms, model.terms.len(), args.rule)?;
        (model.terms, model.steps) = (saved.terms, saved.steps);
        model.rebuild_rows();
        Ok(Self { start, model, epochs_done: saved.epochs_done })
    }

    /// The weights as trained so far.
    pub fn weights(&self) -> Weights {
        let mut weights = self.start.clone();
        weights.network = Some(self.model.quantised());
        weights
    }
}

/// The checkpoint file of one training.
pub struct Checkpoint<'a> {
    path: PathBuf,
    args: &'a Args,
    /// The options and the games' fingerprints: all that decides the result, except the starting
    /// weights.
    job: Vec<u8>,
}

impl<'a> Checkpoint<'a> {
    pub fn beside_output(args: &'a Args, game_fingerprints: impl Iterator<Item = u32>) -> Self {
        let rate = args.learning_rate.map_or(String::new(), |rate| format!(" {rate}"));
        let mut job = format!("{} {} {}{rate}", args.rule, args.epochs, args.seed).into_bytes();
        job.extend(game_fingerprints.flat_map(u32::to_le_bytes));
        Self { path: args.output.with_added_extension("checkpoint"), args, job }
    }

    pub fn save(&self, Progress { start, model, epochs_done }: &Progress) -> Result<()> {
        let saved = Saved {
            fingerprint: Fingerprint::of(start, &self.job),
            epochs_done: *epochs_done,
            steps: model.steps,
            start: start.clone(),
            terms: model.terms.clone(),
        };
        write_whole(&self.path, &migration::seal(&saved))
    }

    /// Returns the saved state if there is one, and else a new training from `start`.
    pub fn resume(&self, start: Weights) -> Result<Progress> {
        if !self.path.exists() {
            return Ok(Progress::new(start, self.args));
        }
        self.restore(start).with_context(|| {
            format!("cannot resume from {}; remove it to start afresh", self.path.display())
        })
    }

    pub fn remove(&self) -> Result<()> {
        fs::remove_file(&self.path)
            .with_context(|| format!("cannot remove {}", self.path.display()))
    }

    fn restore(&self, start: Weights) -> Result<Progress> {
        let saved = migration::read(&fs::read(&self.path)?, self.args)?;
        // The saved weights stand in for the embedded ones, which may have changed since.
        let start = match self.args.checkpoint {
            Some(_) => start,
            None => self.args.starting_weights(|| saved.start.clone())?,
        };
        ensure!(
            saved.fingerprint.matches(&start, &self.job),
            "it was made with other games, weights or options"
        );
        Progress::restored(Saved { start, ..saved }, self.args)
    }
}

/// The weights that a training had reached. Reading them needs none of its games.
pub fn weights_of_checkpoint(path: &Path, args: &Args) -> Result<Weights> {
    let read = || -> Result<Weights> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        Ok(Progress::restored(migration::read(&fs::read(path)?, args)?, args)?.weights())
    };
    read().with_context(|| format!("cannot use the checkpoint {}", path.display()))
}
