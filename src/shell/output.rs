//! Writing files so that nothing is lost: a full disk or a kill leaves the old file whole, and no
//! command writes over its input or over games.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::record::{self, Format, ReadOptions};
pub use crate::system::safe_write::{IfExists, append, write, write_whole};
use crate::system::safe_write::{is_stream, rehearse};

/// What a file holds that would be a loss to overwrite by a slip.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Games,
    Weights,
    /// Cheap to make again.
    Other,
}

/// Makes sure, before any work is done, that `path` can be written and is not something else.
pub fn check(path: &Path, writes: Contents) -> Result<()> {
    let check = || -> Result<()> {
        ensure!(!path.is_dir(), "it is a folder");
        if is_stream(path) {
            return Ok(());
        }
        match contents(path) {
            Contents::Games if writes != Contents::Games => bail!("it holds games"),
            Contents::Weights if writes != Contents::Weights => bail!("it holds weights"),
            _ => Ok(rehearse(path)?),
        }
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether there is nothing to lose under this name.
pub fn is_unused(path: &Path) -> bool {
    !path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Refuses an output that is an input under any name. `None` stands for standard input.
pub fn check_is_not(output: &Path, input: Option<&Path>) -> Result<()> {
    // Opening a pipe could wait for ever.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = input.map_or_else(|| Handle::stdin().ok(), handle);
    let is_same = input.is_some() && input == handle(output);
    ensure!(!is_same, "{} is an input too, and would be overwritten", output.display());
    Ok(())
}

/// Opens a file to read and [`append`] to, which no other run may do meanwhile.
pub fn open_log(path: &Path) -> Result<File> {
    ensure!(!is_stream(path), "it is not a file");
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    ensure!(
        !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
        "another run is writing to it"
    );
    Ok(file)
}

fn contents(path: &Path) -> Contents {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).ok();
    let named = path.to_str().and_then(Format::of_name).filter(|_| !start.is_empty());
    let is_record =
        match record::format_of(&start, ReadOptions { format: named, ..ReadOptions::default() }) {
            // A page of ours begins as XML does, and a gzipped file shows no format.
            Format::Rif | Format::MoveString => named.is_some(),
            _ => true,
        };
    match start.first_chunk() {
        Some(b"FFSP") => Contents::Games,
        Some(b"FFWT" | b"FFCP") => Contents::Weights,
        _ if is_record => Contents::Games,
        _ => Contents::Other,
    }
}
