//! A stub for the database in the Gomocup entry, which is built without the `records` feature.

use anyhow::{Result, bail};

use super::command::DatabaseCommand;
use super::reply::Outbox;
use super::settings::Settings;
use crate::analysis::book::BookMoves;
use crate::game::Board;

#[derive(Default)]
pub struct DatabaseKeeper {}

impl DatabaseKeeper {
    pub fn carry_out(
        &mut self,
        command: DatabaseCommand,
        _board: Result<Board>,
        _settings: &Settings,
        _outbox: &mut Outbox,
    ) -> Result<()> {
        match command {
            // Ignore queries: Yixin-Board sends one after every move, and would log each error.
            DatabaseCommand::Query(..) => Ok(()),
            _ => bail!("the tournament build has no database"),
        }
    }

    pub fn book_moves(&mut self, _: &Board, _: &Settings, _: &mut Outbox) -> BookMoves {
        BookMoves::default()
    }

    pub fn configure(&self, _settings: &Settings) {}

    pub fn memory(&self) -> usize {
        0
    }

    pub fn save_edits(&self) -> Result<()> {
        Ok(())
    }
}
