//! The values of the SGF properties that Fivefold understands.

use anyhow::{Context, Result, bail, ensure};

use crate::game::{ByColour, Cell, Colour, Outcome, Rule, Size};
use crate::record::draft::{Cause, StatedResult, rule_named_in};
use crate::record::note::Property;
use crate::util::excerpt;

/// Fivefold's own property for the number of stones that were preset, and not chosen by a player.
pub const PRESET: &str = "PRESET";
/// Fivefold's own property for RenLib's mark on the start position.
pub const START: &str = "START";
/// The standard's mark for a node of interest.
pub const HOTSPOT: &str = "HO";

/// A move's cell, which may be off the board, or `None` for a pass.
pub fn point(value: &str, size: Size) -> Result<Option<Cell>> {
    Ok(match *value.trim().to_ascii_lowercase().as_bytes() {
        [] => None,
        // `tt` is a pass, except on boards that are large enough to have such a cell.
        [b't', b't'] if size.cell(19, 19).is_none() => None,
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => Some(Cell::new((x - b'a').into(), (y - b'a').into())),
        _ => bail!("the cell {} is not two letters such as hh", excerpt(value)),
    })
}

pub fn cell_on_board(value: &str, size: Size) -> Result<Cell> {
    let cell = point(value, size)?.filter(|&cell| size.contains(cell));
    cell.with_context(|| format!("the cell {} is off the {size} board", excerpt(value)))
}

/// One cell, or the rectangle between two corners, as in `hh:ii`.
pub fn rectangle(value: &str, size: Size) -> Result<impl Iterator<Item = Cell> + use<>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = (cell_on_board(first, size)?, cell_on_board(last, size)?);
    let between = |one: usize, other: usize| one.min(other)..=one.max(other);
    let row = move |y: usize| between(first.x(), last.x()).map(move |x| Cell::new(x, y));
    Ok(between(first.y(), last.y()).flat_map(row))
}

/// The properties that give a game's players, its result and its preset stones.
pub fn game_info(
    players: &ByColour<Option<String>>,
    result: Option<StatedResult>,
    preset: usize,
) -> Vec<Property> {
    let fields = [
        ("PB", players[Colour::Black].clone()),
        ("PW", players[Colour::White].clone()),
        ("RE", result.map(result_words)),
        (PRESET, (preset > 0).then(|| preset.to_string())),
    ];
    fields.into_iter().filter_map(|(name, value)| Some(Property::new(name, value?))).collect()
}

/// Checks the `GM` property. The standard's number for gomoku is 4, but Go editors write 1 and some
/// renju servers write 5.
pub fn check_game(value: &str) -> Result<()> {
    ensure!(
        matches!(value.trim(), "1" | "4" | "5"),
        "GM[{}] is not a game of gomoku",
        excerpt(value)
    );
    Ok(())
}

pub fn size(value: &str) -> Result<Size> {
    Ok(value.replace(':', "x").parse()?)
}

pub fn rule(value: &str) -> Option<Rule> {
    value.trim().parse().ok().or_else(|| rule_in_words(value))
}

/// Finds a rule in free text. Renju programs often name the opening rule, such as Soosyrv, instead
/// of the game.
fn rule_in_words(label: &str) -> Option<Rule> {
    const RENJU_OPENINGS: [&str; 6] =
        ["rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi", "sakata"];
    let is_renju = RENJU_OPENINGS.iter().any(|name| label.to_ascii_lowercase().contains(name));
    rule_named_in(label).or(is_renju.then_some(Rule::Renju))
}

pub fn colour(letter: &str) -> Option<Colour> {
    match letter.trim() {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

pub fn result(value: &str) -> Option<StatedResult> {
    let value = value.to_ascii_uppercase();
    let (winner, how) = value.split_once('+').unwrap_or(("", &value));
    let cause = match (winner, how.trim()) {
        (_, "DRAW") | ("", "0" | "JIGO") => {
            return Some(StatedResult { outcome: Outcome::Draw, cause: None });
        }
        (_, "T" | "TIME") => Some(Cause::Time),
        (_, "R" | "RESIGN") => Some(Cause::Resignation),
        (_, "F" | "FORFEIT") => Some(Cause::Forfeit),
        _ => None,
    };
    Some(StatedResult { outcome: Outcome::Win(colour(winner)?), cause })
}

fn result_words(result: StatedResult) -> String {
    let cause = match result.cause {
        Some(Cause::Time) => "T",
        Some(Cause::Resignation) => "R",
        Some(Cause::Forfeit) => "F",
        None => "",
    };
    match result.outcome {
        Outcome::Win(winner) => format!("{}+{cause}", letter(winner)),
        Outcome::Draw => "0".into(),
    }
}

pub fn letter(colour: Colour) -> &'static str {
    if colour == Colour::Black { "B" } else { "W" }
}

pub fn cell_name(cell: Cell) -> String {
    [cell.x(), cell.y()].map(Cell::column_letter).into_iter().collect()
}
