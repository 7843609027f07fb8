//! The `fivefold` command line.

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::{cli, lab, shell};

/// Play, study and test Gomoku, Renju and Caro with the Fivefold engine
#[derive(Parser)]
#[command(name = "fivefold", version)]
enum Command {
    Play(cli::play::Args),
    #[command(alias = "analyze")]
    Analyse(cli::analyse::Args),
    Review(cli::review::Args),
    Puzzles(cli::puzzles::Args),
    Solve(cli::solve::Args),
    Library(cli::library::Args),
    Tree(cli::tree::Args),
    Bench(lab::bench::Args),
    Match(Box<lab::matches::Args>),
    Openings(lab::openings::Args),
    Selfplay(lab::selfplay::Args),
    Train(lab::train::Args),
    Learn(lab::learn::Args),
    #[cfg(feature = "tuning")]
    Tune(Box<lab::tune::Args>),
}

pub fn main() -> ExitCode {
    #[cfg(unix)]
    shell::signals::survive_file_size_limit();
    let result = match Command::parse_from(std::env::args_os().map(shield_offsets)) {
        Command::Play(args) => cli::play::run(&args),
        Command::Analyse(args) => cli::analyse::run(&args),
        Command::Review(args) => cli::review::run(&args),
        Command::Puzzles(args) => cli::puzzles::run(&args),
        Command::Solve(args) => cli::solve::run(&args),
        Command::Library(args) => cli::library::run(&args),
        Command::Tree(args) => cli::tree::run(&args),
        Command::Bench(args) => lab::bench::run(&args),
        Command::Match(args) => lab::matches::run(&args),
        Command::Openings(args) => lab::openings::run(&args),
        Command::Selfplay(args) => lab::selfplay::run(&args),
        Command::Train(args) => lab::train::run(&args),
        Command::Learn(args) => lab::learn::run(&args),
        #[cfg(feature = "tuning")]
        Command::Tune(args) => lab::tune::run(&args),
    };
    match result.and_then(|()| Ok(shell::console::check_said()?)) {
        Err(problem) if !reader_has_left(&problem) => {
            let message = shell::source::ENCODING_OPTIONS.explain(&problem);
            shell::console::warn(format_args!("error: {message}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Moves in offset notation may begin with a minus sign. This puts a space in front of such an
/// argument, so that clap does not take it for an option.
fn shield_offsets(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if matches!(text.as_bytes(), [b'-', b'0'..=b'9', ..]) && text.contains(',') => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

/// Whether the error is a broken pipe, as when the output is piped into `head`. That does not count
/// as a failure.
fn reader_has_left(problem: &anyhow::Error) -> bool {
    problem
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
