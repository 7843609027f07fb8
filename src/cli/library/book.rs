//! The library that `fivefold library expand` works on, and how it is saved.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::options::writable_format;
use crate::analysis::expansion::Expansion;
use crate::game::Rule;
use crate::record::database::{Database, Key};
use crate::record::{
    Contents, Format, Input, Library, MOST_FILE_BYTES, ReadOptions, Setting, Stated, Tree,
    join_libraries,
};
use crate::system::library_file::{Writer, is_unused, read_library, with_record_file};

/// The library that is being expanded, and the lock on its file.
pub struct Book<'a> {
    pub path: &'a Path,
    format: Format,
    pub options: ReadOptions,
    pub library: Library,
    writer: Writer,
    /// Whether another program has saved the file since it was opened. If so, every save first
    /// merges that file with this library.
    is_shared: bool,
}

impl<'a> Book<'a> {
    pub fn open(path: &'a Path, options: ReadOptions) -> Result<Self> {
        let format = writable_format(path)?;
        let writer = Writer::claim(path)?;
        let library = match is_unused(path) {
            true => empty_library(format, options),
            false => read_whole(path, format, options)?,
        };
        Ok(Self { path, format, options, library, writer, is_shared: false })
    }

    /// Copies the expansion's new moves and values into the library.
    pub fn take_in(&mut self, expansion: &mut Expansion) -> Result<()> {
        let (revisions, grown) = (expansion.take_revisions(), expansion.tree());
        match &mut self.library.contents {
            Contents::Trees(trees) => {
                let is_own =
                    |tree: &&mut Tree| (tree.rule(), tree.size()) == (grown.rule(), grown.size());
                trees.iter_mut().filter(is_own).for_each(|tree| tree.clone_from(grown));
                Ok(())
            }
            Contents::Database(database) => {
                // Fail now if a database cannot hold this rule, even if there is nothing to write
                // yet.
                Key::of(&grown.empty_board())?;
                revisions.iter().try_for_each(|revision| {
                    let key = Key::of(&revision.board)?;
                    database.edit(&key, |entry| entry.value = revision.applied_to(entry.value))
                })
            }
        }
    }

    /// The part of the library that is being expanded.
    pub fn tree(&self) -> Result<Tree> {
        Ok(self.library.tree(self.options)?.into_owned())
    }

    /// Joins a tree's moves and labels to the library, and saves it.
    pub fn add(&mut self, additions: Tree) -> Result<()> {
        if additions.count_moves() == 0 {
            return Ok(());
        }
        self.library = self.joined(self.library.clone(), Library::of_tree(additions))?;
        self.save()
    }

    pub fn save(&mut self) -> Result<()> {
        self.is_shared |= self.writer.was_overtaken();
        let bytes = match self.is_shared {
            true => self.bytes_of(
                &self.joined(read_library(self.path, self.options)?, self.library.clone())?,
            )?,
            false => self.bytes_of(&self.library)?,
        };
        self.writer.save(|mut file| Ok(file.write_all(&bytes)?))
    }

    fn joined(&self, first: Library, second: Library) -> Result<Library> {
        let input = |library| Input { name: self.path.display().to_string(), library };
        let inputs = [first, second].map(input);
        Ok(join_libraries(inputs.into(), self.format, self.options.encoding, self.options)?.library)
    }

    pub fn bytes_of(&self, library: &Library) -> Result<Vec<u8>> {
        let bytes = library.to_bytes(self.format, self.options.encoding);
        bytes.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn empty_library(format: Format, options: ReadOptions) -> Library {
    let likely_rule = (format == Format::RenLib).then_some(Rule::Renju);
    let stated = Stated { likely_rule, ..Stated::default() };
    match format {
        Format::Database => Library::new(Contents::Database(Database::default())),
        _ => Library::of_tree(Tree::new(Setting::settle(stated, options))),
    }
}

/// Reads a library, and refuses the file if saving it again would lose anything or change its
/// format.
fn read_whole(path: &Path, format: Format, options: ReadOptions) -> Result<Library> {
    with_record_file(path, options, MOST_FILE_BYTES, |file| {
        let library = file.library()?;
        let reasons = match file.plain_format() == Some(format) {
            true => library.left_out.join(" "),
            false => "It is gzipped, or not in the format that its name says.".into(),
        };
        ensure!(
            reasons.is_empty(),
            "it could not be saved again as it is. Convert it to a new file, and expand that. {reasons}"
        );
        Ok(library)
    })
}
