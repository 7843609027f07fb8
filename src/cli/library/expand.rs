//! `fivefold library expand`: searches positions and adds the results to an opening book.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::book::Book;
use super::fill::Filler;
use super::options::{ReadArgs, StartArgs};
use crate::analysis::Limits;
use crate::analysis::expansion::Expansion;
use crate::api::Engine;
use crate::game::{Colour, Ending};
use crate::record::proof::Scope;
use crate::record::{Origin, Record, Tree, counted};
use crate::shell::console::{progress_bar, say, say_of};
use crate::shell::options::seconds;
use crate::shell::signals::stop_flag;
use crate::shell::source::describe_rule;

const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// Extend a library below a position with the engine's moves and values
///
/// The new values are backed up to that position by minimax. The file is created if it does not
/// exist. It is saved every minute, and when the command is stopped. Run the same command again to
/// continue. Existing moves, comments and labels are kept.
///
/// If the library's W and L labels lack proofs, those holes are filled first. The command ends there if
/// it has filled any.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold library expand book.db kagetsu --time 600")]
pub struct Args {
    /// A .lib, .sgf or .db file
    file: PathBuf,
    #[command(flatten)]
    start: StartArgs,
    /// Only fill the holes that `library check` lists, including those under the engine's own values
    #[arg(long)]
    holes: bool,
    /// Only fill the holes in the claim that this side wins the position
    #[arg(long, value_name = "COLOUR")]
    winner: Option<Colour>,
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
    let (options, stop) = (args.read.options_for(&args.start.moves), stop_flag()?);
    let mut book = Book::open(&args.file, options)?;
    let game = args.start.game(&args.read, &book.library, options)?;
    ensure!(game.ending == Ending::Open, "the game is over. {}", game.summary());
    let mut engine = Engine::new();
    engine.set_threads(args.threads.into());
    engine.set_stop_flag(stop.clone());

    let (began, board) = (Instant::now(), game.board.image(game.rows.symmetry()));
    let only_holes = args.holes || args.winner.is_some();
    let scope_in = |tree: &Tree| {
        Some(Scope {
            start: tree.find(&board)?.0,
            winner: args.winner,
            includes_searched: only_holes,
        })
    };
    ensure!(
        !only_holes || scope_in(&book.tree()?).is_some(),
        "the library does not have this position"
    );
    let time = if only_holes { args.time } else { args.time / 2 };
    let holes = Filler { engine: &mut engine, stop: &stop, time }.run(&mut book, scope_in)?;
    if only_holes && holes.before == 0 {
        say_of(&args.file, &["It has no holes.".into()]);
    }
    ensure!(
        !only_holes || holes.after == 0,
        "{} could not be filled",
        counted(holes.after, "hole")
    );
    match only_holes || holes.were_filled {
        true => Ok(()),
        false => grow(args, &mut book, &game, &mut engine, &stop, began),
    }
}

/// Adds moves and values until the time is up.
fn grow(
    args: &Args,
    book: &mut Book,
    game: &Record,
    engine: &mut Engine,
    stop: &AtomicBool,
    began: Instant,
) -> Result<()> {
    let (options, setting) = (book.options, book.library.setting(book.options));
    let moves_before = book.library.count(setting);
    let mut tree = book.tree()?;
    // The values that are about to be written name the rule, so the file should name it too.
    tree.setting.rule.origin = tree.setting.rule.origin.min(Origin::Likely);
    let mut expansion = Expansion::new(tree, &game.board.image(game.rows.symmetry()))?;
    // Serialise the library once now, so that a format error is reported before the search starts.
    book.take_in(&mut expansion)?;
    book.bytes_of(&book.library)?;

    let mut saved = Instant::now();
    let bar = progress_bar(args.time.as_secs() as usize, "seconds");
    let limits = Limits { nodes: Some(args.nodes), time: Some(args.time), depth: None };
    while began.elapsed() < args.time && !stop.load(Ordering::Relaxed) {
        if !engine.expand(&mut expansion, limits)? {
            break;
        }
        bar.set_position(began.elapsed().as_secs());
        if saved.elapsed() >= SAVE_INTERVAL {
            book.take_in(&mut expansion)?;
            book.save()?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    book.take_in(&mut expansion)?;
    book.save()?;

    let moves = book.library.count(setting);
    let added = counted(moves - moves_before, "move");
    say_of(&args.file, &[format!("{added} added, {moves} in all.")]);
    let standing =
        expansion.score().map(|it| format!(" with {}", it.in_brief())).unwrap_or_default();
    let (mover, rule) = (game.board.to_move, describe_rule(setting, options));
    say(format!("{mover} is to move{standing}, on {} under the rule {rule}.", game.board.size()));
    Ok(())
}
