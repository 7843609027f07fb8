//! Training the network. Games become [`sample`]s, [`forward`] takes those through the network,
//! [`gradient`] takes the error back again, and [`model`] moves the weights. The [`trainer`] repeats
//! that.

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
use crate::cli::console::{progress_bar, say};
use crate::cli::output::write_whole;
use crate::eval::{Evaluator, Weights};
use crate::util::checksum;
use checkpoint::Checkpoint;
use model::Model;
use sample::Sampler;
use trainer::Trainer;

/// A trained network keeps more of what earlier games taught it if it takes shorter steps.
const FINE_TUNING_RATE: f32 = 0.5;

/// Trains the network of `weights`, or a new one, and writes them to the output.
pub fn train(mut weights: Weights, data: &DataSet, args: &Args) -> Result<()> {
    let evaluator = Evaluator::new(args.rule, &weights);
    let mut model = Model::new(args.rule, weights.network.as_ref(), args.seed);
    let checkpoint = Checkpoint::beside(&args.output, fingerprint(&weights, data, args));
    let done = checkpoint.resume(&mut model)?;
    let rate = if weights.network.is_some() { FINE_TUNING_RATE } else { 1.0 };
    let mut trainer = Trainer::new(model, rate, data, Sampler::new(args.rule, &evaluator));
    let beginning = if done == 0 { "start".into() } else { format!("resumed {done}") };
    say(format!("{beginning:<10} held out: {}", trainer.held_out_loss()?));

    let bar = progress_bar(usize::from(args.epochs) * data.training.len(), "games");
    bar.set_position(u64::from(done) * data.training.len() as u64);
    for epoch in done + 1..=args.epochs {
        // Each epoch has its own stream of numbers, so that resuming changes nothing.
        let mut random = ChaCha8Rng::seed_from_u64(args.seed);
        random.set_stream(epoch.into());
        let started = Instant::now();
        let loss = trainer.run_epoch(&mut random, &bar)?;
        let speed = loss.positions() as f64 / started.elapsed().as_secs_f64();
        let held_out = trainer.held_out_loss()?;
        checkpoint.save(&trainer.model, epoch)?;
        bar.suspend(|| {
            say(format!(
                "epoch {epoch:<4} held out: {held_out}   training: {loss}   {speed:.0} positions/s"
            ))
        });
    }
    bar.finish_and_clear();
    weights.network = Some(trainer.model.quantised());
    write_whole(&args.output, &weights.to_bytes())?;
    checkpoint.remove()
}

/// Differs between trainings that would not give the same network.
fn fingerprint(start: &Weights, data: &DataSet, args: &Args) -> u32 {
    let mut bytes = start.to_bytes();
    bytes.extend(format!("{} {} {}", args.rule, args.epochs, args.seed).bytes());
    bytes.extend(data.training.iter().flat_map(|game| game.fingerprint.to_le_bytes()));
    checksum(&bytes)
}
