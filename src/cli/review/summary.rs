//! Prints what many games show about their players.

use std::io::{self, Write};

use super::args::Args;
use crate::analysis::coach::season::{Group, Moment, Player, Season};
use crate::record::counted;
use crate::shell::collection::{Collection, Entry};
use crate::shell::console::printable;

const MOST_PLAYERS: usize = 30;
const MOST_EXAMPLES: usize = 3;

pub fn write(
    out: &mut impl Write,
    args: &Args,
    collection: &Collection,
    season: &Season,
) -> io::Result<()> {
    let skipped = Some(collection.skipped.len())
        .filter(|&count| count > 0)
        .map(|it| format!(", and {it} skipped"));
    writeln!(
        out,
        "{} reviewed{}.",
        counted(collection.games.len(), "game"),
        skipped.unwrap_or_default()
    )?;
    collection.assumed_rules().iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    let players = season.players();
    writeln!(out, "\ngames  score  accuracy  {:<32}player", "worst habit")?;
    for player in players.iter().take(MOST_PLAYERS) {
        let accuracy = player.accuracy().map_or("-".into(), |it| format!("{it:.1}"));
        let habit = player.worst_habit().map_or("-".into(), |it| it.to_string());
        let (tally, name) = (player.tally(), printable(player.name()));
        writeln!(
            out,
            "{:>5}  {:>5}  {accuracy:>8}  {habit:<32}{name}",
            tally.games,
            tally.percent()
        )?;
    }
    if let Some(more @ 1..) = players.len().checked_sub(MOST_PLAYERS) {
        writeln!(out, "And {more} more: --html and --json have them all.")?;
    }
    let chosen = args.player.as_deref().and_then(|name| season.player(name));
    write_player(out, args, chosen.unwrap_or(players[0]), &collection.games)
}

fn write_player(
    out: &mut impl Write,
    args: &Args,
    player: &Player,
    games: &[Entry],
) -> io::Result<()> {
    let name = printable(player.name());
    let hint = if args.player.is_none() { " (--player picks another)" } else { "" };
    writeln!(out, "\nThe habits of {name}{hint}:")?;
    for (habit, moments) in player.habits() {
        writeln!(out, "{:>5}  {habit}", moments.len())?;
        for &Moment { game, index } in moments.iter().take(MOST_EXAMPLES) {
            writeln!(out, "         {}, move {}", place_of(&games[game]), index + 1)?;
        }
    }
    if let Some(Group { colour, tally, .. }) = Group::worst_of(&player.colours()) {
        writeln!(
            out,
            "Worse colour: {colour}, with {} in {}.",
            tally.percent(),
            counted(tally.games, "game")
        )?;
    }
    if let Some(Group { colour, opening: Some(opening), tally, .. }) =
        Group::worst_of(&player.openings())
    {
        writeln!(
            out,
            "Worst opening: {opening} as {colour}, with {} in {}.",
            tally.percent(),
            counted(tally.games, "game")
        )?;
    }
    match (player.worst_habit(), puzzles_command(args)) {
        (None, _) => writeln!(out, "No fault was proved."),
        (Some(habit), Some(command)) => {
            writeln!(out, "\nTo train the worst habit:")?;
            writeln!(
                out,
                "  {command} --player {} --habit {} --count 10 --sgf puzzles.sgf",
                quoted(&name),
                habit.name()
            )?;
            writeln!(out, "  fivefold play --puzzles puzzles.sgf")
        }
        (Some(_), None) => Ok(()),
    }
}

/// The start of the command that makes puzzles from the same games, unless they were piped in.
pub fn puzzles_command(args: &Args) -> Option<String> {
    const MOST_FILES: usize = 5;
    let paths = args.record.paths()?;
    let files = paths.iter().map(|path| quoted(&printable(&path.to_string_lossy())));
    let mut words: Vec<String> =
        if paths.len() > MOST_FILES { vec!["FILES".into()] } else { files.collect() };
    let options = args.record.options();
    words.extend(options.rule.map(|rule| format!("--rule {rule}")));
    words.extend(options.size.map(|size| format!("--size {size}")));
    words.extend(options.encoding.map(|it| format!("--encoding {}", it.name())));
    Some(format!("fivefold puzzles {}", words.join(" ")))
}

/// The file of a game, with the game's number if the file has several.
pub fn place_of(Entry { file, record }: &Entry) -> String {
    match record.place.games {
        1 => printable(file),
        _ => format!("{}, game {}", printable(file), record.place.game),
    }
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}
