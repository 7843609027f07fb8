//! Fitting the classical weights. [`gradient`] computes their loss and its gradient, and [`model`]
//! updates them.

mod gradient;
mod model;
pub mod unfitted;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Args;
use super::data_set::{DataSet, GameEntry};
use super::loss::Loss;
use crate::eval::{Evaluator, Weights};
use crate::shell::console::{progress_bar, say};
use gradient::Backprop;
use model::Model;

const GAMES_PER_BATCH: usize = 128;
/// A task's size depends only on the data, so that sums are taken in the same order on any number
/// of threads.
const GAMES_PER_TASK: usize = 32;

pub fn fit(start: &Weights, data: &DataSet, args: &Args) -> Result<Weights> {
    let (mut model, mut training) = (Model::new(args.rule, start), data.training.clone());
    // The evaluator only builds positions: the weights that are measured are the model's.
    let evaluator = &Evaluator::new(args.rule, start);
    say(format!("start      held out: {}", measure(&model, evaluator, data, &data.held_out)?.loss));

    let steps = usize::from(args.epochs) * training.len().div_ceil(GAMES_PER_BATCH);
    let bar = progress_bar(steps, "batches");
    let mut random = ChaCha8Rng::seed_from_u64(args.seed);
    for epoch in 1..=args.epochs {
        training.shuffle(&mut random);
        let mut loss = Loss::default();
        for batch in training.chunks(GAMES_PER_BATCH) {
            let found = measure(&model, evaluator, data, batch)?;
            model.step(
                &found.gradients,
                found.games,
                training.len(),
                bar.position() as f32 / steps as f32,
            );
            loss += found.loss;
            bar.inc(1);
        }
        let held_out_loss = measure(&model, evaluator, data, &data.held_out)?.loss;
        bar.suspend(|| {
            say(format!("epoch {epoch:<4} held out: {held_out_loss}   training: {loss}"))
        });
    }
    bar.finish_and_clear();
    Ok(model.weights())
}

fn measure(
    model: &Model,
    evaluator: &Evaluator,
    data: &DataSet,
    games: &[GameEntry],
) -> Result<Backprop> {
    let task_size = GAMES_PER_TASK.max(games.len() / 16);
    let of_task = |task: &[GameEntry]| {
        Backprop::over(task.iter().map(|entry| data.read(entry)), model, evaluator)
    };
    let parts: Vec<Backprop> = games.par_chunks(task_size).map(of_task).collect::<Result<_>>()?;
    Ok(parts.into_iter().reduce(Backprop::merged).expect("there are games to measure"))
}
