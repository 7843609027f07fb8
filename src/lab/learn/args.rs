//! The options of `fivefold learn`, and those that it passes on to the commands that do its work.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;

use crate::game::{Rule, Size};
use crate::lab::train::learning_rate;
use crate::shell::options::ThreadArgs;

/// Improve a rule's network by repeated self-play, training and gating matches
///
/// Everything is kept in FOLDER, and the strongest weights so far are its best.weights. New
/// weights become the best if they score over 50% in a match against it. After a kill at any point,
/// the same command resumes the run. An empty folder starts from the embedded weights.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivefold learn --rule renju --generations 10 renju-run
  fivefold learn --size 15,20 --shards 4 --runner 'parallel -j 4' freestyle-run")]
pub struct Args {
    /// The folder for this run's games, weights and results
    pub(super) folder: PathBuf,
    /// freestyle, standard, renju, caro or caro-overline, or the protocol's number for one
    #[arg(long, default_value_t)]
    pub(super) rule: Rule,
    /// The board size, as 15 or 20x15. With several, as 15,20, the self-play games and the gating
    /// match are split equally between them
    #[arg(long = "size", value_name = "SIZE", default_value = "15", value_delimiter = ',')]
    pub(super) sizes: Vec<Size>,
    /// How many generations the folder should hold in the end
    #[arg(long, default_value_t = 10)]
    pub(super) generations: u32,
    /// The self-play games of one generation
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(2..))]
    pub(super) games: u32,
    /// The nodes searched for each move of self-play
    #[arg(long, default_value_t = 1500, value_parser = value_parser!(u32).range(1..))]
    pub(super) nodes: u32,
    /// How many independent files a generation's games are split into, for each size
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    pub(super) shards: u32,
    /// A program that runs the shards, such as `parallel -j 4`. It gets one self-play command a
    /// line on its standard input
    #[arg(long, value_name = "COMMAND")]
    pub(super) runner: Option<String>,
    /// Train on the games of this many recent generations
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    pub(super) window: u32,
    /// Also train on these self-play files, or folders of them; may be repeated
    #[arg(long, value_name = "DATA")]
    pub(super) more_games: Vec<PathBuf>,
    /// Passes over the games in each training
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u16).range(1..))]
    pub(super) epochs: u16,
    /// The learning rate of each training
    #[arg(long, default_value_t = 0.15, value_parser = learning_rate)]
    pub(super) learning_rate: f32,
    /// The games of a gating match
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    pub(super) gate_games: u32,
    /// The nodes searched for each move of a gating match
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    pub(super) gate_nodes: u64,
    /// Begin a new folder from these weights instead of the embedded ones
    #[arg(long, value_name = "FILE")]
    pub(super) start: Option<PathBuf>,
    /// The seed of a new folder. The same seed, weights and options give the same games
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) threads: ThreadArgs,
}

/// The arguments of another `fivefold` command, to run in this process or to pass to a runner.
#[derive(Default)]
pub struct CommandLine(pub Vec<OsString>);

impl CommandLine {
    pub fn flag(mut self, name: &str) -> Self {
        self.0.push(name.into());
        self
    }

    pub fn option(mut self, name: &str, value: impl Display) -> Self {
        self.0.extend([name.into(), value.to_string().into()]);
        self
    }

    pub fn path(mut self, name: &str, path: &Path) -> Self {
        self.0.extend([name.into(), path.into()]);
        self
    }

    pub fn threads(self, threads: &ThreadArgs) -> Self {
        match threads.threads {
            Some(count) => self.option("--threads", count),
            None => self,
        }
    }
}

/// Parses a command line into `A`, the options of a command, with its usual defaults and checks.
pub fn parsed<A: clap::Args>(words: &CommandLine) -> Result<A> {
    let command = A::augment_args(clap::Command::new("fivefold").no_binary_name(true));
    Ok(A::from_arg_matches(&command.try_get_matches_from(&words.0)?)?)
}
