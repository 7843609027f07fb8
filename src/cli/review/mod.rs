//! `fivefold review`: where a game was won and lost.

mod page;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::analysis::review::Review;
use crate::analysis::{Limits, json};
use crate::api::Engine;
use crate::record::Record;
use crate::shell::console::progress_bar;
use crate::shell::options::EffortArgs;
use crate::shell::output::{self, Contents};
use crate::shell::source::{RecordArgs, describe_rule};

pub const USUAL_TIME: Duration = Duration::from_millis(300);

/// Go through a game, and point out the mistakes, the missed wins and the move that lost it
///
/// The budget for a position is 0.3 seconds unless --time, --nodes or --depth sets another. Most
/// positions use half of the budget. A move that looks better than the played one is checked with
/// longer searches, of up to many times the budget, before it is suggested.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold review game.psq --html game.html\n  fivefold review --rule renju h8i9j8i8i7g9j6"
)]
pub struct Args {
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    effort: EffortArgs,
    /// How many of the first stones were preset, and so are not graded [default: as the record
    /// shows]
    #[arg(long, value_name = "STONES")]
    preset: Option<usize>,
    /// Print JSON instead of the table
    #[arg(long)]
    json: bool,
    /// Also write an HTML page for stepping through the game; the page is one file and works
    /// offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let (source, page) = (args.record.source()?, args.html.as_deref());
    let mut record = source.read(args.record.options())?;
    record.preset = args.preset.unwrap_or(record.preset).max(record.set_up);
    page.map(|page| source.check_is_not(page)).transpose()?;
    let rule = describe_rule(record.setting, args.record.options());
    let print = |review: &Review| match args.json {
        true => writeln!(io::stdout(), "{:#}", json::of_review(&record, review)),
        false => table::write(&mut io::stdout(), &record, &rule, review),
    };
    carry_out(&mut args.effort.engine(), args.effort.limits(USUAL_TIME), &record, page, print)
}

/// Reviews a game from `fivefold play` and prints the table. Also writes the HTML page, if `page`
/// names one.
pub fn print_table(
    engine: &mut Engine,
    limits: Limits,
    record: &Record,
    page: Option<&Path>,
) -> Result<()> {
    let rule = record.board.rule.name();
    carry_out(engine, limits, record, page, |review| {
        table::write(&mut io::stdout(), record, rule, review)
    })
}

fn carry_out(
    engine: &mut Engine,
    limits: Limits,
    record: &Record,
    page: Option<&Path>,
    print: impl FnOnce(&Review) -> io::Result<()>,
) -> Result<()> {
    ensure!(!record.board.moves().is_empty(), "there are no moves to review");
    page.map_or(Ok(()), |page| output::check(page, Contents::Other))?;
    let bar = progress_bar(record.board.moves().len() - record.set_up, "moves");
    let review = engine.review_with_progress(record, limits, |_, _| bar.inc(1))?;
    bar.finish_and_clear();

    // Try both outputs before reporting an error, so that a failure of one does not waste the
    // analysis.
    let html = || page::with(&json::of_review(record, &review));
    let saved = page.map_or(Ok(()), |page| output::write_whole(page, html().as_bytes()));
    let printed = print(&review);
    saved?;
    Ok(printed?)
}
