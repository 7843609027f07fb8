//! `fivefold solve`: is there a forced win?

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use super::position::{PositionArgs, json_about};
use crate::analysis::json;
use crate::analysis::solve::{Solution, SolveOptions};
use crate::game::{Colour, diagram, notation};
use crate::search::Pv;
use crate::shell::options::EffortArgs;

const USUAL_TIME: Duration = Duration::from_secs(10);

/// Find out whether the side to move has a forced win
///
/// The answer is a proved win, a proved loss, or nothing proved within the limit. The limit is 10
/// seconds unless --time, --nodes or --depth sets another.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold solve h8h9i8g8i9g7j7\n  fivefold solve --rule renju --time 60 puzzle.psq\n  fivefold solve --vcf --all --black h8,i8,j8,k9,k10 --white g8,a1 --to-move black"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    effort: EffortArgs,
    /// List every first move that can be proved to win within the limit
    #[arg(long)]
    all: bool,
    /// Look only for a win by continuous fours. The answer `none` proves that no such win exists
    #[arg(long)]
    vcf: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let record = args.position.read()?;
    let options = SolveOptions { fours_only: args.vcf, wants_all: args.all };
    let solution =
        args.effort.engine().solve(&record.game(), args.effort.limits(USUAL_TIME), options)?;

    let mut out = io::stdout();
    if args.json {
        return Ok(writeln!(out, "{:#}", json_about(&record, json::of_solution(&solution)))?);
    }
    let proof = solution.line.as_ref().filter(|line| line.score.plies_to_end().is_some());
    let drawing =
        diagram::draw_line(&record.board, record.rows, proof.map_or(&[], |line| &line.moves));
    writeln!(out, "{}{drawing}", args.position.heading(&record))?;
    writeln!(out, "{}", verdict(record.board.to_move, &solution))?;
    if args.all && !solution.wins.is_empty() {
        writeln!(out, "{}", winning_moves(&solution))?;
    }
    let depth = solution.depth.map(|depth| format!(" depth {depth},")).unwrap_or_default();
    Ok(writeln!(out, "{} nodes,{depth} {:.2} s", solution.nodes, solution.time.as_secs_f64())?)
}

fn verdict(mover: Colour, solution: &Solution) -> String {
    let Some(Pv { score, moves: line }) = &solution.line else {
        return match solution.is_complete {
            true => format!("Proved: none. {mover} has no win by fours."),
            false => "Nothing proved within the limit. There may still be a win by fours.".into(),
        };
    };
    let moves = notation::write_pos(line, " ");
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
             Best guess: {moves} ({} for {mover})",
            score.in_brief()
        ),
    }
}

fn winning_moves(solution: &Solution) -> String {
    let named = |line: &Pv| format!("{} ({})", line.first_move(), line.score);
    let moves: Vec<String> = solution.wins.iter().map(named).collect();
    let others = match solution.is_complete {
        true => "There are no others.",
        false => "No other was proved within the limit.",
    };
    format!("Winning moves: {}. {others}", moves.join(", "))
}
