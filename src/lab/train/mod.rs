//! `fivefold train`: fits the evaluation and the move scores to games.
//!
//! [`lessons`] turns games into targets, and [`loss`] says how far a prediction misses. Both the
//! [`tables`] and the [`network`] see positions through the search's own code.

mod lessons;
mod loss;
mod network;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::ThreadArgs;
use crate::eval::Weights;
use crate::game::Rule;

/// Fit the tables or the network to self-play files and .psq games
///
/// The network's training keeps a checkpoint beside the output after each epoch. Run the same
/// command again to resume.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold train --rule renju --output renju.weights games/ 1.games"
)]
pub struct Args {
    /// Self-play files, .psq files, and folders of .psq and .games files
    #[arg(value_name = "DATA")]
    data: Vec<PathBuf>,
    /// The rule to fit. Games under other rules are counted and left out
    #[arg(long, default_value_t)]
    rule: Rule,
    /// Train the network on top of the starting tables. Without this, the tables are fitted, and
    /// the output has no network
    #[arg(long)]
    network: bool,
    /// The weights file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Begin from these weights, and stay near them where the games say little [default: guessed
    /// tables, or with --network the embedded weights]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Begin from the network in these weights, of any rule, in place of the starting weights' own
    #[arg(long, value_name = "FILE", requires = "network")]
    borrow: Option<PathBuf>,
    /// Passes over the games; 0 writes the starting weights as they are
    #[arg(long, default_value_t = 8)]
    epochs: u16,
    /// In .psq games, learn moves only from players whose names begin with one of these
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    teachers: Vec<String>,
    /// Leave out files that cannot be read, naming each, instead of stopping
    #[arg(long)]
    skip_damaged: bool,
    /// Decides the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = args.output.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(
        folder.is_none_or(|folder| folder.is_dir()),
        "the folder of {} does not exist",
        args.output.display()
    );
    let is_replaceable = args.output.is_file() || !args.output.exists();
    ensure!(is_replaceable, "{} is not a file", args.output.display());
    let start = starting_weights(args)?;
    if args.epochs == 0 {
        return write_whole(&args.output, &start.to_bytes());
    }
    args.threads.pool()?.install(|| {
        let course = lessons::hold_out(lessons::load(args)?)?;
        match args.network {
            true => network::train(start, &course, args),
            false => write_whole(&args.output, &tables::fit(&start, course, args).to_bytes()),
        }
    })
}

fn starting_weights(args: &Args) -> Result<Weights> {
    let mut weights = match &args.start {
        Some(path) => Weights::load(path)?,
        None if args.network => Weights::embedded(args.rule),
        None => tables::unfitted::weights(),
    };
    if let Some(path) = &args.borrow {
        let network = Weights::load(path)?.network;
        weights.network =
            Some(network.with_context(|| format!("{} has no network", path.display()))?);
    }
    Ok(weights)
}

/// Replaces a file in one step, so that an interruption leaves the old one or the new.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("part");
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
