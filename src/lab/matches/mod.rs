//! `fivefold match`: protocol engines play colour-swapped pairs of games.
//!
//! The [`arena`] plays each [`game`] between two [`player`]s, each of which talks to an engine's
//! [`process`]. The results go to the [`scoreboard`], the [`journal`] and the [`archive`].

mod adjudication;
mod archive;
mod arena;
mod args;
mod command_line;
mod conditions;
mod entrant;
mod game;
mod journal;
mod opening_supply;
mod player;
mod process;
mod ratings;
mod scoreboard;

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

#[cfg(feature = "tuning")]
pub use arena::ArenaArgs;
pub use args::Args;
pub use entrant::Entrant;
#[cfg(feature = "tuning")]
pub use opening_supply::Generator;
pub use opening_supply::OpeningSupply;
pub use scoreboard::PairResult;

use crate::game::{Board, Outcome};
use crate::shell::console::{progress_bar, say};
use archive::Archive;
use arena::seatings;
use game::Game;
use journal::{Journal, Setup};
use process::STOPPED;
use scoreboard::Scoreboard;

/// Passes each finished pair to the scoreboard, the journal, the archive and the progress bar.
struct Recorder<'a> {
    entrants: &'a [Entrant],
    scoreboard: Scoreboard<'a>,
    journal: Option<Journal>,
    archive: Archive<'a>,
    bar: ProgressBar,
}

pub fn run(args: &Args) -> Result<()> {
    let (entrants, pairings) = (args.entrants()?, args.pairings());
    let (archive, listed) = (Archive::open(&args.archive)?, args.arena.listed_openings()?);
    let (journal, earlier) = open_journal(args, &entrants, listed.as_deref())?;
    let generator = journal.as_ref().map(Journal::generator).unwrap_or_default();
    let openings = OpeningSupply::new(&args.arena, listed, generator)?;
    let count = args.arena.pairs() * pairings.len();
    let (scoreboard, bar) =
        (Scoreboard::new(&entrants, args.sprt), progress_bar(2 * count, "games"));
    let mut recorder = Recorder { entrants: &entrants, scoreboard, journal, archive, bar };
    let mut done = HashSet::new();
    for result in earlier.iter().filter(|result| pairings.contains(&result.engines)) {
        if done.insert((result.engines, result.round)) {
            recorder.count(result);
        }
    }

    let recorder = Mutex::new(recorder);
    // Pairs are played round by round, so that all engines have about the same number of games if
    // the match is stopped.
    let played = args.arena.run(count, |number| {
        let (engines, round) = (pairings[number % pairings.len()], number / pairings.len());
        if done.contains(&(engines, round)) {
            return Ok(());
        }
        let (players, opening) =
            (engines.map(|engine| &entrants[engine]), openings.for_round(round)?);
        let Some(games) = args.arena.play_pair(players, &opening)? else { return Ok(()) };
        let result = PairResult::new(engines, round, &games);
        recorder.lock().expect("no scorer panics").enter(number, &games, &result)
    });
    let Recorder { scoreboard, bar, .. } = recorder.into_inner().expect("no scorer panics");
    bar.finish_and_clear();
    if played.is_ok() || !scoreboard.is_empty() {
        say(scoreboard.to_string().trim_end());
    }
    played
}

fn open_journal(
    args: &Args,
    entrants: &[Entrant],
    listed_openings: Option<&[Board]>,
) -> Result<(Option<Journal>, Vec<PairResult>)> {
    let Some(path) = &args.journal.path else { return Ok((None, Vec::new())) };
    let setup = Setup { entrants, arena: &args.arena, listed_openings };
    let (journal, results) = Journal::open(path, &setup, &args.journal.ignored)
        .with_context(|| format!("cannot go on from {}", path.display()))?;
    if !results.is_empty() {
        say(format!("{}: {} games kept", path.display(), 2 * results.len()));
    }
    Ok((Some(journal), results))
}

impl Recorder<'_> {
    /// Saves and counts a pair that has just been played, unless the SPRT has already ended.
    fn enter(&mut self, pair_number: usize, games: &[Game; 2], result: &PairResult) -> Result<()> {
        if self.scoreboard.is_decided() {
            return Ok(());
        }
        if let Some(journal) = &mut self.journal {
            journal.check_engine_files()?;
        }
        let names = result.engines.map(|engine| self.entrants[engine].name.as_str());
        for (number, (game, names)) in
            (2 * pair_number + 1..).zip(games.iter().zip(seatings(names)))
        {
            if let (Some(forfeit), Outcome::Win(winner)) = (&game.forfeit, game.outcome) {
                self.bar.suspend(|| say(format!("game {number}: {} {forfeit}", names[!winner])));
            }
            self.archive.add(number, game, names)?;
        }
        if let Some(journal) = &mut self.journal {
            journal.add(result)?;
        }
        self.count(result);
        Ok(())
    }

    /// Adds a result to the score, and stops the match if that ends the SPRT.
    fn count(&mut self, result: &PairResult) {
        self.scoreboard.add(result);
        if self.entrants.len() == 2 {
            self.bar.set_message(self.scoreboard.pairs().to_string());
        }
        self.bar.inc(2);
        STOPPED.fetch_or(self.scoreboard.is_decided(), Relaxed);
    }
}
