//! The database that a session has open, and the commands that use it.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};

use super::{editing, queries};
use crate::analysis::book::{BookMoves, book_moves};
use crate::game::{Board, Rows, Rule};
use crate::protocol::command::DatabaseCommand;
use crate::protocol::edits;
use crate::protocol::line_command::{Edit, FileCommand, Query};
use crate::protocol::reply::{Outbox, Reply};
use crate::protocol::settings::Settings;
use crate::record::{
    Conflicts, EncodingOptions, Format, Library, MOST_FILE_BYTES, ReadOptions, RecordFile, counted,
};
use crate::system::database_file::{DatabaseFile, DatabaseOptions};
use crate::system::library_file::{check_is_writable, with_record_file};

/// The file in the working folder that is opened if the host asks for a database and names none.
const USUAL_FILE: &str = "fivefold.db";
const ENCODING_KEY: &str = "INFO database_encoding";

/// Owns the open database, and runs the host's database commands on it.
#[derive(Default)]
pub struct DatabaseKeeper {
    /// The open file, shared with the thread that saves it when a signal ends the process.
    file: Arc<Mutex<Option<DatabaseFile>>>,
    /// Whether opening a file has been attempted. If that attempt failed, the default file is not
    /// opened instead, so that no edit goes to the wrong file.
    has_tried_a_file: bool,
    watches_signals: bool,
}

impl DatabaseKeeper {
    /// Runs a database command. `board` supplies only the size and the rule, because queries and
    /// edits bring their own moves.
    pub fn carry_out(
        &mut self,
        command: DatabaseCommand,
        board: Result<Board>,
        settings: &Settings,
        outbox: &mut Outbox,
    ) -> Result<()> {
        let result = match command {
            // Yixin-Board sends a query after every move. Without a database, ignore it, because an
            // error each time would fill the GUI's log.
            DatabaseCommand::Query(..) if !self.is_in_use(settings, outbox)? => Ok(()),
            DatabaseCommand::Query(query, points) => {
                self.answer(query, &edits::with_only_moves(&board?, &points)?, outbox)
            }
            DatabaseCommand::Edit(edit, points) => {
                self.edit(&edit, &edits::with_only_moves(&board?, &points)?, settings, outbox)
            }
            DatabaseCommand::File(FileCommand::Open, path) => {
                self.switch_to(&path, settings, outbox)
            }
            DatabaseCommand::File(FileCommand::Merge, path) => self.merge(&path, settings, outbox),
            DatabaseCommand::Save => self.save(settings, outbox),
        };
        result.map_err(explained)
    }

    /// The database's advice on which moves to play or avoid. It is empty unless the host has set
    /// `usedatabase 1`.
    pub fn book_moves(
        &mut self,
        board: &Board,
        settings: &Settings,
        outbox: &mut Outbox,
    ) -> BookMoves {
        if settings.uses_database != Some(true) {
            return BookMoves::default();
        }
        let moves = self.is_in_use(settings, outbox).and_then(|is_in_use| match is_in_use {
            true => self.with_file(|file| Ok(book_moves(file.database()?, board))),
            false => Ok(BookMoves::default()),
        });
        // Report a failure as a `MESSAGE`, because an `ERROR` in place of a move forfeits the game.
        moves.inspect_err(|problem| outbox.message(format_args!("{problem:#}"))).unwrap_or_default()
    }

    /// Applies the encoding and the memory limit to the open file, if there is one.
    pub fn configure(&self, settings: &Settings) {
        self.lock().iter_mut().for_each(|file| file.set_options(options_of(settings)));
    }

    pub fn memory(&self) -> usize {
        self.lock().as_ref().map_or(0, DatabaseFile::memory)
    }

    pub fn save_edits(&self) -> Result<()> {
        self.lock().as_mut().map_or(Ok(()), DatabaseFile::save_edits)
    }

