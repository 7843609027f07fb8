//! Piskvork's .psq files: a header, one `x,y,ms` line for each move, and an optional footer of two
//! names, a status number and Gomocup's `result,league`.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::game::notation::Point;
use crate::game::{Board, ByColour, Colour, Outcome, Rule, Size};
use crate::record::draft::{Cause, Draft, Drafts, StatedResult, WrittenMove, rule_named_in};
use crate::record::setting::Stated;
use crate::record::text::numbered_lines;
use crate::util::excerpt;

const TITLE: &str = "Piskvorky";
/// The result number in the last line of a game that is not over.
const UNFINISHED: i32 = -1;
/// The prefix of a human player's name. Piskvork takes any other name for the path of an engine.
const PERSON: &str = "homo-";
const LOST_ON_TIME: i32 = 15;
const LOST_BY_ERROR: i32 = -2;

type Line<'a> = (usize, &'a str);

#[derive(Default)]
struct Footer<'a> {
    names: Option<[&'a str; 2]>,
    status: Option<i32>,
    /// The result's number, and the league.
    last_line: Option<(i32, &'a str)>,
}

pub fn is_psq(text: &str) -> bool {
    text.trim_start().get(..TITLE.len()).is_some_and(|start| start.eq_ignore_ascii_case(TITLE))
}

/// Splits a text into games. There are several if .psq files were concatenated.
pub fn games(text: &str, result_in_name: Option<Outcome>) -> Result<Drafts<'_>> {
    let lines: Vec<Line> = numbered_lines(text).collect();
    let is_header = |text: &str| is_psq(text) && parse_size(text).is_ok();
    let games: Vec<Vec<Line>> =
        lines.chunk_by(|_, (_, next)| !is_header(next)).map(Vec::from).collect();
    let result_in_name = result_in_name.filter(|_| games.len() == 1);
    Drafts::new(games, move |lines| parse_game(lines, result_in_name))
}

/// The result in a file name such as `8_8_9_2.psq`. The Gomocup judge names each file with the
/// numbers of its opening, its two players and its result.
pub fn result_in_name(name: &str) -> Option<Outcome> {
    let numbers = name.strip_suffix(".psq")?.split('_').map(|number| number.parse().ok());
    let [_, _, _, result] = numbers.collect::<Option<Vec<u8>>>()?[..] else { return None };
    Outcome::from_code(result)
}

fn parse_game(lines: &[Line], result_in_name: Option<Outcome>) -> Result<Draft> {
    let (&(line, header), body) = lines.split_first().context("the file is empty")?;
    let size = parse_size(header).with_context(|| format!("line {line}"))?;
    let (mut moves, times): (Vec<WrittenMove>, Vec<Option<i32>>) =
        body.iter().map_while(|&line| parse_move(line)).unzip();
    let footer = parse_footer(&body[moves.len()..])?;
    let mut left_out = Vec::new();
    if footer.status.is_none() {
        // If only the last move lacks its time, the file was cut in that line. The row may have
        // lost a digit too, so drop the move.
        if let [.., Some(_), None] = times[..] {
            moves.pop();
        }
        let last = moves.len();
        left_out.push(format!("It has no footer, so it may have been cut off after move {last}."));
    }
    let mut names = footer.names.map_or([None, None], |names| names.map(|name| Some(shown(name))));
    // The names are in the order of Piskvork's two seats. The header's last number is the seat that
    // moved first.
    if header.split(',').nth(2).is_some_and(|seat| seat.trim() == "1") {
        names.reverse();
    }
    let rule = footer.last_line.and_then(|(_, league)| rule_named_in(league));
    Ok(Draft {
        stated: Stated { rule, ..Stated::board(size) },
        players: ByColour(names),
        result: footer.result(&moves, &times, size, result_in_name),
        // The leading moves of 0 ms are preset stones, unless every move has 0 ms.
        preset: times.iter().position(|&time| time != Some(0)).unwrap_or(0),
        moves,
        left_out,
        ..Draft::default()
    })
}

fn parse_size(header: &str) -> Result<Size> {
    let size = header[TITLE.len()..].split(',').next().unwrap_or_default();
    size.parse()
        .with_context(|| format!("the header {} gives no usable board size", excerpt(header)))
}

/// A move, and its milliseconds if they are given.
fn parse_move((line, text): Line) -> Option<(WrittenMove, Option<i32>)> {
    let numbers: Vec<i32> =
        text.splitn(3, ',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    let &[x, y] = numbers.first_chunk()?;
    let point = Point { x: i64::from(x) - 1, y: i64::from(y) - 1 };
    Some((WrittenMove::new(point, format!("{x},{y}"), line), numbers.get(2).copied()))
}

/// Parses the lines after the moves, all of which must belong to the footer. Otherwise a damaged
/// move would be taken for a name, and the game would silently end early.
fn parse_footer<'a>(lines: &[Line<'a>]) -> Result<Footer<'a>> {
    let (mut footer, mut rest) = (Footer::default(), lines);
    if let [(_, first), (_, second), tail @ ..] = rest
        && is_name(first)
        && is_name(second)
    {
        (footer.names, rest) = (Some([*first, *second]), tail);
    }
    if let [(_, text), tail @ ..] = rest
        && let Some(status) = parse_status(text, footer.names.is_some())
    {
        (footer.status, rest) = (Some(status), tail);
        if let [(_, text), tail @ ..] = rest
            && let Some(last_line) = parse_last_line(text)
        {
            (footer.last_line, rest) = (Some(last_line), tail);
        }
    }
    let Some(&first_unread) = rest.first() else { return Ok(footer) };
    // Without a status there is no footer, so blame the first line that was not a move.
    let (line, text) = if footer.status.is_some() { first_unread } else { lines[0] };
    bail!("line {line}: {} is neither a move such as 8,8,0 nor part of the footer", excerpt(text))
}

