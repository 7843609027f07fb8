//! The database that a session has open.

use std::path::PathBuf;

use crate::record::database::Database;

#[derive(Default)]
pub enum DatabaseFile {
    #[default]
    NotOpened,
    /// Nothing is edited then, so a damaged file is never written over.
    Unreadable,
    Open(OpenFile),
}

pub struct OpenFile {
    pub path: PathBuf,
    pub database: Database,
    pub has_changed: bool,
}
