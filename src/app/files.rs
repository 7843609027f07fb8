//! Reads the files and the text that a player opens.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::coach::{Entry, Skipped};
use super::notice::{Done, Notice};
use crate::game::{Rows, Rule, Size};
use crate::record::{Origin, ReadOptions, RecordFile, Setting, TextError, Tree, encoding_named};

/// The limit on the files of one request together, and on one that is unpacked.
const MOST_BYTES: usize = 64 << 20;
const MOST_GAMES: usize = 50_000;
const MOST_SKIPPED_LISTED: usize = 100;

/// The request to open some files. Their bytes follow it, one file after the other.
#[derive(Deserialize)]
pub struct Files {
    files: Vec<File>,
    /// The rule and the size that the player sees. They apply to a file that states none.
    rule: Rule,
    size: Size,
    /// The encoding of files that cannot be read without it.
    encoding: Option<String>,
    /// The stored document that the files replace, if there is one.
    pub id: Option<String>,
}

#[derive(Deserialize)]
struct File {
    /// Pasted text has no name.
    name: Option<String>,
    length: usize,
}

pub enum Opened {
    /// One game or library. It has a tree for each rule and size, and the first is to be shown.
    Trees(Vec<Tree>),
    Games(Vec<Entry>, Vec<Skipped>),
}

impl Files {
    /// The name of the one file, if there is only one.
    pub fn name(&self) -> Option<String> {
        if let [file] = &self.files[..] { file.name.clone() } else { None }
    }

    /// Reads the files, and adds what there is to say about them to `notices`.
    pub fn open(&self, mut bytes: &[u8], rows: Rows, notices: &mut Vec<Notice>) -> Done<Opened> {
        let (mut games, mut skipped, mut assumed) = (Vec::new(), Vec::new(), None);
        let mut seen = HashSet::new();
        for file in &self.files {
            let own = bytes.split_off(..file.length).unwrap_or_default();
            // A game that was downloaded twice counts once.
            if !seen.insert(own) {
                continue;
            }
            let name = file.name.clone().unwrap_or_default();
            let trees = match self.read(file, own, rows, notices) {
                Ok(Contents::Whole(trees)) => {
                    notices.extend(assumption(&trees[0]));
                    return Ok(Opened::Trees(
                        trees.into_iter().map(with_certain_setting).collect(),
                    ));
                }
                Ok(Contents::Games(trees)) => trees,
                Err(problem) if self.needs_encoding(&problem) => return Err(Notice::NeedsEncoding),
                Err(problem) => vec![Err(problem)],
            };
            if games.len() + trees.len() > MOST_GAMES {
                return Err(Notice::TooManyGames { most: MOST_GAMES });
            }
            let count = trees.len();
            for (number, tree) in (1..).zip(trees) {
                assumed = assumed.or_else(|| assumption(tree.as_ref().ok()?));
                match tree.and_then(|tree| Entry::new(&with_certain_setting(tree))) {
                    Ok(game) => games.push(game),
                    Err(it) if count > 1 => {
                        skipped.push(skip(&name, it.context(format!("game {number}"))))
                    }
                    Err(problem) => skipped.push(skip(&name, problem)),
                }
            }
        }
        if games.is_empty() {
            let first = skipped.into_iter().next();
            let (name, detail) = first.map(|it| (it.file, it.problem)).unwrap_or_default();
            return Err(Notice::Unreadable { name, detail });
        }
        notices.extend(assumed);
        skipped.truncate(MOST_SKIPPED_LISTED);
        Ok(Opened::Games(games, skipped))
    }

    fn needs_encoding(&self, problem: &anyhow::Error) -> bool {
        let is_about_encoding = match problem.downcast_ref() {
            Some(TextError::Undecodable(encoding)) => encoding.origin != Origin::File,
            other => matches!(other, Some(TextError::UnknownEncoding)),
        };
        is_about_encoding && self.encoding.is_none()
    }

    /// Reads one file. The player's encoding applies only if the file's own text asks for one.
    fn read(
        &self,
        file: &File,
        bytes: &[u8],
        rows: Rows,
        notices: &mut Vec<Notice>,
    ) -> Result<Contents> {
        let options = ReadOptions {
            likely_rule: Some(self.rule),
            likely_size: Some(self.size),
            rows: Some(rows),
            ..ReadOptions::default()
        }
        .for_file_named(file.name.as_deref().unwrap_or_default());
        match (self.read_with(bytes, options, notices), &self.encoding) {
            (Err(problem), Some(name)) if problem.is::<TextError>() => {
                let encoding = Some(encoding_named(name)?);
                self.read_with(bytes, ReadOptions { encoding, ..options }, notices)
            }
            (contents, _) => contents,
        }
    }

    fn read_with(
        &self,
        bytes: &[u8],
        options: ReadOptions,
        notices: &mut Vec<Notice>,
    ) -> Result<Contents> {
        let (file, is_alone) =
            (RecordFile::open_within(bytes, options, MOST_BYTES)?, self.files.len() == 1);
        if !file.is_library() {
            let mut trees = file.trees()?;
            if let Some(index) =
                trees.iter().position(|it| it.as_ref().is_err_and(|it| it.is::<TextError>()))
            {
                trees.swap_remove(index)?;
            }
            if !is_alone || trees.len() > 1 {
                return Ok(Contents::Games(trees));
            }
        }
        ensure!(is_alone, "it is a library, which holds positions and no games");
        let library = file.library()?;
        // The app stores everything as SGF, so text in a wrong encoding would stay garbled for good.
        ensure!(!library.has_unknown_encoding(), TextError::UnknownEncoding);
        let shown = library.tree(options)?.into_owned();
        let mut others = library.boards();
        others.retain(|&(board, _)| board != (shown.rule(), shown.size()));
        let mut trees = vec![shown];
        for ((rule, size), _) in others {
            let options = ReadOptions { rule: Some(rule), size: Some(size), ..options };
            trees.push(library.tree(options)?.into_owned());
        }
        notices.extend(library.notes().into_iter().map(|detail| Notice::Remark { detail }));
        Ok(Contents::Whole(trees))
    }
}

enum Contents {
    Whole(Vec<Tree>),
    Games(Vec<Result<Tree>>),
}

fn skip(file: &str, problem: anyhow::Error) -> Skipped {
    Skipped { file: file.into(), problem: format!("{problem:#}") }
}

fn assumption(tree: &Tree) -> Option<Notice> {
    let Setting { rule, size, .. } = tree.setting;
    let is_assumed = rule.origin.is_assumed() || size.origin.is_assumed();
    is_assumed.then_some(Notice::Assumed { rule: rule.value, size: size.value })
}

/// From now on the player sees the rule and the size, so they are no longer assumptions.
fn with_certain_setting(mut tree: Tree) -> Tree {
    tree.setting = Setting::certain(tree.size(), tree.rule());
    tree
}
