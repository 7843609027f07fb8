//! `fivefold library expand`: the engine grows a book.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::options::{ReadArgs, writable_format};
use crate::analysis::book::{self, Expansion};
use crate::analysis::{Analyst, Quota};
use crate::game::{Board, Ending, Rule, Size, Symmetry};
use crate::record::{Format, Library, NodeId, Play, Tree, USUAL_ENCODING, counted};
use crate::shell::console::{progress_bar, say};
use crate::shell::options::seconds;
use crate::shell::signals::StopRequest;
use crate::shell::{output, source};
use crate::system;

const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// Let the engine grow a library under a position, and back its values up
///
/// The file is made if it does not exist, and saved every minute and on Ctrl-C. Run the same
/// command again to go on. Its moves, comments and labels all stay.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold library expand book.db kagetsu --rule renju --time 600"
)]
pub struct Args {
    /// A .lib, .sgf or .db file
    file: PathBuf,
    /// Moves such as h8i9j8, or an opening's name [default: the empty board]
    moves: Vec<String>,
    /// Seconds to work in all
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
    let (format, options) = (writable_format(&args.file)?, args.read.options());
    let mut library = open(args, format)?;
    let board = args.read.board_after(&args.moves, &library.tree)?.image(options.rows.symmetry());
    let (start, board) = start_at(&mut library.tree, &board)?;
    // A file that cannot be written is found out before the work, and not after it.
    let encode =
        |library: &Library| library.to_bytes(format, options.encoding.unwrap_or(USUAL_ENCODING));
    let moves_before = encode(&library).map(|_| library.tree.count_moves())?;
    let save = |library: &Library| output::write_whole(&args.file, &encode(library)?.0);

    let (engine, mut stop) = (&mut system::engine(), StopRequest::catch()?);
    engine.threads = args.threads.into();
    let (began, mut saved) = (Instant::now(), Instant::now());
    let (mut expansion, bar) = (
        Expansion::new(start, board.clone()),
        progress_bar(args.time.as_secs() as usize, "seconds"),
    );
    while began.elapsed() < args.time && !stop.is_made() {
        let quota = Quota { nodes: Some(args.nodes), time: Some(args.time), depth: None };
        if !expansion
            .step(&mut library.tree, &mut Analyst { engine, quota, observer: &mut stop })?
        {
            break;
        }
        bar.set_position(began.elapsed().as_secs());
        if saved.elapsed() >= SAVE_INTERVAL {
            save(&library)?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    save(&library)?;
    report(&args.file, &library.tree, start, &board, moves_before);
    Ok(())
}

fn open(args: &Args, format: Format) -> Result<Library> {
    if output::is_unused(&args.file) {
        let rule = args.read.rule.unwrap_or(if format == Format::RenLib {
            Rule::Renju
        } else {
            Rule::default()
        });
        return Ok(Library::new(Tree::new(args.read.size.unwrap_or(Size::FIFTEEN), Some(rule))));
    }
    let library = source::read_library(&args.file, args.read.options())?;
    let is_whole =
        format == Format::Database || (library.left_out.is_empty() && !library.is_garbled());
    ensure!(
        is_whole,
        "{} could not be saved whole again, so convert it first. {}",
        args.file.display(),
        library.notes().join(" ")
    );
    Ok(library)
}

/// The position's node, which is added if need be, and the position as the tree has it.
fn start_at(tree: &mut Tree, board: &Board) -> Result<(NodeId, Board)> {
    let (mut earlier, mut missing) = (board.clone(), Vec::new());
    if let Some(&last) = board.moves().last() {
        earlier.undo();
        ensure!(
            Ending::after_playing(&mut earlier, last) == Ending::Open,
            "the game ended with {last}"
        );
    }
    let (mut id, symmetry): (NodeId, Symmetry) = loop {
        match tree.look_up(&earlier).home {
            Some(home) => break home,
            None => missing.extend(earlier.moves().last().copied()),
        }
        earlier.undo();
    };
    for &cell in missing.iter().rev() {
        id = tree.child(id, Play::Stone(symmetry.apply(tree.size, cell)))?;
    }
    Ok((id, board.image(symmetry)))
}

fn report(file: &Path, tree: &Tree, start: NodeId, board: &Board, moves_before: usize) {
    let moves = tree.count_moves();
    say(format!(
        "{}: {} added, {moves} in all.",
        file.display(),
        counted(moves - moves_before, "move")
    ));
    if let Some(score) = tree.note(start).value.and_then(book::score_of) {
        say(format!(
            "Under the {} rule, {} is to move with {}.",
            board.rule,
            board.to_move,
            score.outlook()
        ));
    }
}
