//! The formats that are little more than a list of moves: Yixin-Board's .sav, Piskvork's old .rec
//! and RenLib's .pos.

use anyhow::{Context, Result, bail, ensure};

use crate::game::notation::Point;
use crate::game::{ByColour, Cell, Size};
use crate::record::draft::{Draft, WrittenMove};
use crate::record::setting::Stated;
use crate::record::text::numbered_lines;
use crate::util::excerpt;

/// Parses a .sav file: the height, the width and the number of moves, and then `row column` lines.
pub fn parse_sav(text: &str) -> Result<Draft> {
    let mut words = numbered_lines(text)
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
    let mut number = || {
        let (line, word) = words.next().context("the file ends before its last move")?;
        let number = word
            .parse::<i64>()
            .ok()
            .with_context(|| format!("line {line}: {} is not a number", excerpt(word)))?;
        anyhow::Ok((line, number))
    };
    let (height, width, count) = (number()?.1, number()?.1, number()?.1);
    let size = Size::new(width, height).context("line 1")?;
    ensure!(
        (0..=size.area() as i64).contains(&count),
        "line 3: the board has no room for {count} moves"
    );
    let mut next_move = |_| {
        let ((line, y), (_, x)) = (number()?, number()?);
        Ok(WrittenMove::new(Point { x, y }, format!("{y} {x}"), line))
    };
    let moves = (0..count).map(&mut next_move).collect::<Result<_>>()?;
    if let Some((line, _)) = words.next() {
        bail!("line {line}: the file goes on after its {count} moves");
    }
    Ok(Draft { stated: Stated::board(size), moves, ..Draft::default() })
}

/// Parses a .rec file: two names, `x,y,ms` lines counted from 0, and a status.
pub fn parse_rec(text: &str) -> Result<Draft> {
    let lines: Vec<(usize, &str)> = numbered_lines(text).collect();
    let [(_, first), (_, second), moves @ .., (last_line, status)] = &lines[..] else {
        bail!("the file ends before its two names and its status");
    };
    ensure!(status.parse::<i32>().is_ok(), "line {last_line}: the file ends without its status");
    let read_move = |&(line, text): &(usize, &str)| {
        let numbers: Option<Vec<i64>> =
            text.split(',').map(|number| number.trim().parse().ok()).collect();
        let Some(&[x, y, _]) = numbers.as_deref() else {
            bail!("line {line}: {} is not a move such as 9,9,0", excerpt(text));
        };
        Ok(WrittenMove::new(Point { x, y }, format!("{x},{y}"), line))
    };
    Ok(Draft {
        stated: Stated::board(Size::TWENTY),
        players: ByColour([first, second].map(|name| Some(name.to_string()))),
        moves: moves.iter().map(read_move).collect::<Result<_>>()?,
        ..Draft::default()
    })
}

/// Parses a .pos file: a byte with the number of moves, and then a byte for each move.
pub fn parse_pos(bytes: &[u8]) -> Result<Draft> {
    let (&count, cells) = bytes.split_first().context("the file is empty")?;
    ensure!(
        cells.len() == usize::from(count),
        "byte 0 announces {count} moves, but {} follow",
        cells.len()
    );
    let read_move = |(index, &code): (usize, &u8)| {
        ensure!(code < 225, "byte {}: the move is off the board", index + 1);
        Ok(WrittenMove::at(Some(Cell::new(usize::from(code % 15), usize::from(code / 15))), None))
    };
    let moves = cells.iter().enumerate().map(read_move).collect::<Result<_>>()?;
    Ok(Draft { stated: Stated::board(Size::FIFTEEN), moves, ..Draft::default() })
}
