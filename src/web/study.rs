//! The tree of moves that the page shows, and the place in it.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Text;
use super::view::{self, Turn};
use crate::analysis::json::{joined, of_knowledge};
use crate::game::{Board, ByColour, Colour, Ending, Rows, Rule, Size};
use crate::record::{
    self, Format, Library, NodeId, Play, PsqFile, ReadOptions, Record, Tree, encoding_named,
};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// A new tree of one line, at so many of its moves.
    Begin {
        rule: Text<Rule>,
        size: Text<Size>,
        path: Vec<Text<Turn>>,
        at: Option<usize>,
    },
    SetUp {
        rule: Text<Rule>,
        size: Text<Size>,
        black: String,
        white: String,
        to_move: Text<Colour>,
    },
    Open(File),
    /// Adds whatever moves are new. The line may become the main one.
    Go {
        path: Vec<Text<Turn>>,
        is_main: bool,
    },
    Comment {
        text: String,
    },
    /// Sets SGF properties of the game, or with `None` takes them off.
    Describe {
        properties: Vec<(String, Option<String>)>,
    },
    /// The latest move, and all that follows it.
    Remove,
    /// The whole tree as SGF.
    Tree,
    /// One line as SGF and as .psq.
    Line {
        path: Vec<Text<Turn>>,
    },
}

#[derive(Deserialize)]
pub struct File {
    name: String,
    /// For a file that names none.
    rule: Text<Rule>,
    rows: Text<Rows>,
    encoding: Option<String>,
    game: Option<usize>,
}

pub struct Study {
    tree: Tree,
    /// From the root to the position shown, without the root.
    path: Vec<NodeId>,
}

impl Default for Study {
    fn default() -> Self {
        Self { tree: Tree::new(Size::FIFTEEN, Some(Rule::default())), path: Vec::new() }
    }
}

