//! The Adam optimiser's running means, for both the classical weights and the network.

/// The decay of the mean gradient.
const BETA1: f32 = 0.9;

/// The factors of one step, which are the same for every weight.
#[derive(Clone, Copy)]
pub struct Adam {
    /// The decay of the mean square.
    beta2: f32,
    /// The bias correction of the mean square, which starts at zero.
    square_scale: f32,
    /// The bias correction of the mean gradient.
    pub gradient_scale: f32,
}

impl Adam {
    /// Steps count from 1.
    pub fn at_step(step: u32, beta2: f32) -> Self {
        let scale = |beta: f32| 1.0 / (1.0 - beta.powf(step as f32));
        Self { beta2, square_scale: scale(beta2), gradient_scale: scale(BETA1) }
    }

    /// Updates one weight's running means with a gradient, and returns its root mean square.
    #[inline(always)]
    pub fn observe(self, gradient: f32, mean: &mut f32, mean_square: &mut f32) -> f32 {
        let square = gradient * gradient + 1e-20;
        *mean = flushed(*mean * BETA1 + gradient * (1.0 - BETA1));
        *mean_square = *mean_square * self.beta2 + square * (1.0 - self.beta2);
        (*mean_square * self.square_scale).sqrt()
    }
}

/// Flushes a tiny number to zero. A number that keeps decaying would otherwise become denormal,
/// which makes arithmetic many times slower.
#[inline(always)]
pub fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-15 { 0.0 } else { number }
}
