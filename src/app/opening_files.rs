//! Putting files, links and stored documents on the screen, and saving what is there.

use serde::{Deserialize, Serialize};

use super::coach::Coach;
use super::context::Context;
use super::document::{Document, Kind, record_in};
use super::files::{Files, Opened};
use super::link::Link;
use super::model::{App, Screen};
use super::notice::{Done, Notice};
use super::play::Play;
use super::study::Study;
use crate::record::{NodeId, Tree};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SavedAs {
    Sgf,
    Psq,
}

/// A file for the page to download.
#[derive(Serialize)]
pub struct Download {
    /// The name without its ending, if the game or study has one.
    name: Option<String>,
    text: String,
}

impl App {
    pub(super) fn open_files(&mut self, files: &Files, bytes: &[u8], context: &Context) -> Done {
        let id = files.id.clone().unwrap_or_else(|| context.new_id());
        let (name, mut notices) = (files.name(), Vec::new());
        match files.open(bytes, context.rows, &mut notices)? {
            Opened::Trees(trees) => self.open_trees(id, name, trees),
            Opened::Games(games, skipped) => {
                let coach = self.coach.insert(Coach::new(id, name, games));
                coach.skipped = skipped;
                self.documents.push(coach.document());
                self.go_to(Screen::Coach);
            }
        }
        self.notices.extend(notices);
        Ok(())
    }

    /// Shows the first tree, and stores the others as studies of their own.
    fn open_trees(&mut self, id: String, name: Option<String>, trees: Vec<Tree>) {
        let study = |(index, tree)| Study::kept(format!("{id}-{index}"), name.clone(), tree);
        let mut studies: Vec<Study> = trees.into_iter().enumerate().map(study).collect();
        if !studies.iter().all(Study::fits_in_store) {
            self.notices.push(Notice::TooLargeToKeep);
        }
        self.replace_study(studies.remove(0));
        let others: Vec<Document> = studies.iter_mut().filter_map(Study::take_document).collect();
        self.notices
            .extend((!others.is_empty()).then_some(Notice::OtherBoards { count: others.len() }));
        self.documents.extend(others);
        self.go_to(Screen::Analyse);
    }

    pub(super) fn open_link(&mut self, link: &Link) -> Done {
        let (line, at) = link.read().map_err(|it| Notice::BadLink { detail: format!("{it:#}") })?;
        let (tree, stones) =
            (line.to_tree(Vec::new()), line.cut(at).position().board().moves().len());
        if link.is_review() && tree.count_moves() > 0 {
            self.review(tree.to_sgf(), false)?.step(stones);
        } else {
            self.replace_study(Study::scratch(tree));
            self.study.cursor().step(at);
            self.go_to(Screen::Analyse);
        }
        Ok(())
    }

    pub(super) fn open_document(&mut self, document: Document) -> Done {
        let screen = match (document.kind, &document.played) {
            (Kind::Played, Some(game)) => {
                self.play = Play::new(Some(document.id.clone()), game.clone())?;
                Screen::Play
            }
            (Kind::Collection, _) => {
                if self.coach.as_ref().is_none_or(|coach| coach.place.id != document.id) {
                    self.coach = Some(Coach::of_document(document)?);
                }
                Screen::Coach
            }
            _ => {
                self.replace_study(Study::of_document(document)?);
                Screen::Analyse
            }
        };
        self.go_to(screen);
        Ok(())
    }

    /// A link to the screen's line, at the move that is shown.
    pub(super) fn link(&self) -> Option<Link> {
        let (whole, shown) = match self.screen {
            Screen::Analyse => {
                let variations = self.study.variations();
                (variations.whole_line().until_the_end(), variations.line())
            }
            Screen::Review => self.review.as_ref().map(|it| (it.whole_line(), it.line()))?,
            _ => self.line().map(|line| (line.clone(), line))?,
        };
        let at = shown.turns.len().min(whole.turns.len());
        Some(Link::new(&whole, at, self.screen == Screen::Review))
    }

    /// The screen's game or study as a file. A .psq file holds only the line that is shown.
    pub(super) fn download(&self, format: SavedAs) -> Done<Download> {
        let study = (self.screen == Screen::Analyse).then(|| self.study.variations());
        let tree = self.tree_on_screen()?;
        let text = match format {
            SavedAs::Sgf => tree.to_sgf(),
            SavedAs::Psq => {
                let game = study.map_or_else(|| tree.to_sgf(), |it| it.to_game().to_sgf());
                record_in(&game)?.to_psq().ok_or(Notice::NoPsq)?
            }
        };
        let root = tree.note(NodeId::ROOT);
        let words: Vec<&str> =
            ["PB", "PW", "DT"].iter().filter_map(|it| root.property(it)).collect();
        let own = study.and_then(|study| study.name.clone());
        Ok(Download { name: own.or((!words.is_empty()).then(|| words.join(" - "))), text })
    }
}
