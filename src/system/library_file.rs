//! Files of games on disk: reading one whole, and being the only writer of one.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::files;
use super::safe_write::{self, IfExists};
use crate::record::{Library, MOST_FILE_BYTES, ReadOptions, RecordFile};

/// Opens a file of at most so many bytes. A database comes with the edits that it has not saved yet.
/// Any error names the file.
pub fn with_record_file<T>(
    path: &Path,
    options: ReadOptions,
    most_bytes: usize,
    work: impl FnOnce(&RecordFile) -> Result<T>,
) -> Result<T> {
    let open = || {
        let options =
            options.for_file_named(&path.file_name().unwrap_or_default().to_string_lossy());
        // The log comes first: if a save removes it meanwhile, the file that is read next has it all.
        let edit_log = read_edit_log(path)?;
        let bytes = match files::read(path, most_bytes) {
            Err(_) if !edit_log.is_empty() && !path.exists() => Vec::new(),
            bytes => bytes?,
        };
        work(&RecordFile::open_within(&bytes, options, most_bytes)?.with_edit_log(&edit_log))
    };
    open().with_context(|| path.display().to_string())
}

pub fn read_library(path: &Path, options: ReadOptions) -> Result<Library> {
    with_record_file(path, options, MOST_FILE_BYTES, |file| file.library())
}

/// Whether there is nothing to lose under this name.
pub fn is_unused(path: &Path) -> bool {
    let is_empty = |path: &Path| !path.metadata().is_ok_and(|file| file.len() > 0);
    is_empty(path) && edit_log_of(path).is_ok_and(|log| is_empty(&log))
}

pub fn edit_log_of(path: &Path) -> io::Result<PathBuf> {
    beside(path, "", ".edits")
}

/// The log's bytes, of which there are none if it does not exist.
pub fn read_edit_log(path: &Path) -> Result<Vec<u8>> {
    let log = edit_log_of(path)?;
    match log.is_file().then(|| fs::read(&log)) {
        Some(Err(problem)) if problem.kind() != ErrorKind::NotFound => {
            Err(problem).with_context(|| log.display().to_string())
        }
        bytes => Ok(bytes.and_then(Result::ok).unwrap_or_default()),
    }
}

/// A name next to the file that `path` leads to, so that every link to that file gives the same one.
fn beside(path: &Path, prefix: &str, suffix: &str) -> io::Result<PathBuf> {
    let path = safe_write::destination(path)?;
    let mut name = OsString::from(prefix);
    name.extend([path.file_name().unwrap_or_default(), suffix.as_ref()]);
    Ok(path.with_file_name(name))
}

/// The sole right to write a library, among all Fivefold processes.
///
/// A library is saved by renaming a new file over it, so the lock is held on another file. The
/// system lifts the lock when a process ends, however that happens.
pub struct Writer {
    path: PathBuf,
    lock_path: PathBuf,
    _lock: Handle,
    /// The file as it was when the lock was taken, or last saved.
    stamp: Option<(u64, SystemTime)>,
}

impl Writer {
    /// Refuses at once if the file cannot be written, or has another writer.
    pub fn claim(path: &Path) -> Result<Self> {
        let claim = || {
            check_is_writable(path)?;
            let lock_path = beside(path, ".", ".lock")?;
            let lock = lock(&lock_path)?;
            anyhow::Ok(Self { path: path.into(), lock_path, _lock: lock, stamp: stamp(path) })
        };
        claim().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Whether a program that knows nothing of the lock, such as RenLib, has saved the file.
    pub fn was_overtaken(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }

    /// Replaces the file. The new one must hold the logged edits too, as their log is removed.
    pub fn save(&mut self, fill: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        let save = || {
            safe_write::write_with(&self.path, IfExists::Replace, fill)?;
            match fs::remove_file(edit_log_of(&self.path)?) {
                Err(problem) if problem.kind() != ErrorKind::NotFound => Err(problem.into()),
                _ => anyhow::Ok(()),
            }
        };
        save().with_context(|| format!("cannot write {}", self.path.display()))?;
        self.stamp = stamp(&self.path);
        Ok(())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        fs::remove_file(&self.lock_path).ok();
    }
}

pub fn check_is_writable(path: &Path) -> Result<()> {
    ensure!(path.is_file() || !path.exists(), "it is not a file");
    Ok(safe_write::rehearse(path)?)
}

fn lock(path: &Path) -> Result<Handle> {
    loop {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some network drives have no locks. Writing there without one is the lesser evil.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another Fivefold is changing it. Try again once that has saved or ended");
        }
        // The last holder removes the file as it leaves, and a lock on a removed file binds nobody.
        let handle = Handle::from_file(file)?;
        if Handle::from_path(path).is_ok_and(|named| named == handle) {
            return Ok(handle);
        }
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}
