//! The loss functions: logistic cross-entropy for the value, softmax cross-entropy for the policy,
//! and squared error for the risk. All predictions are in nats.

use std::fmt;
use std::ops::AddAssign;

/// The sum of each loss over some positions, and the number of positions in each sum.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    value: f64,
    values: u64,
    choice: f64,
    choices: u64,
    /// The choices where the best move had the highest score.
    hits: u64,
    risk: f64,
    risks: u64,
}

impl Loss {
    /// Adds the loss of one value, and returns its gradient.
    pub fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        // The cross-entropy is computed from the logit, because a chance near 1 loses precision.
        let softplus = logit.max(0.0) + (-logit.abs()).exp().ln_1p();
        self.value += f64::from(softplus - target * logit);
        self.values += 1;
        1.0 / (1.0 + (-logit).exp()) - target
    }

    /// Adds the loss of one choice of move, and replaces each logit with its gradient.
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

    /// Adds the loss of one risk, and returns its gradient.
    pub fn add_risk(&mut self, risk: f32, target: f32) -> f32 {
        self.risk += f64::from(risk - target).powi(2) / 2.0;
        self.risks += 1;
        risk - target
    }

    /// Roughly the number of positions: nearly all of them have a value, or nearly all a move.
    pub fn positions(self) -> u64 {
        self.values.max(self.choices)
    }

    #[cfg(test)]
    pub fn total(self, choice_weight: f32, risk_weight: f32) -> f64 {
        self.value + f64::from(choice_weight) * self.choice + f64::from(risk_weight) * self.risk
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.values += other.values;
        self.choice += other.choice;
        self.choices += other.choices;
        self.hits += other.hits;
        self.risk += other.risk;
        self.risks += other.risks;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.values > 0 {
            write!(out, "value loss {:.4}, ", self.value / self.values as f64)?;
        }
        let [choice, hits] =
            [self.choice, self.hits as f64].map(|sum| sum / self.choices.max(1) as f64);
        write!(out, "move loss {choice:.4}, best move first {:.1}%", 100.0 * hits)?;
        match self.risks {
            0 => Ok(()),
            risks => write!(out, ", risk loss {:.4}", self.risk / risks as f64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sure_value_that_is_wrong_costs_its_logit() {
        for (logit, target, slope) in [(15.0, 0.0, 1.0), (150.0, 0.0, 1.0), (-150.0, 1.0, -1.0)] {
            let mut loss = Loss::default();
            assert!((loss.add_value(logit, target) - slope).abs() < 1e-5);
            assert!((loss.value - f64::from(logit).abs()).abs() < 1e-5);
        }
    }
}
