//! The reviews that an unfinished run has made so far, so that the same command can go on from there.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::analysis::Limits;
use crate::analysis::review::{Review, ReviewedMove, StoredReview};
use crate::game::{Cell, Colour, notation};
use crate::record::Record;
use crate::shell::output;

const HEADER: &str = "Fivefold's reviews in progress, version 1";

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    known: HashMap<String, Review>,
}

/// One line of the file.
#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    #[serde(flatten)]
    review: StoredReview,
}

impl Journal {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = output::open_log(path)?;
            let mut lines = BufReader::new(&file).split(b'\n');
            let first = lines.next().transpose()?;
            ensure!(
                first.as_ref().is_none_or(|it| it == HEADER.as_bytes()),
                "it holds something else"
            );
            // A kill can leave half a line, whose game is simply reviewed again.
            let entries =
                lines.map_while(Result::ok).filter_map(|it| serde_json::from_slice(&it).ok());
            let known =
                entries.filter_map(|it: Entry| Some((it.key, it.review.into_review()?))).collect();
            output::append(&mut file, if first.is_none() { HEADER.as_bytes() } else { b"" })?;
            anyhow::Ok(Self { path: path.into(), file: Mutex::new(file), known })
        };
        open().with_context(|| format!("cannot keep the progress in {}", path.display()))
    }

    /// Everything that a game's review depends on.
    pub fn key(record: &Record, limits: Limits) -> String {
        let Record { board, set_up, preset, rows, .. } = record;
        let [black, all] = [board.stones_of(Colour::Black).collect(), board.moves().to_vec()]
            .map(|it: Vec<Cell>| notation::write_pos(&it, ""));
        let (version, outcome) = (env!("CARGO_PKG_VERSION"), record.outcome());
        format!(
            "{version} {limits:?} {} {} {rows} {set_up} {preset} {} {outcome:?} {all} {black}",
            board.rule,
            board.size(),
            board.to_move
        )
    }

    pub fn has(&self, key: &str) -> bool {
        self.known.contains_key(key)
    }

    pub fn find(&self, key: &str, record: &Record) -> Option<Review> {
        let fits = |review: &&Review| {
            review.moves.iter().map(ReviewedMove::cell).eq(record.board.moves().iter().copied())
        };
        self.known.get(key).filter(fits).cloned()
    }

    pub fn add(&self, key: String, review: &Review) -> Result<()> {
        let line = serde_json::to_string(&Entry { key, review: StoredReview::of(review) })?;
        let mut file = self.file.lock().expect("no thread panics while it writes");
        output::append(&mut file, format!("\n{line}").as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn remove(self) {
        drop(self.file);
        fs::remove_file(self.path).ok();
    }
}
