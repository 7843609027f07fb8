//! How far predictions miss their targets. The value is judged as a logistic regression and the
//! policy scores as a softmax, both in nats.

use std::fmt;
use std::ops::AddAssign;

#[derive(Clone, Copy, Default)]
pub struct Loss {
    value: f64,
    values: u64,
    choice: f64,
    choices: u64,
    /// The choices where the best move had the highest score.
    hits: u64,
}

impl Loss {
    /// Counts one value, and gives the gradient of its loss.
    pub fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        let chance = (1.0 / (1.0 + (-logit).exp())).clamp(1e-6, 1.0 - 1e-6);
        self.value -= f64::from(target * chance.ln() + (1.0 - target) * (1.0 - chance).ln());
        self.values += 1;
        chance - target
    }

    /// Counts one choice of move, and replaces each logit with the gradient of the loss.
    pub fn add_choice(&mut self, logits: &mut [f32], chosen: usize) {
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        self.hits += u64::from(logits[chosen] == top);
        logits.iter_mut().for_each(|logit| *logit = (*logit - top).exp());
        let total: f32 = logits.iter().sum();
        logits.iter_mut().for_each(|odds| *odds /= total);
        self.choice -= f64::from(logits[chosen].max(1e-12).ln());
        self.choices += 1;
        logits[chosen] -= 1.0;
    }

    /// A data set gives nearly all its positions a value, or nearly all a move.
    pub fn positions(self) -> u64 {
        self.values.max(self.choices)
    }

    #[cfg(test)]
    pub fn total(self, choice_weight: f32) -> f64 {
        self.value + f64::from(choice_weight) * self.choice
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.values += other.values;
        self.choice += other.choice;
        self.choices += other.choices;
        self.hits += other.hits;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / self.values.max(1) as f64;
        let [choice, hits] =
            [self.choice, self.hits as f64].map(|sum| sum / self.choices.max(1) as f64);
        write!(
            out,
            "value loss {value:.4}, move loss {choice:.4}, best move first {:.1}%",
            100.0 * hits
        )
    }
}
