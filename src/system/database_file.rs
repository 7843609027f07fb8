//! A database that stays open and is edited click by click, without ever losing an edit.
//!
//! The first edit locks the file, and saving unlocks it. In between, each edit is appended to a log
//! beside the file before the command is answered.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::library_file::{Writer, edit_log_of, read_edit_log};
use super::safe_write;
use crate::record::Format;
use crate::record::database::Database;

/// The user's settings for whichever database is open.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct DatabaseOptions {
    /// The encoding of a file that does not state its own.
    pub encoding: Option<&'static Encoding>,
    pub most_bytes: Option<usize>,
}

/// An open database, with its file, its edit log and its write lock.
pub struct DatabaseFile {
    path: PathBuf,
    options: DatabaseOptions,
    /// `None` if the file has to be read again, which happens at the next use.
    database: Option<Database>,
    /// Held from the first edit to the next save.
    writer: Option<Writer>,
}

impl DatabaseFile {
    /// Opens a database. A file that does not exist opens as an empty database.
    pub fn open(path: &Path, options: DatabaseOptions) -> Result<Self> {
        let mut file = Self { path: path.into(), options, database: None, writer: None };
        file.database()?;
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn memory(&self) -> usize {
        self.database.as_ref().map_or(0, Database::memory)
    }

    /// Changes the options. If the encoding changes, or the database exceeds the new memory limit,
    /// the file is read again at its next use.
    pub fn set_options(&mut self, options: DatabaseOptions) {
        let has_same_text = options.encoding == self.options.encoding;
        self.database.take_if(|it| !has_same_text || it.limit_memory(options.most_bytes).is_err());
        self.options = options;
    }

    pub fn database(&mut self) -> Result<&mut Database> {
        let database = match self.database.take() {
            Some(database) => database,
            None => self.read().with_context(|| format!("cannot open {}", self.path.display()))?,
        };
        Ok(self.database.insert(database))
    }

    fn read(&self) -> Result<Database> {
        ensure!(self.path.is_file() || !self.path.exists(), "it is not a file");
        let edit_log = read_edit_log(&self.path)?;
        let file: Box<dyn Read> = match File::open(&self.path) {
            Err(problem) if problem.kind() == ErrorKind::NotFound => Box::new(io::empty()),
            file => Box::new(BufReader::new(file?)),
        };
        let database = Database::read(file, &edit_log, self.options.most_bytes);
        let named = Format::of_name(&self.path.to_string_lossy());
        ensure!(
            named.is_none_or(|it| it == Format::Database)
                || (self.path.exists() && database.is_ok()),
            "its name is not that of a database. Open a .db file, and merge the library into that"
        );
        let mut database = database?;
        database.keep_log();
        database.name_encoding(self.options.encoding)?;
        Ok(database)
    }

    /// Applies an edit atomically. Once this returns `Ok`, the edit is in the log, and survives
    /// even if the process is killed.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Database) -> Result<T>) -> Result<T> {
        let had_writer = self.writer.is_some();
        self.claim()?;
        let result = self.database().and_then(edit).and_then(|result| {
            self.log_changes().with_context(|| format!("cannot write {}", self.path.display()))?;
            Ok(result)
        });
        if result.is_err() {
            // Discard the partly edited copy. The file and its log still hold the earlier state.
            self.database = None;
            self.writer.take_if(|_| !had_writer);
        }
        result
    }

    fn claim(&mut self) -> Result<()> {
        if self.writer.is_none() {
            self.writer = Some(Writer::claim(&self.path)?);
            // Read the file again, because another writer may have changed it before it was locked.
            self.database = None;
        }
        Ok(())
    }

    fn log_changes(&mut self) -> Result<()> {
        let log = edit_log_of(&self.path)?;
        let database = self.database()?;
        let Some(changes) = database.unlogged_changes() else { return Ok(()) };
        let mut file = File::options().write(true).create(true).truncate(false).open(log)?;
        // Cut off any incomplete batch that a killed process left at the end of the log.
        file.set_len(database.logged_bytes() as u64)?;
        safe_write::append(&mut file, &changes)?;
        database.mark_logged(database.logged_bytes() + changes.len());
        Ok(())
    }

    /// Saves this process's edits, or those that a killed process left in the log.
    pub fn save_edits(&mut self) -> Result<()> {
        let has_log = edit_log_of(&self.path)?.exists();
        if self.writer.is_none() && (!has_log || self.claim().is_err()) {
            return Ok(());
        }
        self.save()
    }

    /// Writes the file, even if it would be empty.
    pub fn save(&mut self) -> Result<()> {
        self.claim()?;
        // If another program has saved the file, read it again and replay the log on top, so that
        // both programs' changes are kept.
        if self.writer.as_ref().is_some_and(Writer::was_overtaken) {
            self.database = None;
        }
        self.database()?;
        let (Some(database), Some(writer)) = (&mut self.database, &mut self.writer) else {
            unreachable!("both were made above")
        };
        writer.save(|file| {
            let mut out = BufWriter::new(file);
            database.write(&mut out)?;
            Ok(out.flush()?)
        })?;
        database.mark_logged(0);
        self.writer = None;
        Ok(())
    }
}
