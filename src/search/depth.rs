//! The remaining depth of a search, in fractions of a ply.

use std::ops::{Add, Sub};

/// A depth in sixteenths of a ply, so that small reductions and extensions can add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(i32);

impl Depth {
    pub const ZERO: Self = Self(0);
    pub const PLY: Self = Self(16);

    pub const fn plies(plies: i32) -> Self {
        Self(plies * Self::PLY.0)
    }

    pub const fn from_sixteenths(sixteenths: i32) -> Self {
        Self(sixteenths)
    }

    pub const fn sixteenths(self) -> i32 {
        self.0
    }

    /// Multiplies `per_ply` by this depth in plies, rounding towards zero.
    pub const fn times(self, per_ply: i32) -> i32 {
        self.0 * per_ply / Self::PLY.0
    }

    pub const fn halved(self) -> Self {
        Self(self.0 / 2)
    }
}

impl Add for Depth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
