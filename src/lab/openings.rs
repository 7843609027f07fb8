//! `fivefold openings`, and lists of openings: making them from a seed, and reading them.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use rayon::prelude::*;

use super::fair_openings::{FairnessTest, fair_opening};
use super::level_openings::LevelTest;
use crate::game::{Board, Cell, Ending, notation};
use crate::record;
use crate::search::Engine;
use crate::shell::console::progress_bar;
use crate::shell::options::{GameArgs, ThreadArgs};
use crate::shell::output::{self, Contents};
use crate::shell::source;
use crate::system;
use crate::util::Random;

const DEFAULT: FairnessTest = FairnessTest::DEFAULT;

/// Make fair openings for engine matches, one a line
///
/// Each is a cluster of 3 to 12 random stones, often near an edge, as in Gomocup. It is kept if a
/// search scores it as level and trial games do not favour one colour. The same seed and options
/// give the same openings.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold openings --size 20 --count 200 --seed 7 > openings.txt"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many openings to make
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// The seed for the random stones
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The node limit of the search that scores an opening. Trial games get a twentieth of it for
    /// each move
    #[arg(long, default_value_t = DEFAULT.level.nodes)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The largest score that counts as level; 60 is a win chance of 57%
    #[arg(long, default_value_t = DEFAULT.level.margin as u16)]
    margin: u16,
    /// Play up to this many trial games from each opening, and keep it only if each colour wins at
    /// least a third of those that are not drawn. 0 relies on the search alone
    #[arg(long, default_value_t = DEFAULT.trials)]
    trials: u16,
    /// Write offset notation, as Piskvork and Gomocup use, instead of pos notation
    #[arg(long)]
    offset: bool,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.output {
        output::check(path, Contents::Other)?;
    }
    let empty = args.game.empty_board();
    let level = LevelTest { nodes: args.nodes, margin: args.margin.into() };
    let test = FairnessTest { level, trials: args.trials };
    let make =
        |engine: &mut Engine, random: &mut Random| fair_opening(engine, &empty, test, random);
    let openings = args.threads.pool()?.install(|| distinct(args.count, args.seed, make))?;
    let line = |opening: &Board| match args.offset {
        true => notation::write_offsets(opening.moves(), empty.size()) + "\n",
        false => notation::write_pos(opening.moves(), "") + "\n",
    };
    let text: String = openings.iter().map(line).collect();
    match &args.output {
        Some(path) => output::write_whole(path, text.as_bytes()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

/// Calls `make` in parallel until it has made `count` different openings. Each call has its own
/// random numbers, so the result does not depend on the number of threads.
pub fn distinct(
    count: usize,
    seed: u64,
    make: impl Fn(&mut Engine, &mut Random) -> Result<Board> + Sync,
) -> Result<Vec<Board>> {
    const LARGEST_BATCH: usize = 256;
    const MOST_REPEATS_IN_A_ROW: usize = 100;
    let bar = progress_bar(count, "openings");
    let run_job = |engine: &mut Engine, job: u64| {
        make(engine, &mut Random::for_job(seed, job)).inspect(|_| bar.inc(1))
    };
    let (mut openings, mut seen, mut next_job, mut repeats) = (Vec::new(), HashSet::new(), 0, 0);
    while openings.len() < count {
        let jobs = next_job..next_job + (count - openings.len()).min(LARGEST_BATCH) as u64;
        next_job = jobs.end;
        let batch: Vec<Board> =
            jobs.into_par_iter().map_init(system::engine, run_job).collect::<Result<_>>()?;
        for opening in batch {
            if seen.insert(opening.moves().to_vec()) {
                openings.push(opening);
                repeats = 0;
            } else {
                repeats += 1;
            }
        }
        let found = openings.len();
        ensure!(repeats < MOST_REPEATS_IN_A_ROW, "only {found} different openings could be found");
    }
    bar.finish_and_clear();
    Ok(openings)
}

/// Reads one opening a line, in either notation. Lines that begin with `#` are comments.
pub fn load(path: &Path, empty: &Board) -> Result<Vec<Vec<Cell>>> {
    let read_line = |line: &str| -> Result<Vec<Cell>> {
        let moves = notation::read_moves(line, empty.size())?;
        let mut board = empty.clone();
        for &cell in &moves {
            ensure!(board.is_free(cell), "{cell} is played twice");
            ensure!(
                Ending::after_playing(&mut board, cell) == Ending::Open,
                "{cell} ends the game"
            );
        }
        Ok(moves)
    };
    let read = || -> Result<Vec<Vec<Cell>>> {
        let text = source::read_text(path)?;
        let lines = record::numbered_lines(&text)
            .map(|(number, line)| (number, without_comment(line)))
            .filter(|(_, line)| !line.is_empty());
        let openings =
            lines.map(|(number, line)| read_line(line).with_context(|| format!("line {number}")));
        let openings = openings.collect::<Result<Vec<_>>>()?;
        ensure!(!openings.is_empty(), "it holds no openings");
        Ok(openings)
    };
    read().with_context(|| path.display().to_string())
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(moves, _)| moves.trim_end())
}
