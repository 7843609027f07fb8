//! C5, the record of China's university computer games contest:
//! `{[C5][first player][second player][result][date and place][event];B(H,8);W(H,9)}`.

use anyhow::{Context, Result, ensure};

use crate::game::{ByColour, Colour, Outcome, Rows, Rule, Size, notation};
use crate::record::draft::{Draft, Drafts, StatedResult, WrittenMove};
use crate::record::note::Property;
use crate::record::setting::Stated;
use crate::record::words::unread_text;
use crate::util::excerpt;

const CUT_OFF: &str = "It does not end with a closing brace, so it may have been cut off.";

/// Punctuation is accepted in ASCII, and in the full-width form that Chinese keyboards type.
const SEMICOLONS: [char; 2] = [';', '；'];
const COMMAS: [char; 2] = [',', '，'];
const OPENING_BRACKETS: [char; 2] = ['(', '（'];
const CLOSING_BRACKETS: [char; 2] = [')', '）'];

pub fn is_c5(start: &str) -> bool {
    after_title(start.trim_start()).is_some()
}

/// What follows `{[C5]`, or the `{{C5}` that some programs write.
fn after_title(text: &str) -> Option<&str> {
    let title = text.strip_prefix('{')?.trim_start().strip_prefix(['[', '{'])?;
    title.strip_prefix(['C', 'c'])?.strip_prefix('5')?.strip_prefix([']', '}'])
}

/// Splits a text into games. Each game runs from its `{[C5]` title to the next title.
pub fn games(text: &str) -> Result<Drafts<'_>> {
    let starts = text.match_indices('{').map(|(at, _)| at);
    let mut starts = starts.filter(|&at| is_c5(&text[at..])).peekable();
    let (mut line, mut counted_to) = (1, 0);
    let games = std::iter::from_fn(move || {
        let start = starts.next()?;
        line += line_breaks(&text[counted_to..start]);
        counted_to = start;
        Some((line, &text[start..starts.peek().copied().unwrap_or(text.len())]))
    });
    Drafts::new(games, |&(line, game)| parse(game, line))
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

fn parse(game: &str, first_line: usize) -> Result<Draft> {
    let (fields, rest) = read_fields(after_title(game).expect("a game begins with its title"));
    let (moves, left_out) = match rest.split_once('}') {
        Some((moves, after)) => (moves, unread_text(after.as_bytes())),
        None => (rest, Some(CUT_OFF.into())),
    };
    let field =
        |index: usize| fields.get(index).filter(|it| !it.is_empty()).map(|it| it.to_string());
    let details = [("DT", field(3)), ("EV", field(4))];
    Ok(Draft {
        // The contest plays renju, but programs that play freestyle write this format too.
        stated: Stated {
            rows: Some(Rows::Bottom),
            likely_rule: Some(Rule::Renju),
            ..Stated::board(Size::FIFTEEN)
        },
        players: ByColour([field(0), field(1)]),
        result: field(2).and_then(|words| outcome(&words)).map(StatedResult::from),
        details: details
            .into_iter()
            .filter_map(|(name, it)| Some(Property::new(name, it?)))
            .collect(),
        moves: read_moves(moves, first_line + line_breaks(&game[..game.len() - rest.len()]))?,
        left_out: left_out.into_iter().collect(),
        ..Draft::default()
    })
}

/// The fields in brackets, and what follows the last of them.
fn read_fields(mut rest: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    loop {
        let field = match rest.trim_start().split_at_checked(1) {
            Some(("[", inside)) => inside.split_once(']'),
            Some(("{", inside)) => inside.split_once('}'),
            _ => None,
        };
        let Some((field, after)) = field else { return (fields, rest) };
        fields.push(field.trim());
        rest = after;
    }
}

/// Parses the result field, which says in Chinese that the first player (Black) won, that the
/// second player (White) won, or that the game was drawn.
fn outcome(words: &str) -> Option<Outcome> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    match () {
        () if says(&["先手胜", "先手勝", "黑胜", "黑方胜"]) => {
            Some(Outcome::Win(Colour::Black))
        }
        () if says(&["后手胜", "後手勝", "白胜", "白方胜"]) => {
            Some(Outcome::Win(Colour::White))
        }
        () if says(&["平", "和"]) => Some(Outcome::Draw),
        () => None,
    }
}

fn read_moves(text: &str, mut line: usize) -> Result<Vec<WrittenMove>> {
    let mut moves = Vec::new();
    for part in text.split(SEMICOLONS) {
        let (written, blank) = (part.trim(), &part[..part.len() - part.trim_start().len()]);
        if !written.is_empty() {
            let (own_line, due) = (line + line_breaks(blank), Colour::after_stones(moves.len()));
            let (colour, point) = read_move(written).with_context(|| {
                format!("line {own_line}: {} is not a move such as B(H,8)", excerpt(written))
            })?;
            ensure!(
                colour == due,
                "line {own_line}: move {} is {colour}'s, out of turn",
                moves.len() + 1
            );
            ensure!(moves.len() <= Size::MAX_AREA, "there are more moves than any board has cells");
            moves.push(WrittenMove::new(point.0, point.1, own_line));
        }
        line += line_breaks(part);
    }
    Ok(moves)
}

/// Parses a move such as `B(H,8)`. An annotation after it, such as `MARK[1]`, is ignored.
fn read_move(text: &str) -> Option<(Colour, (notation::Point, String))> {
    let (letter, rest) = text.split_once(OPENING_BRACKETS)?;
    let (cell, after) = rest.split_once(CLOSING_BRACKETS)?;
    let (column, row) = cell.split_once(COMMAS)?;
    let colour = match letter.trim() {
        "B" | "b" => Colour::Black,
        "W" | "w" => Colour::White,
        _ => return None,
    };
    let points = notation::pos_points(&format!("{}{}", column.trim(), row.trim())).ok()?;
    let [point] = <[_; 1]>::try_from(points).ok()?;
    (!after.contains(OPENING_BRACKETS)).then_some((colour, point))
}
