//! `fivefold review`: where a game was won and lost.

mod journal;
mod many;
mod page;
mod summary;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
pub use summary::place_of;

use crate::analysis::coach::season::Season;
use crate::analysis::review::Review;
use crate::analysis::{Limits, json};
use crate::api::{Engine, ReadError};
use crate::record::{MOST_FILE_BYTES, Record};
use crate::shell::collection::Collection;
use crate::shell::console::progress_bar;
use crate::shell::options::EffortArgs;
use crate::shell::output::{self, Contents};
use crate::shell::picture::{Picture, SvgArgs};
use crate::shell::source::{RecordArgs, Source, describe_rule};
use crate::system::files;

pub const USUAL_TIME: Duration = Duration::from_millis(300);

/// Go through one game or many, and point out the mistakes, the missed wins and the habits
///
/// The budget for a position is 0.3 seconds unless --time, --nodes or --depth sets another. Most
/// positions use half of the budget. A move that looks better than the played one is checked with
/// longer searches, of up to many times the budget, before it is suggested.
///
/// Several files, a folder or a file of several games are reviewed together, on all cores and with 40,000
/// nodes for a position. If that is interrupted, the same command goes on where it stopped.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold review game.psq --html game.html\n  fivefold review games/ --html season.html --player me\n  fivefold review --rule renju h8i9j8i8i7g9j6"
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
    /// Also write the games as SGF, with comments and the better lines
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Replace the SGF file if it exists
    #[arg(long, requires = "sgf")]
    force: bool,
    /// Of many games, review only this player's, and describe that player's habits
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    picture: SvgArgs,
}

impl Args {
    fn outputs(&self) -> Vec<&Path> {
        self.html.iter().chain(&self.sgf).chain(&self.picture.svg).map(PathBuf::as_path).collect()
    }

    fn apply_preset(&self, record: &mut Record) {
        record.preset = self.preset.unwrap_or(record.preset).max(record.set_up);
    }
}

enum Input {
    One(Box<Record>),
    Many(Collection),
}

pub fn run(args: &Args) -> Result<()> {
    let input = read(args)?;
    args.html.iter().try_for_each(|path| output::check(path, Contents::Other))?;
    args.sgf.iter().try_for_each(|path| output::check_new_games(path, args.force))?;
    args.picture.check()?;
    match input {
        Input::One(record) => review_one(args, *record),
        Input::Many(collection) => many::run(args, collection),
    }
}

/// Reads the games. One file or text that holds no more than one is read as every command reads a game,
/// so it may also be a library, and a fault in it is an error.
fn read(args: &Args) -> Result<Input> {
    let (options, outputs) = (args.record.options(), args.outputs());
    let is_many = |it: &Collection| it.games.len() + it.skipped.len() > 1;
    let one = |record: Result<Record>| Ok(Input::One(Box::new(record?)));
    if let Some(paths) = args.record.paths() {
        output::check_are_not_among(&outputs, &paths)?;
        // A pipe can be read only once.
        if let [path] = &paths[..]
            && !path.is_file()
            && !path.is_dir()
        {
            return one(args.record.read());
        }
        let collection = Collection::read(&paths, &outputs, options);
        let is_one = matches!(&paths[..], [path] if path.is_file()) && !is_many(&collection);
        return if is_one { one(args.record.read()) } else { Ok(Input::Many(collection)) };
    }
    let source @ Source::Stdin = args.record.source()? else { return one(args.record.read()) };
    outputs.iter().try_for_each(|output| source.check_is_not(output))?;
    let bytes = files::read_stream(io::stdin(), MOST_FILE_BYTES).context("standard input")?;
    match Collection::of_bytes("standard input", &bytes, options) {
        collection if is_many(&collection) => Ok(Input::Many(collection)),
        _ => one(Record::read(&bytes, options)
            .map_err(ReadError::into_inner)
            .context("standard input")),
    }
}

fn review_one(args: &Args, mut record: Record) -> Result<()> {
    args.apply_preset(&mut record);
    let review =
        review_with_bar(&mut args.effort.engine(), args.effort.limits(USUAL_TIME), &record)?;
    let rule = describe_rule(record.setting, args.record.options());
    // Try every output before reporting an error, so that a failure of one does not waste the analysis.
    let results = [
        write_page(args.html.as_deref(), &record, &review),
        args.sgf
            .iter()
            .try_for_each(|path| output::write_whole(path, review.to_sgf(&record).as_bytes())),
        args.picture.write(|| {
            Picture::of_game(&record.board, record.rows, record.set_up, table::title(&record))
        }),
        match args.json {
            true => writeln!(io::stdout(), "{:#}", as_json(&record, &review)),
            false => table::write(&mut io::stdout(), &record, &rule, &review),
        }
        .map_err(Into::into),
    ];
    results.into_iter().collect()
}

/// Reviews a game from `fivefold play` and prints the table. Also writes the HTML page, if `page`
/// names one.
pub fn print_table(
    engine: &mut Engine,
    limits: Limits,
    record: &Record,
    page: Option<&Path>,
) -> Result<()> {
    page.map_or(Ok(()), |page| output::check(page, Contents::Other))?;
    let review = review_with_bar(engine, limits, record)?;
    let saved = write_page(page, record, &review);
    table::write(&mut io::stdout(), record, record.board.rule.name(), &review)?;
    saved
}

fn review_with_bar(engine: &mut Engine, limits: Limits, record: &Record) -> Result<Review> {
    ensure!(!record.board.moves().is_empty(), "there are no moves to review");
    let bar = progress_bar(record.board.moves().len() - record.set_up, "moves");
    let review = engine.review_with_progress(record, limits, |_, _| bar.inc(1))?;
    bar.finish_and_clear();
    Ok(review)
}

fn write_page(path: Option<&Path>, record: &Record, review: &Review) -> Result<()> {
    path.map_or(Ok(()), |path| page::write(path, |out| write!(out, "{}", as_json(record, review))))
}

fn as_json(record: &Record, review: &Review) -> Value {
    let mut season = Season::default();
    season.add(record, review);
    json::joined(
        json::of_review(record, review),
        json!({ "players": json::of_players(&season, None) }),
    )
}
