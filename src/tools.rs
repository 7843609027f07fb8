//! The `fivefold` command line.

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::{cli, lab};

/// Play, study and test Gomoku, Renju and Caro with the Fivefold engine
#[derive(Parser)]
#[command(name = "fivefold", version)]
enum Command {
    Play(cli::play::Args),
    Review(cli::review::Args),
    Solve(cli::solve::Args),
    Tree(cli::tree::Args),
    Bench(lab::bench::Args),
    Match(Box<lab::matches::Args>),
    Openings(lab::openings::Args),
    Selfplay(lab::selfplay::Args),
    Train(lab::train::Args),
    #[cfg(feature = "tuning")]
    Tune(Box<lab::tune::Args>),
}

pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Play(args) => cli::play::run(&args),
        Command::Review(args) => cli::review::run(&args),
        Command::Solve(args) => cli::solve::run(&args),
        Command::Tree(args) => cli::tree::run(&args),
        Command::Bench(args) => lab::bench::run(&args),
        Command::Match(args) => lab::matches::run(&args),
        Command::Openings(args) => lab::openings::run(&args),
        Command::Selfplay(args) => lab::selfplay::run(&args),
        Command::Train(args) => lab::train::run(&args),
        #[cfg(feature = "tuning")]
        Command::Tune(args) => lab::tune::run(&args),
    };
    match result {
        Err(problem) if !reader_has_left(&problem) => {
            cli::console::warn(format_args!("error: {problem:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// As when the output is piped into `head`, which is no failure.
fn reader_has_left(problem: &anyhow::Error) -> bool {
    problem
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
