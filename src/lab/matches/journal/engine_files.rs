//! The files that the engines of a match are made of, and whether they have changed.
//!
//! A rebuilt executable or a replaced weights file is another engine under the same command line.
//! Its games must not be counted together with those of the old one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};

use crate::lab::matches::command_line::{CommandLine, find_program};
use crate::lab::matches::entrant::Entrant;

/// The hash of each file's contents, by the key of its [`Mention`].
pub type Hashes = BTreeMap<String, String>;

/// Every path that the engines' command lines and `INFO` values could mean, and what was there
/// when the run began.
pub struct EngineFiles(Vec<(Mention, Option<Contents>)>);

/// A word of an engine's command line, or one of its `INFO` values, taken as a path.
struct Mention {
    /// The engine's number, where the word stands, and the word, as in `1:info:net.weights`. The
    /// key has no absolute path of its own, so that a match can move to another folder.
    key: String,
    engine: String,
    path: PathBuf,
}

struct Contents {
    hash: String,
    stamp: Option<Stamp>,
}

/// A file's length and the time of its last change.
type Stamp = (u64, SystemTime);

impl EngineFiles {
    /// Hashes all of the entrants' files except the `ignored` ones.
    pub fn read(entrants: &[Entrant], ignored: &[PathBuf]) -> Result<Self> {
        let ignored: Vec<PathBuf> = ignored.iter().map(path::absolute).collect::<Result<_, _>>()?;
        let mut files = Vec::new();
        for (number, entrant) in (1..).zip(entrants) {
            for mention in mentions(number, entrant)? {
                if !ignored.contains(&mention.path) {
                    let contents = mention.read()?;
                    files.push((mention, contents));
                }
            }
        }
        Ok(Self(files))
    }

    pub fn hashes(&self) -> Hashes {
        let entry = |(mention, contents): &(Mention, Option<Contents>)| {
            Some((mention.key.clone(), contents.as_ref()?.hash.clone()))
        };
        self.0.iter().filter_map(entry).collect()
    }

    /// Refuses files that differ from those that an earlier run recorded.
    pub fn check_against(&self, recorded: &Hashes) -> Result<()> {
        self.0.iter().try_for_each(|(mention, contents)| {
            mention.compare(recorded.get(&mention.key), contents.as_ref())
        })
    }

    /// Refuses a file that has changed during this run. Each game starts its engines afresh, so a
    /// rebuild takes effect at once. Only files whose stamp has changed are read again.
    pub fn check_again(&mut self) -> Result<()> {
        for (mention, contents) in &mut self.0 {
            if let Some(old) = contents.as_ref().filter(|old| old.stamp != stamp(&mention.path)) {
                let new = mention.read()?;
                mention.compare(Some(&old.hash), new.as_ref())?;
                *contents = new;
            }
        }
        Ok(())
    }
}

impl Mention {
    /// Returns `None` if the path is not that of a file.
    fn read(&self) -> Result<Option<Contents>> {
        let stamp = stamp(&self.path);
        let hash = self.path.is_file().then(|| hash_of(BufReader::new(File::open(&self.path)?)));
        let hash = hash.transpose().with_context(|| {
            format!("cannot read {} (--journal-ignore leaves a file out)", self.path.display())
        })?;
        Ok(hash.map(|hash| Contents { hash, stamp }))
    }

    fn compare(&self, old_hash: Option<&String>, new: Option<&Contents>) -> Result<()> {
        let (change, remedy) = match (old_hash, new.map(|new| &new.hash)) {
            (old, new) if old == new => return Ok(()),
            (None, _) => ("is new", "move the file away"),
            (_, None) => ("is missing", "put the old file back"),
            _ => ("has changed", "put the old file back"),
        };
        let Self { engine, path, .. } = self;
        let path = path.display();
        Err(anyhow!(
            "{path} {change}, so {engine} is no longer the engine that began this match\n\
             The journal keeps its results. To add to them, {remedy}. To measure the engine as it \
             is now, name another --journal.\n\
             If the file has no effect on play, as with a log, add --journal-ignore {path}"
        ))
    }
}

/// The words that could name a file of the engine with this number.
fn mentions(number: usize, entrant: &Entrant) -> Result<Vec<Mention>> {
    let cannot_run = || format!("cannot run {}", entrant.command);
    let line = CommandLine::parse(&entrant.command).with_context(cannot_run)?;
    let executable = line.executable().unwrap_or_else(|| line.program.as_str().into());
    let mut paths = vec![("program", line.program.clone(), executable)];
    for word in line.arguments.iter().flat_map(|argument| words_within(argument)) {
        // A wrapper such as `nice pbrain-x` looks its argument up in PATH.
        let local = line.resolve(&word);
        let path = if local.is_file() { local } else { find_program(&word).unwrap_or(local) };
        paths.push(("argument", word, path));
    }
    for value in entrant.options.iter().map(|(_, value)| value.trim()) {
        paths.push(("info", value.into(), line.resolve(value)));
    }
    let mention = |(place, word, path): (&str, String, PathBuf)| {
        let key = format!("{number}:{place}:{word}");
        Ok(Mention { key, engine: entrant.name.clone(), path: path::absolute(path)? })
    };
    paths.into_iter().filter(|(_, word, _)| !word.is_empty()).map(mention).collect()
}

/// An argument and the parts of it that could be paths: the words of a nested command line, as in
/// `sh -c './engine -q'`, and the value of an option such as `--config=engine.toml`.
fn words_within(argument: &str) -> Vec<String> {
    let mut words = shlex::split(argument).unwrap_or_default();
    words.push(argument.into());
    let values = words.iter().filter_map(|word| Some(word.split_once('=')?.1.to_owned()));
    words.extend(values.collect::<Vec<_>>());
    words.sort();
    words.dedup();
    words
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// The 64-bit FNV-1a of a stream, in hexadecimal. Journals store it, so it must never change.
pub fn hash_of(source: impl BufRead) -> io::Result<String> {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in source.bytes() {
        hash = (hash ^ u64::from(byte?)).wrapping_mul(0x0100_0000_01b3);
    }
    Ok(format!("{hash:016x}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(super::hash_of(b"foobar".as_slice()).unwrap(), "85944171f73967e8");
    }
}
