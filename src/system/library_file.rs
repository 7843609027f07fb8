//! Reading game and library files from disk, and locking a library so that it has only one writer.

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

/// Reads a file of at most `most_bytes`, and passes it to `work`. A database is read together with
/// its edit log. Every error names the file.
pub fn with_record_file<T>(
    path: &Path,
    options: ReadOptions,
    most_bytes: usize,
    work: impl FnOnce(&RecordFile) -> Result<T>,
) -> Result<T> {
    let open = || {
        let options =
            options.for_file_named(&path.file_name().unwrap_or_default().to_string_lossy());
        // Read the log before the file. If another process saves in between and removes the log,
        // the file that is read next already has those edits.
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

/// Whether the file and its edit log are both missing or empty, so that writing loses nothing.
pub fn is_unused(path: &Path) -> bool {
    let is_empty = |path: &Path| !path.metadata().is_ok_and(|file| file.len() > 0);
    is_empty(path) && edit_log_of(path).is_ok_and(|log| is_empty(&log))
}

pub fn edit_log_of(path: &Path) -> io::Result<PathBuf> {
    beside(path, "", ".edits")
}

/// Reads a database's edit log. A missing log reads as empty.
pub fn read_edit_log(path: &Path) -> Result<Vec<u8>> {
    let log = edit_log_of(path)?;
    match log.is_file().then(|| fs::read(&log)) {
        Some(Err(problem)) if problem.kind() != ErrorKind::NotFound => {
            Err(problem).with_context(|| log.display().to_string())
        }
        bytes => Ok(bytes.and_then(Result::ok).unwrap_or_default()),
    }
}

/// The path of a companion file, such as the lock or the edit log. Symbolic links are resolved
/// first, so that every link to a library gives the same path.
fn beside(path: &Path, prefix: &str, suffix: &str) -> io::Result<PathBuf> {
    let path = safe_write::destination(path)?;
    let mut name = OsString::from(prefix);
    name.extend([path.file_name().unwrap_or_default(), suffix.as_ref()]);
    Ok(path.with_file_name(name))
}

/// The exclusive right to write a library, among all Fivefold processes.
///
/// A library is saved by renaming a new file over it, so the lock is held on a separate file. The
/// operating system releases the lock when the process ends, even if it is killed.
pub struct Writer {
    path: PathBuf,
    lock_path: PathBuf,
    _lock: Handle,
    /// The file's length and modification time when the lock was taken, or after the last save.
    stamp: Option<(u64, SystemTime)>,
}

impl Writer {
    /// Takes the lock. Fails without waiting if the file cannot be written, or has another writer.
    pub fn claim(path: &Path) -> Result<Self> {
        let claim = || {
            check_is_writable(path)?;
            let lock_path = beside(path, ".", ".lock")?;
            let lock = lock(&lock_path)?;
            anyhow::Ok(Self { path: path.into(), lock_path, _lock: lock, stamp: stamp(path) })
        };
        claim().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Whether a program that ignores the lock, such as RenLib, has changed the file since it was
    /// claimed or last saved.
    pub fn was_overtaken(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }

    /// Replaces the file with what `fill` writes, and removes the edit log. So `fill` must include
    /// the logged edits.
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
        // Other errors are ignored. Some network drives have no locks, and writing there without
        // one is better than not being able to write at all.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another Fivefold is changing it. Try again once that has saved or ended");
        }
        // The previous holder deletes the lock file when it finishes, and a lock on a deleted file
        // keeps nobody out. So try again unless the path still names the file that was locked.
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
