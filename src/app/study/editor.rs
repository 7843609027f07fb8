//! The edits of a study, with undo and redo.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::variations::{Saved, Variations};
use crate::analysis::json::joined;
use crate::app::context::Context;
use crate::app::document::{Document, Kind};
use crate::app::history::History;
use crate::app::line::{Line, Turn};
use crate::app::notice::Done;
use crate::game::{Board, Cell, Colour, Rule, SetUp, Size};
use crate::record::{NodeId, PRESET, Tree};

/// A larger tree is not stored after every edit, because that would take seconds.
const MOST_NODES_KEPT: usize = 200_000;
/// The nodes in all the versions that can be undone. They take about 130 MB.
const MOST_NODES_IN_HISTORY: usize = 8_000_000;
/// The same for the versions that outlast a reload, which have about a megabyte.
const MOST_NODES_IN_SAVED_HISTORY: usize = 60_000;

/// What a tap does while a position is being set up.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Brush {
    Black,
    White,
    Eraser,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Pass,
    Comment(String),
    Rename(String),
    Delete,
    /// Makes the line that is shown the main line.
    Promote,
    /// These two are for a position that is being set up.
    ToMove(Colour),
    Clear,
}

/// The text that is being typed. All its keystrokes are one edit.
#[derive(Clone, Copy, PartialEq)]
enum Typing {
    Comment(NodeId),
    Name,
}

pub struct Study {
    /// A study has no id, and is not stored, until it holds some work.
    id: Option<String>,
    /// Whether this is the record of a game. Its first edit then makes a study with another id.
    is_game: bool,
    history: History<Variations>,
    /// Present while the position is being set up.
    pub brush: Option<Brush>,
    typing: Option<Typing>,
    /// Whether it has changed since [`Study::take_document`].
    is_changed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedStudy {
    id: Option<String>,
    is_game: bool,
    history: History<Saved>,
    brush: Option<Brush>,
}

impl Study {
    fn new(id: Option<String>, is_game: bool, variations: Variations) -> Self {
        let history = History::new(variations);
        Self { id, is_game, history, brush: None, typing: None, is_changed: false }
    }

    /// A study that holds nothing of the player's own.
    pub fn scratch(tree: Tree) -> Self {
        Self::new(None, tells_of_a_game(&tree), Variations::new(None, tree))
    }

    pub fn empty(rule: Rule, size: Size) -> Self {
        Self::scratch(Line::empty(rule, size).to_tree(Vec::new()))
    }

    /// A tree that is to be stored at once, such as a file's.
    pub fn kept(id: String, name: Option<String>, tree: Tree) -> Self {
        let study = Self::new(Some(id), tells_of_a_game(&tree), Variations::new(name, tree));
        Self { is_changed: true, ..study }
    }

    pub fn of_document(Document { id, kind, name, sgf, path, .. }: Document) -> Result<Self> {
        let variations = Variations::restore(Saved { name, sgf, at: path.len(), turns: path })?;
        Ok(Self::new(Some(id), kind == Kind::Game, variations))
    }

    pub fn restore(SavedStudy { id, is_game, history, brush }: SavedStudy) -> Result<Self> {
        let history = history.try_map(Variations::restore)?;
        Ok(Self { id, is_game, history, brush, typing: None, is_changed: false })
    }

    pub fn save(&self) -> Option<SavedStudy> {
        self.fits_in_store().then(|| SavedStudy {
            id: self.id.clone(),
            is_game: self.is_game,
            history: self.history.map_within(
                MOST_NODES_IN_SAVED_HISTORY,
                Variations::nodes,
                Variations::save,
            ),
            brush: self.brush,
        })
    }

    pub fn variations(&self) -> &Variations {
        &self.history.now
    }

    /// For going through the tree. Changes to the tree itself go through the methods below.
    pub fn cursor(&mut self) -> &mut Variations {
        self.typing = None;
        &mut self.history.now
    }

    pub fn is_scratch(&self) -> bool {
        self.id.is_none() && self.brush.is_none()
    }

    pub fn is_game(&self) -> bool {
        self.is_game
    }

    pub fn fits_in_store(&self) -> bool {
        self.variations().nodes() <= MOST_NODES_KEPT
    }

    /// The document to store, if it has changed.
    pub fn take_document(&mut self) -> Option<Document> {
        let is_due = std::mem::take(&mut self.is_changed) && self.fits_in_store();
        is_due.then(|| self.document()).flatten()
    }

    pub fn document(&self) -> Option<Document> {
        let (id, now) = (self.id.clone()?, self.variations());
        let kind = if self.is_game { Kind::Game } else { Kind::Study };
        let mut document = Document::of_tree(id, kind, now.name.clone(), &now.tree);
        document.path = now.line().turns;
        Some(document)
    }

    /// A tap on the board. A move that the tree has is only followed.
    pub fn pick(&mut self, cell: Cell, context: &Context) -> Done {
        match self.brush {
            Some(brush) => self.set_up(context, |board| paint(board, cell, brush)),
            None => self.add(&[Turn::Stone(cell)], context),
        }
    }

    /// Plays on from the position on the board.
    pub fn add(&mut self, turns: &[Turn], context: &Context) -> Done {
        let known = turns.iter().take_while(|turn| self.cursor().follow(turn)).count();
        if known == turns.len() {
            return Ok(());
        }
        self.edit(context, |next| turns[known..].iter().try_for_each(|turn| next.add(turn)))
    }

