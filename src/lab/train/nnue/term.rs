//! One trained term, and its update by Adam with weight decay.

use super::floats::Floats;
use crate::lab::train::adam::{Adam, flushed};

const BETA2: f32 = 0.998;

/// A row of trained numbers, with Adam's running means for each.
#[derive(Clone, Copy)]
pub struct Term {
    pub value: Floats,
    pub mean_gradient: Floats,
    pub mean_square: Floats,
}

/// A term's own learning rate and weight decay.
#[derive(Clone, Copy)]
pub struct StepSize {
    /// Adam's step size.
    pub rate: f32,
    /// The share of its value that the term loses in each step, at a learning rate of 1.
    pub decay: f32,
}

/// The factors of one step, which are the same for every term.
#[derive(Clone, Copy)]
pub struct StepContext {
    learning_rate: f32,
    adam: Adam,
    /// Adam's epsilon. It is large enough to shorten the steps of a term that few samples use.
    epsilon: f32,
}

impl StepContext {
    /// `samples` is the number of samples that the step's gradients are summed over.
    pub fn new(step_number: u32, samples: usize, learning_rate: f32) -> Self {
        let adam = Adam::at_step(step_number, BETA2);
        Self { learning_rate, adam, epsilon: 1e-6 * samples as f32 }
    }
}

impl Term {
    pub fn new(value: Floats) -> Self {
        Self { value, mean_gradient: Floats::ZERO, mean_square: Floats::ZERO }
    }

    #[inline(always)]
    pub fn step(&mut self, gradient: Floats, step_size: StepSize, context: StepContext) {
        let mut push = Floats::ZERO;
        for (channel, push) in push.0.iter_mut().enumerate() {
            let (mean, square) =
                (&mut self.mean_gradient.0[channel], &mut self.mean_square.0[channel]);
            let spread = context.adam.observe(gradient.0[channel], mean, square);
            *push = *mean / (spread + context.epsilon);
        }
        let change = push * step_size.rate + self.value * step_size.decay;
        self.value = (self.value + change * -context.learning_rate).map(flushed);
    }
}
