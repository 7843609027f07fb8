//! Scores, which are either estimates or proved wins and losses.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// How good a position is for the side to move: an estimate, or a proved win or loss.
///
/// Scores are ordered, and a quicker win is the higher. A score prints as its points, or as `+M9` or
/// `-M8` for a win or a loss within so many plies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITY: Self = Self(32_000);
    /// A win that is not proved: every defence that was searched lost, but some were pruned. It is
    /// higher than any estimate.
    pub(crate) const LIKELY_WIN: Self = Self(5_000);
    /// The points that multiply the odds of winning by e. All weights are fitted to this scale.
    pub(crate) const POINTS_PER_NAT: f64 = 200.0;

    const MAX_ESTIMATE: i32 = 4_000;
    const WIN_NOW: i32 = 30_000;
    const SLOWEST_WIN: i32 = 29_000;

    pub(crate) fn estimate(points: i32) -> Self {
        Self(points.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    pub(crate) const fn win_in(plies: usize) -> Self {
        Self(Self::WIN_NOW - plies as i32)
    }

    pub(crate) const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::WIN_NOW)
    }

    pub(crate) fn from_stored(points: i16) -> Self {
        Self(points.into())
    }

    /// A stored score, or `None` if no search could have given it.
    pub(crate) fn checked(points: i16) -> Option<Self> {
        Some(Self::from_stored(points)).filter(|score| score.0.abs() <= Self::WIN_NOW)
    }

    pub(crate) fn stored(self) -> i16 {
        self.0 as i16
    }

    /// The estimate, where 200 points multiply the odds of winning by e. A proved win is near 30,000.
    pub fn points(self) -> i32 {
        self.0
    }

    /// Whether a win is proved against every defence.
    pub fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    /// Whether a loss is proved: for every move of a position, or for the first move of a line.
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    pub(crate) fn is_estimate(self) -> bool {
        self.0.abs() <= Self::MAX_ESTIMATE
    }

    /// The most plies that a proved win or loss can take. A ply is one stone.
    pub fn plies_to_end(self) -> Option<usize> {
        (self.is_win() || self.is_loss()).then(|| (Self::WIN_NOW - self.0.abs()).max(0) as usize)
    }

    /// Moves a proved win or loss this many plies further away. An estimate stays as it is.
    pub(crate) fn delayed(self, plies: i32) -> Self {
        if self.0.abs() >= Self::SLOWEST_WIN { self - plies * self.0.signum() } else { self }
    }

    /// The score as players see it: a win chance from 1% to 99%, or `+M9` or `-M8` if proved.
    pub(crate) fn in_brief(self) -> String {
        match self.plies_to_end() {
            Some(_) => self.to_string(),
            None => format!("{:.0}%", (100.0 * self.win_chance()).clamp(1.0, 99.0)),
        }
    }

    /// The expected result, from 0 to 1, with a draw as a half.
    pub fn win_chance(self) -> f64 {
        match self.plies_to_end() {
            Some(_) => f64::from(self.is_win()),
            None => 1.0 / (1.0 + (-f64::from(self.0) / Self::POINTS_PER_NAT).exp()),
        }
    }
}

/// A number, or `+M9` and `-M8` for a proved win or loss in that many plies.
impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match self.plies_to_end() {
            Some(plies) if self.is_win() => format!("+M{plies}"),
            Some(plies) => format!("-M{plies}"),
            None => self.0.to_string(),
        })
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

// Arithmetic is for the search's windows. It is hidden, because it can turn an estimate into a proof.
#[doc(hidden)]
impl Add<i32> for Score {
    type Output = Self;

    fn add(self, points: i32) -> Self {
        Self(self.0 + points)
    }
}

#[doc(hidden)]
impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, points: i32) -> Self {
        Self(self.0 - points)
    }
}

#[doc(hidden)]
impl Sub for Score {
    type Output = i32;

    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}