/// Parses the status number. If no names precede it, only the statuses that managers are known to
/// write are accepted, because any other number is more likely a truncated move.
fn parse_status(text: &str, follows_names: bool) -> Option<i32> {
    const KNOWN: [i32; 8] = [LOST_BY_ERROR, -1, 0, 2, 3, 7, LOST_ON_TIME, 16];
    text.parse().ok().filter(|status| follows_names || KNOWN.contains(status))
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

/// A player's name without the `homo-` prefix. Piskvork's default names `homo-1` and `homo-2` keep
/// the prefix, because only a digit would be left.
fn shown(name: &str) -> String {
    name.strip_prefix(PERSON)
        .filter(|rest| is_name(rest) && !rest.is_empty())
        .unwrap_or(name)
        .into()
}

fn parse_last_line(text: &str) -> Option<(i32, &str)> {
    let (result, league) = text.split_once(',')?;
    let result = result.trim().parse().ok().filter(|result| (UNFINISHED..=2).contains(result))?;
    league.contains(char::is_alphabetic).then_some((result, league.trim()))
}

impl Footer<'_> {
    fn result(
        &self,
        moves: &[WrittenMove],
        times: &[Option<i32>],
        size: Size,
        in_name: Option<Outcome>,
    ) -> Option<StatedResult> {
        /// Piskvork ends a game as drawn with this many cells left.
        const DRAW_CELLS: usize = 25;
        let cause = match self.status? {
            LOST_ON_TIME => Some(Cause::Time),
            LOST_BY_ERROR => Some(Cause::Forfeit),
            _ => None,
        };
        let outcome = match self.last_line {
            // Fivefold's own files have a rule's exact name here, and give the winner as a colour.
            Some((result, league)) if Rule::ALL.iter().any(|rule| rule.name() == league) => {
                Outcome::from_code(result.try_into().ok()?)?
            }
            Some((UNFINISHED, _)) => return None,
            Some((0, _)) => Outcome::Draw,
            Some(_) if let Some(win @ Outcome::Win(_)) = in_name => win,
            Some((result, _)) => Outcome::Win(winner_in_archive(result, moves, times, size)),
            None if cause.is_some() => Outcome::Win(!Colour::after_stones(stones(moves, size))),
            None if self.status == Some(0) && moves.len() + DRAW_CELLS >= size.area() => {
                Outcome::Draw
            }
            None => return None,
        };
        Some(StatedResult { outcome, cause })
    }
}

/// The winner of a game from Gomocup's archives. There, result 1 means the player who moved first
/// after the preset stones, and 2 means the other player.
///
/// The preset stones are the leading moves of 0 ms, but a fast engine's first moves also take 0 ms.
/// When that makes the count unreliable, the side to move is taken to have forfeited, which is how
/// nearly every game without a five ends.
fn winner_in_archive(
    result: i32,
    moves: &[WrittenMove],
    times: &[Option<i32>],
    size: Size,
) -> Colour {
    let preset = times.iter().take_while(|&&time| time == Some(0)).count();
    let (stones, has_quick_engine) = (stones(moves, size), times[preset..].contains(&Some(0)));
    match preset == moves.len() || (has_quick_engine && stones == moves.len()) {
        true => !Colour::after_stones(stones),
        false => Colour::after_stones(preset + result as usize - 1),
    }
}

/// The number of moves that put a stone on the board. An illegal last move does not count.
fn stones(moves: &[WrittenMove], size: Size) -> usize {
    let Some((last, earlier)) = moves.split_last() else { return 0 };
    let is_on_board = last.point.is_some_and(|point| point.on(size).is_some());
    earlier.len()
        + usize::from(is_on_board && earlier.iter().all(|other| other.point != last.point))
}

/// A game to write as .psq. The rule is written where Gomocup's archives name the league.
pub struct PsqFile<'a> {
    pub board: &'a Board,
    /// Each move's thinking time, as far as it is known.
    pub times: &'a [Duration],
    /// How many of the first stones were preset. They are written with a time of 0 ms.
    pub preset: usize,
    pub players: ByColour<&'a str>,
    /// Whether the names are those of engines that Piskvork could run.
    pub between_engines: bool,
    pub outcome: Option<Outcome>,
}

impl fmt::Display for PsqFile<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seats, mark) = if self.between_engines { ("11:11", "") } else { ("0:0", PERSON) };
        writeln!(out, "{TITLE} {}, {seats}, 0", self.board.size())?;
        for (index, cell) in self.board.moves().iter().enumerate() {
            let taken = self.times.get(index).map_or(0, Duration::as_millis);
            let time = if index < self.preset { 0 } else { taken.max(1) };
            writeln!(out, "{},{},{time}", cell.x() + 1, cell.y() + 1)?;
        }
        for colour in Colour::BOTH {
            // A name must be one non-empty line, and must not look like a move, status or header.
            let name = self.players[colour]
                .replace(|letter: char| letter.is_control() || letter == ',', " ");
            match name.trim() {
                name if name.is_empty() || !is_name(name) || is_psq(name) => {
                    writeln!(out, "{mark}{colour} {name}")?
                }
                name => writeln!(out, "{mark}{name}")?,
            }
        }
        let result = self.outcome.map_or(UNFINISHED, |outcome| outcome.code().into());
        writeln!(out, "-1\n{result},{}", self.board.rule)
    }
}
