//! Reading and writing game records and libraries.
//!
//! A [`RecordFile`] gives a [`Record`], which is one game checked against the rules, or a
//! [`Library`], which is the file's whole contents. `formats` has the readers and writers,
//! `setting` fills in the rule, size and encoding that a file does not state, and `join` decides
//! what is kept when two sources describe the same position.

mod convert;
pub mod database;
mod date;
mod draft;
mod file;
mod format;
mod formats;
mod hashes;
mod join;
mod library;
mod lookup;
mod merge;
mod note;
mod pending_notes;
#[cfg(any(feature = "tools", test))]
pub mod proof;
mod replay;
mod save;
mod set_up;
mod setting;
mod summary;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod value;
mod words;

pub use convert::{Input, Joined, join_libraries};
pub use date::{Date, DateError};
pub use draft::{Cause, NoSuchGame, StatedResult};
pub use file::{MOST_FILE_BYTES, RecordFile, format_of};
pub use format::Format;
pub use formats::psq::PsqFile;
pub use formats::sgf::SgfGame;
#[cfg(any(test, target_os = "unknown"))]
pub use formats::sgf::{PRESET, game_info};
pub use hashes::Hashes;
#[cfg(any(test, target_os = "unknown"))]
pub use join::join_comments;
pub use join::{Conflicts, join_values};
pub use library::{Contents, Library};
pub use lookup::{Continuation, Knowledge};
#[cfg(any(test, target_os = "unknown"))]
pub use note::Note;
pub use note::Property;
pub use replay::Record;
pub use set_up::{moves_after, set_up};
pub use setting::{Origin, ReadOptions, Setting, Settled, Stated};
pub use text::{EncodingOptions, TextError, encoding_named, numbered_lines};
#[cfg(test)]
pub use tree::Builder;
#[cfg(any(test, target_os = "unknown"))]
pub use tree::Visit;
pub use tree::{NodeId, Play, Tree};
pub use value::{Tag, Value};
pub use words::counted;
