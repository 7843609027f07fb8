//! Writing trees and games as SGF, always in UTF-8.

use std::fmt::{self, Write};

use super::fields::{self, HOTSPOT, START};
use super::syntax::escaped;
use crate::game::{Board, ByColour, Colour, Rule, SetUp, Size};
use crate::record::draft::StatedResult;
use crate::record::note::{Note, Property};
use crate::record::setting::Origin;
use crate::record::tree::{NodeId, Play, Replay, Tree, Visit};

pub fn write(tree: &Tree) -> String {
    let (mut out, mut replay) =
        (Writer::begin(tree.size(), rule_to_state(tree)), Replay::new(tree));
    out.note(tree, NodeId::ROOT, replay.board());
    // For each node of the path, whether it has several continuations, which need brackets.
    let is_fork = |id: NodeId| tree.steps(id).nth(1).is_some();
    let mut forks = vec![is_fork(NodeId::ROOT)];
    for visit in tree.walk() {
        match visit {
            Visit::Enter(id) if tree.play(id).is_step() => {
                if forks[forks.len() - 1] {
                    out.text += "\n(";
                }
                if forks.len() > 1 || !belongs_in_root(tree, id) {
                    out.new_node();
                }
                out.step(tree, tree.play(id), replay.board().to_move);
                replay.make(tree, tree.play(id));
                out.note(tree, id, replay.board());
                forks.push(is_fork(id));
            }
            Visit::Leave(id) if tree.play(id).is_step() => {
                replay.unmake(tree.play(id));
                forks.pop();
                if forks[forks.len() - 1] {
                    out.text += ")";
                }
            }
            _ => {}
        }
    }
    out.text + ")\n"
}

/// The rule to write as `RU`. It is `None` if the rule is only the default, or if the root already
/// has an `RU` property that names it.
fn rule_to_state(tree: &Tree) -> Option<Rule> {
    let named = tree.note(NodeId::ROOT).property("RU").and_then(fields::rule);
    Some(tree.rule())
        .filter(|&rule| tree.setting.rule.origin != Origin::Default && named != Some(rule))
}

/// Whether a set-up can be written in the root node, where other programs expect a puzzle's stones.
/// It can if it is the root's only child, and the root holds only game information.
fn belongs_in_root(tree: &Tree, child: NodeId) -> bool {
    let root = tree.note(NodeId::ROOT);
    let has_only_info = root.properties.iter().flatten().all(Property::is_game_info)
        && Note { properties: Vec::new(), ..root.clone() } == Note::default();
    matches!(tree.play(child), Play::SetUp(_))
        && tree.children(NodeId::ROOT).nth(1).is_none()
        && has_only_info
        && root.properties.len() <= 1
        && !tree.note(child).properties.iter().flatten().any(Property::is_game_info)
}

struct Writer {
    text: String,
    /// Whether the current node already has an `RU` property. A node may have only one.
    has_rule: bool,
}

impl Writer {
    fn begin(size: Size, rule: Option<Rule>) -> Self {
        let (width, height) = (size.width(), size.height());
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        let text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]");
        let mut writer = Self { text, has_rule: rule.is_some() };
        writer.property("RU", rule.map(|rule| rule.code().to_string()));
        writer
    }

    fn new_node(&mut self) {
        self.text += ";";
        self.has_rule = false;
    }

    /// Writes a property with its values, or nothing if there are no values.
    fn property(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, value) in values.into_iter().enumerate() {
            let name = if index == 0 { name } else { "" };
            write!(self.text, "{name}[{}]", escaped(value.as_ref())).expect("a string takes it");
        }
    }

    fn properties(&mut self, properties: &[Property]) {
        properties.iter().for_each(|Property { name, values }| self.property(name, values));
    }

    fn step(&mut self, tree: &Tree, play: Play, mover: Colour) {
        match play {
            Play::SetUp(id) => self.set_up(tree.set_up(id)),
            _ => self.turn(mover, play.cell().map(fields::cell_name).unwrap_or_default()),
        }
    }

    fn turn(&mut self, mover: Colour, cell: String) {
        self.property(fields::letter(mover), [cell]);
    }

    fn set_up(&mut self, set_up: &SetUp) {
        for (name, contents) in
            [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))]
        {
            self.property(name, set_up.cells_with(contents).map(fields::cell_name));
        }
        self.property("PL", [fields::letter(set_up.to_move)]);
    }

    /// Writes a node's properties, comment and marks, and its children's labels. `board` is the
    /// node's position.
    fn note(&mut self, tree: &Tree, id: NodeId, board: &Board) {
        let note = tree.note(id);
        for (index, properties) in note.properties.iter().enumerate() {
            let repeats_rule = self.has_rule && properties.iter().any(|it| it.name == "RU");
            if index > 0 || repeats_rule {
                self.new_node();
            }
            self.properties(properties);
        }
        self.property("C", Some(note.comment_with_values()).filter(|text| !text.is_empty()));
        self.property(HOTSPOT, note.is_marked.then_some("1"));
        self.property(START, note.is_start.then_some("1"));
        let label = |child: NodeId| {
            let text = tree.note(child).label_or_value(tree.rule(), board.moves().len() + 1);
            let cell = tree.play(child).cell().filter(|_| !text.is_empty())?;
            Some(format!("{}:{text}", fields::cell_name(cell)))
        };
        self.property("LB", tree.children(id).filter_map(label));
    }
}

/// A game to write as SGF. Several such games can be concatenated into one file.
pub struct SgfGame<'a> {
    pub board: &'a Board,
    pub players: ByColour<&'a str>,
    pub result: StatedResult,
}

impl fmt::Display for SgfGame<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::begin(self.board.size(), Some(self.board.rule));
        let players = ByColour(self.players.0.map(|name| Some(name.into())));
        writer.properties(&fields::game_info(&players, Some(self.result), 0));
        writer.text += "\n";
        for (index, &cell) in self.board.moves().iter().enumerate() {
            writer.new_node();
            writer.turn(Colour::after_stones(index), fields::cell_name(cell));
        }
        writeln!(out, "{})", writer.text)
    }
}
