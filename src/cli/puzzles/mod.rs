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
use crate::game::{Rule, Size, notation};
use crate::record::{Hashes, counted};
use crate::shell::collection::{Collection, Entry};
use crate::shell::options::EffortArgs;
use crate::shell::output::{self, Contents};
use crate::shell::source::FileArgs;

const USUAL_NODES: u64 = 40_000;
/// With `--count`, the games are searched so many at a time, until there are enough puzzles.
const GAMES_AT_A_TIME: usize = 32;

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
    /// The most puzzles to make [default: all that the games hold]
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
    /// The rule of games that name none [default: freestyle, or renju in renju's formats]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board size of games that give none [default: 15]
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    file: FileArgs,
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
    let mut collection =
        Collection::read(&args.files, &outputs, args.file.options(args.size, args.rule));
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

/// The puzzles that were asked for, each position once, with the most instructive first.
fn find<'a>(args: &Args, games: &'a [Entry]) -> Result<Vec<Found<'a>>> {
    let (workers, limits) = (
        Workers::new(&args.effort, games.len())?,
        args.effort.limits_or(Limits::nodes(USUAL_NODES)),
    );
    let count = args.count.map_or(usize::MAX, |count| count as usize);
    // The player's own mistakes come first, and then the opponents'.
    let rank = |Found { puzzle, game }: &Found| {
        let is_own = args
            .player
            .as_ref()
            .is_none_or(|name| game.record.colour_of(name) == Some(puzzle.position.board.to_move));
        (!puzzle.was_missed, !is_own)
    };
    let mut found = Vec::new();
    for games in games.chunks(if args.count.is_some() { GAMES_AT_A_TIME } else { games.len() }) {
        let puzzles =
            workers.map(games, |engine, game| Ok(engine.puzzles(&game.record, limits)?))?;
        for (game, puzzles) in games.iter().zip(puzzles) {
            let wanted =
                puzzles.into_iter().filter(|it| args.habit.is_none_or(|habit| habit == it.habit));
            found.extend(wanted.map(|puzzle| Found { puzzle, game }));
        }
        found.sort_by_key(rank);
        let mut seen = HashSet::new();
        found.retain(|it| {
            let board = &it.puzzle.position.board;
            seen.insert((board.rule, board.size(), Hashes::of(board).least().0))
        });
        if found.get(count - 1).is_some_and(|last| rank(last) == (false, false)) {
            break;
        }
    }
    found.truncate(count);
    Ok(found)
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
        let (board, missed) =
            (&puzzle.position.board, if puzzle.was_missed { ", missed" } else { "" });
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
        if is_short { ", which is all that these games hold" } else { "" }
    )?;
    match (&args.sgf, found) {
        (_, []) => Ok(()),
        (Some(path), _) => {
            writeln!(out, "To solve them: fivefold play --puzzles {}", path.display())
        }
        (None, _) => writeln!(out, "--sgf, --html and --json give the solutions."),
    }
}
