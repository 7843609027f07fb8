//! Stands in for the database in the Gomocup entry, which touches no file.

use anyhow::{Result, bail};

use super::command::DatabaseCommand;
use super::session::Session;
use crate::game::{Board, Cell};

#[derive(Default)]
pub struct DatabaseFile {}

impl Session {
    pub fn use_database(&mut self, command: DatabaseCommand) -> Result<()> {
        match command {
            // Yixin-Board asks after every move, and would log every refusal.
            DatabaseCommand::Query(..) => Ok(()),
            _ => bail!("the tournament build has no database"),
        }
    }

    pub fn book_move(&mut self, _board: &Board, _excluded: &mut Vec<Cell>) -> Option<Cell> {
        None
    }

    pub fn save_database(&mut self) -> Result<()> {
        Ok(())
    }
}
