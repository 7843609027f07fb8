//! Writing files so that nothing is lost: a full disk or a kill leaves the old file whole, and no
//! command writes over its input or over games.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::record;

/// What a file holds that would be a loss to overwrite by a slip.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Games,
    Weights,
    /// Cheap to make again.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum IfExists {
    Replace,
    Fail,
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
            _ => Ok(draft_for(&destination(path)?)?.close()?),
        }
    };
    check().with_context(|| format!("cannot write {}", path.display()))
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

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write(path, bytes, IfExists::Replace)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a new file beside `path`, and then gives it that name in one step.
pub fn write(path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
    if is_stream(path) && if_exists == IfExists::Replace {
        return fs::write(path, bytes);
    }
    let path = destination(path)?;
    let draft = draft_for(&path)?;
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let renamed = match if_exists {
        IfExists::Replace => draft.persist(path),
        IfExists::Fail => draft.persist_noclobber(path),
    };
    renamed.map(drop).map_err(|failure| failure.error)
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

/// Adds a record to the end of a file, whole or not at all. A log that grows for days cannot be
/// copied for each record.
pub fn append(file: &mut File, record: &[u8]) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    file.write_all(record).or_else(|problem| file.set_len(length).and(Err(problem)))
}

/// A device or a pipe, such as `/dev/stdout`, which has no contents to keep.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// A link stays a link, and what it leads to is replaced.
fn destination(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| path::absolute(path))
}

fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let old = path.metadata().ok().map(|file| file.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder = path.parent().unwrap_or(path);
    // Unlike a temporary file, the draft gets the permissions of any new one.
    let create = |name: &Path| File::create_new(name);
    let draft = tempfile::Builder::new().prefix(".fivefold-").make_in(folder, create)?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    Ok(draft)
}

fn contents(path: &Path) -> Contents {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).ok();
    match start.first_chunk() {
        Some(b"FFSP") => Contents::Games,
        Some(b"FFWT" | b"FFCP") => Contents::Weights,
        _ if record::is_record(&start) => Contents::Games,
        _ => Contents::Other,
    }
}
