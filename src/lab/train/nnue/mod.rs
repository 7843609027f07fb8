//! Training the network.
//!
//! Games become [`sample`]s, [`forward`] and [`gradient`] are the forward and backward passes, and
//! [`model`] updates the weights. The [`trainer`] runs these in batches and epochs. A [`blend`]
//! uses the same steps, but fits only how much of other trainings' changes to add.

mod blend;
mod checkpoint;
mod floats;
mod forward;
mod gradient;
mod model;
mod sample;
mod term;
#[cfg(test)]
mod tests;
mod trainer;

use std::time::Instant;

use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Args;
use super::data_set::DataSet;
use crate::eval::{Evaluator, Weights};
use crate::shell::console::{progress_bar, say};
use crate::shell::output::write_whole;
pub use blend::blend;
use checkpoint::Checkpoint;
pub use checkpoint::weights_of_checkpoint;
use trainer::Trainer;

/// The default learning rate of a trained network. A lower rate makes it forget less.
const FINE_TUNING_RATE: f32 = 0.5;

/// Trains the network of `start`, or a new one, and writes the weights to the output.
pub fn train(start: Weights, data: &DataSet, args: &Args) -> Result<()> {
    let checkpoint =
        Checkpoint::beside_output(args, data.training.iter().map(|game| game.fingerprint));
    let mut progress = checkpoint.resume(start)?;
    let (evaluator, done) = (Evaluator::new(args.rule, &progress.start), progress.epochs_done);
    let usual_rate = if progress.start.network.is_some() { FINE_TUNING_RATE } else { 1.0 };
    let mut trainer =
        Trainer::new(args.rule, args.learning_rate.unwrap_or(usual_rate), data, &evaluator);
    let beginning = if done == 0 { "start".into() } else { format!("resumed {done}") };
    say(format!("{beginning:<10} held out: {}", trainer.held_out_loss(&progress.model)?));

    let bar = progress_bar(usize::from(args.epochs) * data.training.len(), "games");
    bar.set_position(u64::from(done) * data.training.len() as u64);
    for epoch in (done..args.epochs).map(|done| done + 1) {
        // Each epoch has its own random stream, so that a resumed run shuffles the same way.
        let mut random = ChaCha8Rng::seed_from_u64(args.seed);
        random.set_stream(epoch.into());
        let started = Instant::now();
        let loss = trainer.run_epoch(&mut progress.model, &mut random, &bar)?;
        let speed = loss.positions() as f64 / started.elapsed().as_secs_f64();
        let held_out = trainer.held_out_loss(&progress.model)?;
        progress.epochs_done = epoch;
        checkpoint.save(&progress)?;
        bar.suspend(|| {
            say(format!(
                "epoch {epoch:<4} held out: {held_out}   training: {loss}   {speed:.0} positions/s"
            ))
        });
    }
    bar.finish_and_clear();
    write_whole(&args.output, &progress.weights().to_bytes())?;
    checkpoint.remove()
}
