//! `fivefold match`: two protocol engines play colour-swapped pairs of games.

mod game;
mod process;
mod scoreboard;
mod stats;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result, ensure};

pub use game::{Entrant, Game};
#[cfg(feature = "tuning")]
pub use scoreboard::first_engines_points;

use super::openings::{self, Standard};
use crate::cli::console::{progress_bar, say, warn};
use crate::cli::options::GameArgs;
use crate::cli::output::{self, IfExists};
use crate::cli::signals;
use crate::game::{Board, ByColour, Colour, Outcome};
use crate::record::PsqFile;
use game::Conditions;
use process::CALLED_OFF;
use scoreboard::Scoreboard;
use stats::Sprt;

/// Play two protocol engines against each other, and measure the difference
///
/// Each opening is played twice, with the colours swapped. An engine that crashes, hangs, babbles
/// or moves illegally loses that game. Ctrl-C stops the match and prints the result so far.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold match ./pbrain-new ./pbrain-old --size 20 --games 200 \\\n    --game-time 10 --move-time 0.5 --openings openings.txt --concurrency 2 --save games"
)]
pub struct Args {
    /// The engine to measure: a path, or a command line in quotes
    first: String,
    /// Its opponent
    second: String,
    #[command(flatten)]
    arena: ArenaArgs,
    /// An INFO setting for both engines; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    info: Vec<(String, String)>,
    /// An INFO setting for the first engine
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    info1: Vec<(String, String)>,
    /// An INFO setting for the second engine
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    info2: Vec<(String, String)>,
    /// Stop once the games show which of two Elo differences is nearer the truth, such as 0,20
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Save every game as a .psq file in this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
}

/// Where and how many pairs are played.
#[derive(clap::Args)]
pub struct ArenaArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play at most, rounded up to whole pairs
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// A file with one opening a line, in pos or offset notation [default: made from --seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    conditions: Conditions,
    /// How many games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let entrants = args.entrants();
    if let Some(folder) = &args.save {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        output::check(&folder.join("games"), output::Contents::Games)?;
    }
    let scoreboard = Mutex::new(Scoreboard::new(&entrants, args.sprt));
    let bar = progress_bar(2 * args.arena.pairs(), "games");
    let result = args.arena.for_each_pair(|number, opening| {
        let Some(pair) = args.arena.play_pair(&entrants, opening)? else { return Ok(()) };
        let mut scoreboard = scoreboard.lock().expect("no scorer panics");
        if scoreboard.is_decided() {
            return Ok(());
        }
        for (swapped, game) in pair.iter().enumerate() {
            let names = seating(&entrants, swapped).0.map(|entrant| entrant.name.as_str());
            let number = 2 * number + swapped + 1;
            if let (Some(forfeit), Outcome::Win(winner)) = (&game.forfeit, game.outcome) {
                bar.suspend(|| {
                    say(format!("game {number}: {} {forfeit}", names[!winner as usize]))
                });
            }
            args.save
                .as_deref()
                .map_or(Ok(()), |folder| save(folder, number, game, ByColour(names)))?;
        }
        scoreboard.add(&pair);
        bar.set_message(scoreboard.pairs.to_string());
        bar.inc(2);
        CALLED_OFF.fetch_or(scoreboard.is_decided(), Relaxed);
        Ok(())
    });
    bar.finish_and_clear();
    let scoreboard = scoreboard.into_inner().expect("no scorer panics");
    if result.is_ok() || scoreboard.pairs.count() > 0 {
        say(scoreboard.to_string().trim_end());
    }
    result
}

impl Args {
    fn entrants(&self) -> [Entrant; 2] {
        let name_of = |command: &str| {
            Path::new(command)
                .file_name()
                .map_or(command.into(), |name| name.to_string_lossy().into_owned())
        };
        let is_mirror = name_of(&self.first) == name_of(&self.second);
        [(1, &self.first, &self.info1), (2, &self.second, &self.info2)].map(
            |(number, command, own)| Entrant {
                name: if is_mirror {
                    format!("{}#{number}", name_of(command))
                } else {
                    name_of(command)
                },
                command: command.clone(),
                options: [self.info.as_slice(), own].concat(),
            },
        )
    }
}

impl ArenaArgs {
    pub fn pairs(&self) -> usize {
        self.games.div_ceil(2) as usize
    }

    /// Calls `play` with each pair's number and opening, several at once, until done or called off.
    pub fn for_each_pair(&self, play: impl Fn(usize, &Board) -> Result<()> + Sync) -> Result<()> {
        let openings = self.openings()?;
        signals::catch_requests_to_stop(&CALLED_OFF)?;
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let mut numbers =
                numbers.take_while(|&number| number < self.pairs() && !CALLED_OFF.load(Relaxed));
            let result =
                numbers.try_for_each(|number| play(number, &openings[number % openings.len()]));
            CALLED_OFF.fetch_or(result.is_err(), Relaxed);
            result
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..self.concurrency).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })
    }

    /// The game in which the first engine has Black, then the other. `None` if called off
    /// meanwhile.
    pub fn play_pair(&self, entrants: &[Entrant; 2], opening: &Board) -> Result<Option<[Game; 2]>> {
        let play =
            |swapped: usize| game::play(seating(entrants, swapped), opening, &self.conditions);
        let pair = [play(0)?, play(1)?];
        Ok((!CALLED_OFF.load(Relaxed)).then_some(pair))
    }

    fn openings(&self) -> Result<Vec<Board>> {
        const MOST_MADE: usize = 2000;
        let empty = self.game.empty_board();
        let openings = match &self.openings {
            Some(path) => openings::load(path, &empty)?,
            None => {
                let standard = Standard { nodes: 20_000, margin: 80 };
                openings::distinct_openings(
                    &empty,
                    standard,
                    self.seed,
                    self.pairs().min(MOST_MADE),
                )?
            }
        };
        if openings.len() < self.pairs() {
            warn(format_args!(
                "note: the {} openings will repeat, and repeated games make the interval too narrow",
                openings.len()
            ));
        }
        openings.iter().map(|moves| Board::from_moves(empty.size(), empty.rule, moves)).collect()
    }
}

fn seating(entrants: &[Entrant; 2], swapped: usize) -> ByColour<&Entrant> {
    ByColour::from_fn(|colour: Colour| &entrants[colour as usize ^ swapped])
}

/// Saves under a name that no earlier match has taken.
fn save(folder: &Path, number: usize, game: &Game, players: ByColour<&str>) -> Result<()> {
    let record = PsqFile {
        board: &game.board,
        times: &game.times,
        players,
        between_engines: true,
        outcome: Some(game.outcome),
    };
    for attempt in 1.. {
        let path = folder.join(if attempt == 1 {
            format!("{number:05}.psq")
        } else {
            format!("{number:05}-{attempt}.psq")
        });
        match output::write(&path, record.to_string().as_bytes(), IfExists::Fail) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.with_context(|| format!("cannot write {}", path.display())),
        }
    }
    unreachable!("some name is free")
}

fn key_and_value(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE, such as thread_num=2")?;
    ensure!(!key.is_empty() && !text.contains(['\n', '\r']), "expected KEY=VALUE on one line");
    Ok((key.into(), value.into()))
}