impl Study {
    /// A request that is refused changes nothing.
    pub fn answer(&mut self, request: Request, file: &[u8]) -> Result<Value> {
        let mut notes = Vec::new();
        match request {
            Request::Begin { rule, size, path, at } => {
                let mut study = Self { tree: Tree::new(size.0, Some(rule.0)), path: Vec::new() };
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
                *self = Self::at_end(Library::of_record(&record)?.tree);
            }
            Request::Open(about) => (*self, notes) = Self::open(&about, file)?,
            Request::Go { path, is_main } => self.go(&path, is_main)?,
            Request::Comment { text } => {
                self.tree.edit_note(self.here(), |note| note.comment = text)
            }
            Request::Describe { properties } => self.tree.edit_note(NodeId::ROOT, |note| {
                note.properties.retain(|(name, _)| properties.iter().all(|(new, _)| new != name));
                note.properties.extend(
                    properties.into_iter().filter_map(|(name, value)| Some((name, vec![value?]))),
                );
            }),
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
        let mut options = ReadOptions {
            rows: file.rows.0,
            encoding: file.encoding.as_deref().map(encoding_named).transpose()?,
            game: file.game,
            ..ReadOptions::named(&file.name)
        };
        let format = record::format_of(bytes, options);
        // A database knows its own rules, and RenLib is for renju.
        options.rule =
            (!matches!(format, Some(Format::Database | Format::RenLib))).then_some(file.rule.0);
        let library = record::read_library(bytes, options)?;
        let notes = library.notes();
        Ok((Self::at_end(library.tree), notes))
    }

    /// A game is shown at its end, and a library where it first forks.
    fn at_end(tree: Tree) -> Self {
        let only_child =
            |id: &NodeId| tree.turns(*id).next().filter(|_| tree.turns(*id).nth(1).is_none());
        let path = std::iter::successors(only_child(&NodeId::ROOT), only_child);
        Self { path: path.take_while(|&id| tree.play(id).is_possible()).collect(), tree }
    }

    fn here(&self) -> NodeId {
        self.path.last().copied().unwrap_or(NodeId::ROOT)
    }

    fn go(&mut self, turns: &[Text<Turn>], is_main: bool) -> Result<()> {
        self.check(turns)?;
        self.path.clear();
        for turn in turns {
            let (parent, child) = (self.here(), self.tree.child(self.here(), turn.0.0)?);
            if is_main {
                self.tree.promote(parent, child);
            }
            self.path.push(child);
        }
        Ok(())
    }

    /// A file may go on after the end of a game, but no move is added there.
    fn check(&self, turns: &[Text<Turn>]) -> Result<()> {
        let (mut board, mut known, mut is_over) =
            (self.tree.empty_board(), Some(NodeId::ROOT), false);
        for (number, Text(turn)) in (1..).zip(turns) {
            known = known
                .and_then(|id| self.tree.turns(id).find(|&child| self.tree.play(child) == turn.0));
            if is_over && known.is_none() {
                bail!("move {number} ({}) comes after the end of the game", turn.name());
            }
            ensure!(
                number <= 2 * board.size().area(),
                "there are more moves than the board has room for"
            );
            is_over |=
                turn.take(&mut board).with_context(|| format!("move {number}"))? != Ending::Open;
        }
        Ok(())
    }

    /// The position, with the first ending on the way to it.
    fn position(&self) -> Result<(Board, Ending)> {
        let (mut board, mut ending) = (self.tree.empty_board(), Ending::Open);
        for &id in &self.path {
            let after = Turn(self.tree.play(id)).take(&mut board)?;
            ending = if ending == Ending::Open { after } else { ending };
        }
        Ok((board, ending))
    }

    fn view(&self) -> Result<Value> {
        let (tree, (board, ending)) = (&self.tree, self.position()?);
        let name = |id: NodeId| Turn(tree.play(id)).name();
        let onward = tree.main_line(self.here()).take_while(|&id| tree.play(id).is_possible());
        let line: Vec<NodeId> = self.path.iter().copied().chain(onward).collect();
        let step = |(&parent, &id): (&NodeId, &NodeId)| {
            let others =
                tree.turns(parent).filter(|&other| other != id && tree.play(other).is_possible());
            json!({ "move": name(id), "others": others.map(name).collect::<Value>(), "comment": tree.note(id).comment })
        };
        let parents = [NodeId::ROOT].iter().chain(&line);
        let player = |name: &str| tree.note(NodeId::ROOT).property(name);
        let own = json!({
            "at": self.path.len(),
            "line": parents.zip(&line).map(step).collect::<Value>(),
            "comment": tree.note(self.here()).comment,
            "known": of_knowledge(&tree.look_up(&board)),
            "black": player("PB"),
            "white": player("PW"),
            "summary": (ending != Ending::Open).then(|| Record::of_game(board.clone(), ending.clone(), Rows::Top).summary()),
            "sgf": self.sgf_of(self.path.iter().map(|&id| tree.play(id)))?,
            "nodes": tree.node_count(),
        });
        Ok(joined(view::of_position(&board, &ending), own))
    }

    fn sgf_of(&self, mut plays: impl Iterator<Item = Play>) -> Result<String> {
        let mut line = Tree::new(self.tree.size, Some(self.tree.rule.unwrap_or_default()));
        line.edit_note(NodeId::ROOT, |note| {
            note.properties.clone_from(&self.tree.note(NodeId::ROOT).properties)
        });
        plays.try_fold(NodeId::ROOT, |id, play| line.add(id, play))?;
        Ok(record::write_sgf(&line))
    }

    fn line(&self, turns: &[Text<Turn>]) -> Result<Value> {
        let sgf = self.sgf_of(turns.iter().map(|turn| turn.0.0))?;
        let record = record::read(sgf.as_bytes(), ReadOptions::default())?;
        let players =
            ByColour::from_fn(|colour| record.players[colour].as_deref().unwrap_or_default());
        let psq = PsqFile {
            board: &record.board,
            times: &[],
            players,
            between_engines: false,
            outcome: record.outcome(),
        };
        Ok(json!({ "sgf": sgf, "psq": (!record.has_passes()).then(|| psq.to_string()) }))
    }
}
