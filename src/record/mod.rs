//! Games and libraries as people and programs save them: bytes in, and checked moves out.
//!
//! Any file can be read as a [`Record`], which is one game, or as a [`Library`], which is a
//! [`Tree`] of them. Each format has a file here.

mod bytes;
pub mod database;
mod draft;
mod format;
mod library;
#[cfg(test)]
mod library_tests;
mod lookup;
mod move_lists;
mod move_string;
mod note;
mod psq;
mod renlib;
mod replay;
mod rif;
mod set_up;
mod sgf;
mod sgf_syntax;
mod sgf_tree;
#[cfg(test)]
mod tests;
mod text;
mod tree;

use anyhow::{Result, ensure};

pub use draft::{Cause, ReadOptions, StatedResult, counted};
pub use format::Format;
pub use library::{Library, USUAL_ENCODING};
pub use lookup::{Continuation, Knowledge};
pub use note::Value;
pub use psq::PsqFile;
pub use replay::Record;
pub use set_up::set_up;
pub use sgf::SgfGame;
#[cfg(target_os = "unknown")]
pub use sgf_tree::write as write_sgf;
pub use text::{decode, encoding_named, numbered_lines};
pub use tree::{NodeId, Play, Tree};

use draft::{Draft, Place};

impl ReadOptions {
    /// What a file's name says of it.
    pub fn named(name: &str) -> Self {
        Self {
            format: Format::of_name(name),
            result_in_name: psq::result_in_name(name),
            ..Self::default()
        }
    }
}

/// Reads one game: of a file with variations, the main line.
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Record> {
    let text = || decode(bytes, options.encoding);
    let only_game = |draft: Draft| Place::chosen(options, 1).map(|_| draft);
    let draft = match format_of(bytes, options) {
        Some(Format::Psq) => psq::parse(&text()?, options)?,
        Some(Format::Sgf) => sgf::parse(bytes, &text()?, options)?,
        Some(Format::Rif) => rif::parse(&text()?, options)?,
        Some(Format::Sav) => only_game(move_lists::parse_sav(&text()?)?)?,
        Some(Format::Rec) => only_game(move_lists::parse_rec(&text()?)?)?,
        Some(Format::Pos) => only_game(move_lists::parse_pos(bytes)?)?,
        Some(Format::RenLib) => only_game(Library::of_renlib(bytes, options)?.main_line())?,
        Some(Format::Database) => only_game(Library::of_database(bytes, options)?.main_line())?,
        // Its cells already have the user's names.
        None => return Record::replay(move_string::parse(&text()?, options)?, options),
    };
    Ok(Record::replay(draft, options)?.with_rows_renamed())
}

/// Reads every variation. The tree has the file's own cells, whatever the options say of rows.
pub fn read_library(bytes: &[u8], options: ReadOptions) -> Result<Library> {
    match format_of(bytes, options) {
        Some(Format::RenLib) => Library::of_renlib(bytes, options),
        Some(Format::Database) => Library::of_database(bytes, options),
        Some(Format::Sgf) => Library::of_sgf(bytes, &decode(bytes, options.encoding)?, options),
        format => {
            let record = read(bytes, options)?.with_rows_renamed();
            if format.is_none() {
                record.check_last_move()?;
                ensure!(!record.board.moves().is_empty(), "it holds no moves");
            }
            Library::of_record(&record)
        }
    }
}

/// What a file shows itself to be outranks its name. `None` stands for a move string.
pub fn format_of(bytes: &[u8], options: ReadOptions) -> Option<Format> {
    const ENOUGH_TO_TELL: usize = 4096;
    let start =
        decode(&bytes[..bytes.len().min(ENOUGH_TO_TELL)], options.encoding).unwrap_or_default();
    let is_moves =
        || move_string::parse(&start, ReadOptions::default()).is_ok_and(|it| !it.moves.is_empty());
    Format::of_bytes(bytes).or(match options.format {
        // A count of moves can be any byte.
        Some(Format::Pos)
            if bytes.first().is_some_and(|&count| usize::from(count) + 1 == bytes.len()) =>
        {
            options.format
        }
        _ if psq::is_psq(&start) => Some(Format::Psq),
        _ if sgf::is_sgf(&start) => Some(Format::Sgf),
        _ if rif::is_rif(&start) => Some(Format::Rif),
        Some(Format::RenLib | Format::Database | Format::Sav | Format::Rec | Format::Pos)
            if !is_moves() =>
        {
            options.format
        }
        _ => None,
    })
}
