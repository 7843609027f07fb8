//! RenjuNet's .rif files: its whole database of games, in XML.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::draft::{Draft, Place, ReadOptions, StatedResult, WrittenMove};
use crate::game::notation::{self, Point};
use crate::game::{ByColour, Colour, Outcome, Rule, Size};

type Attributes = HashMap<String, String>;

#[derive(Default)]
struct Contents {
    /// By their ids.
    rules: HashMap<String, String>,
    players: HashMap<String, String>,
    games: usize,
    /// Those of the wanted game.
    attributes: Attributes,
    moves: String,
    place_of_moves: u64,
}

pub fn is_rif(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub fn parse(text: &str, options: ReadOptions) -> Result<Draft> {
    let line_at =
        |byte: u64| 1 + text.bytes().take(byte as usize).filter(|&byte| byte == b'\n').count();
    let (mut reader, mut contents) = (Reader::from_str(text), Contents::default());
    let read = contents.read(&mut reader, options.game.unwrap_or(1));
    read.with_context(|| format!("line {}", line_at(reader.buffer_position())))?;
    let (place, line) = (Place::chosen(options, contents.games)?, line_at(contents.place_of_moves));
    let points = notation::pos_points(&contents.moves).with_context(|| format!("line {line}"))?;
    // Its rows count from the bottom.
    let written = |(Point { x, y }, text)| WrittenMove {
        point: Some(Point { x, y: 14 - y }),
        text,
        line: Some(line),
    };
    Ok(Draft { place, moves: points.into_iter().map(written).collect(), ..contents.facts() })
}

impl Contents {
    fn read(&mut self, reader: &mut Reader<&[u8]>, wanted: usize) -> Result<()> {
        let mut depth = 0_usize;
        loop {
            match reader.read_event()? {
                Event::Start(tag) if tag.name().as_ref() == b"move" && self.games == wanted => {
                    self.place_of_moves = reader.buffer_position();
                    self.moves = reader.read_text(tag.name())?.into_owned();
                }
                Event::Start(tag) => {
                    depth += 1;
                    self.take(&tag, wanted)?;
                }
                Event::Empty(tag) => self.take(&tag, wanted)?,
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof => break,
                _ => {}
            }
        }
        ensure!(depth == 0, "the file is cut short");
        Ok(())
    }

    fn take(&mut self, tag: &BytesStart, wanted: usize) -> Result<()> {
        let names = match tag.name().as_ref() {
            b"rule" => &mut self.rules,
            b"player" => &mut self.players,
            b"game" => {
                self.games += 1;
                if self.games == wanted {
                    self.attributes = attributes(tag)?;
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        let mut all = attributes(tag)?;
        let [id, name, surname] =
            ["id", "name", "surname"].map(|key| all.remove(key).unwrap_or_default());
        names.insert(id, format!("{name} {surname}").trim().into());
        Ok(())
    }

    fn facts(&self) -> Draft {
        let named = |key: &str, names: &HashMap<String, String>| {
            names.get(self.attributes.get(key)?).cloned()
        };
        // The site's gomoku needs exactly five, and all its other rules are renju openings.
        let rule_of = |name: String| {
            if name.to_lowercase().contains("gomoku") { Rule::Standard } else { Rule::Renju }
        };
        let outcome =
            match self.attributes.get("bresult").and_then(|points| points.parse::<f32>().ok()) {
                Some(1.0) => Some(Outcome::Win(Colour::Black)),
                Some(0.5) => Some(Outcome::Draw),
                Some(0.0) => Some(Outcome::Win(Colour::White)),
                _ => None,
            };
        Draft {
            size: Some(Size::FIFTEEN),
            rule: named("rule", &self.rules).map(rule_of),
            players: ByColour::from_fn(|colour| named(colour.name(), &self.players)),
            result: outcome.map(|outcome| StatedResult { outcome, cause: None }),
            // Under any opening rule, these stones are meant to be level and not good.
            preset: 3,
            ..Draft::default()
        }
    }
}

fn attributes(tag: &BytesStart) -> Result<Attributes> {
    let mut all = Attributes::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        all.insert(
            String::from_utf8_lossy(attribute.key.as_ref()).into(),
            attribute.unescape_value()?.into(),
        );
    }
    Ok(all)
}
