//! `fivefold selfplay`: games to train on.

mod node_shares;
mod player;
mod sampled_positions;

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::lab::game_file::GameReader;
use crate::search::Engine;
use crate::shell::console::{progress_bar, say};
use crate::shell::options::{GameArgs, ThreadArgs};
use crate::shell::output;
use crate::system::{self, files};

/// Play seeded games against itself, keeping each position's score and best move
///
/// Every game is saved as it ends. Run the same command again to resume, or with a larger --games
/// to add more. Files made with different seeds can be joined with `cat`.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold selfplay --size 20 --games 1000 --seed 1 --output 1.games"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The file to add the games to
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// How many games of this seed, rule and size the file should hold in the end
    #[arg(long, default_value_t = 1000)]
    games: u32,
    /// The seed for the openings and the random moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The nodes searched for each move. Many quick games teach more than a few careful ones
    #[arg(long, default_value_t = 2500, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    /// Start from tight clusters of stones, often near an edge, as Gomocup does
    #[arg(long)]
    tight_openings: bool,
    /// Play with these weights instead of the embedded ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let weights = args.weights.as_deref().map(files::load_weights).transpose()?;
    let (file, done) =
        resume(args).with_context(|| format!("cannot add games to {}", args.output.display()))?;
    let file = Mutex::new(file);
    let bar = progress_bar(args.games as usize, "games");
    bar.set_position(done.len() as u64);
    let run = player::Run {
        empty: args.game.empty_board(),
        seed: args.seed,
        nodes: args.nodes,
        tight_openings: args.tight_openings,
    };
    let play_and_save = |engine: &mut Engine, number: u32| -> Result<usize> {
        let game = player::play_game(engine, &run, number)?;
        let mut file = file.lock().expect("no writer panics");
        output::append(&mut file, &game.to_bytes())
            .with_context(|| format!("cannot write {}", args.output.display()))?;
        bar.inc(1);
        Ok(game.searched_positions())
    };
    let to_play = (0..args.games).filter(|number| !done.contains(number)).par_bridge();
    let new_engine = || {
        let mut engine = system::engine();
        engine.set_weights(weights.clone());
        engine
    };
    let positions: usize = args
        .threads
        .pool()?
        .install(|| to_play.map_init(new_engine, play_and_save).sum::<Result<usize>>())?;
    bar.finish_and_clear();
    let played = args.games as usize - done.len();
    say(format!(
        "{}: {} games kept, {played} played, {positions} new positions",
        args.output.display(),
        done.len()
    ));
    Ok(())
}

/// Opens the output, removes a last game that was cut short, and returns the numbers of this run's
/// games that the file already has.
fn resume(args: &Args) -> Result<(File, HashSet<u32>)> {
    let file = output::open_log(&args.output)?;
    let this_run = (args.seed, args.game.rule, args.game.size);
    let (mut reader, mut done) = (GameReader::new(&file), HashSet::new());
    while let Some((game, _)) = reader.next_game()? {
        if (game.seed, game.rule, game.size) == this_run && game.number < args.games {
            done.insert(game.number);
        }
    }
    file.set_len(reader.length())?;
    Ok((file, done))
}
