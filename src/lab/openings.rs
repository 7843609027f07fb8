//! `fivefold openings`: varied starting positions that neither side wins by force of the stones.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::analysis::balance::random_stones;
use crate::eval::Score;
use crate::game::{Board, Cell, Colour, Ending, notation};
use crate::record::{self};
use crate::search::Engine;
use crate::shell::console::progress_bar;
use crate::shell::options::{GameArgs, ThreadArgs};
use crate::shell::output::{self, Contents};
use crate::shell::source;
use crate::system;
use crate::util::Random;

/// Make seeded, varied, balanced openings, one a line
///
/// Each is a cluster of random stones anywhere on the board, edges included, that a search finds
/// level. The same seed and options give the same openings.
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
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The nodes of the search that judges an opening
    #[arg(long, default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The largest score that counts as level; 60 is a win chance of 57%
    #[arg(long, default_value_t = 60)]
    margin: u16,
    /// Also play each opening out so many times, at a twentieth of the nodes, and drop it if one
    /// colour wins over half of the games more than the other
    #[arg(long, default_value_t = 0)]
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

/// How level an opening has to be.
#[derive(Clone, Copy)]
pub struct Standard {
    pub nodes: u64,
    pub margin: i32,
    /// Games that must not be one-sided. A search often calls level what one colour always wins.
    pub trials: u16,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.output {
        output::check(path, Contents::Other)?;
    }
    let empty = args.game.empty_board();
    let standard = Standard { nodes: args.nodes, margin: args.margin.into(), trials: args.trials };
    let openings = args
        .threads
        .pool()?
        .install(|| distinct_openings(&empty, standard, args.seed, args.count))?;
    let line = |moves: &Vec<Cell>| match args.offset {
        true => notation::write_offsets(moves, empty.size()) + "\n",
        false => notation::write_pos(moves, "") + "\n",
    };
    let text: String = openings.iter().map(line).collect();
    match &args.output {
        Some(path) => output::write_whole(path, text.as_bytes()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

pub fn distinct_openings(
    empty: &Board,
    standard: Standard,
    seed: u64,
    count: usize,
) -> Result<Vec<Vec<Cell>>> {
    let bar = progress_bar(count, "openings");
    let (mut openings, mut seen, mut next_job) = (Vec::new(), HashSet::new(), 0);
    while openings.len() < count {
        let jobs = next_job..next_job + (count - openings.len()).clamp(8, 256) as u64;
        next_job = jobs.end;
        let make = |engine: &mut Engine, job: u64| {
            let opening =
                balanced_opening(engine, empty, standard, &mut Random::for_job(seed, job));
            bar.inc(1);
            opening
        };
        let batch: Vec<Board> =
            jobs.into_par_iter().map_init(system::engine, make).collect::<Result<_>>()?;
        let found = openings.len();
        openings.extend(
            batch
                .iter()
                .map(|board| board.moves().to_vec())
                .filter(|moves| seen.insert(moves.clone())),
        );
        ensure!(openings.len() > found, "only {found} different openings could be found");
    }
    openings.truncate(count);
    bar.finish_and_clear();
    Ok(openings)
}

/// Draws random openings until one is level. Short searches weed out most before the long one.
pub fn balanced_opening(
    engine: &mut Engine,
    empty: &Board,
    standard: Standard,
    random: &mut Random,
) -> Result<Board> {
    const MOST_DRAWS: usize = 5000;
    const FEWEST_STONES: usize = 2;
    const MOST_STONES: usize = 9;
    for _ in 0..MOST_DRAWS {
        let count = FEWEST_STONES + random.below(MOST_STONES - FEWEST_STONES + 1);
        let Some(stones) = random_stones(empty, count, random) else { continue };
        let board = Board::from_moves(empty.size(), empty.rule, &stones)?;
        engine.clear();
        let mut is_within = |nodes: u64, slack: i32| {
            engine.search_nodes(&board, nodes).best().score.points().abs()
                <= standard.margin + slack
        };
        if is_within(standard.nodes / 100 + 1, 120)
            && is_within(standard.nodes / 10 + 1, 50)
            && is_within(standard.nodes, 0)
            && passes_trials(engine, &board, standard, random)
        {
            return Ok(board);
        }
    }
    anyhow::bail!(
        "none of {MOST_DRAWS} random openings is within {} points of level",
        standard.margin
    )
}

fn passes_trials(
    engine: &mut Engine,
    opening: &Board,
    standard: Standard,
    random: &mut Random,
) -> bool {
    let mut blacks_lead = 0_i32;
    for _ in 0..standard.trials {
        // Another node limit makes another game.
        let nodes = standard.nodes / 20 * (80 + random.below(41) as u64) / 100 + 1;
        let winner = trial_winner(engine, opening.clone(), nodes);
        blacks_lead += winner.map_or(0, |winner| if winner == Colour::Black { 1 } else { -1 });
    }
    2 * blacks_lead.abs() <= standard.trials.into()
}

fn trial_winner(engine: &mut Engine, mut board: Board, nodes: u64) -> Option<Colour> {
    /// A game that lasts longer was not decided by its opening.
    const MOST_MOVES: usize = 40;
    engine.clear();
    for _ in 0..MOST_MOVES.min(board.free_cells().count()) {
        let best = engine.search_nodes(&board, nodes).best().clone();
        if !best.score.is_estimate() {
            return Some(if best.score > Score::DRAW { board.to_move } else { !board.to_move });
        }
        board.play(best.first_move());
    }
    None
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
        let text = record::decode(&source::read_file(path)?, None)?;
        let lines = record::numbered_lines(&text).filter(|(_, line)| !line.starts_with('#'));
        let openings =
            lines.map(|(number, line)| read_line(line).with_context(|| format!("line {number}")));
        let openings = openings.collect::<Result<Vec<_>>>()?;
        ensure!(!openings.is_empty(), "it holds no openings");
        Ok(openings)
    };
    read().with_context(|| path.display().to_string())
}
