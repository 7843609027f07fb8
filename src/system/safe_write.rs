//! Replaces files atomically, so that a full disk or a killed process leaves the old file intact.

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

/// Writes a file atomically. A device or a pipe cannot be replaced, so it is written directly.
pub fn write(path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
    if is_stream(path) && if_exists == IfExists::Replace {
        return fs::write(path, bytes);
    }
    write_with(path, if_exists, |mut file| file.write_all(bytes))
}

/// Lets `fill` write a temporary file in the destination's folder, and then renames that file.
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

/// Appends a record to a file, and removes the partial record if the write fails. This is for logs
/// that grow too large to rewrite for each record.
pub fn append(file: &mut File, record: &[u8]) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    file.write_all(record).or_else(|problem| file.set_len(length).and(Err(problem)))
}

/// Checks that `path` can be written, by creating and deleting a temporary file beside it.
pub fn rehearse(path: &Path) -> io::Result<()> {
    draft_for(&destination(path)?)?.close()
}

/// Whether the path is a device or a pipe, such as `/dev/stdout`, which has no contents to protect.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// Follows symbolic links to the file that a write to `path` should replace, even if that file does
/// not exist yet. Replacing the target instead of `path` keeps the link.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    /// Linux has the same limit.
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Creates the temporary file that will replace `path`, with the old file's permissions if any.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let old = path.metadata().ok().map(|file| file.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder = path.parent().unwrap_or(path);
    // By default `tempfile` makes a file that only its owner can read. Use normal permissions.
    let create = |name: &Path| File::create_new(name);
    if !folder.is_dir() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
    }
    let draft = tempfile::Builder::new().prefix(".fivefold-").make_in(folder, create)?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    Ok(draft)
}
