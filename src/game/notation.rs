//! Move strings: pos notation (`h8i9j10`) and offset notation (`0,0, 1,1, 2,2`).

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::{Cell, NamedOpening, ParseError, Rows, Size};
use crate::util::excerpt;

/// Zero-based coordinates from user input. Unlike a [`Cell`], a point may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub fn on(self, size: Size) -> Option<Cell> {
        size.cell(self.x, self.y)
    }

    /// Converts a point whose row is counted from the edge `own` to one counted from `wanted`.
    pub fn counted_from(self, own: Rows, wanted: Rows, size: Size) -> Self {
        let opposite = (size.height() as i64 - 1).saturating_sub(self.y);
        Self { y: if own == wanted { self.y } else { opposite }, ..self }
    }
}

/// Writes pos notation, such as `h8`. The column must be from 0 to 25, so that it has a letter.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", Cell::column_letter(self.x as usize), self.y + 1)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x() as i64, y: cell.y() as i64 }
    }
}

/// Reads pos notation. The cell is on the largest board, and may be off a smaller one.
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let cell = match pos_points(text).as_deref() {
            Ok([(point, _)]) => point.on(Size::LARGEST),
            _ => None,
        };
        cell.ok_or_else(|| ParseError::Cell(excerpt(text)))
    }
}

/// Reads a line in either notation, and returns each move with its text for error messages. The
/// name of a renju opening may replace the first three moves.
pub fn read_points(text: &str, size: Size) -> Result<Vec<(Point, String)>> {
    match leading_opening(text) {
        Some((opening, rest)) => pos_points(&(write_pos(&opening.moves(size), "") + " " + rest)),
        None if is_offset_notation(text) => offset_points(text, size),
        None => pos_points(text),
    }
}

/// If the line begins with the name of an opening, returns that opening and the rest of the line.
pub fn leading_opening(text: &str) -> Option<(NamedOpening, &str)> {
    let (word, rest) = text.trim_start().split_once(is_separator).unwrap_or((text.trim(), ""));
    Some((NamedOpening::named(word)?, rest))
}

fn is_offset_notation(text: &str) -> bool {
    after_filler(text).starts_with(|first: char| !first.is_ascii_alphabetic())
}

/// Reads a line in either notation. Fails if a move is off the board.
pub fn read_moves(text: &str, size: Size) -> Result<Vec<Cell>> {
    let on_board = |(point, name): (Point, String)| {
        point.on(size).with_context(|| format!("{name} is off the {size} board"))
    };
    read_points(text, size)?.into_iter().map(on_board).collect()
}

/// The boards to try for moves that come without one, in order.
pub fn usual_sizes(likely: Option<Size>) -> impl Iterator<Item = Size> {
    likely.into_iter().chain([Size::FIFTEEN, Size::TWENTY])
}

/// Guesses the board size: the first of [`usual_sizes`] that the points fit, and otherwise 15x15.
pub fn usual_size(points: impl Iterator<Item = Point> + Clone, likely: Option<Size>) -> Size {
    let holds_all = |size: &Size| points.clone().all(|point| point.on(*size).is_some());
    usual_sizes(likely).find(holds_all).unwrap_or(Size::FIFTEEN)
}

pub fn write_pos(moves: &[Cell], separator: &str) -> String {
    moves.iter().map(Cell::to_string).collect::<Vec<_>>().join(separator)
}

/// Writes each move as its `x,y` offset from the centre.
pub fn write_offsets(moves: &[Cell], size: Size) -> String {
    let centre = size.centre();
    let offset = |cell: &Cell| {
        format!("{},{}", cell.x() as i64 - centre.x() as i64, cell.y() as i64 - centre.y() as i64)
    };
    moves.iter().map(offset).collect::<Vec<_>>().join(", ")
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';')
}

/// Skips what people write between moves: separators, and move numbers such as `1.` or `12...`.
fn after_filler(text: &str) -> &str {
    let is_filler = |letter: char| is_separator(letter) || matches!(letter, '_' | '-');
    let text = text.trim_start_matches(is_filler);
    let after_number = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    match after_number.len() < text.len() && after_number.starts_with('.') {
        true => after_number.trim_start_matches('.').trim_start_matches(is_filler),
        false => text,
    }
}

/// Reads a line in pos notation, and returns each move with its text in lower case.
pub fn pos_points(text: &str) -> Result<Vec<(Point, String)>> {
    let mut points = Vec::new();
    let mut rest = after_filler(text);
    while let Some(letter) = rest.chars().next() {
        let tail = &rest[letter.len_utf8()..];
        let (digits, tail) = tail.split_at(tail.bytes().take_while(u8::is_ascii_digit).count());
        let (Ok(number), true) = (digits.parse::<i64>(), letter.is_ascii_alphabetic()) else {
            bail!("expected a move such as h8, but found {}", excerpt(rest));
        };
        ensure!(points.len() <= Size::MAX_AREA, "there are more moves than any board has cells");
        let letter = letter.to_ascii_lowercase();
        let point = Point { x: letter as i64 - 'a' as i64, y: number - 1 };
        points.push((point, format!("{letter}{number}")));
        rest = after_filler(tail);
    }
    Ok(points)
}

fn offset_points(text: &str, size: Size) -> Result<Vec<(Point, String)>> {
    let number = |word: &str| {
        let problem =
            || format!("expected moves such as h8i9 or 0,0, 1,1, but found {}", excerpt(word));
        word.parse::<i32>().ok().map(i64::from).with_context(problem)
    };
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let numbers = words.map(number).collect::<Result<Vec<i64>>>()?;
    let (pairs, unpaired) = numbers.as_chunks::<2>();
    ensure!(unpaired.is_empty(), "the last offset has an x but no y");
    let centre = size.centre();
    let point = |&[dx, dy]: &[i64; 2]| {
        (Point { x: centre.x() as i64 + dx, y: centre.y() as i64 + dy }, format!("{dx},{dy}"))
    };
    Ok(pairs.iter().map(point).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_name_the_same_cells() {
        let moves = [Cell::new(7, 7), Cell::new(4, 9), Cell::new(8, 14)];
        for text in [
            "h8e10i15",
            " H8, E10  i15 ",
            "1. h8 e10 2.i15",
            "h8_e10_i15",
            "h8-e10-i15",
            "0,0, -3,2, 1,7",
            "0,0,-3,2,1,7",
        ] {
            assert_eq!(read_moves(text, Size::FIFTEEN).unwrap(), moves, "{text}");
        }
        assert_eq!(write_pos(&moves, ""), "h8e10i15");
        assert_eq!(write_offsets(&moves, Size::FIFTEEN), "0,0, -3,2, 1,7");
    }

    #[test]
    fn damage_is_refused() {
        for text in
            ["h8i", "h8 9", "h0", "p1", "0,0, 1", "0,0, 8,0", "h8é9", "h99999999999999999999"]
        {
            assert!(read_moves(text, Size::FIFTEEN).is_err(), "{text}");
        }
    }
}
