//! `fivefold puzzles`: makes puzzles from games.

mod sheet;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::batch::Workers;
use super::review::place_of;
use crate::analysis::coach::puzzles::Puzzle;
use crate::analysis::review::Habit;
use crate::analysis::{Limits, json};
use crate::api::Stopped;
use crate::game::notation;
use crate::record::{Hashes, counted};
use crate::shell::collection::{Collection, Entry};
use crate::shell::console::{printable, warn};
use crate::shell::options::EffortArgs;
use crate::shell::output::{self, Contents};
use crate::shell::source::SettingArgs;

const USUAL_NODES: u64 = 40_000;
/// Games are searched so many at a time, until there are enough puzzles.
const JOBS_AT_A_TIME: usize = 32;
/// The limits on the variations that are tried, for each missing puzzle and in all.
const JOBS_FOR_A_PUZZLE: usize = 40;
const MOST_JOBS: usize = 100_000;

/// Make puzzles from games: positions with one winning move, or with one defence
///
/// In every puzzle, all other moves are proved to lose. The budget for a position is 40,000 nodes
/// unless --time, --nodes or --depth sets another. All cores are used.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold puzzles games/ --player me --habit wrong-defence --count 10 --sgf puzzles.sgf\n  fivefold play --puzzles puzzles.sgf"
)]
pub struct Args {
    /// Files of games, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Use only this player's games, and put the positions that the player got wrong first
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Keep only the puzzles that train this habit
    #[arg(long, value_parser = PossibleValuesParser::new(Habit::ALL.map(Habit::name)).try_map(|name| Habit::named(&name).ok_or("unknown")))]
    habit: Option<Habit>,
    /// How many puzzles to make. If the games hold too few, variations give more [default: all that the games hold]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Write the puzzles as SGF, for `fivefold play --puzzles` and other programs
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write a sheet to print, with the solutions on its last page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace the SGF file if it exists
    #[arg(long, requires = "sgf")]
    force: bool,
    /// Print JSON instead of the list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setting: SettingArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

/// A puzzle, and the game that it comes from.
struct Found<'a> {
    puzzle: Puzzle,
    game: &'a Entry,
}

pub fn run(args: &Args) -> Result<()> {
    let outputs: Vec<&Path> = args.sgf.iter().chain(&args.html).map(PathBuf::as_path).collect();
    output::check_are_not_among(&outputs, &args.files)?;
    args.sgf.iter().try_for_each(|path| output::check_new_games(path, args.force))?;
    args.html.iter().try_for_each(|path| output::check(path, Contents::Other))?;
    let mut collection = Collection::read(&args.files, &outputs, args.setting.options());
    collection.announce()?;
    args.player.iter().try_for_each(|player| collection.keep_games_of(player))?;

    let found = find(args, &collection.games)?;
    if let (Some(path), false) = (&args.sgf, found.is_empty()) {
        let sgf: String = found.iter().map(|it| it.puzzle.to_sgf()).collect();
        output::write_whole(path, sgf.as_bytes())?;
    }
    if let (Some(path), false) = (&args.html, found.is_empty()) {
        output::write_whole(path, sheet::of(found.iter().map(|it| &it.puzzle)).as_bytes())?;
    }
    match args.json {
        true => writeln!(io::stdout(), "{:#}", as_json(&found, &collection))?,
        false => write_list(&mut io::stdout(), args, &found)?,
    }
    ensure!(!found.is_empty() || outputs.is_empty(), "there is no puzzle, so nothing was written");
    Ok(())
}

/// A game to search, or one of its variations.
struct Job<'a> {
    game: &'a Entry,
    seed: Option<u64>,
}

/// The puzzles that were asked for, each position once, with the most instructive first. If the work is
/// stopped, these are the ones found so far.
fn find<'a>(args: &Args, games: &'a [Entry]) -> Result<Vec<Found<'a>>> {
    let (count, mut found) = (args.count.map(|count| count as usize), Vec::new());
    let has_enough_mistakes = |found: &[Found]| {
        count.and_then(|count| found.get(count - 1)).is_some_and(|last| rank(args, last) == 0)
    };
    let jobs: Vec<Job> = games.iter().map(|game| Job { game, seed: None }).collect();
    let mut searched = search(args, &jobs, &mut found, has_enough_mistakes);
    if let (Ok(()), Some(count)) = (&searched, count.filter(|&count| found.len() < count)) {
        let most = (JOBS_FOR_A_PUZZLE * (count - found.len())).min(MOST_JOBS);
        let variations =
            (0..).zip(games.iter().cycle()).map(|(seed, game)| Job { game, seed: Some(seed) });
        searched = search(args, &variations.take(most).collect::<Vec<_>>(), &mut found, |it| {
            it.len() >= count
        });
    }
    match searched {
        Err(problem) if problem.is::<Stopped>() => {
            warn("Stopped. These are the puzzles found so far.")
        }
        other => other?,
    }
    found.truncate(count.unwrap_or(usize::MAX));
    Ok(found)
}

