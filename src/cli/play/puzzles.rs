//! `fivefold play --puzzles`: poses puzzles, and answers a wrong try with its refutation.

use std::io::{self, BufRead, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::plain::next_line;
use crate::analysis::Limits;
use crate::analysis::coach::puzzles::{Goal, Try};
use crate::api::Engine;
use crate::game::{Cell, Ending, Game, Rows, diagram, notation, referee};
use crate::record::{MOST_FILE_BYTES, ReadOptions, Record};
use crate::system::library_file::with_record_file;
use crate::util::excerpt;

const HELP: &str = "Type a cell such as h8, or: hint, solution, skip, quit.";
/// For judging a try. It takes a second at most, and gives the same answer every time.
const LIMITS: Limits = Limits { nodes: Some(2_000_000), time: None, depth: None };

struct Task {
    position: Game,
    goal: Goal,
    solution: Vec<Cell>,
    rows: Rows,
}

#[derive(PartialEq)]
enum End {
    /// At the first try, and without a hint.
    SolvedAlone,
    Over,
    Quit,
}

struct Trainer<R> {
    engine: Engine,
    input: R,
    out: io::Stdout,
}

pub fn run(path: &Path, options: ReadOptions) -> Result<()> {
    let tasks: Vec<Task> = with_record_file(path, options, MOST_FILE_BYTES, |file| {
        let task = |(number, record): (usize, Result<Record>)| {
            record.and_then(Task::of).with_context(|| format!("game {number}"))
        };
        (1..).zip(file.games()?).map(task).collect()
    })?;
    let mut trainer =
        Trainer { engine: Engine::new(), input: io::stdin().lock(), out: io::stdout() };
    writeln!(trainer.out, "Black is X and White is O. {HELP}")?;
    let (mut posed, mut solved) = (0, 0);
    for task in &tasks {
        let board = &task.position.board;
        let title = format!(
            "Puzzle {} of {}, {}: {} to move and {}.",
            posed + 1,
            tasks.len(),
            board.rule,
            board.to_move,
            task.goal.name()
        );
        match trainer.pose(task, &title)? {
            End::Quit => break,
            end => (posed, solved) = (posed + 1, solved + usize::from(end == End::SolvedAlone)),
        }
    }
    Ok(writeln!(trainer.out, "\nYou solved {solved} of {posed} at the first try.")?)
}

impl Task {
    /// A puzzle is a set-up, with its solution as the main line. One move that does not end the game is
    /// a defence.
    fn of(record: Record) -> Result<Self> {
        let solution = record.board.moves()[record.set_up..].to_vec();
        ensure!(
            record.set_up > 0 && !solution.is_empty(),
            "it is no puzzle, which is a set-up and its solution. `fivefold puzzles` makes them from games"
        );
        let goal = if solution.len() == 1 && record.ending == Ending::Open {
            Goal::Defend
        } else {
            Goal::Win
        };
        let mut position = record.game();
        solution.iter().for_each(|_| position.board.undo());
        position.ending = Ending::Open;
        Ok(Self { position, goal, solution, rows: record.rows })
    }
}

impl<R: BufRead> Trainer<R> {
    fn pose(&mut self, task: &Task, title: &str) -> Result<End> {
        let (mut position, mut known, mut is_alone) =
            (task.position.clone(), task.solution.clone(), true);
        self.show(&position, task.rows, title)?;
        loop {
            let Some(line) = next_line(&mut self.input)? else { return Ok(End::Quit) };
            let word = line.trim_start_matches('\u{feff}').trim().to_lowercase();
            match (word.as_str(), word.parse::<Cell>()) {
                ("quit" | "exit" | "q", _) => return Ok(End::Quit),
                ("skip" | "next", _) => return Ok(End::Over),
                ("hint" | "h" | "?", _) => {
                    is_alone = false;
                    writeln!(
                        self.out,
                        "The move is in column {}.",
                        Cell::column_letter(known[0].x())
                    )?;
                }
                ("solution", _) => {
                    self.show_line(&position, task.rows, &known, "The solution is")?;
                    return Ok(End::Over);
                }
                (_, Ok(cell)) if position.board.is_free(cell) => {
                    match self.engine.judge_try(&position, task.goal, &known, cell, LIMITS) {
                        Try::Solved => break,
                        Try::Right(line) => {
                            position.board = position.board.after(cell).after(line[0]);
                            known = line[1..].to_vec();
                            let news = format!(
                                "Right. {} answers {}. Go on.",
                                !position.board.to_move, line[0]
                            );
                            self.show(&position, task.rows, &news)?;
                        }
                        wrong => {
                            is_alone = false;
                            self.refute(&position, task, cell, &wrong)?;
                        }
                    }
                }
                (_, Ok(cell)) if position.size().contains(cell) => {
                    writeln!(self.out, "{cell} is taken.")?
                }
                (_, Ok(cell)) => writeln!(self.out, "{cell} is off the board.")?,
                _ => writeln!(
                    self.out,
                    "{} is neither a cell nor a command. {HELP}",
                    excerpt(&word)
                )?,
            }
        }
        let praise = if task.goal == Goal::Win {
            "Solved: nothing stops the five."
        } else {
            "Solved: that is the only defence."
        };
        writeln!(self.out, "{praise}")?;
        Ok(if is_alone { End::SolvedAlone } else { End::Over })
    }

    fn refute(&mut self, position: &Game, task: &Task, cell: Cell, wrong: &Try) -> io::Result<()> {
        let opponent = !position.board.to_move;
        let (reply, verdict) = match (wrong, referee::ban(&position.board, cell)) {
            (_, Some(ban)) => {
                return writeln!(self.out, "Wrong: {cell} is forbidden, as a {ban}. Try again.");
            }
            (Try::Loses(line), _) => {
                (&line[..], format!("Wrong: after {cell}, {opponent} wins by force. The line is"))
            }
            (Try::LetsGo(line), _) => (
                &line[..line.len().min(1)],
                format!("Wrong: after {cell}, {opponent} has a good answer. The line is"),
            ),
            (Try::Solved | Try::Right(_), _) => return Ok(()),
        };
        self.show_line(position, task.rows, &[&[cell], reply].concat(), &verdict)?;
        self.show(position, task.rows, "Try again.")
    }

    fn show(&mut self, position: &Game, rows: Rows, text: &str) -> io::Result<()> {
        let bans: Vec<Cell> = position.banned_cells().collect();
        let drawing =
            diagram::draw(&position.board, rows, |cell| bans.contains(&cell).then(|| "!".into()));
        writeln!(self.out, "\n{drawing}{text}")
    }

    fn show_line(
        &mut self,
        position: &Game,
        rows: Rows,
        line: &[Cell],
        text: &str,
    ) -> io::Result<()> {
        let drawing = diagram::draw_line(&position.board, rows, line);
        writeln!(self.out, "\n{drawing}{text} {}.", notation::write_pos(line, " "))
    }
}
