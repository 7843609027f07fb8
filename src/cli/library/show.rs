//! `fivefold library show`: prints a position with the library's moves, values and comments.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::inputs::read_file_or_link;
use super::options::{ReadArgs, StartArgs};
use crate::analysis::json;
use crate::game::{Board, Cell, Ending, NamedOpening, diagram};
use crate::record::proof::moves_by_pass;
use crate::record::{
    Contents, Continuation, Knowledge, Library, ReadOptions, Record, Tag, Value, counted,
};
use crate::shell::console::printable;
use crate::shell::source::{describe_assumptions, describe_rule};

/// Draw a position with its known continuations, values and comments
///
/// The position is found in any rotation or reflection, and through any order of the moves. In a
/// proof, a defence that is not listed gets the answer that follows the pass.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold library show book.lib h8i9 --encoding gbk\n  fivefold library show book.db kagetsu"
)]
pub struct Args {
    file: PathBuf,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    read: ReadArgs,
    /// Print JSON instead of the board
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (options, mut out) = (args.read.options_for(&args.start.moves), io::stdout());
    let library = read_file_or_link(&args.file, options)?;
    let setting = library.setting(options);
    let game = args.start.game(&args.read, &library, options)?;
    let (board, to_file) = (&game.board, game.rows.symmetry());
    // Look the position up in the file's own row direction. The lookup tries that orientation
    // first, so of two symmetric moves it shows the one that the file has.
    let mut knowledge = library.look_up(&board.image(to_file));
    if !knowledge.is_found && game.ending == Ending::Open {
        add_moves_by_pass(&mut knowledge, &library, &board.image(to_file), options)?;
    }
    for known in &mut knowledge.continuations {
        known.cell = to_file.apply(board.size(), known.cell);
    }
    let mut notes = library.notes();
    notes.extend(library.other_boards(setting));
    // Finding a database's set-ups means building its whole tree, which is slow for a large book.
    let is_quick = matches!(library.contents, Contents::Trees(_));
    if board.moves().is_empty() && (is_quick || knowledge.continuations.is_empty()) {
        notes.extend(set_ups_note(&library, options)?);
    }
    let opening = NamedOpening::of(board).map(|opening| opening.to_string());
    let count = library.count(setting);
    if args.json {
        let about = json!({
            "nodes": count,
            "rule": board.rule.name(),
            "size": board.size().to_string(),
            "rows": game.rows.to_string(),
            "to_move": board.to_move.name(),
            "opening": opening,
            "assumed": json::of_assumptions(setting),
            "notes": notes,
        });
        return Ok(writeln!(out, "{:#}", json::joined(about, json::of_knowledge(&knowledge)))?);
    }
    let rule = describe_rule(setting, options);
    writeln!(out, "{} on {}, rule {rule}", counted(count, library.unit()), board.size())?;
    let opening = opening.map(|opening| format!("The opening is {opening}."));
    for line in describe_assumptions(setting).iter().chain(&notes).chain(&opening) {
        writeln!(out, "{}", printable(line))?;
    }
    Ok(write_position(&mut out, &game, &knowledge)?)
}

/// Adds the moves with which a proof goes on in a position that it leaves to a pass.
fn add_moves_by_pass(
    knowledge: &mut Knowledge,
    library: &Library,
    board: &Board,
    options: ReadOptions,
) -> Result<()> {
    // Following the passes needs an index of the whole library, so it is done only after a result.
    let has_result =
        |earlier: &Board| library.look_up(earlier).value.and_then(Value::result).is_some();
    let before = |later: &Board| {
        let mut earlier = (!later.moves().is_empty()).then(|| later.clone())?;
        earlier.undo();
        Some(earlier)
    };
    if !std::iter::successors(before(board), before).any(|earlier| has_result(&earlier)) {
        return Ok(());
    }
    let Some(found) = moves_by_pass(&*library.tree(options)?, board) else { return Ok(()) };
    let (tag, earlier_tag) =
        if found.winner == board.to_move { (Tag::WON, Tag::LOST) } else { (Tag::LOST, Tag::WON) };
    let value = |tag: Tag| Some(Value { tag, ..Value::blank(board.rule) });
    let continuation = |cell: Cell| Continuation {
        cell,
        is_move: true,
        label: String::new(),
        comment: String::new(),
        value: value(tag),
    };
    *knowledge = Knowledge {
        is_found: true,
        comments: vec![format!(
            "{} wins as after a pass. That has been checked on this board.",
            found.winner
        )],
        value: value(earlier_tag),
        continuations: found.moves.into_iter().map(continuation).collect(),
    };
    Ok(())
}

fn set_ups_note(library: &Library, options: ReadOptions) -> Result<Option<String>> {
    let count = library.tree(options)?.set_up_positions().len();
    Ok((count > 0).then(|| format!("It has {}: --set-up N shows one.", counted(count, "set-up"))))
}

fn write_position(out: &mut impl Write, game: &Record, knowledge: &Knowledge) -> io::Result<()> {
    let mark =
        |cell: Cell| knowledge.continuations.iter().find(|known| known.cell == cell).map(mark);
    writeln!(out, "\n{}", diagram::draw(&game.board, game.rows, mark))?;
    let score = knowledge.value.and_then(Value::score);
    let value = score.map(|score| format!(", with {}", score.in_brief())).unwrap_or_default();
    match game.ending {
        Ending::Open => writeln!(out, "{} is to move{value}.", game.board.to_move)?,
        _ => writeln!(out, "{}", game.summary())?,
    }
    if !knowledge.is_found {
        writeln!(out, "The library does not have this position.")?;
    }
    knowledge.comment().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    if !knowledge.continuations.is_empty() {
        writeln!(out, "\nmove  value  label  comment")?;
    }
    for Continuation { cell, is_move, label, comment, value } in &knowledge.continuations {
        let (value, label) = (value.map(Value::caption).unwrap_or_default(), printable(label));
        let first_line = comment.trim().lines().next().unwrap_or("");
        let comment = printable(if *is_move { first_line } else { "(only a label)" });
        writeln!(out, "{}", format!("{cell:<4}  {value:>5}  {label:<5}  {comment}").trim_end())?;
    }
    Ok(())
}

/// The text to draw on a continuation's cell: its label, its value, or `*`. Only short ASCII text
/// is used, because other letters may be two columns wide and would misalign the board.
fn mark(known: &Continuation) -> String {
    let fits = |text: &String| {
        (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
    };
    let texts = [Some(known.label.clone()), known.value.map(Value::caption)];
    texts.into_iter().flatten().find(fits).unwrap_or("*".into())
}
