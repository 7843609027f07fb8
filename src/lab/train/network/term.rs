//! One trained row, and how Adam moves it.

use super::floats::Floats;

const SLOPE_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.998;

#[derive(Clone, Copy)]
pub struct Term {
    pub value: Floats,
    pub mean_slope: Floats,
    pub mean_square: Floats,
}

/// How a term learns.
#[derive(Clone, Copy)]
pub struct Temper {
    /// The largest step.
    pub rate: f32,
    /// How fast it falls back to zero, as a share of itself for each full step.
    pub decay: f32,
}

/// What all terms share in one step.
#[derive(Clone, Copy)]
pub struct Stride {
    pace: f32,
    /// Makes up for the means having started at zero.
    square_scale: f32,
    /// Keeps a term that few samples touch from taking full steps on their word alone.
    calm: f32,
}

impl Stride {
    /// `pace` scales the step, whose slopes are summed over `samples`.
    pub fn new(step_number: u32, samples: usize, pace: f32) -> Self {
        let square_scale = 1.0 / (1.0 - SQUARE_MEMORY.powf(step_number as f32));
        Self { pace, square_scale, calm: 1e-6 * samples as f32 }
    }
}

impl Term {
    pub fn new(value: Floats) -> Self {
        Self { value, mean_slope: Floats::ZERO, mean_square: Floats::ZERO }
    }

    #[inline(always)]
    pub fn step(&mut self, slope: Floats, temper: Temper, stride: Stride) {
        // Numbers that fade for ever would become denormal, and many times slower.
        let flushed = |number: f32| if number.abs() < 1e-15 { 0.0 } else { number };
        let square = slope.map(|slope| slope * slope + 1e-20);
        self.mean_slope =
            (self.mean_slope * SLOPE_MEMORY + slope * (1.0 - SLOPE_MEMORY)).map(flushed);
        self.mean_square = self.mean_square * SQUARE_MEMORY + square * (1.0 - SQUARE_MEMORY);
        let spread = self.mean_square.map(|square| (square * stride.square_scale).sqrt());
        let push = self.mean_slope.zip(spread, |mean, spread| mean / (spread + stride.calm));
        let change = push * temper.rate + self.value * temper.decay;
        self.value = (self.value + change * -stride.pace).map(flushed);
    }
}
