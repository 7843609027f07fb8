//! The text that PlayOK gives for a game: tags such as `[Black "name"]`, and then numbered turns.
//!
//! The tags and the result refer to the two *seats* rather than the colours, because the players
//! may exchange colours in the opening. The seats always alternate in the text. A turn may be a
//! stone, a choice of colour, or a `--` while the seat waits for the other one.

use anyhow::{Context, Result, bail, ensure};

use crate::game::notation::{self, Point};
use crate::game::{ByColour, Colour, Outcome, Rows, Rule, Size};
use crate::record::draft::{Draft, Drafts, StatedResult, WrittenMove};
use crate::record::note::Property;
use crate::record::setting::Stated;
use crate::record::text::numbered_lines;
use crate::util::excerpt;

/// A line number, and a word or a whole bracketed tag on that line.
type Word<'a> = (usize, &'a str);

#[derive(Clone, PartialEq)]
enum Turn {
    Stone(Point, String),
    /// The seat takes this colour.
    Choice(Colour),
    /// `--`: the seat waits during the opening, or passes later in the game.
    Nothing,
}

/// Whether a text begins with a tag, or is a list of numbered turns that includes a colour choice.
pub fn is_playok(start: &str) -> bool {
    let mut words = words(start).map(|(_, word)| word);
    match words.next() {
        Some("1.") => words.any(|word| word.parse::<Colour>().is_ok()),
        first => first.and_then(tag).is_some(),
    }
}

pub fn games(text: &str) -> Result<Drafts<'_>> {
    let mut words = words(text).peekable();
    let games = std::iter::from_fn(move || {
        let mut game = vec![words.next()?];
        while let Some(word) =
            words.next_if(|&(_, next)| !parts_games(game[game.len() - 1].1, next))
        {
            game.push(word);
        }
        Some(game)
    });
    Drafts::new(games, |words| parse(words))
}

/// Whether a game ends between two words: after a result, or before the next game's first tag.
fn parts_games(word: &str, next: &str) -> bool {
    seats_result(word).is_some() || (!word.starts_with('[') && next.starts_with('['))
}

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    numbered_lines(text).flat_map(|(line, mut rest)| {
        std::iter::from_fn(move || {
            // Files that were joined end to end may have a byte-order mark between them.
            rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            let end = match rest.starts_with('[') {
                true => rest.find("\"]").map(|at| at + 2),
                false => rest.find(|it: char| it.is_whitespace() || matches!(it, '[' | '\u{feff}')),
            };
            let word;
            (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
            (!word.is_empty()).then_some((line, word))
        })
    })
}

/// A tag's name and value.
fn tag(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    Some((name.trim(), value.trim_end().strip_suffix('"')?))
}

/// Parses a result, with Black standing for the first seat. Returns `None` if the word is not a
/// result, and `Some(None)` for an unfinished game.
fn seats_result(word: &str) -> Option<Option<Outcome>> {
    match word {
        "1-0" => Some(Some(Outcome::Win(Colour::Black))),
        "0-1" => Some(Some(Outcome::Win(Colour::White))),
        "1/2-1/2" | "½-½" => Some(Some(Outcome::Draw)),
        "*" => Some(None),
        _ => None,
    }
}

