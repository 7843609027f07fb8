//! SGF files. One game is read, along its main line: the first variation at every fork.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::draft::{
    Cause, Draft, Place, ReadOptions, StatedResult, WrittenMove, main_line_only, rule_named_in,
};
use super::sgf_syntax::{Property, Reader, Token, escaped};
use super::text::encoding_named;
use crate::game::notation::Point;
use crate::game::{Board, ByColour, Cell, Colour, Outcome, Rule, Size};
use crate::util::excerpt;

/// A property of our own, for the number of stones that were given and not chosen.
pub const PRESET: &str = "PRESET";

#[derive(Default)]
struct Game {
    /// Each node's line, and its properties.
    main_line: Vec<(usize, Vec<Property>)>,
    /// The main line ends at the first closing bracket.
    has_whole_main_line: bool,
    variations: usize,
}

pub fn is_sgf(text: &str) -> bool {
    text.trim_start().starts_with('(')
}

/// The games of a file, each to be read in its own encoding.
pub struct Games<'a> {
    reader: Reader<'a>,
    is_decoded: bool,
    has_begun: bool,
}

impl<'a> Games<'a> {
    /// `text` is `bytes` as the options or a byte-order mark decode them. Those outrank what games
    /// say, since real files claim UTF-8 and are not.
    pub fn new(bytes: &'a [u8], text: &'a str, options: ReadOptions) -> Self {
        let is_decoded = options.encoding.is_some() || Encoding::for_bom(bytes).is_some();
        let reader = Reader::new(if is_decoded { text.as_bytes() } else { bytes }, UTF_8);
        Self { reader, is_decoded, has_begun: false }
    }

    /// A reader at the next game's opening bracket. The last game must have been read to its end.
    pub fn next_game(&mut self) -> Option<&mut Reader<'a>> {
        if std::mem::replace(&mut self.has_begun, true) && !self.reader.find_game() {
            return None;
        }
        if !self.is_decoded {
            // One that gives every byte a letter of its own, so that no bracket is swallowed.
            self.reader.encoding = encoding_rs::WINDOWS_1252;
            let stated =
                self.reader.first_node_value("CA").and_then(|name| encoding_named(&name).ok());
            // The file has been read this far as ASCII, whatever it says.
            self.reader.encoding = stated.filter(|it| it.is_ascii_compatible()).unwrap_or(UTF_8);
        }
        Some(&mut self.reader)
    }
}

pub fn parse(bytes: &[u8], text: &str, options: ReadOptions) -> Result<Draft> {
    let (mut games, mut count) = (Games::new(bytes, text, options), 0);
    let (mut wanted, mut damage) = (Game::default(), None);
    while damage.is_none()
        && let Some(reader) = games.next_game()
    {
        let mut game = Game::default();
        damage = game.read(reader).with_context(|| format!("line {}", reader.line)).err();
        count += 1;
        if count == options.game.unwrap_or(1) {
            wanted = game;
        }
    }
    let note = match damage {
        Some(problem) if !wanted.has_whole_main_line => return Err(problem),
        damage => {
            damage.map(|problem| format!("The rest of the file cannot be read: {problem:#}."))
        }
    };
    let place = Place::chosen(options, count)?;
    let mut draft = Draft { place, ..wanted.draft(options)? };
    draft.left_out.extend(note);
    Ok(draft)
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
                _ if self.has_whole_main_line => {}
                Token::Node => self.main_line.push((reader.line, Vec::new())),
                Token::Property(property) => match self.main_line.last_mut() {
                    Some((_, node)) => node.push(property),
                    None => self.main_line.push((reader.line, vec![property])),
                },
            }
            if depth <= 0 {
                return Ok(());
            }
        }
    }

    fn draft(&self, options: ReadOptions) -> Result<Draft> {
        let mut draft = Draft::default();
        for (line, node) in &self.main_line {
            take_node(node, *line, &mut draft, options).with_context(|| format!("line {line}"))?;
        }
        draft.left_out.extend(main_line_only(self.variations));
        Ok(draft)
    }
}

fn take_node(
    node: &[Property],
    line: usize,
    draft: &mut Draft,
    options: ReadOptions,
) -> Result<()> {
    node.iter().try_for_each(|property| take_fact(property, draft))?;
    let size = draft.size.or(options.size).unwrap_or(Size::FIFTEEN);
    let is_set_up = node.iter().any(|property| matches!(property.name.as_str(), "AB" | "AW"));
    let line = Some(line);
    for (colour, point) in turns_of(node, Colour::after_stones(draft.moves.len()), size)? {
        // A turn that was handed over is a pass that the file does not show.
        let follows_set_up =
            draft.preset > 0 && draft.preset == draft.moves.iter().flat_map(|it| it.point).count();
        let is_handed_over = draft.to_move.take() == Some(colour) || is_set_up || follows_set_up;
        if colour != Colour::after_stones(draft.moves.len()) {
            ensure!(is_handed_over, "move {} is {colour}'s, out of turn", draft.moves.len() + 1);
            draft.moves.push(WrittenMove { point: None, text: String::new(), line });
        }
        let text = point.map(|Point { x, y }| cell_name(Cell::new(x as usize, y as usize)));
        draft.moves.push(WrittenMove { point, text: text.unwrap_or_default(), line });
        draft.preset += usize::from(is_set_up);
        ensure!(
            draft.moves.len() <= 4 * Size::MAX_AREA,
            "there are more moves than any board has cells"
        );
    }
    if let Some(turn) = node.iter().find(|property| property.name == "PL") {
        draft.to_move = Some(colour(&turn.values[0]).context("PL names neither B nor W")?);
    }
    Ok(())
}