    pub fn apply(&mut self, edit: Edit, context: &Context) -> Done {
        let here = self.variations().here();
        match edit {
            Edit::Pass => self.add(&[Turn::Pass], context),
            Edit::Comment(text) => self.type_in(Typing::Comment(here), context, |next| {
                next.tree.edit_note(here, |note| note.comment = text);
            }),
            Edit::Rename(name) => self.type_in(Typing::Name, context, |next| {
                next.name = Some(name).filter(|name| !name.is_empty());
            }),
            Edit::Delete if here == NodeId::ROOT => Ok(()),
            Edit::Delete => self.edit(context, |next| {
                next.delete();
                Ok(())
            }),
            Edit::Promote => self.edit(context, |next| {
                next.promote();
                Ok(())
            }),
            Edit::ToMove(_) | Edit::Clear if self.brush.is_none() => Ok(()),
            Edit::ToMove(colour) => self.set_up(context, |board| board.to_move = colour),
            Edit::Clear => self.set_up(context, |board| {
                board.moves().to_vec().into_iter().for_each(|cell| board.lift(cell));
            }),
        }
    }

    /// Corrects the rule or the size. A game stays the same game.
    pub fn set_board(&mut self, rule: Rule, size: Size) -> Done {
        let next = self.variations().on_board(rule, size)?;
        self.push(next);
        Ok(())
    }

    /// The study in which the position on the board can be changed freely. It is a new one, unless
    /// this one holds nothing but that position.
    pub fn for_setting_up(&self) -> Option<Self> {
        let (now, board) = (self.variations(), self.variations().line().position().game.board);
        let tree = tree_of_position(&board);
        (now.tree.to_sgf() != tree.to_sgf()).then(|| Self::scratch(tree))
    }

    pub fn undo(&mut self) {
        self.is_changed |= self.history.can_undo();
        self.history.undo();
        self.leave_set_up_if_moved();
    }

    pub fn redo(&mut self) {
        self.is_changed |= self.history.can_redo();
        self.history.redo();
        self.leave_set_up_if_moved();
    }

    /// Undo and redo can bring back moves, which the next stone of a set-up would wipe out.
    fn leave_set_up_if_moved(&mut self) {
        self.typing = None;
        if self.brush.is_some() && self.for_setting_up().is_some() {
            self.brush = None;
        }
    }

    fn set_up(&mut self, context: &Context, change: impl FnOnce(&mut Board)) -> Done {
        let before = self.variations().line().position().game.board;
        let mut board = before.clone();
        change(&mut board);
        if board == before {
            return Ok(());
        }
        self.edit(context, |next| {
            *next = Variations::new(next.name.take(), tree_of_position(&board));
            Ok(())
        })
    }

    fn type_in(
        &mut self,
        typing: Typing,
        context: &Context,
        change: impl FnOnce(&mut Variations),
    ) -> Done {
        if self.typing != Some(typing) {
            match typing {
                Typing::Name if self.id.is_some() => self.push(self.variations().clone()),
                _ => self.edit(context, |_| Ok(()))?,
            }
        }
        change(&mut self.history.now);
        (self.typing, self.is_changed) = (Some(typing), true);
        Ok(())
    }

    fn edit(&mut self, context: &Context, change: impl FnOnce(&mut Variations) -> Done) -> Done {
        let mut next = self.variations().clone();
        change(&mut next)?;
        drop_outdated_facts(&self.variations().tree, &mut next.tree);
        if self.is_game || self.id.is_none() {
            (self.id, self.is_game) = (Some(context.new_id()), false);
        }
        self.push(next);
        Ok(())
    }

    fn push(&mut self, next: Variations) {
        self.history.push(next);
        self.history.trim(MOST_NODES_IN_HISTORY, Variations::nodes);
        (self.typing, self.is_changed) = (None, true);
    }

    /// The `StudyView` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        let own = json!({
            "isGame": self.is_game,
            "brush": self.brush,
            "canUndo": self.history.can_undo(),
            "canRedo": self.history.can_redo(),
        });
        joined(self.variations().view(), own)
    }

    /// Whether it has edits that a reload would lose.
    pub fn has_unstored_edits(&self) -> bool {
        self.history.can_undo() && !self.fits_in_store()
    }
}

fn tells_of_a_game(tree: &Tree) -> bool {
    tree.note(NodeId::ROOT).properties.iter().flatten().any(|it| it.tells_of_a_game())
}

/// The result and the preset stones are facts about the main line as it was before an edit.
fn drop_outdated_facts(before: &Tree, after: &mut Tree) {
    let (old, new) = (before.main_path(), after.main_path());
    if old == new {
        return;
    }
    let shared = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let preset = Line::along(before, &old[..shared]).preset;
    after.edit_note(NodeId::ROOT, |note| {
        for list in &mut note.properties {
            list.retain(|it| it.name != "RE" && (it.name != PRESET || preset > 0));
            let stated = list.iter_mut().filter(|it| it.name == PRESET);
            stated.for_each(|it| it.values = vec![preset.to_string()]);
        }
        note.properties.retain(|list| !list.is_empty());
    });
}

/// Puts a stone on a cell. A stone of the brush's own colour is lifted.
fn paint(board: &mut Board, cell: Cell, brush: Brush) {
    let colour = match brush {
        Brush::Black => Some(Colour::Black),
        Brush::White => Some(Colour::White),
        Brush::Eraser => None,
    };
    if board.size().contains(cell) {
        let contents = colour.filter(|&colour| !board.holds(cell, colour));
        SetUp::new(vec![(cell, contents)], board.to_move).apply(board);
    }
}

fn tree_of_position(board: &Board) -> Tree {
    let turns = match (board.moves(), board.to_move) {
        ([], Colour::Black) => Vec::new(),
        ([], Colour::White) => vec![Turn::Pass],
        _ => vec![Turn::SetUp(SetUp::of(board))],
    };
    Line { turns, ..Line::empty(board.rule, board.size()) }.to_tree(Vec::new())
}
