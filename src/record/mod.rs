//! Game records as people and programs save them: bytes in, and a checked game out.
//!
//! Each format has a file that reads it into a [`draft`], and the draft is then played through.

mod draft;
mod move_string;
mod psq;
mod replay;
mod sgf;
mod sgf_syntax;
#[cfg(test)]
mod tests;
mod text;

use anyhow::Result;

pub use draft::{Cause, ReadOptions, StatedResult};
pub use psq::{PsqFile, result_in_name};
pub use replay::Record;
pub use sgf::SgfGame;
pub use text::{decode, encoding_named, numbered_lines};

/// Reads a .psq file, an SGF file or a move string, telling them apart by how they begin.
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Record> {
    let text = decode(bytes, options.encoding)?;
    let draft = if psq::is_psq(&text) {
        psq::parse(&text, options)?
    } else if sgf::is_sgf(&text) {
        sgf::parse(bytes, &text, options)?
    } else {
        move_string::parse(&text, options)?
    };
    Record::replay(draft, options)
}

/// Whether a file that begins with these bytes is a .psq or SGF file.
pub fn is_record(start: &[u8]) -> bool {
    decode(start, None).is_ok_and(|text| psq::is_psq(&text) || sgf::is_sgf(&text))
}
