//! `fivefold solve`: is there a forced win?

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::json;

use super::diagram;
use crate::analysis::solve::solve;
use crate::cli::options::EffortArgs;
use crate::cli::source::RecordArgs;
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, notation};
use crate::record::Record;
use crate::search::Pv;

const USUAL_TIME: Duration = Duration::from_secs(10);

/// Find out whether the side to move has a forced win
///
/// The answer is a proved win, a proved loss, or nothing proved within the limit, which is 10
/// seconds unless --time or --nodes says otherwise.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold solve h8h9i8g8i9g7j7\n  fivefold solve --rule renju --time 60 puzzle.psq"
)]
pub struct Args {
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    effort: EffortArgs,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let record = args.record.read()?;
    let board = running_game(&record)?;
    let report = solve(&mut args.effort.engine(), board, || args.effort.limits(USUAL_TIME));
    let Pv { score, moves: line } = report.best();

    let mut out = io::stdout();
    if args.json {
        let answer = json!({
            "rule": board.rule.name(),
            "size": board.size().to_string(),
            "to_move": board.to_move.to_string().to_lowercase(),
            "result": if score.is_win() { "win" } else if score.is_loss() { "loss" } else { "unknown" },
            "plies": score.plies_to_end(),
            "best": line[0].to_string(),
            "line": line.iter().map(Cell::to_string).collect::<Vec<_>>(),
            "nodes": report.nodes,
            "notes": record.notes(),
        });
        return Ok(writeln!(out, "{answer:#}")?);
    }
    writeln!(
        out,
        "{} to move on {}, rule {}\n",
        board.to_move,
        board.size(),
        args.record.describe_rule(&record)
    )?;
    record.notes().iter().try_for_each(|note| writeln!(out, "{note}\n"))?;
    let numbered = if score.plies_to_end().is_some() { &line[..] } else { &[] };
    writeln!(out, "{}", draw_line(board, numbered))?;
    writeln!(out, "{}", verdict(board, *score, line))?;
    Ok(writeln!(
        out,
        "{} nodes, depth {}, {:.2} s",
        report.nodes,
        report.depth,
        report.time.as_secs_f64()
    )?)
}

fn running_game(record: &Record) -> Result<&Board> {
    match &record.ending {
        Ending::Open => Ok(&record.board),
        Ending::Illegal { text, reason } => {
            bail!("move {} ({text}) {reason}", record.board.moves().len() + 1)
        }
        _ => bail!("there is nothing to solve: {}", record.summary()),
    }
}

fn draw_line(board: &Board, line: &[Cell]) -> String {
    let end = line.iter().fold(board.clone(), |board, &cell| board.after(cell));
    diagram::draw(&end, |cell| {
        let number = line.iter().position(|&other| other == cell)? + 1;
        Some(format!("{}{number}", diagram::symbol(end.stone(cell)).to_ascii_lowercase()))
    })
}

fn verdict(board: &Board, score: Score, line: &[Cell]) -> String {
    let (mover, moves) = (board.to_move, notation::write_pos(line, " "));
    match score.plies_to_end() {
        Some(1) => format!("Proved win: {mover} makes five with {moves}."),
        Some(plies) if score.is_win() => {
            format!(
                "Proved win: {mover} wins with {}, within {plies} plies.\nLine: {moves}",
                line[0]
            )
        }
        Some(plies) => format!(
            "Proved loss: whatever {mover} does, {} wins within {plies} plies.\nLine: {moves}",
            !mover
        ),
        None => format!(
            "Nothing proved within the limit. A longer search may still find a win for either side.\n\
             Best guess: {moves} ({:.0}% for {mover})",
            100.0 * score.win_chance()
        ),
    }
}
