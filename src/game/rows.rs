//! Which edge the rows are numbered from.
//!
//! Players, books and sites count rows from the bottom. Most file formats and the protocol count
//! from the top. When the user counts from the bottom, the board is stored upside down, so that
//! every [`super::Cell`] prints as the name that the user expects. The rows are flipped only to
//! draw the board, and to read or write a file.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

use super::Symmetry;

/// The edge of the board at which row 1 lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rows {
    Top,
    #[default]
    Bottom,
}

impl Rows {
    /// The symmetry that converts between a file's cells, counted from the top, and the user's.
    pub fn symmetry(self) -> Symmetry {
        if self == Self::Top { Symmetry::IDENTITY } else { Symmetry::UPSIDE_DOWN }
    }

    /// The `y` of each row, from the top of a diagram to the bottom.
    pub fn downwards(self, height: usize) -> impl Iterator<Item = usize> {
        (0..height).map(move |line| if self == Self::Top { line } else { height - 1 - line })
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::Top { "top" } else { "bottom" })
    }
}

impl FromStr for Rows {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |rows: &Self| rows.to_string().eq_ignore_ascii_case(text);
        [Self::Top, Self::Bottom].into_iter().find(is_named).context("expected top or bottom")
    }
}
