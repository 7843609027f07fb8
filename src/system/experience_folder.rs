//! The folder of experience files, with one file for each position.
//!
//! A thread of its own does all the file work, so a slow or broken disk never holds up a move. The
//! engine just plays without the experience that it cannot read or write.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::time::{Duration, SystemTime};
use std::{process, thread};

use super::files;

/// The subfolder that Fivefold makes in the host's folder, which other engines may share.
const NAME: &str = "fivefold-experience";
const ENDING: &str = "exp";
const MOST_FILE_BYTES: usize = 128 << 10;
/// The folder is trimmed to this size. Between two trims a process adds at most 2 MB.
const TRIMMED_BYTES: u64 = 15 << 20;
const WRITES_BETWEEN_TRIMS: usize = 32;
/// The jobs that may wait for a stalled disk. Any more are dropped. The turn that decides a game
/// rewrites the files of all its earlier turns at once.
const MOST_WAITING_JOBS: usize = 32;

enum Job {
    /// Sends back a file's bytes, which are empty if it cannot be read.
    Read(u64, Sender<Vec<u8>>),
    Write(u64, Vec<u8>),
    /// Answers once all earlier jobs are done.
    Flush(Sender<()>),
}

pub struct ExperienceFolder {
    jobs: SyncSender<Job>,
    faults: Receiver<String>,
}

impl ExperienceFolder {
    /// Touches no file yet. The subfolder is made by the first write.
    pub fn within(hosts_folder: &Path) -> io::Result<Self> {
        let (folder, (jobs, queue)) = (hosts_folder.join(NAME), sync_channel(MOST_WAITING_JOBS));
        let (report, faults) = channel();
        thread::Builder::new().spawn(move || work(&folder, &queue, &report))?;
        Ok(Self { jobs, faults })
    }

    /// Tells once why the first write failed, if it has. A folder that fails then is most likely
    /// the wrong one, whereas a later failure is a mishap.
    pub fn fault(&self) -> Option<String> {
        self.faults.try_recv().ok()
    }

    /// The bytes that are stored for a position's key, or `None` if the disk is too slow. They are
    /// empty if the position has no file.
    pub fn read(&self, key: u64, patience: Duration) -> Option<Vec<u8>> {
        self.ask(|answer| Job::Read(key, answer), patience)
    }

    /// Returns at once, and writes the file later.
    pub fn write(&self, key: u64, bytes: Vec<u8>) {
        self.jobs.try_send(Job::Write(key, bytes)).ok();
    }

    /// Waits for the writes so far, unless the disk is too slow.
    pub fn flush(&self, patience: Duration) {
        self.ask(Job::Flush, patience);
    }

    fn ask<T>(&self, job: impl FnOnce(Sender<T>) -> Job, patience: Duration) -> Option<T> {
        let (sender, answer) = channel();
        self.jobs.try_send(job(sender)).ok()?;
        answer.recv_timeout(patience).ok()
    }
}

fn work(folder: &Path, jobs: &Receiver<Job>, faults: &Sender<String>) {
    let path_of = |key: u64| folder.join(format!("{key:016x}.{ENDING}"));
    let mut writes: usize = 0;
    for job in jobs {
        match job {
            Job::Read(key, answer) => {
                answer.send(files::read(&path_of(key), MOST_FILE_BYTES).unwrap_or_default()).ok();
            }
            Job::Write(key, bytes) => {
                let is_trim_due = writes.is_multiple_of(WRITES_BETWEEN_TRIMS);
                let written = replace(folder, &path_of(key), &bytes)
                    .and_then(|()| if is_trim_due { trim(folder, TRIMMED_BYTES) } else { Ok(()) });
                if let Err(problem) = written {
                    let fault = format!("cannot write in {}: {problem}", folder.display());
                    match writes {
                        0 => drop(faults.send(fault)),
                        _ => log::warn!("{fault}"),
                    }
                }
                writes += 1;
            }
            Job::Flush(answer) => drop(answer.send(())),
        }
    }
}

/// Writes under another name and then renames, so that a second process never reads half a file.
fn replace(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::create_dir(folder) {
        Err(problem) if problem.kind() != ErrorKind::AlreadyExists => return Err(problem),
        _ => {}
    }
    let draft = folder.join(format!("draft-{}.{ENDING}", process::id()));
    let written = fs::write(&draft, bytes).and_then(|()| rename_when_free(&draft, path));
    if written.is_err() {
        fs::remove_file(draft).ok();
    }
    written
}

/// Windows may refuse to replace a file while another engine or a virus scanner is reading it.
fn rename_when_free(draft: &Path, path: &Path) -> io::Result<()> {
    for milliseconds in [1, 4, 16, 64] {
        if fs::rename(draft, path).is_ok() {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(milliseconds));
    }
    fs::rename(draft, path)
}

/// Removes the files that were written longest ago, which includes any drafts left by a kill.
fn trim(folder: &Path, most_bytes: u64) -> io::Result<()> {
    /// A disk gives each file whole blocks of this size.
    const BLOCK_BYTES: u64 = 4096;
    let describe = |entry: fs::DirEntry| {
        let (path, file) = (entry.path(), entry.metadata().ok()?);
        let is_ours = path.extension().is_some_and(|ending| ending == ENDING);
        is_ours.then_some((file.modified().ok()?, file.len().next_multiple_of(BLOCK_BYTES), path))
    };
    let mut files: Vec<(SystemTime, u64, PathBuf)> =
        fs::read_dir(folder)?.flatten().filter_map(describe).collect();
    files.sort();
    let mut kept_bytes = 0;
    for (_, bytes, path) in files.into_iter().rev() {
        kept_bytes += bytes;
        if kept_bytes > most_bytes {
            // Another process may have removed it already.
            fs::remove_file(path).ok();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_replaced_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let taken = folder.path().join("taken.exp");
        fs::create_dir(&taken).unwrap();
        assert!(replace(folder.path(), &taken, b"experience").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn trimming_removes_the_oldest_files_and_only_our_own() {
        let folder = tempfile::tempdir().unwrap();
        for (age, name) in (0..).zip(["new.exp", "middle.exp", "old.exp", "notes.txt"]) {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(5000).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        trim(folder.path(), 20_000).unwrap();
        let exists = |name| folder.path().join(name).exists();
        assert_eq!(
            ["new.exp", "middle.exp", "old.exp", "notes.txt"].map(exists),
            [true, true, false, true]
        );
    }
}
