//! Move strings, in pos or offset notation. They give nothing but the moves.

use anyhow::{Context, Result};

use super::draft::{Draft, Place, ReadOptions, WrittenMove};
use super::text::numbered_lines;
use crate::game::{Size, notation};

/// Unless the board's size is known, this takes the smallest usual one that holds the moves.
pub fn parse(text: &str, options: ReadOptions) -> Result<Draft> {
    let place = Place::chosen(options, 1)?;
    let moves = moves_on(options.size.unwrap_or(Size::FIFTEEN), text)?;
    let all_fit = |moves: &[WrittenMove], size: Size| {
        moves.iter().filter_map(|written| written.point).all(|point| point.on(size).is_some())
    };
    if options.size.is_none() && !all_fit(&moves, Size::FIFTEEN) {
        let twenty = Size::TWENTY;
        let moves = moves_on(twenty, text)?;
        if all_fit(&moves, twenty) {
            return Ok(Draft { size: Some(twenty), moves, place, ..Draft::default() });
        }
    }
    Ok(Draft { moves, place, ..Draft::default() })
}

fn moves_on(size: Size, text: &str) -> Result<Vec<WrittenMove>> {
    let mut moves = Vec::new();
    for (line, content) in numbered_lines(text).filter(|(_, content)| !content.starts_with('#')) {
        let points =
            notation::read_points(content, size).with_context(|| format!("line {line}"))?;
        moves.extend(points.into_iter().map(|(point, text)| WrittenMove {
            point: Some(point),
            text,
            line: Some(line),
        }));
        // So many cannot all be legal, and the replay will name the first that is not.
        if moves.len() > Size::MAX_AREA + 1 {
            break;
        }
    }
    Ok(moves)
}
