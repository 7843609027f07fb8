//! `fivefold review`: where a game was won and lost.

mod args;
mod journal;
mod many;
mod page;
mod summary;
mod table;

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use args::Args;
use serde_json::{Value, json};
pub use summary::place_of;

use crate::analysis::coach::season::Season;
use crate::analysis::review::Review;
use crate::analysis::{Limits, json};
use crate::api::{Engine, ReadError};
use crate::record::{MOST_FILE_BYTES, Record};
use crate::shell::collection::Collection;
use crate::shell::console::progress_bar;
use crate::shell::output::{self, Contents};
use crate::shell::picture::Picture;
use crate::shell::source::{Source, describe_rule};
use crate::system::files;

pub const USUAL_TIME: Duration = Duration::from_millis(300);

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