fn parse(words: &[Word]) -> Result<Draft> {
    let (tags, rest) =
        words.split_at(words.iter().take_while(|(_, it)| it.starts_with('[')).count());
    let read_tag = |&(line, word)| {
        tag(word).with_context(|| format!("line {line}: {} is not a tag", excerpt(word)))
    };
    let tags = tags.iter().map(read_tag).collect::<Result<Vec<_>>>()?;
    let value = |name: &str| {
        let (_, value) = tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !matches!(*value, "" | "?" | "-"))
    };
    let last_word = rest.last().and_then(|(_, word)| seats_result(word));
    let turns = read_turns(&rest[..rest.len() - usize::from(last_word.is_some())])?;
    let played = PlayedTurns::of(&turns);

    let seat_of = |colour: Colour| if played.is_swapped { !colour } else { colour };
    let outcome = last_word.or(value("Result").and_then(seats_result)).flatten();
    let outcome = outcome.map(|outcome| match outcome {
        Outcome::Win(seat) => Outcome::Win(seat_of(seat)),
        Outcome::Draw => Outcome::Draw,
    });
    let rating = |colour: Colour| value(&format!("{}Elo", seat_of(colour))).map(String::from);
    let details = [
        ("DT", value("Date").map(|date| date.replace('.', "-"))),
        ("EV", value("Event").map(String::from)),
        ("PC", value("Site").map(String::from)),
        ("BR", rating(Colour::Black)),
        ("WR", rating(Colour::White)),
    ];
    let cut_off = "It does not end with a result, so it may have been cut off.";
    Ok(Draft {
        stated: Stated {
            rule: Some(if played.is_renju { Rule::Renju } else { Rule::Standard }),
            size: value("GameType")
                .and_then(|it| it.split(',').nth(1))
                .map(str::parse::<Size>)
                .transpose()?,
            rows: Some(Rows::Bottom),
            ..Stated::default()
        },
        players: ByColour::from_fn(|colour| value(seat_of(colour).name()).map(String::from)),
        result: outcome.map(StatedResult::from),
        details: details
            .into_iter()
            .filter_map(|(name, it)| Some(Property::new(name, it?)))
            .collect(),
        set_up: None,
        moves: played.moves,
        preset: played.preset,
        left_out: last_word.is_none().then(|| cut_off.into()).into_iter().collect(),
    })
}

/// Parses the turns, each with its line number. The turn numbers are checked, because a missing
/// turn would give every later stone to the wrong player.
fn read_turns(words: &[Word]) -> Result<Vec<(usize, Turn)>> {
    let mut turns = Vec::new();
    for &(line, word) in words {
        let (number, word) = word.rsplit_once('.').unwrap_or(("", word));
        if !number.is_empty() {
            let is_due = number.parse() == Ok(turns.len() / 2 + 1) && turns.len().is_multiple_of(2);
            ensure!(
                is_due,
                "line {line}: a turn is missing or repeated before {}",
                excerpt(number)
            );
        }
        ensure!(turns.len() <= 2 * Size::MAX_AREA, "there are more moves than any board has cells");
        turns.push(match word {
            "" => continue,
            "--" => (line, Turn::Nothing),
            _ if let Ok([(point, name)]) = notation::pos_points(word).as_deref() => {
                (line, Turn::Stone(*point, name.clone()))
            }
            _ if let Ok(colour) = word.parse() => (line, Turn::Choice(colour)),
            _ => bail!("line {line}: {} is not a move such as h8", excerpt(word)),
        });
    }
    Ok(turns)
}

/// The moves, the rule and the choice of colours that result from a game's turns.
struct PlayedTurns {
    moves: Vec<WrittenMove>,
    /// Whether the second seat has Black.
    is_swapped: bool,
    is_renju: bool,
    /// The number of stones that were placed before the colours were chosen.
    preset: usize,
}

impl PlayedTurns {
    /// In renju, the fifth and sixth stones of the text are Black's two offers for the fifth move.
    /// They are skipped, because the text then repeats the offer that was chosen.
    const OFFERS: [usize; 2] = [5, 6];

    fn of(turns: &[(usize, Turn)]) -> Self {
        let is_renju = turns.get(1).is_some_and(|(_, turn)| *turn == Turn::Nothing);
        let mut played = Self { moves: Vec::new(), is_swapped: false, is_renju, preset: 0 };
        let last_choice = turns.iter().rposition(|(_, turn)| matches!(turn, Turn::Choice(_)));
        let mut stones = 0;
        for (index, (line, turn)) in turns.iter().enumerate() {
            let seat = Colour::after_stones(index);
            match turn {
                Turn::Choice(colour) => {
                    (played.is_swapped, played.preset) = (*colour != seat, played.moves.len());
                }
                Turn::Stone(point, name) => {
                    stones += 1;
                    if !(is_renju && Self::OFFERS.contains(&stones)) {
                        played.moves.push(WrittenMove::new(*point, name.clone(), *line));
                    }
                }
                Turn::Nothing => {
                    let is_in_opening =
                        Some(index) < last_choice || (is_renju && stones <= Self::OFFERS[1]);
                    if !is_in_opening && played.seat_to_move() == seat {
                        played.moves.push(WrittenMove::at(None, Some(*line)));
                    }
                }
            }
        }
        played
    }

    /// The seat whose colour is to move, with Black standing for the first seat.
    fn seat_to_move(&self) -> Colour {
        Colour::after_stones(self.moves.len() + usize::from(self.is_swapped))
    }
}
