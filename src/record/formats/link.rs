//! Links that carry a game's moves in their address. Links are only parsed, and never fetched.

use anyhow::{Context, Result, bail, ensure};

use crate::game::notation::{self, Point};
use crate::game::{Rows, Rule, Size};
use crate::record::draft::{Draft, Drafts, WrittenMove};
use crate::record::setting::Stated;
use crate::record::text::numbered_lines;
use crate::util::excerpt;

/// Reads the part of a link that follows the host. The number is the link's line in the file.
type Reader = fn(&str, usize) -> Result<Draft>;

/// Each site's domain, with the reader of its links.
const SITES: [(&str, Reader); 3] =
    [("gomocalc.com", gomocalc), ("playok.com", playok), ("renjuportal.com", renju_portal)];

pub fn is_link(start: &str) -> bool {
    let first = start.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let is_address = first.starts_with("http://") || first.starts_with("https://");
    is_address || (first.starts_with(char::is_alphabetic) && site_of(&first).is_some())
}

/// Reads one game from each line, which must be a link.
pub fn games(text: &str, likely_size: Option<Size>) -> Result<Drafts<'_>> {
    Drafts::new(numbered_lines(text), move |&(line, link)| {
        let link = link.to_ascii_lowercase();
        let Some((read, rest)) = site_of(&link) else {
            bail!("only the links of Gomocalc, PlayOK and Renju Portal can be read");
        };
        let mut draft = read(rest, line).with_context(|| format!("line {line}"))?;
        let points = draft.moves.iter().flat_map(|written| written.point);
        draft.stated.likely_size = Some(notation::usual_size(points, likely_size));
        Ok(draft)
    })
}

fn site_of(link: &str) -> Option<(Reader, &str)> {
    let address = link.split_once("://").map_or(link, |(_, address)| address);
    let (host, rest) = address.split_at(address.find(['/', '?', '#']).unwrap_or(address.len()));
    let is_host = |domain: &str| {
        host.strip_suffix(domain).is_some_and(|it| it.is_empty() || it.ends_with('.'))
    };
    SITES.into_iter().find(|(domain, _)| is_host(domain)).map(|(_, read)| (read, rest))
}

/// Reads a link such as `/#/h8i9`, which states neither the rule nor the board size.
fn gomocalc(rest: &str, line: usize) -> Result<Draft> {
    let (_, moves) = rest.split_once("#/").context("the link holds no moves")?;
    let moves = pos_moves(moves, line)?;
    let stated = Stated { rows: Some(Rows::Bottom), ..Stated::default() };
    Ok(Draft { stated, moves, ..Draft::default() })
}

/// Reads a link such as `/p/?g=gm+h8i9#1`. The number after `#` is the move that the site shows
/// first, and is ignored.
fn playok(rest: &str, line: usize) -> Result<Draft> {
    let game = parameter(rest, "g").and_then(|game| game.strip_prefix("gm"));
    let game = game.context("it is not a link to a game of gomoku")?;
    let moves = ["+", "%2b", "%20", " "].into_iter().find_map(|plus| game.strip_prefix(plus));
    let moves = moves.context(
        "the link holds only a game's number: save the game's text from the site, and open that",
    )?;
    let stated = Stated {
        rule: Some(Rule::Standard),
        rows: Some(Rows::Bottom),
        ..Stated::board(Size::FIFTEEN)
    };
    Ok(Draft { stated, moves: pos_moves(moves, line)?, ..Draft::default() })
}

/// Reads a link such as `/board?mvs=7786`. Each move is two hex digits: its column, and its row
/// from the top.
fn renju_portal(rest: &str, line: usize) -> Result<Draft> {
    let moves =
        parameter(rest, "mvs").or(parameter(rest, "mv")).context("the link holds no moves")?;
    let digits: Option<Vec<u32>> = moves.chars().map(|digit| digit.to_digit(16)).collect();
    let digits = digits.with_context(|| format!("{} is not hex digits", excerpt(moves)))?;
    let (pairs, unpaired) = digits.as_chunks::<2>();
    ensure!(unpaired.is_empty(), "the link is cut off in a move");
    let written = |&[x, y]: &[u32; 2]| {
        WrittenMove::new(Point { x: x.into(), y: y.into() }, format!("{x:x}{y:x}"), line)
    };
    let stated = Stated { rule: Some(Rule::Renju), ..Stated::board(Size::FIFTEEN) };
    let moves = pairs.iter().take(Size::MAX_AREA).map(written).collect();
    Ok(Draft { stated, moves, ..Draft::default() })
}

fn parameter<'a>(rest: &'a str, name: &str) -> Option<&'a str> {
    rest.split(['?', '&', '#']).find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

fn pos_moves(text: &str, line: usize) -> Result<Vec<WrittenMove>> {
    let points = notation::pos_points(text)?;
    Ok(points.into_iter().map(|(point, text)| WrittenMove::new(point, text, line)).collect())
}
