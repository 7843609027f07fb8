//! Writes files without losing data. A full disk or a killed process leaves the old file intact,
//! and no command overwrites its own input, or replaces games or weights with another kind of file.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::record::{self, Format, ReadOptions};
pub use crate::system::safe_write::{IfExists, append, write, write_whole};
use crate::system::safe_write::{is_stream, rehearse};

/// The kind of data in a file. Games and weights are protected from being overwritten by mistake.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Games,
    Weights,
    /// Anything else, which is taken to be cheap to make again.
    Other,
}

/// Checks that `path` can be written, and that it holds no games or weights unless the command
/// writes the same kind. Call this before the work starts.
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

/// Whether the file is missing or empty, so that writing it loses nothing.
pub fn is_unused(path: &Path) -> bool {
    !path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Fails if `output` is the same file as `input`, even under another name. An `input` of `None`
/// means standard input.
pub fn check_is_not(output: &Path, input: Option<&Path>) -> Result<()> {
    // Open only regular files, because opening a pipe could block for ever.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = input.map_or_else(|| Handle::stdin().ok(), handle);
    let is_same = input.is_some() && input == handle(output);
    ensure!(!is_same, "{} is an input too, and would be overwritten", output.display());
    Ok(())
}

/// Fails if one of the outputs is one of the inputs.
pub fn check_are_not_among(outputs: &[&Path], inputs: &[PathBuf]) -> Result<()> {
    let existing = outputs.iter().filter(|output| output.exists());
    let mut pairs = existing.flat_map(|output| inputs.iter().map(move |input| (output, input)));
    pairs.try_for_each(|(output, input)| check_is_not(output, Some(input)))
}

/// Checks that games can be written to `path`. A file that exists is replaced only if the user asks.
pub fn check_new_games(path: &Path, replaces: bool) -> Result<()> {
    check(path, Contents::Games)?;
    refuse_if_used(path, is_unused(path) || is_stream(path) || replaces)
}

pub fn refuse_if_used(path: &Path, may_write: bool) -> Result<()> {
    ensure!(
        may_write,
        "{} already exists: choose another name. --force would discard all that it holds",
        path.display()
    );
    Ok(())
}

/// Opens a file to read and [`append`] to, and locks it so that no other run can do the same.
pub fn open_log(path: &Path) -> Result<File> {
    ensure!(!is_stream(path), "it is not a file");
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    ensure!(
        !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
        "another run is writing to it"
    );
    Ok(file)
}

/// Guesses what a file holds from its name and its first bytes.
fn contents(path: &Path) -> Contents {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).ok();
    let named = path.to_str().and_then(Format::of_name).filter(|_| !start.is_empty());
    let is_record =
        match record::format_of(&start, ReadOptions { format: named, ..ReadOptions::default() }) {
            // For these two formats, only the file's name is trusted. A review page starts like a
            // .rif file's XML, and any unrecognised data, such as gzip, is taken for a move string.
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
