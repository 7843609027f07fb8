//! SGF files. One game is read, along its main line: the first variation at every fork.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::draft::{
    Cause, Draft, Place, ReadOptions, StatedResult, WrittenMove, counted, rule_named_in,
};
use super::sgf_syntax::{Reader, Token};
use super::text::encoding_named;
use crate::game::notation::Point;
use crate::game::{Board, ByColour, Cell, Colour, Outcome, Rule, Size};
use crate::util::excerpt;

struct Property {
    name: String,
    values: Vec<String>,
    line: usize,
}

#[derive(Default)]
struct Game {
    main_line: Vec<Property>,
    /// The main line ends at the first closing bracket.
    has_whole_main_line: bool,
    variations: usize,
}

pub fn is_sgf(text: &str) -> bool {
    text.trim_start().starts_with('(')
}

/// `text` is `bytes` as the options or a byte-order mark decode them. Those outrank what games say.
pub fn parse(bytes: &[u8], text: &str, options: ReadOptions) -> Result<Draft> {
    let is_decoded = options.encoding.is_some() || Encoding::for_bom(bytes).is_some();
    let mut reader = Reader::new(if is_decoded { text.as_bytes() } else { bytes }, UTF_8);
    let (mut games, mut wanted) = (0, Game::default());
    let damage = loop {
        if !is_decoded {
            reader.encoding = stated_encoding(reader.clone()).unwrap_or(UTF_8);
        }
        let mut game = Game::default();
        let read = game.read(&mut reader).with_context(|| format!("line {}", reader.line));
        games += 1;
        if games == options.game.unwrap_or(1) {
            wanted = game;
        }
        if read.is_err() || !reader.find_game() {
            break read.err();
        }
    };
    let note = match damage {
        Some(problem) if !wanted.has_whole_main_line => return Err(problem),
        damage => {
            damage.map(|problem| format!("The rest of the file cannot be read: {problem:#}."))
        }
    };
    let place = Place::chosen(options, games)?;
    let mut draft = Draft { place, ..wanted.draft(options)? };
    draft.left_out.extend(note);
    Ok(draft)
}

/// The encoding in the first node of the game ahead.
fn stated_encoding(mut reader: Reader) -> Option<&'static Encoding> {
    // One that gives every byte a letter of its own, so that no bracket is swallowed.
    reader.encoding = encoding_rs::WINDOWS_1252;
    let tokens = std::iter::from_fn(|| reader.token().ok()).skip(2);
    let mut properties = tokens.map_while(|token| match token {
        Token::Property { name, values } => Some((name, values)),
        _ => None,
    });
    let (_, values) = properties.find(|(name, _)| name == "CA")?;
    // The file has been read this far as ASCII, whatever it says.
    encoding_named(&values[0]).ok().filter(|encoding| encoding.is_ascii_compatible())
}

impl Game {
    fn read(&mut self, reader: &mut Reader) -> Result<()> {
        let (mut depth, mut follows_close) = (0, false);
        loop {
            let token = reader.token()?;
            self.variations += usize::from(follows_close && matches!(token, Token::Open));
            follows_close = matches!(token, Token::Close);
            match token {
                Token::Open => depth += 1,
                Token::Close => (depth, self.has_whole_main_line) = (depth - 1, true),
                Token::Property { name, values } if !self.has_whole_main_line => {
                    self.main_line.push(Property { name, values, line: reader.line });
                }
                Token::Node | Token::Property { .. } => {}
            }
            if depth <= 0 {
                return Ok(());
            }
        }
    }

    fn draft(&self, options: ReadOptions) -> Result<Draft> {
        let mut draft = Draft::default();
        for property in &self.main_line {
            apply(property, &mut draft, options)
                .with_context(|| format!("line {}", property.line))?;
        }
        if self.variations > 0 {
            let variations = counted(self.variations, "other variation");
            draft.left_out.push(format!("Only the main line is read, and not its {variations}."));
        }
        Ok(draft)
    }
}

