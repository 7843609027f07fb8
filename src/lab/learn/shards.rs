//! A generation's self-play, split into independent commands that can run on any machine.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::args::{Args, CommandLine, parsed};
use super::folder::Generation;
use crate::game::Size;
use crate::lab::selfplay;

/// Plays all of the generation's games that its shard files do not have yet.
pub fn play(generation: &Generation, weights: &Path, args: &Args) -> Result<()> {
    let count = args.shards.saturating_mul(args.sizes.len() as u32);
    let words = |(shard, size): (u32, &Size)| {
        CommandLine::default()
            .option("--rule", args.rule)
            .option("--size", size)
            .option("--games", args.games.div_ceil(count))
            .option("--nodes", args.nodes)
            .option("--seed", generation.seed(shard))
            .path("--weights", weights)
            .path("--output", &generation.shard(shard))
            .threads(&args.threads)
    };
    let shards: Vec<CommandLine> = (1..=count).zip(args.sizes.iter().cycle()).map(words).collect();
    if let Some(runner) = &args.runner {
        hand_over(&shards, runner).with_context(|| format!("--runner {runner}"))?;
    }
    // After a runner, this checks its files and plays only what it left out.
    shards.iter().try_for_each(|shard| selfplay::run(&parsed(shard)?))
}

/// Starts the runner with one command line for each shard on its standard input, and waits for it.
fn hand_over(shards: &[CommandLine], runner: &str) -> Result<()> {
    let runner = shlex::split(runner).context("a quote is not closed")?;
    let (program, arguments) = runner.split_first().context("it is empty")?;
    // Unlike a pipe, a file takes any number of commands whether or not the runner reads them.
    let mut commands = tempfile::tempfile()?;
    for shard in shards {
        writeln!(commands, "{}", command_line(shard)?)?;
    }
    commands.rewind()?;
    let status =
        Command::new(program).args(arguments).stdin(commands).status().context("cannot run it")?;
    ensure!(status.success(), "it failed ({status})");
    Ok(())
}

fn command_line(shard: &CommandLine) -> Result<String> {
    let start: [OsString; 2] = [std::env::current_exe()?.into(), "selfplay".into()];
    let words: Option<Vec<&str>> = start.iter().chain(&shard.0).map(|word| word.to_str()).collect();
    let words = words.filter(|words| !words.iter().any(|word| word.contains('\n')));
    Ok(shlex::try_join(words.context("a path cannot be written on one line of UTF-8")?)?)
}
