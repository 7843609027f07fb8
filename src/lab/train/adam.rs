//! The Adam optimiser's running means, which the tables and the network share.

const BETA1: f32 = 0.9;

/// What all weights have in common in one step.
#[derive(Clone, Copy)]
pub struct Adam {
    beta2: f32,
    /// Makes up for the mean square having started at zero.
    square_scale: f32,
    /// The same for the mean gradient.
    pub gradient_scale: f32,
}

impl Adam {
    /// Steps count from 1.
    pub fn at_step(step: u32, beta2: f32) -> Self {
        let scale = |beta: f32| 1.0 / (1.0 - beta.powf(step as f32));
        Self { beta2, square_scale: scale(beta2), gradient_scale: scale(BETA1) }
    }

    /// Takes a gradient into one weight's means, and gives the root of its mean square.
    #[inline(always)]
    pub fn observe(self, gradient: f32, mean: &mut f32, mean_square: &mut f32) -> f32 {
        let square = gradient * gradient + 1e-20;
        *mean = flushed(*mean * BETA1 + gradient * (1.0 - BETA1));
        *mean_square = *mean_square * self.beta2 + square * (1.0 - self.beta2);
        (*mean_square * self.square_scale).sqrt()
    }
}

/// Numbers that fade for ever would become denormal, and many times slower.
#[inline(always)]
pub fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-15 { 0.0 } else { number }
}
