//! Blending: adds to a network part of what other trainings learned, without needing their games.
//!
//! Networks that descend from one ancestor use each channel for the same thing. So the difference
//! that a training made to one of them (a task vector) can be added to the others, even under other
//! rules. Only one factor is fitted for each difference, which needs few games.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::floats::Floats;
use super::model::Model;
use super::trainer::{Learner, Trainer};
use crate::eval::{Evaluator, Weights};
use crate::game::Rule;
use crate::lab::train::Args;
use crate::lab::train::adam::Adam;
use crate::lab::train::args::load_network;
use crate::lab::train::data_set::DataSet;
use crate::shell::console::{progress_bar, say};

/// Adam's step size for a share.
const STEP_SIZE: f32 = 0.02;
const BETA2: f32 = 0.99;

/// The difference between two networks, and how much of it is taken.
struct Change {
    rows: Vec<Floats>,
    share: f32,
    mean_gradient: f32,
    mean_square: f32,
}

struct Blend {
    model: Model,
    changes: Vec<Change>,
}

/// Fits a share for each change in `--blend`, and returns the weights with those shares added.
pub fn blend(mut weights: Weights, data: &DataSet, args: &Args) -> Result<Weights> {
    ensure!(weights.network.is_some(), "the starting weights have no network to blend into");
    let (files, _) = args.blend.as_chunks();
    let mut blend = Blend {
        model: Model::new(args.rule, weights.network.as_ref(), args.seed),
        changes: files.iter().map(|pair| Change::load(pair, args.rule)).collect::<Result<_>>()?,
    };
    let evaluator = Evaluator::new(args.rule, &weights);
    let mut trainer = Trainer::new(args.rule, args.learning_rate.unwrap_or(1.0), data, &evaluator);
    say(format!("start      held out: {}", trainer.held_out_loss(&blend.model)?));

    let bar = progress_bar(usize::from(args.epochs) * data.training.len(), "games");
    let mut random = ChaCha8Rng::seed_from_u64(args.seed);
    for _ in 0..args.epochs {
        trainer.run_epoch(&mut blend, &mut random, &bar)?;
    }
    bar.finish_and_clear();

    say(format!("blended    held out: {}", trainer.held_out_loss(&blend.model)?));
    for ([before, after], Change { share, .. }) in files.iter().zip(&blend.changes) {
        say(format!("{share:+.2} of the change from {} to {}", before.display(), after.display()));
    }
    weights.network = Some(blend.model.quantised());
    Ok(weights)
}

impl Change {
    fn load([before, after]: &[PathBuf; 2], rule: Rule) -> Result<Self> {
        let (before, after) = (load_network(before)?, load_network(after)?);
        let rows = before.rows_for(rule).zip(after.rows_for(rule)).map(|(before, after)| {
            Floats::from(before).zip(after.into(), |before, after| after - before)
        });
        Ok(Self { rows: rows.collect(), share: 0.0, mean_gradient: 0.0, mean_square: 0.0 })
    }

    /// The loss's gradient with respect to the share, from the gradients of the network's rows.
    fn gradient(&self, gradients: &[Floats]) -> f32 {
        self.rows.iter().zip(gradients).map(|(row, &gradients)| row.dot(gradients)).sum()
    }
}

impl Learner for Blend {
    fn model(&self) -> &Model {
        &self.model
    }

    fn learn(&mut self, gradients: Vec<Floats>, _samples: usize, learning_rate: f32) {
        self.model.steps += 1;
        let adam = Adam::at_step(self.model.steps, BETA2);
        for change in &mut self.changes {
            let gradient = change.gradient(&gradients);
            let spread = adam.observe(gradient, &mut change.mean_gradient, &mut change.mean_square);
            let step = -learning_rate * STEP_SIZE * change.mean_gradient / spread;
            change.share += step;
            self.model.shift(&change.rows, step);
        }
        self.model.rebuild_rows();
    }
}
