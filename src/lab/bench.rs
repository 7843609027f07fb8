//! `fivefold bench`: a fixed search whose node total is a fingerprint of the engine's behaviour.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use crate::game::{Board, Rule, notation};
use crate::search::{Request, SearchLimits, Unobserved};
use crate::system;

/// Positions from Fivefold's own games: size, rule and moves.
const POSITIONS: &str = include_str!("bench.txt");

/// Search fixed positions under every rule, and print the node total and the speed
///
/// On one thread the total is the same on every machine, and changes only if the search or the
/// evaluation does.
#[derive(clap::Args)]
pub struct Args {
    /// The depth to which each position is searched
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..100))]
    depth: u32,
    /// The number of search threads. More than one makes the total vary from run to run
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

pub fn run(args: &Args) -> Result<()> {
    let mut out = io::stdout();
    let mut engine = system::engine();
    engine.threads = args.threads.into();
    engine.limit_table(16 << 20);
    let request =
        Request::analysis(SearchLimits { depth: Some(args.depth), ..SearchLimits::default() });
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for board in boards()? {
        engine.clear();
        let report = engine.search(&board, &request, &mut Unobserved);
        let (size, rule, stones, best) =
            (board.size(), board.rule, board.moves().len(), report.best());
        let (cell, score) = (best.first_move(), best.score);
        writeln!(
            out,
            "{size:<6} {rule:<13} {stones:>3} stones  {cell:<3} {score:>6} {:>10}",
            report.nodes
        )?;
        nodes += report.nodes;
        time += report.time;
    }
    Ok(writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64())?)
}

fn boards() -> Result<Vec<Board>> {
    let board = |line: &str| {
        let [size, rule, moves] = line.split(' ').collect::<Vec<_>>()[..] else {
            anyhow::bail!("a bench position needs a size, a rule and moves: {line}");
        };
        let (size, rule) = (size.parse()?, rule.parse::<Rule>()?);
        Board::from_moves(size, rule, &notation::read_moves(moves, size)?)
    };
    POSITIONS.lines().map(board).collect()
}
