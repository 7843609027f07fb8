//! Training the network. Games become [`sample`]s, [`forward`] takes those through the network,
//! [`gradient`] takes the error back again, and [`model`] moves the weights.

mod checkpoint;
mod floats;
mod forward;
mod gradient;
mod model;
mod sample;
mod term;
#[cfg(test)]
mod tests;

use std::mem;

use anyhow::Result;
use indicatif::ProgressBar;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Args;
use super::data_set::{DataSet, TrainingGame};
use super::loss::Loss;
use crate::cli::console::{progress_bar, say};
use crate::cli::output::write_whole;
use crate::eval::nnue::Layout;
use crate::eval::{Evaluator, Weights};
use crate::util::checksum;
use checkpoint::Checkpoint;
use floats::Floats;
use gradient::Backprop;
use model::Model;
use sample::{Sample, Sampler};

/// Positions of one game are alike, so those of many games are shuffled together. All at once would
/// not fit in memory.
const GAMES_PER_SHUFFLE: usize = 2048;
const SAMPLES_PER_BATCH: usize = 1024;
/// Fixed, so that sums are taken in the same order on any number of threads.
const TASKS_PER_BATCH: usize = 2;

/// A trained network keeps more of what earlier games taught it if it takes shorter steps.
const FINE_TUNING_RATE: f32 = 0.5;

struct Trainer<'a> {
    model: Model,
    /// Scales every step.
    peak_learning_rate: f32,
    layout: Layout,
    sampler: Sampler<'a>,
    /// One for each task.
    gradients: Vec<Backprop>,
}

/// Trains the network of `weights`, or a new one, and writes them to the output.
pub fn train(mut weights: Weights, data: &DataSet, args: &Args) -> Result<()> {
    let (evaluator, layout) = (Evaluator::new(args.rule, &weights), Layout::of(args.rule));
    let mut trainer = Trainer {
        model: Model::new(args.rule, weights.network.as_ref(), args.seed),
        peak_learning_rate: if weights.network.is_some() { FINE_TUNING_RATE } else { 1.0 },
        layout,
        sampler: Sampler::new(args.rule, &evaluator),
        gradients: (0..TASKS_PER_BATCH).map(|_| Backprop::new(layout)).collect(),
    };
    let checkpoint = Checkpoint::beside(&args.output, fingerprint(&weights, data, args));
    let done = checkpoint.resume(&mut trainer.model)?;
    let beginning = if done == 0 { "start".into() } else { format!("resumed {done}") };
    say(format!("{beginning:<10} held out: {}", trainer.measure(&data.held_out)));

    let bar = progress_bar(usize::from(args.epochs) * data.training.len(), "games");
    bar.set_position(u64::from(done) * data.training.len() as u64);
    for epoch in done..args.epochs {
        // Each epoch has its own stream of numbers, so that resuming changes nothing.
        let mut random = ChaCha8Rng::seed_from_u64(args.seed);
        random.set_stream(u64::from(epoch) + 1);
        trainer.run_epoch(&data.training, &mut random, &bar);
        let (loss, held_out) = (trainer.take_loss(), trainer.measure(&data.held_out));
        checkpoint.save(&trainer.model, epoch + 1)?;
        bar.suspend(|| {
            say(format!("epoch {:<4} held out: {held_out}   training: {loss}", epoch + 1))
        });
    }
    bar.finish_and_clear();
    weights.network = Some(trainer.model.quantised());
    write_whole(&args.output, &weights.to_bytes())?;
    checkpoint.remove()
}

impl Trainer<'_> {
    /// The bar counts the games of all epochs.
    fn run_epoch(&mut self, games: &[TrainingGame], random: &mut ChaCha8Rng, bar: &ProgressBar) {
        let all_games = bar.length().unwrap_or(1) as f32;
        let mut games: Vec<&TrainingGame> = games.iter().collect();
        games.shuffle(random);
        for games in games.chunks(GAMES_PER_SHUFFLE) {
            let mut samples = self.samples(games.par_iter().copied());
            samples.shuffle(random);
            let batches = samples.chunks(SAMPLES_PER_BATCH);
            let games_per_batch = games.len() as f32 / batches.len() as f32;
            for (number, batch) in batches.enumerate() {
                let games_done = bar.position() as f32 + number as f32 * games_per_batch;
                self.learn(batch, games_done / all_games);
            }
            bar.inc(games.len() as u64);
        }
    }

    fn samples<'l>(&self, games: impl ParallelIterator<Item = &'l TrainingGame>) -> Vec<Sample> {
        games.flat_map_iter(|game| self.sampler.samples(game)).collect()
    }

    /// Learns from a batch, `progress` of the way through the training.
    fn learn(&mut self, batch: &[Sample], progress: f32) {
        /// Adam's first steps rest on too few gradients to be taken in full.
        const WARM_UP_STEPS: f32 = 100.0;
        self.add_gradients(batch);
        let (total, others) = self.gradients.split_first_mut().expect("there are tasks");
        for other in others {
            total
                .gradients
                .iter_mut()
                .zip(&other.gradients)
                .for_each(|(sum, &gradients)| *sum += gradients);
        }
        let learning_rate = (1.0 - progress).min(self.model.steps as f32 / WARM_UP_STEPS);
        self.model.step(&total.gradients, batch.len(), learning_rate * self.peak_learning_rate);
    }

    fn measure(&mut self, games: &[TrainingGame]) -> Loss {
        for games in games.chunks(GAMES_PER_SHUFFLE) {
            self.add_gradients(&self.samples(games.par_iter()));
        }
        self.take_loss()
    }

    /// Replaces the gradients, and adds to the loss.
    fn add_gradients(&mut self, samples: &[Sample]) {
        let (rows, layout) = (self.model.rows(), self.layout);
        let share = |task: usize| task * samples.len() / TASKS_PER_BATCH;
        self.gradients.par_iter_mut().enumerate().for_each(|(task, gradient)| {
            gradient.gradients.fill(Floats::ZERO);
            gradient.add(&samples[share(task)..share(task + 1)], rows, layout);
        });
    }

    fn take_loss(&mut self) -> Loss {
        let mut total = Loss::default();
        self.gradients.iter_mut().for_each(|gradient| total += mem::take(&mut gradient.loss));
        total
    }
}

/// Differs between trainings that would not give the same network.
fn fingerprint(start: &Weights, data: &DataSet, args: &Args) -> u32 {
    let mut bytes = start.to_bytes();
    bytes.extend(format!("{} {} {}", args.rule, args.epochs, args.seed).bytes());
    bytes.extend(data.training.iter().flat_map(|game| game.fingerprint().to_le_bytes()));
    checksum(&bytes)
}