    fn answer(&self, query: Query, board: &Board, outbox: &mut Outbox) -> Result<()> {
        // Send the replies after releasing the lock. Otherwise a host that has stopped reading
        // would block the thread that saves on a signal.
        let replies = self.with_file(|file| queries::answer(query, file.database()?, board))?;
        replies.iter().for_each(|text| outbox.send(Reply::Database(format_args!("{text}"))));
        Ok(())
    }

    fn edit(
        &mut self,
        edit: &Edit,
        board: &Board,
        settings: &Settings,
        outbox: &mut Outbox,
    ) -> Result<()> {
        self.prepare_to_edit(settings, outbox)?;
        self.with_file(|file| file.edit(|database| editing::apply(edit, database, board)))?;
        editing::echo(edit).map_or(Ok(()), |query| self.answer(query, board, outbox))
    }

    fn merge(&mut self, path: &Path, settings: &Settings, outbox: &mut Outbox) -> Result<()> {
        /// A tree in memory is up to this many times as large as its file.
        const GROWTH: usize = 64;
        self.prepare_to_edit(settings, outbox)?;
        ensure!(path.is_file(), "cannot merge {}: it is not a file", path.display());
        let room = settings.database_room().map(|room| room.saturating_sub(self.memory()) / 2);
        let options = ReadOptions { rule: Some(settings.rule()), ..ReadOptions::default() };
        let most_bytes = room.map_or(MOST_FILE_BYTES, |room| (room / GROWTH).min(MOST_FILE_BYTES));
        let library =
            with_record_file(path, options, most_bytes, |file| read_to_merge(file, settings, room));
        let library = library.context(if room.is_some() {
            "cannot merge within max_memory"
        } else {
            "cannot merge"
        })?;

        let mut conflicts = Conflicts::default();
        let while_merging = settings.database_room().zip(room).map(|(all, library)| all - library);
        let merged = self.with_file(|file| {
            file.set_options(DatabaseOptions { most_bytes: while_merging, ..options_of(settings) });
            file.edit(|database| database.add(&library, &mut conflicts))
        });
        self.configure(settings);
        merged.with_context(|| format!("cannot merge {}", path.display()))?;
        let own_path = self.with_file(|file| Ok(file.path().to_owned()))?;
        let of_source = [library.notes(), other_rules(&library, settings.rule())].concat();
        let of_database =
            [library.losses_in(Format::Database), conflicts.sentences(Rows::Bottom)].concat();
        for (path, sentences) in [(path, of_source), (&own_path, of_database)] {
            sentences
                .iter()
                .for_each(|it| outbox.message(format_args!("{}: {it}", path.display())));
        }
        Ok(())
    }

    fn save(&mut self, settings: &Settings, outbox: &mut Outbox) -> Result<()> {
        ensure!(self.is_in_use(settings, outbox)?, "no database is in use");
        let path = self.with_file(|file| Ok(file.path().to_owned()))?;
        let must_make = !path.exists() && !settings.database_is_read_only;
        in_dialog("SAVE", &path, outbox, |_| {
            self.with_file(|file| if must_make { file.save() } else { file.save_edits() })
        })
    }

    fn switch_to(&mut self, path: &Path, settings: &Settings, outbox: &mut Outbox) -> Result<()> {
        self.save_edits()?;
        in_dialog("LOAD", path, outbox, |outbox| self.open(path, settings, outbox))
    }

    /// Opens a database. A file that cannot be written is reported now, before any edit could be
    /// lost. If such a file exists, it stays open for reading.
    fn open(&mut self, path: &Path, settings: &Settings, outbox: &mut Outbox) -> Result<()> {
        (*self.lock(), self.has_tried_a_file) = (None, true);
        let writable = match settings.database_is_read_only {
            true => Ok(()),
            false => {
                check_is_writable(path).with_context(|| format!("cannot write {}", path.display()))
            }
        };
        if writable.is_err() && !path.is_file() {
            return writable;
        }
        let mut file = DatabaseFile::open(path, options_of(settings))?;
        if file.database()?.has_unknown_encoding() {
            outbox.message(format_args!(
                "{} does not state its encoding, so its text may look wrong: {ENCODING_KEY} names it",
                path.display()
            ));
        }
        *self.lock() = Some(file);
        writable.map_err(|problem| anyhow!("{problem:#}. It is open for reading only"))
    }

