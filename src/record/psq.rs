//! Piskvork's .psq files: a header, one `x,y,ms` line for each move, and an optional footer of two
//! names, a status number and Gomocup's `result,league`.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::draft::{Draft, WrittenMove, rule_named_in};
use super::text::numbered_lines;
use crate::game::notation::Point;
use crate::game::{Board, ByColour, Colour, Outcome, Size};
use crate::util::excerpt;

const TITLE: &str = "Piskvorky";
/// Stands for the result in the last line of a game that is not over.
const UNFINISHED: i64 = -1;

pub fn is_psq(text: &str) -> bool {
    text.trim_start().get(..TITLE.len()).is_some_and(|start| start.eq_ignore_ascii_case(TITLE))
}

pub fn parse(text: &str) -> Result<Draft> {
    let lines: Vec<(usize, &str)> = numbered_lines(text).collect();
    let (&(line, header), body) = lines.split_first().context("the file is empty")?;
    let size = parse_size(header).with_context(|| format!("line {line}"))?;
    let moves: Vec<WrittenMove> =
        body.iter().map_while(|&(line, text)| parse_move(line, text)).collect();
    let footer = &body[moves.len()..];
    let mut draft = Draft { size: Some(size), moves, ..Draft::default() };
    read_footer(footer, &mut draft)?;
    Ok(draft)
}

fn parse_size(header: &str) -> Result<Size> {
    let size = header[TITLE.len()..].split(',').next().unwrap_or_default();
    size.parse()
        .with_context(|| format!("the header {} gives no usable board size", excerpt(header)))
}

fn parse_move(line: usize, text: &str) -> Option<WrittenMove> {
    let numbers = text.split(',').map(|number| number.trim().parse::<i32>().ok().map(i64::from));
    let ([x, y] | [x, y, _]) = numbers.collect::<Option<Vec<i64>>>()?[..] else { return None };
    Some(WrittenMove { point: Point { x: x - 1, y: y - 1 }, text: format!("{x},{y}"), line })
}

/// Whatever follows the moves has to be a whole footer. Otherwise a damaged move would pass for a
/// name, and the game would silently end early.
fn read_footer(footer: &[(usize, &str)], draft: &mut Draft) -> Result<()> {
    let mut rest = footer;
    if let [(_, black), (_, white), tail @ ..] = rest
        && is_name(black)
        && is_name(white)
    {
        draft.players = ByColour([black, white].map(|name| Some(name.to_string())));
        rest = tail;
    }
    if let [(_, status), tail @ ..] = rest
        && is_status(status)
    {
        rest = tail;
        if let [(_, last), tail @ ..] = rest
            && let Some((result, league)) = parse_result(last)
        {
            draft.outcome = u8::try_from(result).ok().and_then(Outcome::from_code);
            draft.rule = rule_named_in(league);
            rest = tail;
        }
    }
    let Some(first_unread) = rest.first() else { return Ok(()) };
    // Short of a status, the fault is with the line that broke the moves off.
    let has_status = footer[..footer.len() - rest.len()].iter().any(|(_, text)| is_status(text));
    let (line, text) = if has_status { *first_unread } else { footer[0] };
    bail!("line {line}: {} is neither a move such as 8,8,0 nor part of the footer", excerpt(text))
}

/// The numbers that Piskvork and the judge write. Any other is more likely a move cut short.
fn is_status(text: &str) -> bool {
    matches!(text.parse(), Ok(-2 | -1 | 0 | 15))
}

fn is_name(text: &str) -> bool {
    let begins_like_move = text.split_once(',').is_some_and(|(first, rest)| {
        [first, rest]
            .iter()
            .any(|part| part.trim().starts_with(|start: char| start.is_ascii_digit()))
    });
    let is_numeric =
        text.contains(|it: char| it.is_ascii_digit()) && !text.contains(char::is_alphabetic);
    !begins_like_move && !is_numeric
}

fn parse_result(text: &str) -> Option<(i64, &str)> {
    let (result, league) = text.split_once(',')?;
    let result = result.trim().parse().ok().filter(|result| (UNFINISHED..=2).contains(result))?;
    league.contains(char::is_alphabetic).then_some((result, league))
}

/// A game to save. The rule goes where Gomocup's archives name the league.
pub struct PsqFile<'a> {
    pub board: &'a Board,
    /// Each move's thinking time, as far as it is known.
    pub times: &'a [Duration],
    pub players: ByColour<&'a str>,
    pub outcome: Option<Outcome>,
}

impl fmt::Display for PsqFile<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{TITLE} {}, 11:11, 0", self.board.size())?;
        for (index, cell) in self.board.moves().iter().enumerate() {
            let time = self.times.get(index).map_or(0, Duration::as_millis);
            writeln!(out, "{},{},{time}", cell.x() + 1, cell.y() + 1)?;
        }
        for colour in Colour::BOTH {
            // A name must not break the line, vanish, or read as a move or a status.
            let name = self.players[colour]
                .replace(|letter: char| letter.is_control() || letter == ',', " ");
            match name.trim() {
                name if name.is_empty() || !is_name(name) => writeln!(out, "{colour} {name}")?,
                name => writeln!(out, "{name}")?,
            }
        }
        let result = self.outcome.map_or(UNFINISHED, |outcome| outcome.code().into());
        writeln!(out, "-1\n{result},{}", self.board.rule)
    }
}
