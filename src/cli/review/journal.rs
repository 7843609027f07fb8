//! The reviews that an unfinished run has made so far, so that the same command can go on from there.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::analysis::Limits;
use crate::analysis::review::{Habit, Lapse, Review, ReviewedMove};
use crate::eval::Score;
use crate::game::{Cell, Colour, notation};
use crate::record::Record;
use crate::search::Pv;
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
    losing_move: Option<usize>,
    moves: Vec<StoredMove>,
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    is_black: bool,
    played: StoredLine,
    better: Option<StoredLine>,
    preferred: Option<StoredLine>,
    /// Whether it is preset, a foul, forced, and in a game that was already lost.
    flags: [bool; 4],
    lapse: Option<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine(i16, String);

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
            let known = entries.filter_map(Entry::into_review).collect();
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
        let moves = review.moves.iter().map(StoredMove::of).collect();
        let line = serde_json::to_string(&Entry { key, losing_move: review.losing_move, moves })?;
        let mut file = self.file.lock().expect("no thread panics while it writes");
        output::append(&mut file, format!("\n{line}").as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn remove(self) {
        drop(self.file);
        fs::remove_file(self.path).ok();
    }
}

impl Entry {
    fn into_review(self) -> Option<(String, Review)> {
        let moves: Vec<_> =
            self.moves.into_iter().map(StoredMove::into_move).collect::<Option<_>>()?;
        let losing_move = self.losing_move.filter(|&index| index < moves.len());
        Some((self.key, Review { moves, losing_move }))
    }
}

impl StoredMove {
    fn of(it: &ReviewedMove) -> Self {
        let line =
            |line: &Pv| StoredLine(line.score.stored(), notation::write_pos(&line.moves, " "));
        Self {
            is_black: it.colour == Colour::Black,
            played: line(&it.played),
            better: it.better.as_ref().map(line),
            preferred: it.preferred.as_ref().map(line),
            flags: [it.is_preset, it.is_foul, it.is_forced, it.was_already_lost],
            lapse: it
                .lapse
                .as_ref()
                .map(|it| (it.habit.name().into(), notation::write_pos(&it.proof, " "))),
        }
    }

    fn into_move(self) -> Option<ReviewedMove> {
        let line = |StoredLine(score, moves)| {
            Some(Pv { score: Score::checked(score)?, moves: cells(&moves)? })
        };
        let lapse = |(habit, proof): (String, String)| {
            Some(Lapse { habit: Habit::named(&habit)?, proof: cells(&proof)? })
        };
        let [is_preset, is_foul, is_forced, was_already_lost] = self.flags;
        Some(ReviewedMove {
            colour: if self.is_black { Colour::Black } else { Colour::White },
            played: line(self.played)?,
            better: self.better.and_then(line),
            preferred: self.preferred.and_then(line),
            is_preset,
            is_foul,
            is_forced,
            was_already_lost,
            lapse: self.lapse.and_then(lapse),
        })
    }
}

fn cells(names: &str) -> Option<Vec<Cell>> {
    names.split(' ').map(|name| name.parse().ok()).collect()
}
