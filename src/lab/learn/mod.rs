//! `fivefold learn`: self-play, training and a gating match, generation after generation.
//!
//! All state is in the [`folder`]. An interrupted step can either be resumed or leaves no file, so
//! the loop simply runs each step whose output is missing. Self-play is split into [`shards`], and
//! the [`gate`] decides whether a candidate is promoted.

mod args;
mod folder;
mod gate;
mod shards;

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

pub use args::Args;

use crate::game::Board;
use crate::lab::train;
use crate::shell::console::say;
use crate::system::files::load_weights;
use args::{CommandLine, parsed};
use folder::{Folder, Generation, Verdict};
use gate::Gate;

pub fn run(args: &Args) -> Result<()> {
    let folder =
        Folder::open(args).with_context(|| format!("cannot learn in {}", args.folder.display()))?;
    let mut best = folder.start();
    for number in 1.. {
        let generation = folder.generation(number);
        let verdict = match generation.verdict()? {
            Some(verdict) => verdict,
            None => {
                folder.publish(&best)?;
                if number > args.generations {
                    break;
                }
                run_generation(&folder, &generation, &best, args)?
            }
        };
        say(format!("generation {number}: {verdict}"));
        if verdict.promoted {
            best = generation.candidate();
        }
    }
    say(format!("the best weights are in {}", folder.best().display()));
    Ok(())
}

/// Trains one generation's candidate, unless it exists, and plays its gating match.
fn run_generation(
    folder: &Folder,
    generation: &Generation,
    best: &Path,
    args: &Args,
) -> Result<Verdict> {
    let (number, started) = (generation.number, Instant::now());
    if !generation.candidate().exists() {
        fs::create_dir_all(&generation.path)?;
        say(format!("generation {number}: self-play"));
        shards::play(generation, best, args)?;
        say(format!("generation {number}: training"));
        train::run(&parsed(&training_arguments(folder, generation, best, args))?)?;
    }
    say(format!("generation {number}: gating match"));
    let gate = Gate {
        boards: args.sizes.iter().map(|&size| Board::new(size, args.rule)).collect(),
        weights: [load_weights(&generation.candidate())?, load_weights(best)?],
        seed: generation.seed(0),
        nodes: args.gate_nodes,
    };
    let pairs = args.threads.pool()?.install(|| gate.play(args.gate_games.div_ceil(2)))?;
    let verdict = Verdict::new(pairs, started.elapsed());
    generation.record(&verdict)?;
    Ok(verdict)
}

/// The arguments of `fivefold train`, for the games of the latest generations.
fn training_arguments(
    folder: &Folder,
    generation: &Generation,
    best: &Path,
    args: &Args,
) -> CommandLine {
    let oldest = generation.number.saturating_sub(args.window) + 1;
    let window = (oldest..=generation.number).map(|number| folder.generation(number).path);
    let mut words = CommandLine::default()
        .flag("--network")
        .option("--rule", args.rule)
        .option("--epochs", args.epochs)
        .option("--learning-rate", args.learning_rate)
        .option("--seed", generation.seed(0))
        .path("--start", best)
        .path("--output", &generation.candidate())
        .threads(&args.threads);
    words.0.extend(window.chain(args.more_games.iter().cloned()).map(Into::into));
    words
}
