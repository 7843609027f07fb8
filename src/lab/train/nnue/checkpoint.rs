//! All that a training needs to go on after an interruption. `docs/formats.md` describes the bytes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::model::Model;
use super::term::Term;
use crate::eval::Weights;
use crate::eval::nnue::Part;
use crate::game::Rule;
use crate::lab::train::Args;
use crate::shell::output::write_whole;
use crate::util::{FileKind, checksum};

const FILE: FileKind =
    FileKind { name: "checkpoint", magic: b"FFCP", versions: &[WITHOUT_START, WITH_START] };
const WITHOUT_START: u8 = 1;
const WITH_START: u8 = 2;

/// A training, as far as it has come.
pub struct Progress {
    /// The model's terms are changes to these.
    pub start: Weights,
    pub model: Model,
    pub epochs_done: u16,
}

impl Progress {
    pub fn new(start: Weights, args: &Args) -> Self {
        let model = Model::new(args.rule, start.network.as_ref(), args.seed);
        Self { start, model, epochs_done: 0 }
    }

    pub fn weights(&self) -> Weights {
        let mut weights = self.start.clone();
        weights.network = Some(self.model.quantised());
        weights
    }
}

pub struct Checkpoint<'a> {
    path: PathBuf,
    args: &'a Args,
    /// Differs between trainings that would not make the same of the same weights.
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
        let start = start.to_bytes();
        let fingerprint = self.fingerprint(&start);
        let header = [fingerprint, (*epochs_done).into(), model.steps, start.len() as u32];
        let rows =
            model.terms.iter().flat_map(|term| [term.value, term.mean_gradient, term.mean_square]);
        let mut body = [header.map(u32::to_le_bytes).as_flattened(), &start].concat();
        body.extend(rows.flat_map(|row| row.0).flat_map(f32::to_le_bytes));
        write_whole(&self.path, &FILE.seal(WITH_START, &body))
    }

    /// The saved state if there is one, and else a beginning from `start`.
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
        let bytes = fs::read(&self.path)?;
        let saved = Saved::parse(&bytes)?;
        // The embedded weights may have changed since the training began from them.
        let start = match self.args.checkpoint {
            Some(_) => start,
            None => saved.starting_weights(self.args)?,
        };
        let start_bytes = match saved.start {
            Some(_) => start.to_bytes(),
            None => start.to_version_two(),
        };
        ensure!(
            saved.fingerprint == self.fingerprint(&start_bytes),
            "it was made with other games, weights or options"
        );
        saved.progress(start, self.args)
    }

    fn fingerprint(&self, start: &[u8]) -> u32 {
        checksum(&[start, &self.job].concat())
    }
}

/// The weights that a training had reached, which need none of its games.
pub fn weights_of_checkpoint(path: &Path, args: &Args) -> Result<Weights> {
    let read = || -> Result<Weights> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let bytes = fs::read(path)?;
        let saved = Saved::parse(&bytes)?;
        let start = saved.start.clone().map_or_else(|| saved.starting_weights(args), Ok)?;
        Ok(saved.progress(start, args)?.weights())
    };
    read().with_context(|| format!("cannot use the checkpoint {}", path.display()))
}

/// A file, taken apart.
struct Saved<'a> {
    fingerprint: u32,
    epochs_done: u16,
    steps: u32,
    start: Option<Weights>,
    terms: &'a [u8],
}

impl<'a> Saved<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (version, mut body) = FILE.open(bytes)?;
        let (fingerprint, epochs_done) = (take_word(&mut body)?, take_word(&mut body)?.try_into()?);
        let (steps, mut start) = (take_word(&mut body)?, None);
        if version == WITH_START {
            let length = take_word(&mut body)? as usize;
            let weights = body.split_off(..length).context("it is cut short")?;
            start = Some(Weights::from_bytes(weights)?);
        }
        Ok(Self { fingerprint, epochs_done, steps, start, terms: body })
    }

    /// What the options meant when the file was written.
    fn starting_weights(&self, args: &Args) -> Result<Weights> {
        let embedded = || self.start.clone().unwrap_or_else(|| embedded_in_version_one(args.rule));
        args.starting_weights(embedded)
    }

    fn progress(&self, start: Weights, args: &Args) -> Result<Progress> {
        let mut progress = Progress { epochs_done: self.epochs_done, ..Progress::new(start, args) };
        let model = &mut progress.model;
        let head_rows = if self.start.is_some() { Part::HEAD_ROWS } else { Part::FIRST_HEAD_ROWS };
        let terms = model.terms_within(head_rows);
        ensure!(
            self.terms.len() == terms.len() * size_of::<Term>(),
            "it was not made for the rule {}",
            args.rule
        );
        let rows = terms
            .into_iter()
            .flat_map(|term| [&mut term.value, &mut term.mean_gradient, &mut term.mean_square]);
        for (number, &bytes) in rows.flat_map(|row| &mut row.0).zip(self.terms.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        model.steps = self.steps;
        model.rebuild_rows();
        Ok(progress)
    }
}

fn take_word(bytes: &mut &[u8]) -> Result<u32> {
    let (word, rest) = bytes.split_first_chunk().context("it is cut short")?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*word))
}

/// A checkpoint of version 1 holds only changes, by default to the weights embedded at its time.
fn embedded_in_version_one(rule: Rule) -> Weights {
    let bytes: &[u8] = match rule {
        Rule::Freestyle => include_bytes!("../../../../weights/version-2/freestyle.weights"),
        Rule::Standard => include_bytes!("../../../../weights/version-2/standard.weights"),
        Rule::Renju => include_bytes!("../../../../weights/version-2/renju.weights"),
        Rule::Caro | Rule::CaroOverline => {
            include_bytes!("../../../../weights/version-2/caro.weights")
        }
    };
    Weights::from_bytes(bytes).expect("the embedded weights are whole")
}
