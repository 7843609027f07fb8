//! The two players.

use std::fmt;
use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

use super::parse_error::ParseError;

/// One of the two sides. `!colour` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The side that moves first.
    Black,
    /// The side that moves second.
    White,
}

impl Colour {
    /// Black, and then White.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The name in lower case, as used in JSON.
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Black { "black" } else { "white" }
    }

    /// Whose turn it is once this many stones have been played.
    pub(crate) fn after_stones(count: usize) -> Self {
        Self::BOTH[count % 2]
    }
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::BOTH.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(text));
        named.ok_or(ParseError::Colour)
    }
}

/// One value for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByColour<T>(pub [T; 2]);

impl<T> ByColour<T> {
    pub fn from_fn(value_for: impl FnMut(Colour) -> T) -> Self {
        Self(Colour::BOTH.map(value_for))
    }
}

impl<T> Index<Colour> for ByColour<T> {
    type Output = T;

    fn index(&self, colour: Colour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> IndexMut<Colour> for ByColour<T> {
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self.0[colour as usize]
    }
}
