//! `fivefold train`: fits the evaluation and the policy scores to games.
//!
//! The [`data_set`] finds the games, [`targets`] derives each position's training targets, and
//! [`loss`] compares predictions with them. Both trainers, [`classical`] and [`nnue`], take their
//! input features from the same position code as the search.

mod adam;
mod args;
mod classical;
mod data_set;
mod loss;
mod nnue;
mod targets;

use anyhow::Result;

pub use args::{Args, learning_rate};

use crate::eval::Weights;
use crate::shell::output::{self, Contents, write_whole};

pub fn run(args: &Args) -> Result<()> {
    let weights = args.start.iter().chain(&args.borrow).chain(&args.checkpoint).chain(&args.blend);
    let mut inputs = args.data.iter().chain(weights);
    inputs.try_for_each(|input| output::check_is_not(&args.output, Some(input)))?;
    output::check(&args.output, Contents::Weights)?;
    let start = match &args.checkpoint {
        Some(path) => nnue::weights_of_checkpoint(path, args)?,
        None if args.network => args.starting_weights(|| Weights::embedded(args.rule))?,
        None => args.starting_weights(classical::unfitted::weights)?,
    };
    if args.epochs == 0 {
        return write_whole(&args.output, &start.to_bytes());
    }
    args.threads.pool()?.install(|| {
        let data = data_set::DataSet::open(args)?;
        match args.network {
            true if args.blend.is_empty() => nnue::train(start, &data, args),
            true => write_whole(&args.output, &nnue::blend(start, &data, args)?.to_bytes()),
            false => write_whole(&args.output, &classical::fit(&start, &data, args)?.to_bytes()),
        }
    })
}
