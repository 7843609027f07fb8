//! RenjuNet's .rif files: its whole database of games, in XML.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::game::{ByColour, Colour, Outcome, Rows, Rule, Size, notation};
use crate::record::draft::{Draft, Drafts, StatedResult, WrittenMove};
use crate::record::note::Property;
use crate::record::setting::Stated;

pub fn is_rif(start: &str) -> bool {
    start.trim_start().starts_with('<')
}

/// The encoding that the XML declaration names.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes.trim_ascii_start()).read_event()
    else {
        return None;
    };
    Encoding::for_label_no_replacement(&declaration.encoding()?.ok()?)
}

pub fn games(text: &str) -> Result<Drafts<'_>> {
    let mut reader = Reader::from_str(text);
    let (mut contents, mut lines) = (Contents::default(), LineCounter { text, read: 0, line: 1 });
    let read = contents.read(&mut reader, &mut lines);
    read.with_context(|| format!("line {}", lines.line_at(reader.buffer_position())))?;
    let Contents { names, games } = contents;
    Drafts::new(games, move |game| {
        game.draft(&names).with_context(|| format!("line {}", game.line))
    })
}

/// Converts byte offsets to line numbers. The offsets must be given in increasing order.
struct LineCounter<'a> {
    text: &'a str,
    read: usize,
    line: usize,
}

impl LineCounter<'_> {
    fn line_at(&mut self, place: u64) -> usize {
        let passed = self.text.as_bytes().get(self.read..place as usize).unwrap_or_default();
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.read += passed.len();
        self.line
    }
}

#[derive(Default)]
struct Contents<'a> {
    names: Names,
    games: Vec<Game<'a>>,
}

/// The tags that games refer to, by their ids.
#[derive(Default)]
struct Names {
    rules: HashMap<String, Attributes>,
    players: HashMap<String, Attributes>,
    tournaments: HashMap<String, Attributes>,
}

struct Game<'a> {
    tag: BytesStart<'a>,
    moves: String,
    line: usize,
}

impl<'a> Contents<'a> {
    fn read(&mut self, reader: &mut Reader<&'a [u8]>, lines: &mut LineCounter) -> Result<()> {
        let mut depth = 0_usize;
        loop {
            let event = reader.read_event()?;
            let line = lines.line_at(reader.buffer_position());
            match event {
                Event::Start(tag) if is_named(&tag, "move") => {
                    let moves = reader.read_text(tag.name())?;
                    if let Some(game) = self.games.last_mut() {
                        (game.moves, game.line) = (moves.into_owned(), line);
                    }
                }
                Event::Start(tag) => {
                    depth += 1;
                    self.take(tag, line)?;
                }
                Event::Empty(tag) => self.take(tag, line)?,
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof => break,
                _ => {}
            }
        }
        ensure!(depth == 0, "the file is cut short");
        Ok(())
    }

    fn take(&mut self, tag: BytesStart<'a>, line: usize) -> Result<()> {
        let names = match () {
            () if is_named(&tag, "rule") => &mut self.names.rules,
            () if is_named(&tag, "player") => &mut self.names.players,
            () if is_named(&tag, "tournament") => &mut self.names.tournaments,
            () if is_named(&tag, "game") => {
                self.games.push(Game { tag, moves: String::new(), line });
                return Ok(());
            }
            () => return Ok(()),
        };
        let attributes = Attributes::of(&tag)?;
        names.insert(attributes.get("id").unwrap_or_default().into(), attributes);
        Ok(())
    }
}

fn is_named(tag: &BytesStart, name: &str) -> bool {
    tag.name().as_ref().eq_ignore_ascii_case(name.as_bytes())
}

impl Game<'_> {
    fn draft(&self, names: &Names) -> Result<Draft> {
        let own = Attributes::of(&self.tag)?;
        let tournament = own.referred_to("tournament", &names.tournaments);
        let rule = own.referred_to("rule", &names.rules).and_then(|rule| rule.get("name"));
        let player = |colour: Colour| {
            let player = own.referred_to(colour.name(), &names.players)?;
            let parts: Vec<&str> =
                ["name", "surname"].iter().flat_map(|it| player.get(it)).collect();
            (!parts.is_empty()).then(|| parts.join(" "))
        };
        let details = [
            ("DT", tournament.and_then(|tournament| tournament.get("start"))),
            ("EV", tournament.and_then(|tournament| tournament.get("name"))),
            ("RO", own.get("round")),
        ];
        let points = notation::pos_points(&self.moves)?.into_iter();
        Ok(Draft {
            stated: Stated {
                rule: rule.map(rule_named),
                likely_rule: Some(Rule::Renju),
                rows: Some(Rows::Bottom),
                ..Stated::board(Size::FIFTEEN)
            },
            players: ByColour::from_fn(player),
            result: own.get("bresult").and_then(outcome).map(StatedResult::from),
            details: details
                .into_iter()
                .filter_map(|(name, it)| Some(Property::new(name, it?)))
                .collect(),
            moves: points.map(|(point, text)| WrittenMove::new(point, text, self.line)).collect(),
            // Under every opening rule, the first three stones aim at a balanced position and not
            // at the best move, so they count as preset.
            preset: 3,
            ..Draft::default()
        })
    }
}

/// Maps a RenjuNet rule name to a rule. The site's gomoku needs exactly five in a row, and all its
/// other rules are opening rules for renju.
fn rule_named(name: &str) -> Rule {
    if name.to_lowercase().contains("gomoku") { Rule::Standard } else { Rule::Renju }
}

fn outcome(blacks_points: &str) -> Option<Outcome> {
    match blacks_points.parse::<f32>().ok()? {
        1.0 => Some(Outcome::Win(Colour::Black)),
        0.5 => Some(Outcome::Draw),
        0.0 => Some(Outcome::Win(Colour::White)),
        _ => None,
    }
}

struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(tag: &BytesStart) -> Result<Self> {
        let mut all = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).to_lowercase();
            all.push((key, attribute.unescape_value()?.into()));
        }
        Ok(Self(all))
    }

    /// An attribute's trimmed value. An empty attribute counts as missing.
    fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(own, _)| own == key)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    fn referred_to<'a>(&self, key: &str, by_id: &'a HashMap<String, Self>) -> Option<&'a Self> {
        by_id.get(self.get(key)?)
    }
}
