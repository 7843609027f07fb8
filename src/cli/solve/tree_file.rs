//! The file of `solve --tree`, and the checkpoint beside it from which a long proof is resumed.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::analysis::solve::{Detail, Proof};
use crate::cli::library::writable_format;
use crate::game::Board;
use crate::record::{
    Format, Input, Library, MOST_FILE_BYTES, ReadOptions, Record, Setting, Tree, join_libraries,
};
use crate::search::prover::Prover;
use crate::shell::console::warn;
use crate::shell::output;
use crate::system::files;
use crate::system::library_file::{Writer, is_unused};

const SAVE_INTERVAL: Duration = Duration::from_secs(120);
/// A shorter run is quicker to repeat than to clean up after.
const SHORTEST_SAVED: Duration = Duration::from_secs(1);
const MOST_CHECKPOINT_BYTES: usize = u32::MAX as usize;

pub struct TreeFile<'a> {
    path: &'a Path,
    format: Format,
    writer: Writer,
    board: &'a Board,
    checkpoint: PathBuf,
    saved: Instant,
}

/// What a tree's file holds.
pub struct Written {
    pub moves: usize,
    pub detail: Detail,
}

impl<'a> TreeFile<'a> {
    /// Makes sure before the work starts that a proof of this position can be written.
    pub fn claim(path: &'a Path, record: &'a Record, replaces: bool) -> Result<Self> {
        let (format, writer) = (writable_format(path)?, Writer::claim(path)?);
        output::refuse_if_used(path, is_unused(path) || replaces)?;
        let checkpoint = path.with_added_extension("checkpoint");
        let file =
            Self { path, format, writer, board: &record.board, checkpoint, saved: Instant::now() };
        let mut sample = Tree::new(Setting::certain(record.board.size(), record.board.rule));
        sample.add_game(&record.board, record.set_up)?;
        file.bytes_of(sample)?;
        Ok(file)
    }

    /// Loads the checkpoint, if there is one. Returns whether there was.
    pub fn resume(&self, prover: &mut Prover) -> Result<bool> {
        if !self.checkpoint.exists() {
            return Ok(false);
        }
        let bytes = files::read(&self.checkpoint, MOST_CHECKPOINT_BYTES);
        bytes.and_then(|bytes| prover.load(&bytes, self.board)).with_context(|| {
            format!(
                "cannot resume from {}; choose another name for the tree, or delete it",
                self.checkpoint.display()
            )
        })?;
        Ok(true)
    }

    /// Saves a checkpoint if one is due.
    pub fn save_if_due(&mut self, prover: &Prover) {
        if self.saved.elapsed() >= SAVE_INTERVAL {
            self.save_or_warn(prover);
            self.saved = Instant::now();
        }
    }

    /// Saves a long proof once more, in case its tree cannot be written.
    pub fn save_before_writing(&self, prover: &Prover, time: Duration) {
        if time >= SAVE_INTERVAL {
            self.save_or_warn(prover);
        }
    }

    /// Saves a checkpoint of a run that has ended without a proof. Returns its path, if the run was
    /// long enough to get one.
    pub fn save_unfinished(&self, prover: &Prover, time: Duration) -> Result<Option<&Path>> {
        let is_worth_it = time >= SHORTEST_SAVED || self.checkpoint.exists();
        is_worth_it.then(|| self.save(prover).map(|()| self.checkpoint.as_path())).transpose()
    }

    /// Writes the tree, and then removes the checkpoint.
    pub fn write(&mut self, proof: &Proof, record: &Record) -> Result<Written> {
        let (tree, detail) = proof.tree(record.set_up, record.rows.symmetry())?;
        let moves = tree.count_moves();
        let bytes = self.bytes_of(tree)?;
        self.writer.save(|mut file| Ok(file.write_all(&bytes)?))?;
        std::fs::remove_file(&self.checkpoint).ok();
        Ok(Written { moves, detail })
    }

    /// A failure must not end the proof, so it is only reported.
    fn save_or_warn(&self, prover: &Prover) {
        self.save(prover).unwrap_or_else(|problem| warn(format!("warning: {problem:#}")));
    }

    fn save(&self, prover: &Prover) -> Result<()> {
        output::write_whole(&self.checkpoint, &prover.to_bytes(self.board))
    }

    fn bytes_of(&self, tree: Tree) -> Result<Vec<u8>> {
        let encode = || {
            let mut library = Library::of_tree(tree);
            if self.format == Format::Database {
                let input = Input { name: "the proof".into(), library };
                library =
                    join_libraries(vec![input], self.format, None, ReadOptions::default())?.library;
            }
            let bytes = library.to_bytes(self.format, None)?;
            ensure!(
                bytes.len() <= MOST_FILE_BYTES,
                "it would be over {} MB, which is too large to open. A .lib file is the smallest",
                MOST_FILE_BYTES >> 20
            );
            Ok(bytes)
        };
        encode().with_context(|| format!("cannot write {}", self.path.display()))
    }
}
