//! Cells, the lines through them, and board sizes.

use std::fmt;
use std::str::FromStr;

use super::parse_error::{ParseError, SizeError};

/// A place on the board, named by a letter for its column and a number for its row.
///
/// ```
/// let cell: fivefold::Cell = "h9".parse()?;
/// assert_eq!((cell.x(), cell.y(), cell.to_string()), (7, 8, "h9".into()));
/// # Ok::<(), fivefold::ParseError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The difference in index between two rows. It is 32 on every board, so that a row of bytes
    /// fills one AVX2 vector.
    pub(crate) const STRIDE: usize = 32;
    /// An array this long needs no bounds check when indexed by [`Cell::index`].
    pub(crate) const SLOTS: usize = 1024;

    pub(crate) const fn new(x: usize, y: usize) -> Self {
        Self::from_index(y * Self::STRIDE + x)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    /// The column, from 0 for `a`.
    pub const fn x(self) -> usize {
        self.index() % Self::STRIDE
    }

    /// The row, from 0 for row 1.
    pub const fn y(self) -> usize {
        self.index() / Self::STRIDE
    }

    /// The cell `steps` away in a direction. The caller must know that it is on the board.
    pub(crate) const fn along(self, direction: Direction, steps: i32) -> Self {
        let (dx, dy) = direction.step();
        Self((self.0 as i32 + steps * (dy * Self::STRIDE as i32 + dx)) as u16)
    }

    /// The distances to another cell along the two axes, longer first. No rotation or reflection of
    /// the board changes them.
    pub(crate) fn gaps(self, other: Self) -> (usize, usize) {
        let (dx, dy) = (self.x().abs_diff(other.x()), self.y().abs_diff(other.y()));
        (dx.max(dy), dx.min(dy))
    }

    pub(crate) fn column_letter(x: usize) -> char {
        char::from(b'a' + x as u8)
    }
}

/// Pos notation, such as `h8`.
impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}{}", Self::column_letter(self.x()), self.y() + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// One of the four lines through a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Row,
    Column,
    Falling,
    Rising,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    pub const fn step(self) -> (i32, i32) {
        match self {
            Self::Row => (1, 0),
            Self::Column => (0, 1),
            Self::Falling => (1, 1),
            Self::Rising => (1, -1),
        }
    }
}

/// The width and the height of a board, each from 5 to 22 cells. It parses from `15` or `20x15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    pub(crate) const MIN_SIDE: usize = 5;
    pub(crate) const MAX_SIDE: usize = 22;
    pub(crate) const MAX_AREA: usize = Self::MAX_SIDE * Self::MAX_SIDE;
    /// The usual board, 15x15.
    pub const FIFTEEN: Self = Self { width: 15, height: 15 };
    /// The board of Gomocup's freestyle leagues, 20x20.
    pub const TWENTY: Self = Self { width: 20, height: 20 };
    pub(crate) const LARGEST: Self = Self { width: Self::MAX_SIDE, height: Self::MAX_SIDE };

    /// A board with `width` columns and `height` rows.
    pub fn new(width: i64, height: i64) -> Result<Self, SizeError> {
        let sides = Self::MIN_SIDE as i64..=Self::MAX_SIDE as i64;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(SizeError { width, height });
        }
        Ok(Self { width: width as usize, height: height as usize })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    /// The middle cell. On a side of even length, it is the one with the higher number.
    pub fn centre(self) -> Cell {
        Cell::new(self.width / 2, self.height / 2)
    }

    /// Whether the board is a square with odd sides, and so has an exact centre.
    pub(crate) fn has_centre(self) -> bool {
        self.width == self.height && self.width % 2 == 1
    }

    /// Whether a cell is on this board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x() < self.width && cell.y() < self.height
    }

    /// The cell in column `x` and row `y`, both from 0, if the board has one.
    pub fn cell(self, x: i64, y: i64) -> Option<Cell> {
        let inside = (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y);
        inside.then(|| Cell::new(x as usize, y as usize))
    }

    pub(crate) fn shifted(self, cell: Cell, dx: i32, dy: i32) -> Option<Cell> {
        self.cell(cell.x() as i64 + i64::from(dx), cell.y() as i64 + i64::from(dy))
    }

    pub(crate) fn along(self, cell: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        let (dx, dy) = direction.step();
        self.shifted(cell, dx * steps, dy * steps)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}x{}", self.width, self.height))
    }
}

/// Reads `15` or `20x15`.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().or(Err(ParseError::Size));
        Ok(Self::new(side(width)?, side(height)?)?)
    }
}
