//! Elo and the sequential test, from pairs of games.
//!
//! The two games of an opening are not independent: if it favours Black, each engine tends to win
//! one. So the statistics count pairs and not single games (the pentanomial model).

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

/// The number of pairs in which the first engine scored 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u32; 5]);

impl Pairs {
    pub fn add(&mut self, points: f64) {
        self.0[(2.0 * points) as usize] += 1;
    }

    pub fn count(&self) -> u32 {
        self.0.iter().sum()
    }

    /// How many pairs gave each engine one point.
    pub fn even(&self) -> u32 {
        self.0[2]
    }

    /// The first engine's share of the points.
    pub fn score(&self) -> f64 {
        let points = (0..).zip(self.0).map(|(quarters, count)| f64::from(quarters * count) / 4.0);
        points.sum::<f64>() / f64::from(self.count().max(1))
    }

    /// The variance of [`Pairs::score`]. It includes a prior of half a lost pair and half a won
    /// pair, so that a short or one-sided match does not look certain.
    pub fn variance(&self) -> f64 {
        let (mean, count) = (self.score(), f64::from(self.count()));
        let square = |quarters: u32| (f64::from(quarters) / 4.0 - mean).powi(2);
        let seen: f64 =
            (0..).zip(self.0).map(|(quarters, count)| f64::from(count) * square(quarters)).sum();
        (seen + (square(0) + square(4)) / 2.0) / (count + 1.0) / count.max(1.0)
    }

    /// The score's 95% interval.
    pub fn interval(&self) -> (f64, f64) {
        let error = 1.96 * self.variance().sqrt();
        ((self.score() - error).max(0.0), (self.score() + error).min(1.0))
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        let (percent, [elo, low, high]) =
            (100.0 * self.score(), [self.score(), low, high].map(elo_of));
        write!(out, "{percent:.1}%, Elo {elo:+.0} (95% interval {low:+.0} to {high:+.0})")
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The expected score of an engine that is this much stronger.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test between two Elo differences, wrong 5% of the time either
/// way.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// ln(0.95 / 0.05)
    pub const BOUND: f64 = 2.944;

    pub fn log_likelihood_ratio(&self, pairs: &Pairs) -> f64 {
        let (low, high) = (score_of(self.low), score_of(self.high));
        (high - low) * (2.0 * pairs.score() - low - high) / (2.0 * pairs.variance())
    }

    /// The Elo difference that the test accepts, or `None` if it needs more games.
    pub fn verdict(&self, pairs: &Pairs) -> Option<f64> {
        let ratio = self.log_likelihood_ratio(pairs);
        (ratio.abs() >= Self::BOUND).then_some(if ratio > 0.0 { self.high } else { self.low })
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(low, high): (&str, &str)| {
            Some(Self { low: low.trim().parse().ok()?, high: high.trim().parse().ok()? })
        };
        let test = text
            .split_once(',')
            .and_then(read)
            .filter(|test| test.low < test.high && (test.high - test.low).is_finite());
        test.context("expected two Elo differences, the lower first, such as 0,20")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_and_its_interval_match_a_worked_example() {
        // Mean 0.6, and a variance of 0.14 for each of 1000 pairs.
        let pairs = Pairs([200, 0, 400, 0, 400]);
        assert_eq!(pairs.to_string(), "60.0%, Elo +70 (95% interval +54 to +87)");
    }

    #[test]
    fn the_test_waits_for_evidence() {
        let test: Sprt = "0,20".parse().unwrap();
        assert_eq!(test.verdict(&Pairs([0, 0, 0, 0, 2])), None);
        assert_eq!(test.verdict(&Pairs([0, 0, 3, 0, 0])), None);
        assert_eq!(test.verdict(&Pairs([200, 0, 400, 0, 400])), Some(20.0));
        assert_eq!(test.verdict(&Pairs([300, 0, 500, 0, 280])), Some(0.0));
    }
}
