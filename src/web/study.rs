//! The tree of moves that the page shows, and the current position in that tree.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Text;
use super::view::{self, Turn};
use crate::analysis::json::{joined, of_knowledge};
use crate::game::{Board, ByColour, Colour, Ending, Rows, Rule, SetUp, Size};
use crate::record::{
    self, EncodingOptions, NodeId, PRESET, Property, ReadOptions, Record, RecordFile, Setting,
    TextError, Tree, encoding_named, join_comments,
};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// Starts a new tree with one line, and goes to move `at`, or else to the end of the line.
    Begin { rule: Text<Rule>, size: Text<Size>, path: Vec<Text<Turn>>, at: Option<usize> },
    /// Starts a new tree from a set-up position.
    SetUp {
        rule: Text<Rule>,
        size: Text<Size>,
        black: String,
        white: String,
        to_move: Text<Colour>,
    },
    /// Opens the file whose bytes come with the request.
    Open(File),
    /// Goes to the end of `path`, and adds any moves that the tree lacks. With `is_main`, the path
    /// becomes the main line.
    Go { path: Vec<Text<Turn>>, is_main: bool },
    /// Sets the comment on the current position.
    Comment { text: String },
    /// Sets SGF properties of the game. A value of `None` removes the property.
    Describe { properties: Vec<(String, Option<String>)> },
    /// Deletes the move that led to the current position, and everything after it.
    Remove,
    /// Returns the whole tree as SGF.
    Tree,
    /// Returns one line as SGF and as .psq.
    Line { path: Vec<Text<Turn>> },
}

/// A file's name, and the options for reading it.
#[derive(Deserialize)]
pub struct File {
    name: String,
    /// The rule to assume if the file names none.
    rule: Text<Rule>,
    rows: Text<Rows>,
    encoding: Option<String>,
    game: Option<usize>,
}

pub struct Study {
    tree: Tree,
    /// The nodes from the root to the current position, not including the root.
    path: Vec<NodeId>,
}

impl Default for Study {
    fn default() -> Self {
        Self::empty(Size::FIFTEEN, Rule::default())
    }
}

/// Reads the SGF of one line, which the page got from the study. Rows are counted from the top.
pub fn game_in(sgf: &str) -> Result<Record> {
    let options = ReadOptions { rows: Some(Rows::Top), ..ReadOptions::default() };
    Ok(Record::read(sgf.as_bytes(), options)?)
}

impl Study {
    fn empty(size: Size, rule: Rule) -> Self {
        Self { tree: Tree::new(Setting::certain(size, rule)), path: Vec::new() }
    }

    /// Carries out a request. If the request is refused, the study is unchanged.
    pub fn answer(&mut self, request: Request, file: &[u8]) -> Result<Value> {
        let mut notes = Vec::new();
        match request {
            Request::Begin { rule, size, path, at } => {
                let mut study = Self::empty(size.0, rule.0);
                study.go(&path, false)?;
                study.path.truncate(at.unwrap_or(path.len()));
                *self = study;
            }
            Request::SetUp { rule, size, black, white, to_move } => {
                let options = ReadOptions {
                    rule: Some(rule.0),
                    size: Some(size.0),
                    ..ReadOptions::default()
                };
                let record = record::set_up(ByColour([&black, &white]), Some(to_move.0), options)?;
                let mut study = Self::empty(size.0, rule.0);
                study.go(&[Text(Turn::SetUp(SetUp::of(&record.board)))], true)?;
                *self = study;
            }
            Request::Open(about) => {
                let setting = EncodingOptions { reading: "\"Its text\"", writing: "\"Its text\"" };
                (*self, notes) =
                    Self::open(&about, file).map_err(|it| anyhow!(setting.explain(&it)))?;
            }
            Request::Go { path, is_main } => self.go(&path, is_main)?,
            Request::Comment { text } => {
                self.tree.edit_note(self.here(), |note| note.comment = text)
            }
            Request::Describe { properties } => self.describe(properties),
            Request::Remove => {
                let latest = self.path.pop().context("there is no move to delete")?;
                self.tree.remove(self.here(), latest);
            }
            Request::Tree => return Ok(record::write_sgf(&self.tree).into()),
            Request::Line { path } => return self.line(&path),
        }
        Ok(joined(self.view()?, json!({ "notes": notes })))
    }

    fn open(file: &File, bytes: &[u8]) -> Result<(Self, Vec<String>)> {
        let options = ReadOptions {
            likely_rule: Some(file.rule.0),
            rows: Some(file.rows.0),
            encoding: file.encoding.as_deref().map(encoding_named).transpose()?,
            game: file.game,
            ..ReadOptions::default()
        };
        let library = RecordFile::open(bytes, options.for_file_named(&file.name))?.library()?;
        // The page stores and saves every file as SGF, so text that was decoded with the wrong
        // encoding would stay garbled for good.
        ensure!(!library.has_unknown_encoding(), TextError::UnknownEncoding);
        let (tree, mut notes) = (library.tree(options)?.into_owned(), library.notes());
        notes.extend(library.other_boards(tree.setting));
        let assumed: Vec<String> = tree.setting.assumptions().into_iter().map(|it| it.1).collect();
        notes.extend((!assumed.is_empty()).then(|| format!("Assumed: {}.", assumed.join(", "))));
        Ok((Self::at_end(tree), notes))
    }

    /// Opens a tree at its first fork, which for a single game is the last move.
    fn at_end(tree: Tree) -> Self {
        let only_child =
            |id: &NodeId| tree.steps(*id).next().filter(|_| tree.steps(*id).nth(1).is_none());
        let path = std::iter::successors(only_child(&NodeId::ROOT), only_child);
        Self { path: path.take_while(|&id| tree.play(id).leads_to_position()).collect(), tree }
    }

