//! `fivefold train`: fits the evaluation and the move scores to games.
//!
//! [`lessons`] turns games into targets, [`gradient`] measures how far the weights miss them, using
//! the search's own position code, and [`model`] moves the weights.

mod gradient;
mod lessons;
mod model;
mod unfitted;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::cli::{ThreadArgs, progress_bar, say};
use crate::eval::{Evaluator, Weights};
use crate::game::Rule;
use gradient::{Gradient, Loss};
use lessons::Lesson;
use model::Model;

const GAMES_PER_BATCH: usize = 128;
/// Fixed, so that sums are taken in the same order on any number of threads.
const GAMES_PER_TASK: usize = 32;

/// Fit the evaluation and the move scores to self-play files and .psq games
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold train --rule renju --output renju.weights games/ 1.games"
)]
pub struct Args {
    /// Self-play files, .psq files, and folders of .psq and .games files
    #[arg(value_name = "DATA")]
    data: Vec<PathBuf>,
    /// The rule to fit. Games under other rules are counted and left out
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The weights file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Begin from these weights, and stay near them where the games say little
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Passes over the games; 0 writes the starting weights as they are
    #[arg(long, default_value_t = 8)]
    epochs: u16,
    /// In .psq games, learn moves only from players whose names begin with one of these
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    teachers: Vec<String>,
    /// Leave out files that cannot be read, naming each, instead of stopping
    #[arg(long)]
    skip_damaged: bool,
    /// Decides the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = args.output.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(
        folder.is_none_or(|folder| folder.is_dir()),
        "the folder of {} does not exist",
        args.output.display()
    );
    let start = args.start.as_deref().map_or_else(|| Ok(unfitted::weights()), Weights::load)?;
    let mut model = Model::new(args.rule, &start);
    if args.epochs > 0 {
        args.threads
            .pool()?
            .install(|| fit(&mut model, &Evaluator::new(args.rule, &start), args))?;
    }
    let bytes = model.weights().to_bytes();
    fs::write(&args.output, bytes)
        .with_context(|| format!("cannot write {}", args.output.display()))
}

/// The evaluator only builds positions: the weights that are measured are the model's.
fn fit(model: &mut Model, evaluator: &Evaluator, args: &Args) -> Result<()> {
    let (mut training, held_out) = lessons::hold_out(lessons::load(args)?)?;
    say(format!("{} games to train on, {} held out", training.len(), held_out.len()));
    say(format!("start      held out: {}", measure(model, evaluator, &held_out).loss));

    let steps = usize::from(args.epochs) * training.len().div_ceil(GAMES_PER_BATCH);
    let bar = progress_bar(steps, "batches");
    let mut random = ChaCha8Rng::seed_from_u64(args.seed);
    for epoch in 1..=args.epochs {
        training.shuffle(&mut random);
        let mut loss = Loss::default();
        for batch in training.chunks(GAMES_PER_BATCH) {
            let gradient = measure(model, evaluator, batch);
            model.step(&gradient, training.len(), bar.position() as f32 / steps as f32);
            loss += gradient.loss;
            bar.inc(1);
        }
        let held_out_loss = measure(model, evaluator, &held_out).loss;
        bar.suspend(|| {
            say(format!("epoch {epoch:<4} held out: {held_out_loss}   training: {loss}"))
        });
    }
    bar.finish_and_clear();
    Ok(())
}

fn measure(model: &Model, evaluator: &Evaluator, lessons: &[Lesson]) -> Gradient {
    let task_size = GAMES_PER_TASK.max(lessons.len() / 16);
    let of_task = |task: &[Lesson]| Gradient::over(task, model, evaluator);
    let parts: Vec<Gradient> = lessons.par_chunks(task_size).map(of_task).collect();
    parts.into_iter().reduce(Gradient::merged).expect("there are lessons to measure")
}
