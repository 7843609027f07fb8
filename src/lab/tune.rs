//! `fivefold tune`: fits the search's parameters to match results by simultaneous perturbation
//! (SPSA).
//!
//! For each pair of games, every parameter is moved one step up or down at random for one engine,
//! and the opposite way for the other. All parameters then move a little towards the winner's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::matches::{ArenaArgs, Entrant, Generator, OpeningSupply, PairResult};
use crate::search::parameters::{Parameters, TUNABLES, Tunable};
use crate::shell::console::{progress_bar, say};
use crate::shell::output::{self, Contents};
use crate::shell::source::read_text;
use crate::system;
use crate::util::Random;

/// Tune the search's parameters by playing, and print their new values
#[derive(clap::Args)]
pub struct Args {
    /// An engine built with the `tuning` feature
    engine: String,
    #[command(flatten)]
    arena: ArenaArgs,
    /// The initial learning rate: the fraction of its step that a parameter moves for each game by
    /// which one side wins a pair
    #[arg(long, default_value_t = 0.03)]
    rate: f64,
    /// Keep the values in this JSON file after every pair. The same command then goes on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

/// How far a run has come.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    pairs: usize,
    /// By the parameters' names.
    values: BTreeMap<String, f64>,
}

impl Progress {
    /// The checkpoint's values, and the usual ones for the parameters that it lacks.
    fn start(checkpoint: Option<&Path>, usual: impl Fn(&Tunable) -> i32) -> Result<Self> {
        let read = |path: &Path| {
            let parsed = read_text(path).and_then(|text| Ok(serde_json::from_str(&text)?));
            parsed.with_context(|| format!("{} is no checkpoint of tune", path.display()))
        };
        checkpoint.map(|path| output::check(path, Contents::Other)).transpose()?;
        let saved: Option<Self> =
            checkpoint.filter(|it| !output::is_unused(it)).map(read).transpose()?;
        let mut progress = saved.unwrap_or_default();
        for parameter in TUNABLES {
            progress.values.entry(parameter.name.into()).or_insert(usual(parameter).into());
        }
        Ok(progress)
    }

    fn centre(&self) -> Vec<f64> {
        TUNABLES.iter().map(|parameter| self.values[parameter.name]).collect()
    }

    /// Counts a pair, and moves each value by a share of its nudge.
    fn learn(&mut self, nudges: &[f64], share: f64, checkpoint: Option<&Path>) -> Result<()> {
        for (parameter, nudge) in TUNABLES.iter().zip(nudges) {
            *self.values.entry(parameter.name.into()).or_default() += share * nudge;
        }
        self.pairs += 1;
        checkpoint
            .map_or(Ok(()), |path| output::write_whole(path, &serde_json::to_vec_pretty(self)?))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let usual = |parameter: &Tunable| *(parameter.field)(&mut Parameters::of(args.arena.game.rule));
    let progress = Mutex::new(Progress::start(args.checkpoint.as_deref(), usual)?);
    let lock = || progress.lock().expect("no tuner panics");
    let done = lock().pairs;
    let left = args.arena.pairs().saturating_sub(done);
    let bar = progress_bar(left, "pairs");
    let seed = system::random().next();
    let openings = OpeningSupply::new(&args.arena, args.arena.listed_openings()?, Generator::Fair)?;
    args.arena.run(left, |number| {
        let number = done + number;
        let mut random = Random::for_job(seed, number as u64);
        let mut nudge = |step: i32| f64::from(if random.percent_chance(50) { step } else { -step });
        let nudges: Vec<f64> = TUNABLES.iter().map(|parameter| nudge(parameter.step)).collect();
        let centre = lock().centre();
        let entrants = [1.0, -1.0].map(|sign| {
            let nudged =
                centre.iter().zip(&nudges).map(|(value, nudge)| (value + sign * nudge).round());
            let options = TUNABLES
                .iter()
                .zip(nudged)
                .map(|(parameter, value)| (parameter.name.into(), value.to_string()));
            Entrant {
                name: String::new(),
                command: args.engine.clone(),
                options: options.collect(),
                time_control: args.arena.time_control,
            }
        });
        if let Some(pair) =
            args.arena.play_pair(entrants.each_ref(), &openings.for_round(number)?)?
        {
            let lead = PairResult::new([0, 1], number, &pair).lead();
            let rate = args.rate * (1.0 - 0.8 * number as f64 / args.arena.pairs() as f64);
            lock().learn(&nudges, rate * lead, args.checkpoint.as_deref())?;
        }
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();
    for (parameter, value) in TUNABLES.iter().zip(lock().centre()) {
        say(format!("{} = {value:.0} (was {})", parameter.name, usual(parameter)));
    }
    Ok(())
}