fn take_fact(Property { name, values }: &Property, draft: &mut Draft) -> Result<()> {
    let value = values[0].trim();
    let player =
        || (!value.is_empty()).then(|| value.split_whitespace().collect::<Vec<_>>().join(" "));
    match name.as_str() {
        "GM" => check_game(value)?,
        "SZ" => draft.size = Some(size(value)?),
        "RU" => draft.rule = rule(value),
        "PB" => draft.players[Colour::Black] = player(),
        "PW" => draft.players[Colour::White] = player(),
        PRESET => draft.preset = value.parse().unwrap_or(0),
        "RE" => draft.result = result(value),
        _ => {}
    }
    Ok(())
}

/// A node's stones and passes. Those that it sets up come first, by turns as far as they last.
pub fn turns_of(
    node: &[Property],
    to_move: Colour,
    size: Size,
) -> Result<Vec<(Colour, Option<Point>)>> {
    let (mut set_up, mut moves) = (Vec::new(), Vec::new());
    for Property { name, values } in node {
        match (name.as_str(), colour(name.trim_start_matches('A'))) {
            ("AE", _) => bail!("AE takes stones off, and only stones that stay can be read"),
            ("AB" | "AW", Some(colour)) => {
                for (index, value) in values.iter().enumerate() {
                    set_up.push(((index, colour != to_move), (colour, point(value, size)?)));
                }
            }
            ("B" | "W", Some(colour)) => {
                ensure!(values.len() == 1, "a move has more than one cell");
                moves.push((colour, point(&values[0], size)?));
            }
            _ => {}
        }
    }
    set_up.sort_by_key(|&(order, _)| order);
    Ok(set_up.into_iter().map(|(_, turn)| turn).chain(moves).collect())
}

/// `None` for a pass.
pub fn point(value: &str, size: Size) -> Result<Option<Point>> {
    Ok(match *value.trim().to_ascii_lowercase().as_bytes() {
        [] => None,
        // On larger boards this is a cell.
        [b't', b't'] if size.cell(19, 19).is_none() => None,
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => {
            Some(Point { x: (x - b'a').into(), y: (y - b'a').into() })
        }
        _ => bail!("the cell {} is not two letters such as hh", excerpt(value)),
    })
}

/// 4 is the standard's number. Go editors write 1, and some renju servers 5.
pub fn check_game(value: &str) -> Result<()> {
    ensure!(
        matches!(value.trim(), "1" | "4" | "5"),
        "GM[{}] is not a game of gomoku",
        excerpt(value)
    );
    Ok(())
}

pub fn size(value: &str) -> Result<Size> {
    value.replace(':', "x").parse()
}

pub fn rule(value: &str) -> Option<Rule> {
    value.trim().parse().ok().or_else(|| rule_in_words(value))
}

/// Renju programs name the opening rule instead of the game.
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

pub fn result_words(result: StatedResult) -> String {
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

pub fn letter(colour: Colour) -> char {
    if colour == Colour::Black { 'B' } else { 'W' }
}

pub fn cell_name(cell: Cell) -> String {
    [cell.x(), cell.y()].map(Cell::column_letter).into_iter().collect()
}

/// How every game that we write begins.
pub fn opening_words(size: Size, rule: Option<Rule>) -> String {
    let (width, height) = (size.width(), size.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let rule = rule.map(|rule| format!("RU[{}]", rule.code())).unwrap_or_default();
    format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]{rule}")
}

/// A game to save. Such games can be joined end to end.
pub struct SgfGame<'a> {
    pub board: &'a Board,
    pub players: ByColour<&'a str>,
    pub result: StatedResult,
}

impl fmt::Display for SgfGame<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", opening_words(self.board.size(), Some(self.board.rule)))?;
        for colour in Colour::BOTH {
            write!(out, "P{}[{}]", letter(colour), escaped(self.players[colour]))?;
        }
        writeln!(out, "RE[{}]", result_words(self.result))?;
        for (index, cell) in self.board.moves().iter().enumerate() {
            write!(out, ";{}[{}]", letter(Colour::after_stones(index)), cell_name(*cell))?;
        }
        writeln!(out, ")")
    }
}
