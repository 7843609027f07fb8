//! One trained row, and how Adam moves it.

use super::floats::Floats;
use crate::lab::train::adam::{Adam, flushed};

const BETA2: f32 = 0.998;

#[derive(Clone, Copy)]
pub struct Term {
    pub value: Floats,
    pub mean_gradient: Floats,
    pub mean_square: Floats,
}

/// How a term learns.
#[derive(Clone, Copy)]
pub struct StepSize {
    /// The largest step.
    pub rate: f32,
    /// How fast it falls back to zero, as a share of itself for each full step.
    pub decay: f32,
}

/// What all terms share in one step.
#[derive(Clone, Copy)]
pub struct StepContext {
    learning_rate: f32,
    adam: Adam,
    /// Keeps a term that few samples touch from taking full steps on their word alone.
    epsilon: f32,
}

impl StepContext {
    /// `learning_rate` scales the step, whose gradients are summed over `samples`.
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
