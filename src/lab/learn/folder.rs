//! The files of a learning run. `docs/formats.md` lists them.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Args;
use crate::eval::Weights;
use crate::lab::stats::Pairs;
use crate::shell::output::{self, write_whole};
use crate::system::files::{self, load_weights};
use crate::util::{Random, checksum};

const VERSION: u32 = 1;
const RUN_FILE: &str = "run.json";
const LOCK_FILE: &str = "lock";

/// The folder of a learning run, locked for this process.
pub struct Folder {
    path: PathBuf,
    seed: u64,
    /// Prevents a second run from using the folder at the same time.
    _lock: File,
}

/// The contents of `run.json`: the settings that are fixed for the whole run.
#[derive(Serialize, Deserialize)]
struct Run {
    fivefold_learning: u32,
    rule: String,
    seed: u64,
}

/// One generation's subfolder.
pub struct Generation {
    pub number: u32,
    pub path: PathBuf,
    run_seed: u64,
}

/// The result of a generation's gating match.
#[derive(Serialize, Deserialize)]
pub struct Verdict {
    /// The number of pairs in which the candidate scored 0, 1/2, 1, 3/2 and 2 points.
    pairs: [u32; 5],
    pub promoted: bool,
    /// The time since the generation began, or was last resumed.
    seconds: u64,
}

impl Folder {
    pub fn open(args: &Args) -> Result<Self> {
        let path = std::path::absolute(&args.folder)?;
        fs::create_dir_all(&path)?;
        ensure!(
            path.join(LOCK_FILE).exists() || path.join(RUN_FILE).exists() || is_empty(&path)?,
            "it holds other files; name a new or empty folder"
        );
        let lock = output::open_log(&path.join(LOCK_FILE))?;
        let mut folder = Self { path, seed: 0, _lock: lock };
        let run = match read_json(&folder.path.join(RUN_FILE))? {
            Some(run) => run,
            None => folder.begin(args)?,
        };
        ensure!(run.fivefold_learning == VERSION, "its format needs a newer Fivefold");
        ensure!(run.rule == args.rule.to_string(), "it is a run under the rule {}", run.rule);
        folder.seed = run.seed;
        Ok(folder)
    }

    fn begin(&self, args: &Args) -> Result<Run> {
        let rule = args.rule;
        let start = args.start.as_deref().map_or(Ok(Weights::embedded(rule)), load_weights)?;
        let bytes = start.to_bytes();
        write_whole(&self.start(), &bytes)?;
        // The seed depends on the weights, so that a new run from better weights does not repeat
        // the old run's openings.
        let seed = Random::for_job(args.seed, checksum(&bytes).into()).next();
        let run = Run { fivefold_learning: VERSION, rule: rule.to_string(), seed };
        write_json(&self.path.join(RUN_FILE), &run)?;
        Ok(run)
    }

    pub fn start(&self) -> PathBuf {
        self.path.join("start.weights")
    }

    pub fn best(&self) -> PathBuf {
        self.path.join("best.weights")
    }

    /// Copies weights to `best.weights`. That file is for the user: the loop never reads it.
    pub fn publish(&self, weights: &Path) -> Result<()> {
        write_whole(&self.best(), &load_weights(weights)?.to_bytes())
    }

    pub fn generation(&self, number: u32) -> Generation {
        Generation { number, path: self.path.join(format!("{number:04}")), run_seed: self.seed }
    }
}

impl Generation {
    /// The seed of one job. Job 0 is the training and the gating match, and the others are shards.
    pub fn seed(&self, job: u32) -> u64 {
        Random::for_job(self.run_seed, u64::from(self.number) << 32 | u64::from(job)).next()
    }

    pub fn shard(&self, number: u32) -> PathBuf {
        self.path.join(format!("{number}.games"))
    }

    pub fn candidate(&self) -> PathBuf {
        self.path.join("candidate.weights")
    }

    pub fn verdict(&self) -> Result<Option<Verdict>> {
        read_json(&self.path.join("verdict.json"))
    }

    pub fn record(&self, verdict: &Verdict) -> Result<()> {
        write_json(&self.path.join("verdict.json"), verdict)
    }
}

impl Verdict {
    /// Promotes any candidate that scores over 50%. One generation's gain is seldom statistically
    /// significant, but this rule gains on average and rejects a training that went wrong.
    pub fn new(pairs: Pairs, time: Duration) -> Self {
        Self { pairs: pairs.0, promoted: pairs.score() > 0.5, seconds: time.as_secs() }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pairs, minutes) = (Pairs(self.pairs), self.seconds.div_ceil(60));
        let fate = if self.promoted { "promoted" } else { "not promoted" };
        write!(out, "{fate} after {minutes} min; {} games, {pairs}", 2 * pairs.count())
    }
}

fn is_empty(folder: &Path) -> Result<bool> {
    Ok(fs::read_dir(folder)?.next().is_none())
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let read = || -> Result<T> { Ok(serde_json::from_slice(&files::read(path, 1 << 20)?)?) };
    path.exists().then(read).transpose().with_context(|| format!("cannot read {}", path.display()))
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole(path, (serde_json::to_string(value)? + "\n").as_bytes())
}
