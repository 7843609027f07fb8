//! The options of `fivefold train`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::eval::Weights;
use crate::eval::nnue::StoredNnue;
use crate::game::Rule;
use crate::shell::options::ThreadArgs;
use crate::system::files::load_weights;

/// Fit the classical weights or the network to self-play files and .psq games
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
    pub(super) data: Vec<PathBuf>,
    /// The rule to fit. Games under other rules are counted and left out
    #[arg(long, default_value_t)]
    pub(super) rule: Rule,
    /// Train the network, and keep the classical weights as they are. Without this, the classical
    /// weights are fitted, and the output has no network
    #[arg(long)]
    pub(super) network: bool,
    /// The weights file to write
    #[arg(long, short, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Begin from these weights. Those that the games seldom use stay near their starting values
    /// [default: guessed classical weights, or with --network the embedded weights]
    #[arg(long, value_name = "FILE")]
    pub(super) start: Option<PathBuf>,
    /// Replace the starting weights' network with the one in this file, which may be of any rule
    #[arg(long, value_name = "FILE", requires = "network")]
    pub(super) borrow: Option<PathBuf>,
    /// Begin from the weights in this checkpoint. An old checkpoint does not hold its starting
    /// weights, and needs the --rule, --start and --borrow that it was made with
    #[arg(long, value_name = "FILE", requires = "network")]
    pub(super) checkpoint: Option<PathBuf>,
    /// Add a multiple of the difference between two networks of any rule, and fit only that factor.
    /// May be repeated. Neither network should have been trained on the games
    #[arg(long, num_args = 2, value_names = ["BEFORE", "AFTER"], requires = "network")]
    pub(super) blend: Vec<PathBuf>,
    /// The network's learning rate. Use a lower one for a network that is already well trained
    /// [default: 1 for a new network or a blend, and else 0.5]
    #[arg(long, requires = "network", value_parser = learning_rate)]
    pub(super) learning_rate: Option<f32>,
    /// Passes over the games; 0 writes the starting weights as they are
    #[arg(long, default_value_t = 8)]
    pub(super) epochs: u16,
    /// In .psq games, learn moves only from players whose names begin with one of these
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    pub(super) teachers: Vec<String>,
    /// Leave out files that cannot be read, naming each, instead of stopping
    #[arg(long)]
    pub(super) skip_damaged: bool,
    /// The seed for the order of the games, and for a new network's random weights
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) threads: ThreadArgs,
}

impl Args {
    /// The weights that `--start` and `--borrow` select. Without `--start`, `default` is used.
    pub(super) fn starting_weights(&self, default: impl FnOnce() -> Weights) -> Result<Weights> {
        let mut weights = self.start.as_deref().map_or_else(|| Ok(default()), load_weights)?;
        if let Some(path) = &self.borrow {
            weights.network = Some(load_network(path)?);
        }
        Ok(weights)
    }
}

pub(super) fn load_network(path: &Path) -> Result<StoredNnue> {
    load_weights(path)?.network.with_context(|| format!("{} has no network", path.display()))
}

pub fn learning_rate(text: &str) -> Result<f32> {
    let rate = text.parse().ok().filter(|&rate: &f32| rate > 0.0 && rate <= 10.0);
    rate.context("expected a number above 0, and at most 10")
}
