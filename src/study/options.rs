//! The options that `review` and `solve` share: which game, and how long to think about it.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::cli::seconds;
use crate::game::record::{self, Assumptions, Record};
use crate::game::{Rule, Size};
use crate::search::{Engine, Limits};

#[derive(clap::Args)]
pub struct RecordArgs {
    /// The rule, if the record does not name one: freestyle, standard, renju, caro or caro-overline
    /// [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, if the record does not give it [default: 15, or 20 if the moves
    /// need it]
    #[arg(long)]
    size: Option<Size>,
}

impl RecordArgs {
    /// Reads a file, a move string, or standard input if there is neither.
    pub fn read(&self, source: Option<&str>) -> Result<Record> {
        let assume = Assumptions { size: self.size, rule: self.rule };
        match source {
            None | Some("-") => {
                let is_forgotten = source.is_none() && io::stdin().is_terminal();
                ensure!(
                    !is_forgotten,
                    "give a file or a move string such as h8i9j8, or pipe one in"
                );
                let record =
                    record::read_stream(io::stdin()).and_then(|text| Record::parse(&text, assume));
                record.context("standard input")
            }
            Some(path) if Path::new(path).exists() => Record::load(Path::new(path), assume),
            Some(text) => Record::parse(text, assume).with_context(|| {
                format!("{} is not a file, and cannot be read as moves", crate::util::excerpt(text))
            }),
        }
    }

    /// The rule in use, and where it came from.
    pub fn describe_rule(&self, record: &Record) -> String {
        let rule = record.board.rule;
        match (record.rule_is_stated, self.rule) {
            (true, Some(asked)) if asked != rule => {
                format!("{rule} (from the record, which outranks --rule)")
            }
            (true, _) => format!("{rule} (from the record)"),
            (false, Some(_)) => format!("{rule} (from --rule)"),
            (false, None) => format!("{rule} (assumed: see --rule)"),
        }
    }
}

#[derive(clap::Args)]
pub struct EffortArgs {
    /// Seconds to think about a position
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Nodes to search in a position, which on one thread gives the same result every time
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

impl EffortArgs {
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::default();
        engine.threads = self.threads.into();
        engine
    }

    /// The limits for a search that begins now.
    pub fn limits(&self, usual_time: Duration) -> Limits {
        let time = self.time.or(self.nodes.is_none().then_some(usual_time));
        Limits { nodes: self.nodes, ..time.map_or_else(Limits::default, Limits::time) }
    }
}