    /// Returns whether a database is open and enabled. First opens the default file, if the host
    /// has enabled the database without naming a file.
    fn is_in_use(&mut self, settings: &Settings, outbox: &mut Outbox) -> Result<bool> {
        if settings.uses_database == Some(true) && !self.has_tried_a_file {
            self.open(Path::new(USUAL_FILE), settings, outbox).map_err(explained)?;
        }
        Ok(settings.uses_database != Some(false) && self.lock().is_some())
    }

    fn prepare_to_edit(&mut self, settings: &Settings, outbox: &mut Outbox) -> Result<()> {
        ensure!(!settings.database_is_read_only, "the database is read-only");
        ensure!(self.is_in_use(settings, outbox)?, "no database is in use");
        if !std::mem::replace(&mut self.watches_signals, true) {
            #[cfg(unix)]
            self.save_on_signals()?;
        }
        Ok(())
    }

    #[cfg(unix)]
    fn save_on_signals(&self) -> std::io::Result<()> {
        let shared = Arc::clone(&self.file);
        crate::system::signals::before_stopping(move || {
            let mut file = shared.lock().unwrap_or_else(PoisonError::into_inner);
            // If this fails, the edits are still in their log.
            file.as_mut().map(DatabaseFile::save_edits);
            // Keep the mutex locked, so that no edit can begin before the process ends.
            std::mem::forget(file);
        })
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut DatabaseFile) -> Result<T>) -> Result<T> {
        work(self.lock().as_mut().context("no database is in use")?)
    }

    fn lock(&self) -> MutexGuard<'_, Option<DatabaseFile>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads a file that is to be merged. `database_encoding` applies only to .lib and .db files: the
/// host sets it once for many files, and a text file is far more likely to be in UTF-8.
fn read_to_merge(file: &RecordFile, settings: &Settings, room: Option<usize>) -> Result<Library> {
    let library = file.with_library_encoding(settings.database_encoding).library_within(room);
    if file.is_library() {
        return library;
    }
    let option = "`fivefold library convert --encoding`";
    library.map_err(|it| anyhow!(EncodingOptions { reading: option, writing: option }.explain(&it)))
}

/// A message for each merged part that is under another rule than the current one, and that the
/// user therefore will not see.
fn other_rules(library: &Library, current: Rule) -> Vec<String> {
    let others = library.boards().into_iter().filter(|&((rule, _), _)| rule != current);
    let sentence = |((rule, size), count)| {
        format!("It has {} under {rule} on {size}.", counted(count, library.unit()))
    };
    others.map(sentence).collect()
}

fn options_of(settings: &Settings) -> DatabaseOptions {
    DatabaseOptions { encoding: settings.database_encoding, most_bytes: settings.database_room() }
}

fn explained(problem: anyhow::Error) -> anyhow::Error {
    anyhow!(EncodingOptions { reading: ENCODING_KEY, writing: ENCODING_KEY }.explain(&problem))
}

/// Runs `work` between a `START` and a `DONE` message. Yixin-Board shows a dialog until `DONE`
/// arrives, so `DONE` is sent even if the work fails.
fn in_dialog(
    verb: &str,
    path: &Path,
    outbox: &mut Outbox,
    work: impl FnOnce(&mut Outbox) -> Result<()>,
) -> Result<()> {
    outbox.send(Reply::Database(format_args!("{verb} START {}", path.display())));
    let result = work(outbox);
    outbox.send(Reply::Database(format_args!("{verb} DONE")));
    result
}
