//! The `fivefold` command line, and the options that its subcommands share.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::game::{Board, Rule, Size};
use crate::search::STACK_BYTES;
use crate::{lab, study};

/// Play, study and test Gomoku, Renju and Caro with the Fivefold engine
#[derive(Parser)]
#[command(name = "fivefold", version)]
enum Command {
    Play(study::play::Args),
    Review(study::review::Args),
    Solve(study::solve::Args),
    Tree(study::tree::Args),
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
        Command::Play(args) => study::play::run(&args),
        Command::Review(args) => study::review::run(&args),
        Command::Solve(args) => study::solve::run(&args),
        Command::Tree(args) => study::tree::run(&args),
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
            eprintln!("error: {problem:#}");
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

#[derive(clap::Args)]
pub struct GameArgs {
    /// freestyle, standard, renju, caro or caro-overline, or the protocol's number for one
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// The board, as 15 or 20x15; each side from 5 to 22
    #[arg(long, default_value = "15")]
    pub size: Size,
}

impl GameArgs {
    pub fn empty_board(&self) -> Board {
        Board::new(self.size, self.rule)
    }
}

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// How many cores to use [default: all]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        Ok(builder.num_threads(self.threads.unwrap_or(0).into()).build()?)
    }
}

/// Reads an option's value, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration> {
    const A_YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.0..A_YEAR).contains(seconds));
    Ok(Duration::from_secs_f64(seconds.context("expected a number of seconds, such as 10 or 0.5")?))
}

/// Prints a line of commentary. A long job goes on if nobody is reading, as it has files to write.
pub fn say(line: impl fmt::Display) {
    writeln!(io::stdout(), "{line}").ok();
}

/// A bar on standard error, which is drawn only if that is a terminal.
pub fn progress_bar(length: usize, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left  {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(length as u64).with_style(style)
}