fn apply(property: &Property, draft: &mut Draft, options: ReadOptions) -> Result<()> {
    let (name, value) = (property.name.as_str(), property.values[0].trim());
    let player =
        || (!value.is_empty()).then(|| value.split_whitespace().collect::<Vec<_>>().join(" "));
    match name {
        "B" => add_move(Colour::Black, property, draft, options)?,
        "W" => add_move(Colour::White, property, draft, options)?,
        "AB" | "AW" | "AE" => {
            bail!("{name} sets stones up out of turn, and only played moves can be read")
        }
        // 4 is the standard's number. Go editors write 1, and some renju servers 5.
        "GM" => ensure!(
            matches!(value, "1" | "4" | "5"),
            "GM[{}] is not a game of gomoku",
            excerpt(value)
        ),
        "SZ" => draft.size = Some(value.replace(':', "x").parse()?),
        "RU" => draft.rule = value.parse().ok().or_else(|| rule_in_words(value)),
        "PB" => draft.players[Colour::Black] = player(),
        "PW" => draft.players[Colour::White] = player(),
        "PL" => draft.to_move = Some(colour(value).context("PL names neither B nor W")?),
        "RE" => draft.result = result(value),
        _ => {}
    }
    Ok(())
}

fn add_move(
    colour: Colour,
    property: &Property,
    draft: &mut Draft,
    options: ReadOptions,
) -> Result<()> {
    let [value] = &property.values[..] else { bail!("a move has more than one cell") };
    let (text, line) = (value.trim().to_ascii_lowercase(), property.line);
    // A turn that was handed over is a pass that the file does not show.
    if draft.to_move.take() == Some(colour) && colour != Colour::after_stones(draft.moves.len()) {
        draft.moves.push(WrittenMove { point: None, text: String::new(), line });
    }
    let number = draft.moves.len() + 1;
    ensure!(colour == Colour::after_stones(number - 1), "move {number} is {colour}'s, out of turn");
    let size = draft.size.or(options.size).unwrap_or(Size::FIFTEEN);
    let point = match *text.as_bytes() {
        [] => None,
        // On larger boards this is a cell.
        [b't', b't'] if size.cell(19, 19).is_none() => None,
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => {
            Some(Point { x: (x - b'a').into(), y: (y - b'a').into() })
        }
        _ => bail!("move {number} is {}, not two letters such as hh", excerpt(value)),
    };
    draft.moves.push(WrittenMove { point, text, line });
    Ok(())
}

/// Renju programs name the opening rule instead of the game.
fn rule_in_words(label: &str) -> Option<Rule> {
    const RENJU_OPENINGS: [&str; 6] =
        ["rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi", "sakata"];
    let is_renju = RENJU_OPENINGS.iter().any(|name| label.to_ascii_lowercase().contains(name));
    rule_named_in(label).or(is_renju.then_some(Rule::Renju))
}

fn colour(letter: &str) -> Option<Colour> {
    match letter.trim() {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

fn result(value: &str) -> Option<StatedResult> {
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

/// A game to save. Such games can be joined end to end.
pub struct SgfGame<'a> {
    pub board: &'a Board,
    pub players: ByColour<&'a str>,
    pub result: StatedResult,
}

impl fmt::Display for SgfGame<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |colour: Colour| if colour == Colour::Black { 'B' } else { 'W' };
        let (width, height) = (self.board.size().width(), self.board.size().height());
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        write!(out, "(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]", self.board.rule.code())?;
        for colour in Colour::BOTH {
            let name = self.players[colour].replace('\\', "\\\\").replace(']', "\\]");
            write!(out, "P{}[{name}]", letter(colour))?;
        }
        let cause = match self.result.cause {
            Some(Cause::Time) => "T",
            Some(Cause::Resignation) => "R",
            Some(Cause::Forfeit) => "F",
            None => "",
        };
        match self.result.outcome {
            Outcome::Win(winner) => writeln!(out, "RE[{}+{cause}]", letter(winner))?,
            Outcome::Draw => writeln!(out, "RE[0]")?,
        }
        for (index, cell) in self.board.moves().iter().enumerate() {
            let [x, y] = [cell.x(), cell.y()].map(Cell::column_letter);
            write!(out, ";{}[{x}{y}]", letter(Colour::after_stones(index)))?;
        }
        writeln!(out, ")")
    }
}
