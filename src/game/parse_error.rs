//! The errors from parsing a cell, a size, a rule or a colour.

/// Why a text could not be parsed as a cell, a size, a rule or a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text is not a cell. The field holds the start of the text, in quotes.
    #[error("{0} is not a cell such as h8")]
    Cell(String),
    /// The text is not one or two numbers.
    #[error("write a size as 15 or 20x15")]
    Size,
    /// The text is a size, but of a board that is too small or too large.
    #[error(transparent)]
    UnsupportedSize(#[from] SizeError),
    /// The text is neither the name of a rule nor its number in the Gomocup protocol.
    #[error("the rules are freestyle (0), standard (1), renju (4), caro (9) and caro-overline (8)")]
    Rule,
    /// The text is neither `black` nor `white`.
    #[error("the colours are black and white")]
    Colour,
}

/// A board with a side of under 5 or over 22 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unsupported board size {width}x{height}: each side must be from 5 to 22")]
pub struct SizeError {
    pub(super) width: i64,
    pub(super) height: i64,
}
