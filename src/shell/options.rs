//! Options that several commands share.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::analysis::Limits;
use crate::api::Engine;
use crate::game::{Board, Rows, Rule, Size};
use crate::system::STACK_BYTES;

#[derive(clap::Args)]
pub struct GameArgs {
    /// The rule: freestyle, standard, renju, caro or caro-overline, or its number in the protocol
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// The board size, such as 15 or 20x15; each side is from 5 to 22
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
    pub threads: Option<u16>,
}

impl ThreadArgs {
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        Ok(builder.num_threads(self.threads.unwrap_or(0).into()).build()?)
    }
}

#[derive(clap::Args)]
pub struct EffortArgs {
    /// Seconds to think about a position
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Nodes to search in a position. On one thread, a node limit gives the same result every time
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The greatest depth to search to
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..100))]
    depth: Option<u32>,
    /// Threads to search with [default: 1, unless the command says otherwise]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
}

impl EffortArgs {
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_threads(self.threads.unwrap_or(1).into());
        engine
    }

    /// An engine that uses every core by default. With a limit on the nodes or the depth it uses one,
    /// so that the result is the same every time.
    pub fn engine_on_all_cores(&self) -> Engine {
        let mut engine = self.engine();
        if let Self { threads: None, nodes: None, depth: None, .. } = self {
            engine.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
        }
        engine
    }

    /// The threads for a command that works on many games at once. By default there is one for each core.
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        ThreadArgs { threads: self.threads.map(u16::from) }.pool()
    }

    /// The search limits. `usual_time` applies only if no limit was given.
    pub fn limits(&self, usual_time: Duration) -> Limits {
        self.limits_or(Limits::time(usual_time))
    }

    pub fn limits_or(&self, usual: Limits) -> Limits {
        let Self { time, nodes, depth, .. } = *self;
        Some(Limits { time, nodes, depth })
            .filter(|&given| given != Limits::default())
            .unwrap_or(usual)
    }
}

#[derive(clap::Args)]
pub struct RowArgs {
    /// Which edge row 1 is at: bottom, as in books and on websites, or top [default: bottom]
    #[arg(long, value_name = "EDGE")]
    pub rows: Option<Rows>,
}

/// Parses a number of seconds, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration> {
    const A_YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.0..A_YEAR).contains(seconds));
    Ok(Duration::from_secs_f64(seconds.context("expected a number of seconds, such as 10 or 0.5")?))
}
