//! `fivefold library show`: what a library knows of a position.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::options::ReadArgs;
use crate::analysis::{book, json};
use crate::cli::diagram;
use crate::game::{Board, Cell, NamedOpening, Rows};
use crate::record::{Continuation, Knowledge, counted};
use crate::shell::console::printable;
use crate::shell::source::read_library;

/// Draw a position with its known continuations, values and comments
///
/// The position is found in any rotation or reflection, and through any order of the moves.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold library show book.lib h8i9 --rows bottom\n  fivefold library show book.db kagetsu"
)]
pub struct Args {
    file: PathBuf,
    /// Moves such as h8i9j8, or an opening's name [default: the empty board]
    moves: Vec<String>,
    #[command(flatten)]
    read: ReadArgs,
    /// Print JSON instead of the board
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (options, mut out) = (args.read.options(), io::stdout());
    let library = read_library(&args.file, options)?;
    let (tree, notes) = (&library.tree, library.notes());
    let board = args.read.board_after(&args.moves, tree)?;
    // The file's own orientation is tried first, and decides which of two twins is shown.
    let mut knowledge = tree.look_up(&board.image(options.rows.symmetry()));
    for known in &mut knowledge.continuations {
        known.cell = options.rows.symmetry().apply(tree.size, known.cell);
    }
    let (opening, nodes) = (NamedOpening::of(&board).map(|it| it.to_string()), tree.count_moves());
    if args.json {
        let about = json!({
            "nodes": nodes,
            "rule": tree.rule.map(|rule| rule.name()),
            "size": tree.size.to_string(),
            "rows": options.rows.to_string(),
            "to_move": board.to_move.name(),
            "opening": opening,
            "notes": notes,
        });
        return Ok(writeln!(out, "{:#}", json::joined(about, json::of_knowledge(&knowledge)))?);
    }
    let rule = tree.rule.map(|rule| format!(", rule {rule}")).unwrap_or_default();
    writeln!(out, "{} on {}{rule}", counted(nodes, "move"), tree.size)?;
    notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    opening.iter().try_for_each(|opening| writeln!(out, "The opening is {opening}."))?;
    Ok(write_position(&mut out, &board, options.rows, &knowledge)?)
}

fn write_position(
    out: &mut impl Write,
    board: &Board,
    rows: Rows,
    knowledge: &Knowledge,
) -> io::Result<()> {
    let mark =
        |cell: Cell| knowledge.continuations.iter().find(|known| known.cell == cell).map(mark);
    writeln!(out, "\n{}", diagram::draw(board, rows, mark))?;
    let value = knowledge
        .note
        .value
        .and_then(book::score_of)
        .map(|score| format!(", with {}", score.outlook()));
    writeln!(out, "{} is to move{}.", board.to_move, value.unwrap_or_default())?;
    if knowledge.home.is_none() {
        writeln!(out, "The library does not have this position.")?;
    }
    knowledge.note.comment.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    if !knowledge.continuations.is_empty() {
        writeln!(out, "\nmove  value  label  comment")?;
    }
    for Continuation { cell, is_move, note, .. } in &knowledge.continuations {
        let (value, label) =
            (note.value.map(book::caption).unwrap_or_default(), printable(&note.label));
        let comment = if *is_move {
            note.comment.trim().lines().next().unwrap_or("")
        } else {
            "(only a label)"
        };
        writeln!(
            out,
            "{}",
            format!("{cell:<4}  {value:>5}  {label:<5}  {}", printable(comment)).trim_end()
        )?;
    }
    Ok(())
}

/// Other letters may be two columns wide, and would break the board's rows.
fn mark(known: &Continuation) -> String {
    let fits = |text: &String| {
        (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
    };
    let texts = [Some(known.note.label.clone()), known.note.value.map(book::caption)];
    texts.into_iter().flatten().find(fits).unwrap_or("*".into())
}