/// Adds the jobs' puzzles, until there are enough.
fn search<'a>(
    args: &Args,
    jobs: &[Job<'a>],
    found: &mut Vec<Found<'a>>,
    has_enough: impl Fn(&[Found]) -> bool,
) -> Result<()> {
    let workers = Workers::new(&args.effort, jobs.len())?;
    let limits = args.effort.limits_or(Limits::nodes(USUAL_NODES));
    let position_of = |puzzle: &Puzzle| {
        let board = &puzzle.position.board;
        (board.rule, board.size(), Hashes::of(board).least().0)
    };
    let mut seen: HashSet<_> = found.iter().map(|it| position_of(&it.puzzle)).collect();
    for jobs in jobs.chunks(JOBS_AT_A_TIME) {
        let puzzles = workers.map(jobs, |engine, Job { game, seed }| match seed {
            Some(seed) => Ok(engine.puzzles_in_variations(&game.record, limits, *seed)?),
            None => Ok(engine.puzzles(&game.record, limits)?),
        })?;
        for (&Job { game, .. }, puzzles) in jobs.iter().zip(puzzles) {
            let wanted =
                puzzles.into_iter().filter(|it| args.habit.is_none_or(|own| own == it.habit));
            found.extend(
                wanted
                    .filter(|it| seen.insert(position_of(it)))
                    .map(|puzzle| Found { puzzle, game }),
            );
        }
        found.sort_by_key(|it| rank(args, it));
        if has_enough(found) {
            break;
        }
    }
    Ok(())
}

/// The player's own mistakes come first, with rank 0, and then the opponents'. Variations come last.
fn rank(args: &Args, Found { puzzle, game }: &Found) -> u8 {
    let mover = puzzle.position.board.to_move;
    let is_own = args.player.as_ref().is_none_or(|name| game.record.colour_of(name) == Some(mover));
    4 * u8::from(puzzle.is_variation) + 2 * u8::from(!puzzle.was_missed) + u8::from(!is_own)
}

fn as_json(found: &[Found], collection: &Collection) -> serde_json::Value {
    let puzzle = |Found { puzzle, game }: &Found| {
        let source = json!({ "file": game.file, "game": game.record.place.game });
        json::joined(json::of_puzzle(puzzle), source)
    };
    json!({
        "puzzles": found.iter().map(puzzle).collect::<Vec<_>>(),
        "games": collection.games.len(),
        "skipped": collection.skipped,
    })
}

fn write_list(out: &mut impl Write, args: &Args, found: &[Found]) -> io::Result<()> {
    for (number, Found { puzzle, game }) in (1..).zip(found) {
        let board = &puzzle.position.board;
        let player = game.record.player(board.to_move).map_or(board.to_move.to_string(), printable);
        let missed = match (puzzle.was_missed, puzzle.is_variation) {
            (_, true) => ", in a variation".into(),
            (true, _) => format!(", missed by {player}"),
            _ => format!(", found by {player}"),
        };
        writeln!(
            out,
            "{number}. {}, difficulty {}: {}",
            puzzle.task(),
            puzzle.difficulty,
            puzzle.habit.name()
        )?;
        writeln!(
            out,
            "   {} on {}: {}",
            board.rule,
            board.size(),
            notation::write_pos(board.moves(), "")
        )?;
        writeln!(out, "   {}, move {}{missed}", place_of(game), board.moves().len() + 1)?;
    }
    let is_short = args.count.is_some_and(|count| found.len() < count as usize);
    writeln!(
        out,
        "{}{}.",
        counted(found.len(), "puzzle"),
        if is_short { ", which is all that was found. More games give more" } else { "" }
    )?;
    match (&args.sgf, found) {
        (_, []) => Ok(()),
        (Some(path), _) => {
            writeln!(out, "To solve them: fivefold play --puzzles {}", path.display())
        }
        (None, _) => writeln!(out, "--sgf, --html and --json give the solutions."),
    }
}
