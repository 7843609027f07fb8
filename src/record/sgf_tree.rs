//! SGF files as trees, with every variation, comment and label.

use std::fmt::Write;

use anyhow::{Context, Result, bail};

use super::draft::{Place, ReadOptions};
use super::note::Note;
use super::sgf::{self, Games};
use super::sgf_syntax::{Property, Reader, Token, escaped};
use super::tree::{Builder, NodeId, Play, Tree, Visit};
use crate::game::{Cell, Colour, Size};

/// The standard's mark for a node of interest.
const HOTSPOT: &str = "HO";
/// A property of our own, for RenLib's position to begin at.
const START: &str = "START";

/// The game that the options name, or else all of them joined. Also gives their number.
pub fn read(bytes: &[u8], text: &str, options: ReadOptions) -> Result<(Tree, usize)> {
    let (mut games, mut joined, mut count) = (Games::new(bytes, text, options), None::<Tree>, 0);
    while let Some(reader) = games.next_game() {
        let tree = read_game(reader, options).with_context(|| format!("line {}", reader.line))?;
        count += 1;
        match &mut joined {
            _ if options.game.is_some_and(|wanted| wanted != count) => {}
            Some(joined) => drop(joined.merge(&tree).with_context(|| format!("game {count}"))?),
            None => joined = Some(tree),
        }
    }
    Place::chosen(options, count)?;
    Ok((joined.context("it holds no game")?, count))
}

fn read_game(reader: &mut Reader, options: ReadOptions) -> Result<Tree> {
    let size = reader.first_node_value("SZ").map(|size| sgf::size(&size)).transpose()?;
    let rule = reader.first_node_value("RU").and_then(|rule| sgf::rule(&rule));
    let builder =
        Builder::new(size.or(options.size).unwrap_or(Size::FIFTEEN), rule.or(options.rule));
    let (mut game, mut forks) = (Game { builder, labels: Vec::new() }, Vec::new());
    let mut node: Vec<Property> = Vec::new();
    loop {
        let token = reader.token()?;
        if let Token::Property(property) = token {
            node.push(property);
            continue;
        }
        game.take_node(std::mem::take(&mut node))?;
        match token {
            Token::Open => forks.push(game.builder.depth()),
            Token::Close => game.builder.back_to(forks.pop().unwrap_or(0)),
            _ => {}
        }
        if forks.is_empty() {
            return game.finish();
        }
    }
}

struct Game {
    builder: Builder,
    /// A label belongs to the move on its cell, which has not been read yet.
    labels: Vec<(NodeId, Cell, String)>,
}

impl Game {
    fn take_node(&mut self, properties: Vec<Property>) -> Result<()> {
        let size = self.builder.tree.size;
        for (colour, point) in sgf::turns_of(&properties, self.builder.board().to_move, size)? {
            self.hand_turn_to(colour)?;
            let cell =
                point.map(|point| point.on(size).context("a move is off the board")).transpose()?;
            self.builder.descend(cell.map_or(Play::Pass, Play::Stone))?;
        }
        let mut note = Note::default();
        for Property { name, values } in properties {
            match name.as_str() {
                "B" | "W" | "AB" | "AW" | "FF" | "CA" | "SZ" => {}
                "RU" if values[0].parse::<u8>().is_ok() => {}
                "GM" => sgf::check_game(&values[0])?,
                "PL" => {
                    self.hand_turn_to(sgf::colour(&values[0]).context("PL names neither B nor W")?)?
                }
                "C" => note.absorb(&Note::from_comment_with_value(&values.join("\n"))),
                "LB" => values.iter().try_for_each(|label| self.take_label(label))?,
                HOTSPOT => note.is_marked = true,
                START => note.is_start = true,
                _ => note.properties.push((name, values)),
            }
        }
        if note != Note::default() {
            self.builder.tree.edit_note(self.builder.here(), |own| own.absorb(&note));
        }
        Ok(())
    }

    fn hand_turn_to(&mut self, colour: Colour) -> Result<()> {
        if self.builder.board().to_move == colour {
            Ok(())
        } else {
            self.builder.descend(Play::Pass)
        }
    }

    fn take_label(&mut self, label: &str) -> Result<()> {
        let (size, (name, text)) =
            (self.builder.tree.size, label.split_once(':').unwrap_or((label, "")));
        let Some(cell) = sgf::point(name, size)?.and_then(|point| point.on(size)) else {
            bail!("a label is off the board");
        };
        self.labels.extend((!text.is_empty()).then(|| (self.builder.here(), cell, text.into())));
        Ok(())
    }

    fn finish(self) -> Result<Tree> {
        let mut tree = self.builder.tree;
        for (parent, cell, text) in self.labels {
            let id = tree.child(parent, Play::Caption(cell))?;
            tree.edit_note(id, |note| note.label = text);
        }
        Ok(tree)
    }
}

pub fn write(tree: &Tree) -> String {
    let names_rule = tree.note(NodeId::ROOT).properties.iter().any(|(name, _)| name == "RU");
    let mut out = sgf::opening_words(tree.size, tree.rule.filter(|_| !names_rule));
    write_note(&mut out, tree, NodeId::ROOT);
    // For each node of the path, whether it is one of several moves.
    let mut forks = vec![tree.turns(NodeId::ROOT).nth(1).is_some()];
    for visit in tree.walk(NodeId::ROOT) {
        match visit {
            Visit::Enter(id) if tree.play(id).is_turn() => {
                let colour = sgf::letter(Colour::after_stones(forks.len() - 1));
                let open = if forks[forks.len() - 1] { "\n(" } else { "" };
                let cell = tree.play(id).cell().map(sgf::cell_name).unwrap_or_default();
                write!(out, "{open};{colour}[{cell}]").expect("a string takes any text");
                write_note(&mut out, tree, id);
                forks.push(tree.turns(id).nth(1).is_some());
            }
            Visit::Leave(id) if tree.play(id).is_turn() => {
                forks.pop();
                out += if forks[forks.len() - 1] { ")" } else { "" };
            }
            _ => {}
        }
    }
    out + ")\n"
}

fn write_note(out: &mut String, tree: &Tree, id: NodeId) {
    let mut write = |name: &str, values: &[String]| {
        if !values.is_empty() {
            *out += name;
            out.extend(values.iter().map(|value| format!("[{}]", escaped(value))));
        }
    };
    let note = tree.note(id);
    note.properties.iter().for_each(|(name, values)| write(name, values));
    write("C", Some(note.comment_with_value()).filter(|text| !text.is_empty()).as_slice());
    write(HOTSPOT, note.is_marked.then(|| "1".into()).as_slice());
    write(START, note.is_start.then(|| "1".into()).as_slice());
    let label = |child: NodeId| {
        let (cell, text) = (tree.play(child).cell()?, &tree.note(child).label);
        (!text.is_empty()).then(|| format!("{}:{text}", sgf::cell_name(cell)))
    };
    write("LB", &tree.children(id).filter_map(label).collect::<Vec<_>>());
}