    fn describe(&mut self, properties: Vec<(String, Option<String>)>) {
        self.tree.edit_note(NodeId::ROOT, |note| {
            let mut kept = note.properties.concat();
            kept.retain(|own| properties.iter().all(|(name, _)| *name != own.name));
            kept.extend(
                properties.into_iter().filter_map(|(name, it)| Some(Property::new(&name, it?))),
            );
            note.properties = vec![kept];
        });
    }

    /// How many of the game's first stones are preset.
    fn preset(&self) -> usize {
        let mut line = [NodeId::ROOT].into_iter().chain(self.tree.main_line(NodeId::ROOT));
        line.find_map(|id| self.tree.note(id).property(PRESET)?.parse().ok()).unwrap_or(0)
    }

    fn turn(&self, id: NodeId) -> Turn {
        Turn::of(&self.tree, self.tree.play(id))
    }

    fn here(&self) -> NodeId {
        self.path.last().copied().unwrap_or(NodeId::ROOT)
    }

    fn go(&mut self, turns: &[Text<Turn>], is_main: bool) -> Result<()> {
        self.check(turns)?;
        self.path.clear();
        for turn in turns {
            let (parent, play) = (self.here(), turn.0.play_in(&mut self.tree)?);
            let child = self.tree.child(parent, play)?;
            if is_main {
                self.tree.promote(parent, child);
            }
            self.path.push(child);
        }
        Ok(())
    }

    /// Checks that a path can be played. A path may go past the end of the game only along moves
    /// that are already in the tree, since a file may have such moves.
    fn check(&self, turns: &[Text<Turn>]) -> Result<()> {
        let (mut board, mut known, mut is_over) =
            (self.tree.empty_board(), Some(NodeId::ROOT), false);
        for (number, Text(turn)) in (1..).zip(turns) {
            known =
                known.and_then(|id| self.tree.steps(id).find(|&child| self.turn(child) == *turn));
            // A set-up starts a new position, so an earlier ending no longer counts.
            is_over &= !matches!(turn, Turn::SetUp(_));
            if is_over && known.is_none() {
                bail!("move {number} ({}) comes after the end of the game", turn.name());
            }
            ensure!(
                number <= 2 * board.size().area(),
                "there are more moves than the board has room for"
            );
            is_over |=
                turn.take(&mut board, self.preset()).with_context(|| format!("move {number}"))?
                    != Ending::Open;
        }
        Ok(())
    }

    /// The current position, and the first ending on the path to it since the last set-up.
    fn position(&self) -> Result<(Board, Ending)> {
        let (mut board, mut ending) = (self.tree.empty_board(), Ending::Open);
        for &id in &self.path {
            let turn = self.turn(id);
            let after = turn.take(&mut board, self.preset())?;
            ending = if ending == Ending::Open || matches!(turn, Turn::SetUp(_)) {
                after
            } else {
                ending
            };
        }
        Ok((board, ending))
    }

    /// The `StudyView` of `web/src/engine/types.ts`, except for its `notes`.
    fn view(&self) -> Result<Value> {
        let (tree, (board, ending)) = (&self.tree, self.position()?);
        let name = |id: NodeId| self.turn(id).name();
        let onward =
            tree.main_line(self.here()).take_while(|&id| tree.play(id).leads_to_position());
        let line: Vec<NodeId> = self.path.iter().copied().chain(onward).collect();
        let step = |(&parent, &id): (&NodeId, &NodeId)| {
            let others = tree
                .steps(parent)
                .filter(|&other| other != id && tree.play(other).leads_to_position());
            json!({ "move": name(id), "others": others.map(name).collect::<Value>(), "comment": tree.note(id).comment })
        };
        let parents = [NodeId::ROOT].iter().chain(&line);
        let player = |name: &str| tree.note(NodeId::ROOT).property(name);
        let (knowledge, comment) = (tree.look_up(&board), &tree.note(self.here()).comment);
        let elsewhere = knowledge.comments.iter().filter(|other| *other != comment);
        let own = json!({
            "at": self.path.len(),
            "line": parents.zip(&line).map(step).collect::<Value>(),
            "comment": comment,
            "elsewhere": join_comments(elsewhere.map(String::as_str)),
            "known": of_knowledge(&knowledge),
            "black": player("PB"),
            "white": player("PW"),
            "summary": (ending != Ending::Open).then(|| Record::of_game(board.clone(), ending.clone(), Rows::Top).summary()),
            "sgf": self.sgf_of(self.path.iter().map(|&id| self.turn(id)))?,
            "nodes": tree.node_ids().len(),
        });
        Ok(joined(view::of_position(&board, &ending), own))
    }

    fn sgf_of(&self, turns: impl Iterator<Item = Turn>) -> Result<String> {
        let mut line = Self::empty(self.tree.size(), self.tree.rule()).tree;
        line.edit_note(NodeId::ROOT, |note| {
            note.properties.clone_from(&self.tree.note(NodeId::ROOT).properties)
        });
        let mut id = NodeId::ROOT;
        for turn in turns {
            let play = turn.play_in(&mut line)?;
            id = line.add(id, play)?;
        }
        Ok(record::write_sgf(&line))
    }

    fn line(&self, turns: &[Text<Turn>]) -> Result<Value> {
        self.check(turns)?;
        let sgf = self.sgf_of(turns.iter().map(|turn| turn.0.clone()))?;
        Ok(json!({ "psq": game_in(&sgf)?.to_psq(), "sgf": sgf }))
    }
}
