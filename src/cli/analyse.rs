//! `fivefold analyse`: the best moves of a position, or every move.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};

use super::position::{PositionArgs, json_about};
use crate::analysis::json;
use crate::eval::Score;
use crate::game::{Cell, Size, diagram, notation};
use crate::record::Record;
use crate::search::{Pv, Report};
use crate::shell::console::say;
use crate::shell::options::EffortArgs;
use crate::shell::picture::{Picture, SvgArgs};
use crate::shell::signals::stop_flag;

const USUAL_TIME: Duration = Duration::from_secs(5);
const MOVES_OF_A_LINE: usize = 12;

/// Show the best moves of a position, with their win chances and lines
///
/// The engine thinks for 5 seconds unless --time, --nodes or --depth sets another limit. Ctrl-C
/// stops the search and shows the result so far.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold analyse h8i9j8 --lines 5\n  fivefold analyse game.psq --move 17 --lines all\n  fivefold analyse --rule renju --black h8,i9 --white h9 --to-move white"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    effort: EffortArgs,
    /// How many of the best moves to show, or `all` for every legal move
    #[arg(long, value_name = "N", default_value = "1", value_parser = line_count)]
    lines: usize,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: SvgArgs,
}

fn line_count(text: &str) -> Result<usize> {
    let count =
        if text.eq_ignore_ascii_case("all") { Some(Size::MAX_AREA) } else { text.parse().ok() };
    count.filter(|&count| count > 0).context("expected a number from 1, or all")
}

pub fn run(args: &Args) -> Result<()> {
    let (record, mut out) = (args.position.read()?, io::stdout());
    let (mut engine, limits) = (args.effort.engine(), args.effort.limits(USUAL_TIME));
    engine.set_stop_flag(stop_flag()?);
    args.position.check_picture(&args.picture)?;
    let report = match args.json {
        true => engine.analyse(&record.game(), limits, args.lines)?,
        false => {
            write!(out, "{}", args.position.heading(&record))?;
            engine.analyse_with_progress(&record.game(), limits, args.lines, show_progress)?
        }
    };
    args.picture.write(|| picture_of(&record, &report))?;
    match args.json {
        true => Ok(writeln!(out, "{:#}", json_about(&record, json::of_lines(&report)))?),
        false => Ok(write_result(&mut out, &record, &report)?),
    }
}

/// The position with its stones numbered, and the best moves marked as on the printed board.
fn picture_of(record: &Record, report: &Report) -> Picture {
    let marks = report.lines.iter().map(|line| (line.first_move(), mark(line.score))).collect();
    let title = format!("{} to move", record.board.to_move);
    Picture { marks, ..Picture::of_game(&record.board, record.rows, record.set_up, title) }
}

fn mark(score: Score) -> String {
    match score.plies_to_end() {
        Some(_) => if score.is_win() { "W" } else { "-" }.into(),
        None => score.in_brief(),
    }
}

fn show_progress(report: &Report) {
    /// Iterations that finish before this time are not shown, because they pass too fast to read.
    const QUIET_TIME: Duration = Duration::from_millis(30);
    const MOST_MOVES: usize = 6;
    if report.time >= QUIET_TIME {
        let named = |line: &Pv| format!("{:>3} {:<4}", line.first_move(), line.score.in_brief());
        let leaders: Vec<String> = report.lines.iter().take(MOST_MOVES).map(named).collect();
        let (depth, seconds) = (report.depth, report.time.as_secs_f64());
        say(format!("depth {depth:>2} {seconds:>6.2} s  {}", leaders.join("  ").trim_end()));
    }
}

fn write_result(out: &mut impl Write, record: &Record, report: &Report) -> io::Result<()> {
    /// The table lists at most this many losing moves, and only counts the rest.
    const MOST_LOSSES: usize = 10;
    let mark =
        |cell: Cell| Some(mark(report.lines.iter().find(|it| it.first_move() == cell)?.score));
    writeln!(out, "\n{}", diagram::draw(&record.board, record.rows, mark))?;
    writeln!(out, "  #  move  chance   score  line")?;
    let holding = report.lines.iter().filter(|line| !line.score.is_loss()).count();
    for (rank, Pv { score, moves }) in (1..).zip(&report.lines).take(holding + MOST_LOSSES) {
        let chance = format!("{:.0}%", 100.0 * score.win_chance());
        let chance = if score.plies_to_end().is_some() { chance } else { score.in_brief() };
        let line = notation::write_pos(&moves[..moves.len().min(MOVES_OF_A_LINE)], " ");
        writeln!(out, "{rank:>3}  {:<4}  {chance:>6}  {score:>6}  {line}", moves[0])?;
    }
    if let Some(others @ 1..) = report.lines.len().checked_sub(holding + MOST_LOSSES) {
        writeln!(out, "The other {others} moves lose too.")?;
    }
    let (mover, seconds) = (record.board.to_move, report.time.as_secs_f64());
    writeln!(
        out,
        "\nChances are {mover}'s. W and +M9 are a proved win, and - and -M8 a proved loss."
    )?;
    writeln!(out, "{} nodes, depth {}, {seconds:.2} s", report.nodes, report.depth)
}
