//! Yixin-Board's database commands, and the file behind them.

mod editing;
mod file;
mod queries;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::command::DatabaseCommand;
use super::edits;
use super::line_command::{FileCommand, Query};
use super::reply::Reply;
use super::session::Session;
use crate::analysis::book::book_moves;
use crate::game::{Board, Cell};
use crate::record::database::Database;
use crate::record::{self, Format, ReadOptions, USUAL_ENCODING};
use crate::system::files::{self, MOST_LIBRARY_MEGABYTES};
use crate::system::safe_write;
pub use file::DatabaseFile;
use file::OpenFile;

/// In the working folder, if the host asks for a database and names none.
const USUAL_FILE: &str = "fivefold.db";

impl Session {
    pub fn use_database(&mut self, command: DatabaseCommand) -> Result<()> {
        match command {
            DatabaseCommand::Query(query, points) => {
                // Yixin-Board asks after every move, and would log every refusal.
                match self.database_in_use()? {
                    Some(_) => {
                        self.answer_query(query, &edits::with_only_moves(&self.board()?, &points)?)
                    }
                    None => Ok(()),
                }
            }
            DatabaseCommand::Edit(edit, points) => {
                let board = edits::with_only_moves(&self.board()?, &points)?;
                editing::apply(&edit, self.database_to_edit()?, &board)?;
                editing::echo(&edit).map_or(Ok(()), |query| self.answer_query(query, &board))
            }
            DatabaseCommand::File(FileCommand::Open, path) => {
                self.save_database()?;
                self.in_dialog("LOAD", &path, |session| session.open_database(&path))
            }
            DatabaseCommand::File(FileCommand::Merge, path) => {
                let options =
                    ReadOptions { rule: Some(self.settings.rule()), ..ReadOptions::default() };
                merge(self.database_to_edit()?, &path, options)
                    .with_context(|| format!("cannot merge {}", path.display()))
            }
            DatabaseCommand::Save => {
                let file = self.database_in_use()?.context("no database is in use")?;
                file.has_changed |= !file.path.exists();
                let path = file.path.clone();
                self.in_dialog("SAVE", &path, Self::save_database)
            }
        }
    }

    /// The move that the database says to play. Those that it says to avoid are added to
    /// `excluded`.
    pub fn book_move(&mut self, board: &Board, excluded: &mut Vec<Cell>) -> Option<Cell> {
        self.settings.uses_database.filter(|&is_asked| is_asked)?;
        let moves = book_moves(&self.database_in_use().ok()??.database, board);
        let best = moves.best.filter(|cell| !excluded.contains(cell));
        excluded.extend(moves.avoided);
        best
    }

    pub fn save_database(&mut self) -> Result<()> {
        if let DatabaseFile::Open(file @ OpenFile { has_changed: true, .. }) = &mut self.database {
            safe_write::write_whole(&file.path, &file.database.to_bytes()?)?;
            file.has_changed = false;
        }
        Ok(())
    }

    fn answer_query(&mut self, query: Query, board: &Board) -> Result<()> {
        match &self.database {
            DatabaseFile::Open(file) => {
                queries::answer(query, &file.database, board, &mut self.outbox)
            }
            _ => Ok(()),
        }
    }

    fn database_in_use(&mut self) -> Result<Option<&mut OpenFile>> {
        if let (DatabaseFile::NotOpened, Some(true)) = (&self.database, self.settings.uses_database)
        {
            self.open_database(Path::new(USUAL_FILE))?;
        }
        Ok(match &mut self.database {
            DatabaseFile::Open(file) if self.settings.uses_database != Some(false) => Some(file),
            _ => None,
        })
    }

    fn database_to_edit(&mut self) -> Result<&mut Database> {
        ensure!(!self.settings.database_is_read_only, "the database is read-only");
        let file = self.database_in_use()?.context("no database is in use")?;
        file.has_changed = true;
        Ok(&mut file.database)
    }

    fn open_database(&mut self, path: &Path) -> Result<()> {
        self.database = DatabaseFile::Unreadable;
        let read = || match path.metadata() {
            Ok(file) if file.len() > 0 || !file.is_file() => {
                ensure!(file.is_file(), "it is not a file");
                Database::from_bytes(&files::read(path, MOST_LIBRARY_MEGABYTES)?, USUAL_ENCODING)
            }
            _ => Ok(Database::default()),
        };
        let database = read().with_context(|| format!("cannot open {}", path.display()))?;
        self.database =
            DatabaseFile::Open(OpenFile { path: path.into(), database, has_changed: false });
        Ok(())
    }

    /// Yixin-Board shows a dialog between the two messages, which must close whatever happens.
    fn in_dialog(
        &mut self,
        verb: &str,
        path: &Path,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.outbox.send(Reply::Database(format_args!("{verb} START {}", path.display())));
        let result = work(self);
        self.outbox.send(Reply::Database(format_args!("{verb} DONE")));
        result
    }
}

fn merge(database: &mut Database, path: &Path, options: ReadOptions) -> Result<()> {
    ensure!(path.is_file(), "it is not a file");
    let bytes = files::read(path, MOST_LIBRARY_MEGABYTES)?;
    let options = ReadOptions { format: Format::of_name(&path.to_string_lossy()), ..options };
    match record::format_of(&bytes, options) {
        Some(Format::Database) => database.merge(&Database::from_bytes(&bytes, USUAL_ENCODING)?),
        _ => database.add_tree(&record::read_library(&bytes, options)?.tree),
    }
}
