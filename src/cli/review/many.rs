//! The review of many games, on all cores.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::args::Args;
use super::journal::Journal;
use super::{page, summary};
use crate::analysis::coach::season::Season;
use crate::analysis::review::Review;
use crate::analysis::{Limits, json};
use crate::api::Stopped;
use crate::cli::batch;
use crate::shell::collection::{Collection, Entry};
use crate::shell::console::warn;
use crate::shell::output;

/// The nodes for a position, if no limit is given. A game then takes about two seconds.
const USUAL_NODES: u64 = 40_000;

pub fn run(args: &Args, mut collection: Collection) -> Result<()> {
    collection.announce()?;
    args.player.iter().try_for_each(|player| collection.keep_games_of(player))?;
    collection.games.iter_mut().for_each(|game| args.apply_preset(&mut game.record));
    anyhow::ensure!(args.picture.svg.is_none(), "--svg draws one game: --game picks one of a file");

    // Without a journal the review still works. It only cannot be resumed.
    let journal =
        Journal::open(&journal_path(args)).inspect_err(|it| warn(format!("warning: {it:#}"))).ok();
    let reviews = review_all(args, &collection.games, journal.as_ref())?;
    let mut season = Season::default();
    collection
        .games
        .iter()
        .zip(&reviews)
        .for_each(|(game, review)| season.add(&game.record, review));

    let games = || collection.games.iter().zip(&reviews);
    if let Some(path) = &args.sgf {
        let sgf: String = games().map(|(game, review)| review.to_sgf(&game.record)).collect();
        output::write_whole(path, sgf.as_bytes())?;
    }
    let write_json = |out: &mut dyn Write| write_json(out, args, &collection, &reviews, &season);
    args.html.iter().try_for_each(|path| page::write(path, write_json))?;
    let mut out = io::BufWriter::new(io::stdout());
    match args.json {
        true => write_json(&mut out)?,
        false => summary::write(&mut out, args, &collection, &season)?,
    }
    out.flush()?;
    journal.into_iter().for_each(Journal::remove);
    Ok(())
}

/// The journal lies beside the first file that is written, or else in the current folder.
fn journal_path(args: &Args) -> PathBuf {
    let output = args.html.as_deref().or(args.sgf.as_deref());
    output.unwrap_or(Path::new("fivefold-review")).with_added_extension("progress")
}

fn review_all(args: &Args, games: &[Entry], journal: Option<&Journal>) -> Result<Vec<Review>> {
    let limits = args.effort.limits_or(Limits::nodes(USUAL_NODES));
    let is_done =
        |it: &&Entry| journal.is_some_and(|journal| journal.has(&Journal::key(&it.record, limits)));
    if let done @ 1.. = games.iter().filter(is_done).count() {
        warn(format!("Going on: {done} of {} games are done.", games.len()));
    }
    let reviews = batch::Workers::new(&args.effort, games.len())?.map(
        games,
        |engine, Entry { record, .. }| {
            let key = Journal::key(record, limits);
            if let Some(review) = journal.and_then(|journal| journal.find(&key, record)) {
                return Ok(review);
            }
            let review = engine.review(record, limits)?;
            journal.map_or(Ok(()), |journal| journal.add(key, &review))?;
            Ok(review)
        },
    );
    match (reviews, journal) {
        (Err(problem), Some(_)) if problem.is::<Stopped>() => {
            bail!("{problem}. The finished games are kept: run the same command again to go on")
        }
        (reviews, _) => reviews,
    }
}

/// Writes the games one by one, so that the JSON of all is never in memory at once.
fn write_json(
    out: &mut dyn Write,
    args: &Args,
    collection: &Collection,
    reviews: &[Review],
    season: &Season,
) -> io::Result<()> {
    let skipped = json!(collection.skipped);
    let players = json::of_players(season, args.player.as_deref());
    let command = json!(summary::puzzles_command(args));
    write!(out, r#"{{"games":{},"skipped":{skipped},"puzzles_command":{command},"#, reviews.len())?;
    write!(out, "\n\"players\":{players},\n\"reviews\":[")?;
    for (index, (game, review)) in collection.games.iter().zip(reviews).enumerate() {
        let review =
            json::joined(json!({ "file": game.file }), json::of_review(&game.record, review));
        write!(out, "{}\n{review}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "]}}")
}
