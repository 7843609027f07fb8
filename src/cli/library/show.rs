//! `fivefold library show`: prints a position with the library's moves, values and comments.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::explore::FilterArgs;
use super::options::{ReadArgs, StartArgs};
use super::view::View;
use crate::analysis::coach::Tally;
use crate::analysis::json;
use crate::game::{Cell, Ending, NamedOpening, diagram};
use crate::record::{Continuation, Value, counted};
use crate::shell::console::printable;
use crate::shell::output;
use crate::shell::picture::{Picture, SvgArgs};
use crate::shell::source::{describe_assumptions, describe_rule};

/// Draw a position with its known continuations, values and comments
///
/// The position is found in any rotation or reflection, and through any order of the moves. In a
/// proof, a defence that is not listed gets the answer that follows the pass. For a collection of
/// games, each move has its number of games and their results.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold library show book.lib h8i9 --encoding gbk\n  fivefold library show book.db kagetsu\n  fivefold library show games/ h8 --player me --colour white"
)]
pub struct Args {
    /// A library, a file or a folder of games, or an index that `library index` wrote
    file: PathBuf,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    read: ReadArgs,
    /// Print JSON instead of the board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    picture: SvgArgs,
}

pub fn run(args: &Args) -> Result<()> {
    args.picture.svg.iter().try_for_each(|path| output::check_is_not(path, Some(&args.file)))?;
    args.picture.check()?;
    let (view, mut out) =
        (View::find(&args.file, &args.start, &args.read, &args.filter)?, io::stdout());
    let (game, board) = (&view.game, &view.game.board);
    args.picture.write(|| {
        let marks =
            view.knowledge.continuations.iter().map(|it| (it.cell, mark(&view, it))).collect();
        Picture {
            marks,
            ..Picture::of_game(board, game.rows, game.set_up, view.knowledge.comment())
        }
    })?;
    if args.json {
        return Ok(writeln!(out, "{:#}", as_json(&view))?);
    }
    let rule = describe_rule(view.setting, args.read.options_for(&args.start.moves));
    writeln!(out, "{} on {}, rule {rule}", counted(view.count.0, view.count.1), board.size())?;
    let opening = NamedOpening::of(board).map(|opening| format!("The opening is {opening}."));
    for line in describe_assumptions(view.setting).iter().chain(&view.notes).chain(&opening) {
        writeln!(out, "{}", printable(line))?;
    }
    write_position(&mut out, &view)?;
    Ok(write_moves(&mut out, &view)?)
}

fn as_json(view: &View) -> serde_json::Value {
    let board = &view.game.board;
    let about = json!({
        "nodes": view.count.0,
        "rule": board.rule.name(),
        "size": board.size().to_string(),
        "rows": view.game.rows.to_string(),
        "to_move": board.to_move.name(),
        "opening": NamedOpening::of(board).map(|opening| opening.to_string()),
        "assumed": json::of_assumptions(view.setting),
        "notes": view.notes,
    });
    let mut answer = json::joined(about, json::of_knowledge(&view.knowledge));
    let Some(games) = &view.games else { return answer };
    let moves = view.knowledge.continuations.iter().filter(|known| known.is_move);
    for (index, known) in moves.enumerate() {
        let own = &mut answer["moves"][index];
        *own =
            json::joined(own.take(), json::of_tally(view.tally_of(known.cell).unwrap_or_default()));
    }
    json::joined(answer, json::of_tally(games.tally))
}

fn write_position(out: &mut impl Write, view: &View) -> io::Result<()> {
    let View { game, knowledge, games, .. } = view;
    let mark = |cell: Cell| {
        knowledge.continuations.iter().find(|known| known.cell == cell).map(|it| mark(view, it))
    };
    writeln!(out, "\n{}", diagram::draw(&game.board, game.rows, mark))?;
    let score = knowledge.value.and_then(Value::score);
    let value = score.map(|score| format!(", with {}", score.in_brief())).unwrap_or_default();
    match game.ending {
        Ending::Open => writeln!(out, "{} is to move{value}.", game.board.to_move)?,
        _ => writeln!(out, "{}", game.summary())?,
    }
    match games {
        Some(games) => {
            let (count, mover) = (counted(games.tally.games, "game"), game.board.to_move);
            writeln!(
                out,
                "It occurs in {count}. The results are those of {mover}, who is to move."
            )?;
        }
        None if !knowledge.is_found => writeln!(out, "The library does not have this position.")?,
        None => {}
    }
    knowledge.comment().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

fn write_moves(out: &mut impl Write, view: &View) -> io::Result<()> {
    if !view.knowledge.continuations.is_empty() {
        let results = view.games.as_ref().map_or("", |_| "   games    wins   draws  losses  score");
        writeln!(out, "\nmove{results}  value  label  comment")?;
    }
    for Continuation { cell, is_move, label, comment, value } in &view.knowledge.continuations {
        let (value, label) = (value.map(Value::caption).unwrap_or_default(), printable(label));
        let first_line = comment.trim().lines().next().unwrap_or("");
        let comment = printable(if *is_move { first_line } else { "(only a label)" });
        let results = view.tally_of(*cell).map(results).unwrap_or_default();
        writeln!(
            out,
            "{}",
            format!("{cell:<4}{results}  {value:>5}  {label:<5}  {comment}").trim_end()
        )?;
    }
    Ok(())
}

fn results(tally @ Tally { games, wins, draws, losses }: Tally) -> String {
    format!("{games:>8}{wins:>8}{draws:>8}{losses:>8}{:>7}", tally.percent())
}

/// The text to draw on a continuation's cell: its label, its value, its games, or `*`. Only short ASCII text
/// is used, because other letters may be two columns wide and would misalign the board.
fn mark(view: &View, known: &Continuation) -> String {
    let fits = |text: &String| {
        (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
    };
    let games = view.tally_of(known.cell).map(|tally| match tally.games {
        ..1000 => tally.games.to_string(),
        games => format!("{}k", games / 1000),
    });
    let texts = [Some(known.label.clone()), known.value.map(Value::caption), games];
    texts.into_iter().flatten().find(fits).unwrap_or("*".into())
}
