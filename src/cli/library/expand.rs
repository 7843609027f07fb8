//! `fivefold library expand`: searches positions and adds the results to an opening book.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::options::{ReadArgs, writable_format};
use crate::analysis::Limits;
use crate::analysis::expansion::Expansion;
use crate::api::Engine;
use crate::game::{Ending, Rule};
use crate::record::database::{Database, Key};
use crate::record::{
    Contents, Format, Input, Library, MOST_FILE_BYTES, Origin, ReadOptions, Setting, Stated, Tree,
    counted, join_libraries,
};
use crate::shell::console::{progress_bar, say, say_of};
use crate::shell::options::seconds;
use crate::shell::signals::stop_flag;
use crate::shell::source::describe_rule;
use crate::system::library_file::{Writer, is_unused, read_library, with_record_file};

const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// Extend a library below a position with the engine's moves and values
///
/// The new values are backed up to that position by minimax. The file is created if it does not
/// exist. It is saved every minute, and when the command is stopped. Run the same command again to
/// continue. Existing moves, comments and labels are kept.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold library expand book.db kagetsu --time 600")]
pub struct Args {
    /// A .lib, .sgf or .db file
    file: PathBuf,
    /// Moves such as h8i9j8, or an opening's name [default: the empty board]
    moves: Vec<String>,
    /// Total running time in seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,
    /// Nodes to search in each position
    #[arg(long, default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (options, stop) = (args.read.options_for(&args.moves), stop_flag()?);
    let mut book = Book::open(&args.file, options)?;
    let setting = book.library.setting(options);
    let game = args.read.game_of(None, &args.moves, setting)?;
    ensure!(game.ending == Ending::Open, "the game is over. {}", game.summary());
    let moves_before = book.library.count(setting);
    let mut tree = book.library.tree(options)?.into_owned();
    // The values that are about to be written name the rule, so the file should name it too.
    tree.setting.rule.origin = tree.setting.rule.origin.min(Origin::Likely);
    let mut expansion = Expansion::new(tree, &game.board.image(game.rows.symmetry()))?;
    // Serialise the library once now, so that a format error is reported before the search starts.
    book.take_in(&mut expansion)?;
    book.bytes_of(&book.library)?;

    let mut engine = Engine::new();
    engine.set_threads(args.threads.into());
    engine.set_stop_flag(stop.clone());
    let (began, mut saved) = (Instant::now(), Instant::now());
    let bar = progress_bar(args.time.as_secs() as usize, "seconds");
    let limits = Limits { nodes: Some(args.nodes), time: Some(args.time), depth: None };
    while began.elapsed() < args.time && !stop.load(Ordering::Relaxed) {
        if !engine.expand(&mut expansion, limits)? {
            break;
        }
        bar.set_position(began.elapsed().as_secs());
        if saved.elapsed() >= SAVE_INTERVAL {
            book.save(&mut expansion)?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    book.save(&mut expansion)?;

    let moves = book.library.count(setting);
    let added = counted(moves - moves_before, "move");
    say_of(&args.file, &[format!("{added} added, {moves} in all.")]);
    let standing =
        expansion.score().map(|it| format!(" with {}", it.in_brief())).unwrap_or_default();
    let (mover, rule) = (game.board.to_move, describe_rule(setting, options));
    say(format!("{mover} is to move{standing}, on {} under the rule {rule}.", game.board.size()));
    Ok(())
}

/// The library that is being expanded, and the lock on its file.
struct Book<'a> {
    path: &'a Path,
    format: Format,
    options: ReadOptions,
    library: Library,
    writer: Writer,
    /// Whether another program has saved the file since it was opened. If so, every save first
    /// merges that file with this library.
    is_shared: bool,
}

impl<'a> Book<'a> {
    fn open(path: &'a Path, options: ReadOptions) -> Result<Self> {
        let format = writable_format(path)?;
        let writer = Writer::claim(path)?;
        let library = match is_unused(path) {
            true => empty_library(format, options),
            false => read_whole(path, format, options)?,
        };
        Ok(Self { path, format, options, library, writer, is_shared: false })
    }

    /// Copies the expansion's new moves and values into the library.
    fn take_in(&mut self, expansion: &mut Expansion) -> Result<()> {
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

    fn save(&mut self, expansion: &mut Expansion) -> Result<()> {
        self.take_in(expansion)?;
        self.is_shared |= self.writer.was_overtaken();
        let bytes = match self.is_shared {
            true => self.bytes_of(&self.joined_with_file()?)?,
            false => self.bytes_of(&self.library)?,
        };
        self.writer.save(|mut file| Ok(file.write_all(&bytes)?))
    }

    fn joined_with_file(&self) -> Result<Library> {
        let input = |library| Input { name: self.path.display().to_string(), library };
        let inputs = [read_library(self.path, self.options)?, self.library.clone()].map(input);
        Ok(join_libraries(inputs.into(), self.format, self.options.encoding, self.options)?.library)
    }

    fn bytes_of(&self, library: &Library) -> Result<Vec<u8>> {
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
