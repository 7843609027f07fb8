//! Runs epochs and batches. A batch is split into a number of tasks that depends only on the data,
//! so the result is the same on any number of cores.

use std::mem;

use anyhow::Result;
use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::floats::Floats;
use super::gradient::Backprop;
use super::model::{Model, ROWS_PER_TASK};
use super::sample::{Sample, Sampler};
use crate::eval::Evaluator;
use crate::eval::nnue::Layout;
use crate::game::Rule;
use crate::lab::train::data_set::{DataSet, GameEntry};
use crate::lab::train::loss::Loss;

/// One task's share of a batch. With fewer, adding up the tasks' gradients would cost too much.
const SAMPLES_PER_TASK: usize = 512;
/// A batch gets about one task for this many training games. A small data set needs many small
/// steps, and a large one needs many cores.
const GAMES_FOR_EACH_TASK: usize = 4096;
const MOST_TASKS: usize = 64;
/// The positions of one game are alike, so they are shuffled with those of other games. This many
/// games are loaded at a time for each task.
const GAMES_PER_SHUFFLE: usize = 256;

/// Something that learns from the network's gradients: a whole model, or a blend's shares.
pub trait Learner {
    fn model(&self) -> &Model;

    /// `gradients` are those of the model's rows, summed over `samples`.
    fn learn(&mut self, gradients: Vec<Floats>, samples: usize, learning_rate: f32);
}

impl Learner for Model {
    fn model(&self) -> &Model {
        self
    }

    fn learn(&mut self, gradients: Vec<Floats>, samples: usize, learning_rate: f32) {
        self.step(gradients, samples, learning_rate);
    }
}

pub struct Trainer<'a> {
    layout: Layout,
    /// Scales every step.
    peak_learning_rate: f32,
    data: &'a DataSet<'a>,
    sampler: Sampler<'a>,
    tasks: Vec<Backprop>,
}

impl<'a> Trainer<'a> {
    pub fn new(rule: Rule, rate: f32, data: &'a DataSet, evaluator: &'a Evaluator) -> Self {
        let (layout, sampler) = (Layout::of(rule), Sampler::new(rule, evaluator));
        let count = (data.training.len() / GAMES_FOR_EACH_TASK).next_power_of_two();
        let tasks = (0..count.clamp(2, MOST_TASKS)).map(|_| Backprop::new(layout));
        Self { tasks: tasks.collect(), layout, peak_learning_rate: rate, data, sampler }
    }

    /// Trains on every game once, and returns the training loss. The bar counts the games of all
    /// epochs, and the learning rate falls to zero as it fills.
    pub fn run_epoch(
        &mut self,
        learner: &mut impl Learner,
        random: &mut ChaCha8Rng,
        bar: &ProgressBar,
    ) -> Result<Loss> {
        let all_games = bar.length().unwrap_or(1) as f32;
        let mut games = self.data.training.clone();
        games.shuffle(random);
        for games in games.chunks(self.tasks.len() * GAMES_PER_SHUFFLE) {
            let mut samples = self.samples(games)?;
            samples.shuffle(random);
            let batches = samples.chunks(self.tasks.len() * SAMPLES_PER_TASK);
            let games_per_batch = games.len() as f32 / batches.len() as f32;
            for (number, batch) in batches.enumerate() {
                let games_done = bar.position() as f32 + number as f32 * games_per_batch;
                self.train_batch(learner, batch, games_done / all_games);
            }
            bar.inc(games.len() as u64);
        }
        Ok(self.take_loss())
    }

    pub fn held_out_loss(&mut self, model: &Model) -> Result<Loss> {
        for games in self.data.held_out.chunks(self.tasks.len() * GAMES_PER_SHUFFLE) {
            self.gradients(model, &self.samples(games)?);
        }
        Ok(self.take_loss())
    }

    fn samples(&self, games: &[GameEntry]) -> Result<Vec<Sample>> {
        let of_game = |entry: &GameEntry| Ok(self.sampler.samples(&self.data.read(entry)?));
        let by_game: Vec<Vec<Sample>> = games.par_iter().map(of_game).collect::<Result<_>>()?;
        Ok(by_game.into_iter().flatten().collect())
    }

    /// Takes one step. `progress` runs from 0 to 1 over the whole training.
    fn train_batch(&mut self, learner: &mut impl Learner, batch: &[Sample], progress: f32) {
        /// The learning rate rises over the first steps, while Adam's means are still unreliable.
        const WARM_UP_STEPS: f32 = 100.0;
        let model = learner.model();
        let gradients = self.gradients(model, batch);
        let learning_rate = (1.0 - progress).min(model.steps as f32 / WARM_UP_STEPS);
        learner.learn(gradients, batch.len(), learning_rate * self.peak_learning_rate);
    }

    /// The gradient of each row, summed over the samples. Also adds to the loss.
    fn gradients(&mut self, model: &Model, samples: &[Sample]) -> Vec<Floats> {
        let (rows, layout, count) = (model.rows(), self.layout, self.tasks.len());
        let share = |task: usize| task * samples.len() / count;
        self.tasks.par_iter_mut().enumerate().for_each(|(number, task)| {
            task.gradients.fill(Floats::ZERO);
            task.add(&samples[share(number)..share(number + 1)], rows, layout);
        });
        let sum = |row: usize| {
            self.tasks.iter().fold(Floats::ZERO, |sum, task| sum + task.gradients[row])
        };
        (0..rows.len()).into_par_iter().with_min_len(ROWS_PER_TASK).map(sum).collect()
    }

    fn take_loss(&mut self) -> Loss {
        let mut total = Loss::default();
        self.tasks.iter_mut().for_each(|task| total += mem::take(&mut task.loss));
        total
    }
}
