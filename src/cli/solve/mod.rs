//! `fivefold solve`: is there a forced win?

mod tree_file;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::position::{PositionArgs, json_about};
use crate::analysis::json;
use crate::analysis::solve::{Detail, Progress, Solution, SolveOptions};
use crate::game::{Cell, Colour, diagram, notation};
use crate::record::{Record, counted};
use crate::search::Pv;
use crate::search::prover::{Front, Prover};
use crate::shell::console::{spinner, warn};
use crate::shell::options::EffortArgs;
use crate::shell::picture::{Picture, SvgArgs};
use crate::shell::signals::stop_flag;
use tree_file::{TreeFile, Written};

const USUAL_TIME: Duration = Duration::from_secs(10);
/// The ordinary search only assists the prover, so its transposition table is small.
const TABLE_BYTES: usize = 16 << 20;

/// Find out whether the side to move has a forced win
///
/// The answer is a proved win, a proved loss, or nothing proved within the limit. The limit is 10
/// seconds unless --time, --nodes or --depth sets another. All cores are used, unless --threads,
/// --nodes or --depth is given.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold solve h8h9i8g8i9g7j7\n  fivefold solve --rule renju --time 60 puzzle.psq --tree proof.lib\n  fivefold solve --vcf --all --black h8,i8,j8,k9,k10 --white g8,a1 --to-move black"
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
    /// Write the whole proof to a .sgf, .lib or .db file. If the proof is not finished, the same
    /// command goes on where it stopped
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// Replace that file if it exists, discarding its contents
    #[arg(long, requires = "tree")]
    force: bool,
    /// Megabytes that the prover may use
    #[arg(long, value_name = "MB", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(16..))]
    memory: u32,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: SvgArgs,
}

/// What a run has found and written.
struct Answer {
    solution: Solution,
    tree: Option<Written>,
    /// Sentences on how far an unfinished proof has come, and on how to go on.
    remarks: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let record = args.position.read()?;
    args.position.check_picture(&args.picture)?;
    let answer = solve(args, &record)?;
    args.picture.write(|| {
        let title = verdict(record.board.to_move, &answer.solution).replace('\n', " ");
        Picture::of_line(&record.board, record.rows, proved_line(&answer.solution), title)
    })?;
    if !args.json {
        return Ok(write_answer(args, &record, &answer)?);
    }
    let tree = args.tree.as_ref().zip(answer.tree);
    let tree =
        tree.map(|(path, it)| json!({ "file": path.display().to_string(), "moves": it.moves }));
    let answer = json::joined(
        json::of_solution(&answer.solution),
        json!({ "tree": tree, "remarks": answer.remarks }),
    );
    Ok(writeln!(io::stdout(), "{:#}", json_about(&record, answer))?)
}

fn solve(args: &Args, record: &Record) -> Result<Answer> {
    let mut prover = Prover::new((args.memory as usize).saturating_mul(1 << 20));
    let mut file =
        args.tree.as_deref().map(|path| claim(args, path, record, &mut prover)).transpose()?;
    let mut engine = args.effort.engine_on_all_cores();
    engine.set_stop_flag(stop_flag()?);
    engine.set_hash_bytes(TABLE_BYTES);

    let (spinner, mut standing) = (spinner(), None);
    let mut show = |progress: &Progress| {
        standing = describe_fronts(progress);
        let million = progress.nodes / 1_000_000;
        spinner
            .set_message(format!("{million} million nodes. {}", standing.as_deref().unwrap_or("")));
        file.iter_mut().for_each(|file| file.save_if_due(progress.prover));
    };
    let options = SolveOptions { fours_only: args.vcf, wants_all: args.all };
    let solution = engine.solve_with(
        &prover,
        &record.game(),
        args.effort.limits(USUAL_TIME),
        options,
        &mut show,
    )?;
    let (mut tree, mut remarks) = (None, Vec::new());
    match (&solution.proof, &mut file) {
        (Some(proof), Some(file)) => {
            spinner.set_message("Writing the tree.");
            file.save_before_writing(&prover, solution.time);
            // The tree needs the memory that the prover's nodes took.
            drop(prover);
            tree = Some(file.write(proof, record)?);
        }
        // Freeing millions of nodes one by one would only delay the end of the process.
        (Some(_), None) => std::mem::forget(prover),
        (None, file) => {
            remarks.extend(standing.filter(|_| solution.time >= Duration::from_secs(1)));
            remarks.extend(leave_unfinished(&prover, file.as_ref(), solution.time)?);
        }
    }
    spinner.finish_and_clear();
    Ok(Answer { solution, tree, remarks })
}

/// Saves an unfinished proof if a tree was asked for, and says how to go on.
fn leave_unfinished(
    prover: &Prover,
    file: Option<&TreeFile>,
    time: Duration,
) -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    remarks.extend(prover.is_full().then(|| "The memory is full: --memory gives more.".into()));
    if let Some(file) = file {
        remarks.push("No tree was written.".into());
        let checkpoint = file.save_unfinished(prover, time)?;
        remarks.extend(
            checkpoint
                .map(|it| format!("Run the same command again to go on from {}.", it.display())),
        );
    }
    Ok(remarks)
}

fn claim<'a>(
    args: &Args,
    path: &'a Path,
    record: &'a Record,
    prover: &mut Prover,
) -> Result<TreeFile<'a>> {
    args.position.check_is_not_read_from(path)?;
    let file = TreeFile::claim(path, record, args.force)?;
    if file.resume(prover)? {
        warn("Going on from the checkpoint.");
    }
    Ok(file)
}

/// Such as `Defences that Black has beaten: 12 of 35 after h8; 3 after h8 h9 i9.`
fn describe_fronts(Progress { attacker, fronts, .. }: &Progress) -> Option<String> {
    let describe = |Front { moves, beaten, defences }: &Front| {
        let all = defences.map(|all| format!(" of {all}")).unwrap_or_default();
        match moves.is_empty() {
            true => format!("{beaten}{all} here"),
            false => format!("{beaten}{all} after {}", notation::write_pos(moves, " ")),
        }
    };
    let parts: Vec<String> = fronts.iter().take(2).map(describe).collect();
    (!parts.is_empty())
        .then(|| format!("Defences that {attacker} has beaten: {}.", parts.join("; ")))
}

fn write_answer(args: &Args, record: &Record, answer: &Answer) -> io::Result<()> {
    let (Answer { solution, tree, remarks }, mut out) = (answer, io::stdout());
    let drawing = diagram::draw_line(&record.board, record.rows, proved_line(solution));
    writeln!(out, "{}{drawing}", args.position.heading(record))?;
    writeln!(out, "{}", verdict(record.board.to_move, solution))?;
    if args.all && !solution.wins.is_empty() {
        writeln!(out, "{}", winning_moves(solution))?;
    }
    if let (Some(path), Some(Written { moves, detail })) = (&args.tree, tree) {
        let shortcuts = match detail {
            Detail::Whole => "",
            Detail::Transposed => " A position that recurs is continued only once.",
            Detail::Bare => {
                " A position that recurs is continued only once, and lines end with the last four."
            }
        };
        writeln!(out, "{}: {} written.{shortcuts}", path.display(), counted(*moves, "move"))?;
    }
    remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    writeln!(out, "{} nodes, {:.2} s", solution.nodes, solution.time.as_secs_f64())
}

fn proved_line(solution: &Solution) -> &[Cell] {
    let proof = solution.line.as_ref().filter(|line| line.score.plies_to_end().is_some());
    proof.map_or(&[], |line| &line.moves)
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
