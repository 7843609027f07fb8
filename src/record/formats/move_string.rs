//! Moves as people type them, in pos or offset notation. Such text states no rule, size or result.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};

use crate::game::notation::{self, Point};
use crate::game::{Rule, Size};
use crate::record::draft::{Draft, Drafts, WrittenMove};
use crate::record::setting::{ReadOptions, Stated};
use crate::record::text::numbered_lines;

type Line<'a> = (usize, &'a str);

/// Splits a text into games. A line starts a new game unless [`goes_on`] says that it continues the
/// previous one. If the resulting games could also be one game wrapped over several lines, the text
/// is refused as ambiguous, unless the options select a game.
pub fn games(text: &str, options: ReadOptions) -> Result<Drafts<'_>> {
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.starts_with('#')).peekable();
    let games = std::iter::from_fn(move || {
        let mut game = vec![lines.next()?];
        while let Some(line) = lines.next_if(|&(_, line)| goes_on(&game, line)) {
            game.push(line);
        }
        Some(game)
    });
    let first_games: Vec<Vec<Line>> = games.clone().take(Size::MAX_AREA).collect();
    match &first_games[..] {
        [] => Ok(Drafts::one(parse(&[], options)?)),
        [_, second, ..] if options.game.is_none() && could_be_one_game(&first_games)? => bail!(
            "line {}: it is ambiguous whether this line goes on with the game or begins another. \
             Put a game on one line, or number its moves, or pick a line with --game",
            second[0].0
        ),
        _ => Drafts::new(games, move |lines| parse(lines, options)),
    }
}

/// Whether a line continues the game before it. It does if it holds a single move or the moves are
/// numbered, unless it starts with `1.` or an opening's name.
fn goes_on(game: &[Line], line: &str) -> bool {
    let is_numbered = |line: &str| line.contains('.');
    let begins_again = line.starts_with("1.") || notation::leading_opening(line).is_some();
    let is_one_move = notation::read_points(line, Size::FIFTEEN).is_ok_and(|it| it.len() <= 1);
    !begins_again && (is_one_move || is_numbered(line) || is_numbered(game[0].1))
}

/// Whether several games could really be one. They cannot if two of them use the same cell, or if a
/// later one starts with `1.`.
fn could_be_one_game(games: &[Vec<Line>]) -> Result<bool> {
    let mut seen = HashSet::new();
    for (index, game) in games.iter().enumerate() {
        let points: HashSet<(i64, i64)> = moves_on(Size::FIFTEEN, game)?
            .iter()
            .flat_map(|it| it.point)
            .map(|it| (it.x, it.y))
            .collect();
        if !seen.is_disjoint(&points) || (index > 0 && game[0].1.starts_with("1.")) {
            return Ok(false);
        }
        seen.extend(points);
    }
    Ok(true)
}

/// Parses one game. Offsets and opening names count from the centre, so their cells depend on the
/// board size. If no size is given, the first of the usual sizes that fits the moves is used.
fn parse(lines: &[Line], options: ReadOptions) -> Result<Draft> {
    let fits = |size: &Size| {
        let is_on_board = |point: Point| point.on(*size).is_some();
        moves_on(*size, lines)
            .is_ok_and(|moves| moves.iter().flat_map(|it| it.point).all(is_on_board))
    };
    let likely_size = notation::usual_sizes(options.likely_size).find(fits);
    let first_line = lines.first().map_or("", |&(_, line)| line);
    let stated = Stated {
        likely_rule: notation::leading_opening(first_line).map(|_| Rule::Renju),
        likely_size,
        ..Stated::default()
    };
    let moves = moves_on(options.size.or(likely_size).unwrap_or(Size::FIFTEEN), lines)?;
    Ok(Draft { stated, moves, ..Draft::default() })
}

fn moves_on(size: Size, lines: &[Line]) -> Result<Vec<WrittenMove>> {
    let mut moves = Vec::new();
    for &(line, content) in lines {
        let points =
            notation::read_points(content, size).with_context(|| format!("line {line}"))?;
        moves.extend(points.into_iter().map(|(point, text)| WrittenMove::new(point, text, line)));
        // This is more moves than any board holds. The replay will report the first illegal one.
        if moves.len() > Size::MAX_AREA + 1 {
            break;
        }
    }
    Ok(moves)
}

/// Whether a text begins with moves.
pub fn is_move_string(start: &str) -> bool {
    let first = numbered_lines(start).find(|(_, line)| !line.starts_with('#'));
    first.is_some_and(|line| moves_on(Size::FIFTEEN, &[line]).is_ok_and(|it| !it.is_empty()))
}
