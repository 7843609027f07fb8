//! Replacing a file in one step, so that a full disk or a kill leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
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

/// Goes through the motions of a write, without touching the file.
pub fn rehearse(path: &Path) -> io::Result<()> {
    draft_for(&destination(path)?)?.close()
}

/// A device or a pipe, such as `/dev/stdout`, which has no contents to keep.
pub fn is_stream(path: &Path) -> bool {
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
