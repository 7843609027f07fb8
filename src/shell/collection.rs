//! Reads all the games of many files and folders, and goes on past those that cannot be read.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::console::{printable, warn};
use super::source::ENCODING_OPTIONS;
use crate::record::{MOST_FILE_BYTES, ReadOptions, Record, RecordFile, counted};
use crate::system::library_file::with_record_file;

/// What the commands write, and what often lies among a player's games. Such files in a folder are
/// passed over in silence.
const ENDINGS_OF_NO_GAMES: [&str; 7] =
    ["html", "svg", "png", "json", "index", "progress", "checkpoint"];

#[derive(Default)]
pub struct Collection {
    pub games: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

pub struct Entry {
    /// The file's name, as it is shown.
    pub file: String,
    pub record: Record,
}

#[derive(serde::Serialize)]
pub struct Skipped {
    pub file: String,
    pub problem: String,
}

impl Collection {
    /// Reads files and folders, except the files in `outputs`.
    pub fn read(paths: &[PathBuf], outputs: &[&Path], options: ReadOptions) -> Self {
        let (files, mut all) = files_in(paths, outputs);
        let read = |path: &PathBuf| {
            let games = with_record_file(path, options, MOST_FILE_BYTES, |file| {
                // An annotated copy that lies in the folder would count each game twice.
                if file.is_derived() && !paths.contains(path) {
                    Ok(Vec::new())
                } else {
                    games_of(file)
                }
            });
            Self::of_file(path.display().to_string(), games)
        };
        for Self { games, skipped } in files.par_iter().map(read).collect::<Vec<_>>() {
            all.games.extend(games);
            all.skipped.extend(skipped);
        }
        all
    }

    pub fn of_bytes(name: &str, bytes: &[u8], options: ReadOptions) -> Self {
        Self::of_file(
            name.into(),
            RecordFile::open(bytes, options).and_then(|file| games_of(&file)),
        )
    }

    /// Names what was skipped on standard error. Fails if there is no game at all.
    pub fn announce(&self) -> Result<()> {
        for Skipped { file, problem } in &self.skipped {
            warn(printable(&format!("skipped {file}: {problem}")));
        }
        ensure!(
            !self.games.is_empty(),
            "no game was found, and {} skipped",
            counted(self.skipped.len(), "file")
        );
        Ok(())
    }

    /// A sentence on the games whose rule had to be assumed, if there are any.
    pub fn assumed_rules(&self) -> Option<String> {
        let count =
            self.games.iter().filter(|it| it.record.setting.rule.origin.is_assumed()).count();
        (count > 0).then(|| {
            format!("The rule had to be assumed for {}: --rule names it.", counted(count, "game"))
        })
    }

    /// Keeps only the games of one player. Fails if there is none.
    pub fn keep_games_of(&mut self, player: &str) -> Result<()> {
        self.games.retain(|game| game.record.colour_of(player).is_some());
        ensure!(!self.games.is_empty(), "no game has a player named {}", printable(player));
        Ok(())
    }

    fn of_file(file: String, games: Result<Vec<Result<Record>>>) -> Self {
        let mut own = Self::default();
        let games = games.unwrap_or_else(|problem| vec![Err(problem)]);
        let count = games.len();
        for (number, game) in (1..).zip(games) {
            let has_moves = |record: Record| match record.board.moves().is_empty() {
                true => Err(anyhow!("it has no moves")),
                false => Ok(record),
            };
            match game.and_then(has_moves) {
                Ok(record) => own.games.push(Entry { file: file.clone(), record }),
                Err(problem) => {
                    let text = ENCODING_OPTIONS.explain(&problem);
                    let text = text.strip_prefix(&format!("{file}: ")).unwrap_or(&text);
                    let problem =
                        if count > 1 { format!("game {number}: {text}") } else { text.into() };
                    own.skipped.push(Skipped { file: file.clone(), problem });
                }
            }
        }
        own
    }
}

fn games_of(file: &RecordFile) -> Result<Vec<Result<Record>>> {
    ensure!(!file.is_library(), "it is a library, which holds positions and no games");
    file.games()
}

/// Each file once, in the order of the arguments and then by name, and the paths that cannot be read.
fn files_in(paths: &[PathBuf], outputs: &[&Path]) -> (Vec<PathBuf>, Collection) {
    let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let mut seen: std::collections::HashSet<PathBuf> =
        outputs.iter().map(|it| identity(it)).collect();
    let (mut files, mut unread) = (Vec::new(), Collection::default());
    let is_wanted = |entry: &walkdir::DirEntry| {
        let ending = entry.path().extension().unwrap_or_default();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_other = ENDINGS_OF_NO_GAMES.iter().any(|it| ending.eq_ignore_ascii_case(it));
        entry.depth() == 0 || !(is_hidden || (is_other && entry.file_type().is_file()))
    };
    for path in paths {
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(is_wanted) {
            match entry {
                // A pipe that lies in a folder could keep the command waiting for ever.
                Ok(entry)
                    if entry.file_type().is_dir()
                        || (entry.depth() > 0 && !entry.file_type().is_file()) => {}
                Ok(entry) => {
                    files.extend(seen.insert(identity(entry.path())).then(|| entry.into_path()))
                }
                Err(problem) => unread.skipped.push(Skipped {
                    file: problem.path().unwrap_or(path).display().to_string(),
                    problem: problem
                        .io_error()
                        .map_or_else(|| problem.to_string(), ToString::to_string),
                }),
            }
        }
    }
    (files, unread)
}
