//! Replacing a file in one step, so that a full disk or a kill leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

#[derive(Clone, Copy, PartialEq)]
pub enum IfExists {
    Replace,
    Fail,
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write(path, bytes, IfExists::Replace)
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn write(path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
    if is_stream(path) && if_exists == IfExists::Replace {
        return fs::write(path, bytes);
    }
    write_with(path, if_exists, |mut file| file.write_all(bytes))
}

/// Fills a new file beside `path`, and then gives it that name in one step.
pub fn write_with<E: From<io::Error>>(
    path: &Path,
    if_exists: IfExists,
    fill: impl FnOnce(&File) -> Result<(), E>,
) -> Result<(), E> {
    let path = destination(path)?;
    let draft = draft_for(&path)?;
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    let renamed = match if_exists {
        IfExists::Replace => draft.persist(path),
        IfExists::Fail => draft.persist_noclobber(path),
    };
    Ok(renamed.map(drop).map_err(|failure| failure.error)?)
}

/// Adds a record to the end of a file, whole or not at all. A log that grows for days cannot be
/// copied for each record.
pub fn append(file: &mut File, record: &[u8]) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    file.write_all(record).or_else(|problem| file.set_len(length).and(Err(problem)))
}

/// Goes through the motions of a write, without touching the file.
pub fn rehearse(path: &Path) -> io::Result<()> {
    draft_for(&destination(path)?)?.close()
}

/// A device or a pipe, such as `/dev/stdout`, which has no contents to keep.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// The file that a write to `path` replaces. A link stays a link, even if what it leads to does not
/// exist yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let old = path.metadata().ok().map(|file| file.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder = path.parent().unwrap_or(path);
    // Unlike a temporary file, the draft gets the permissions of any new one.
    let create = |name: &Path| File::create_new(name);
    if !folder.is_dir() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
    }
    let draft = tempfile::Builder::new().prefix(".fivefold-").make_in(folder, create)?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    Ok(draft)
}
