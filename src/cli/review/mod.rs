//! `fivefold review`: where a game was won and lost.

mod json;
mod page;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::analysis::review::review;
use crate::cli::console::progress_bar;
use crate::cli::options::EffortArgs;
use crate::cli::output::{self, Contents};
use crate::cli::source::{RecordArgs, Source};

const USUAL_TIME: Duration = Duration::from_millis(300);

/// Go through a game, and point out the mistakes, the missed wins and the move that lost it
///
/// Reads .psq, SGF, and move strings in pos or offset notation. Each position gets 0.3 seconds
/// unless --time or --nodes says otherwise.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold review game.psq --html game.html\n  fivefold review --rule renju h8i9j8i8i7g9j6"
)]
pub struct Args {
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    effort: EffortArgs,
    /// Print JSON instead of the table
    #[arg(long)]
    json: bool,
    /// Also write a page on which to step through the game; it needs no other file and no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let record = args.record.read()?;
    ensure!(!record.board.moves().is_empty(), "the record has no moves to review");
    if let Some(page) = &args.html {
        match args.record.source()? {
            Source::File(game) => output::check_is_not(page, Some(game))?,
            Source::Stdin => output::check_is_not(page, None)?,
            Source::Moves(_) => {}
        }
        output::check(page, Contents::Other)?;
    }

    let bar = progress_bar(record.board.moves().len() + 1, "positions");
    let review = review(&mut args.effort.engine(), &record, || {
        bar.inc(1);
        args.effort.limits(USUAL_TIME)
    });
    bar.finish_and_clear();

    // Each output is attempted, so that trouble with one does not waste the analysis.
    let data = json::of(&record, &review);
    let save = |path: &PathBuf| output::write_whole(path, page::with(&data).as_bytes());
    let saved = args.html.as_ref().map_or(Ok(()), save);
    let printed = match args.json {
        true => writeln!(io::stdout(), "{data:#}"),
        false => {
            table::write(&mut io::stdout(), &record, &args.record.describe_rule(&record), &review)
        }
    };
    saved?;
    Ok(printed?)
}
