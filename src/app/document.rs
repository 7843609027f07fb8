//! What the browser stores: games, studies and collections. `docs/web.md` describes the format.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::line::{Line, Turn, winner};
use super::played_game::PlayedGame;
use crate::game::{Action, Colour, Rows, Rule, Size};
use crate::record::{NodeId, ReadOptions, Record, RecordFile, Tree};

const VERSION: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// A game against the engine.
    Played,
    /// A game from a file.
    Game,
    Study,
    /// Many games, for the coach.
    Collection,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    version: u32,
    pub id: String,
    pub kind: Kind,
    /// The name of its file, or one that the player gave it.
    pub name: Option<String>,
    pub sgf: String,
    /// The turns that lead to the position to show.
    pub path: Vec<Turn>,
    #[serde(rename = "match")]
    pub played: Option<PlayedGame>,
    pub summary: Summary,
}

/// What the list of documents shows, so that it does not have to read each one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    rule: Rule,
    size: Size,
    black: Option<String>,
    white: Option<String>,
    /// The stones at the end of the main line, or the games of a collection.
    count: usize,
    /// Whether the person won a game against the engine. It is `None` unless somebody did.
    has_won: Option<bool>,
    /// Whether there is nothing in it, as after undoing every edit.
    is_blank: bool,
}

impl Document {
    pub fn of_tree(id: String, kind: Kind, name: Option<String>, tree: &Tree) -> Self {
        let (root, main) = (tree.note(NodeId::ROOT), main_line_of(tree));
        let summary = Summary {
            rule: tree.rule(),
            size: tree.size(),
            black: root.property("PB").map(String::from),
            white: root.property("PW").map(String::from),
            count: main.position().board().moves().len(),
            has_won: None,
            is_blank: tree.children(NodeId::ROOT).next().is_none()
                && root.comment.is_empty()
                && name.is_none(),
        };
        let sgf = tree.to_sgf();
        Self { version: VERSION, id, kind, name, sgf, path: main.turns, played: None, summary }
    }

    pub fn of_played(id: String, played: &PlayedGame) -> Result<Self> {
        let game = played.replay()?;
        let mut document = Self::of_tree(id, Kind::Played, None, &played.to_tree(&game));
        let winner = game.stage().outcome().and_then(winner);
        document.summary.has_won = winner.map(|colour: Colour| colour == game.stage().human);
        Ok(Self { played: Some(played.clone()), ..document })
    }

    pub fn of_collection(id: String, name: Option<String>, games: &[&str], board: Line) -> Self {
        let mut document = Self::of_tree(id, Kind::Collection, name, &board.to_tree(Vec::new()));
        (document.summary.count, document.summary.is_blank) = (games.len(), false);
        Self { sgf: games.concat(), ..document }
    }
}

/// The first step at every fork, for as long as it leads to a position.
pub fn main_line_of(tree: &Tree) -> Line {
    let path = tree.main_line(NodeId::ROOT).take_while(|&id| tree.play(id).leads_to_position());
    Line::along(tree, &path.collect::<Vec<_>>())
}

/// The options for SGF that the app wrote itself.
pub fn own_options() -> ReadOptions {
    ReadOptions { rows: Some(Rows::Top), ..ReadOptions::default() }
}

pub fn tree_in(sgf: &str) -> Result<Tree> {
    let library = RecordFile::open(sgf.as_bytes(), own_options())?.library()?;
    Ok(library.tree(own_options())?.into_owned())
}

pub fn record_in(sgf: &str) -> Result<Record> {
    Ok(Record::read(sgf.as_bytes(), own_options())?)
}

/// A document of version 1 or 2. One tree held both a game against the engine and its analysis.
#[derive(Deserialize)]
struct Earlier {
    id: String,
    sgf: String,
    path: Vec<Turn>,
    #[serde(rename = "match")]
    played: Option<EarlierGame>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EarlierGame {
    #[serde(flatten)]
    game: PlayedGame,
    /// Version 1 had a flag for a resignation, in place of a turn.
    #[serde(default)]
    has_resigned: bool,
    /// Version 2 kept this many turns that had been taken back. The tree has them too.
    #[serde(default)]
    undone: usize,
}

/// Checks a stored document of any version, and converts it to today's. A game that had been
/// analysed becomes two documents: the game, and a study with its variations and comments.
pub fn upgrade(stored: Value) -> Result<Vec<Document>> {
    let version = stored["version"].as_u64().context("it has no version")?;
    ensure!(version <= VERSION.into(), "it was stored by a later version of Fivefold");
    if version == u64::from(VERSION) {
        return Ok(vec![serde_json::from_value(stored)?]);
    }
    let Earlier { id, sgf, path, played } = serde_json::from_value(stored)?;
    let tree = tree_in(&sgf)?;
    let study = |id: String| Document { path, ..Document::of_tree(id, Kind::Study, None, &tree) };
    let Some(EarlierGame { mut game, has_resigned, undone }) = played else {
        return Ok(vec![study(id)]);
    };
    game.turns.truncate(game.turns.len().saturating_sub(undone));
    game.turns.extend(has_resigned.then(|| vec![Action::Resign]));
    let played = Document::of_played(id.clone(), &game)?;
    let has_comments = tree.notes().any(|note| !note.comment.is_empty());
    let has_more = has_comments || tree.node_ids().len() > 1 + played.path.len();
    Ok([played].into_iter().chain(has_more.then(|| study(format!("{id}-study")))).collect())
}
