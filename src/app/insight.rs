//! What the engine has found out about the positions that were on the board.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::job::{Answer, BestMoves, Job, Solution};
use super::line::Line;
use crate::analysis::json::{joined, of_line};
use crate::eval::Score;
use crate::game::{Cell, Colour};
use crate::search::Pv;

const MOST_POSITIONS: usize = 300;
/// If more moves hold, the position is quiet, and only the best of them are worth showing.
const MOST_MOVES_SHOWN: usize = 16;
const MOVES_SHOWN_IF_QUIET: usize = 8;
/// The moves to list if all are lost.
const MOST_LOST_MOVES: usize = 3;
/// How far below the best a move's win chance may be, for each grade but the worst.
const GRADES: [(f64, &str); 2] = [(0.05, "good"), (0.15, "fair")];

#[derive(Default)]
pub struct Insight {
    /// By the position, and the number of moves that were asked for.
    found: IndexMap<(Line, usize), Found>,
    /// The player has stopped the analysis of this position. It goes on in the next.
    stopped: Option<Line>,
    solving: Option<Solving>,
}

struct Found {
    depth: u32,
    lines: Vec<Pv>,
    is_final: bool,
}

struct Solving {
    line: Line,
    fours_only: bool,
    solution: Option<Solution>,
}

impl Insight {
    pub fn stop(&mut self, line: Line) {
        self.solving.take_if(|solving| solving.solution.is_none());
        self.stopped = Some(line);
    }

    pub fn go_on(&mut self) {
        self.stopped = None;
    }

    pub fn solve(&mut self, line: Line, fours_only: bool) {
        self.solving = Some(Solving { line, fours_only, solution: None });
    }

    /// Forgets what was only meant for a position that has left the board.
    pub fn move_to(&mut self, line: &Line) {
        self.stopped.take_if(|stopped| stopped != line);
        self.solving.take_if(|solving| solving.solution.is_none() && solving.line != *line);
    }

    pub fn job(&self, line: &Line, moves: usize) -> Option<Job> {
        if line.position().is_over() {
            return None;
        }
        if let Some(Solving { fours_only, solution: None, .. }) = self.solving_of(line) {
            return Some(Job::Solve { line: line.clone(), fours_only: *fours_only });
        }
        // Ending an analysis ends its worker, and that worker has the proof that is about to be followed.
        let is_done = self.proof_of(line).is_some()
            || self.found_for(line, moves).is_some_and(|found| found.is_final);
        let is_wanted = moves > 0 && !is_done && self.stopped.as_ref() != Some(line);
        is_wanted.then(|| Job::Analyse { line: line.clone(), moves })
    }

    /// Takes an answer to [`Self::job`].
    pub fn take(&mut self, job: Job, answer: Answer, is_final: bool) {
        match (job, answer, &mut self.solving) {
            (Job::Analyse { line, moves }, Answer::Moves(best), _) => {
                self.take_moves((line, moves), best, is_final);
            }
            (_, Answer::Solution(solution), Some(solving)) => solving.solution = Some(solution),
            _ => {}
        }
    }

    /// A search that starts again does not replace a deeper result until it has caught up.
    fn take_moves(&mut self, key: (Line, usize), best: BestMoves, is_final: bool) {
        let lines = best.lines.iter().filter_map(|line| line.to_pv()).collect();
        let new = Found { depth: best.depth, lines, is_final };
        let is_proved = new.lines.first().is_some_and(|line: &Pv| !line.score.is_estimate());
        match self.found.get_mut(&key) {
            Some(old) if old.depth > new.depth && !is_proved => old.is_final = is_final,
            _ => drop(self.found.insert(key, new)),
        }
        if self.found.len() > MOST_POSITIONS {
            self.found.shift_remove_index(0);
        }
    }

    /// The line that begins with a move, and its winner if it is proved. Of a proved line, only the
    /// first move is given, because the prover finds the rest.
    pub fn line_of(
        &self,
        line: &Line,
        moves: usize,
        first: Cell,
    ) -> Option<(Vec<Cell>, Option<Colour>)> {
        let pv = self.found_for(line, moves)?.lines.iter().find(|it| it.first_move() == first)?;
        Some(to_show(pv, line.position().board().to_move))
    }

    /// The main line of the position's proof, and its winner.
    pub fn proof_of(&self, line: &Line) -> Option<(Vec<Cell>, Option<Colour>)> {
        match self.solving_of(line)?.solution.as_ref()? {
            Solution::Won { winner, line, .. } => Some((line.clone(), Some(*winner))),
            _ => None,
        }
    }

    fn found_for(&self, line: &Line, moves: usize) -> Option<&Found> {
        self.found.get(&(line.clone(), moves))
    }

    fn solving_of(&self, line: &Line) -> Option<&Solving> {
        self.solving.as_ref().filter(|solving| solving.line == *line)
    }

    /// The `InsightView` of `web/src/model/view.ts`.
    pub fn view(&self, line: &Line, moves: usize) -> Value {
        let found = self.found_for(line, moves);
        let lines = found.map_or(&[][..], |found| &found.lines);
        let (lost, held): (Vec<&Pv>, Vec<&Pv>) = lines.iter().partition(|it| it.score.is_loss());
        let shown = match held.len() {
            0 => &lost[..lost.len().min(MOST_LOST_MOVES)],
            1..=MOST_MOVES_SHOWN => &held[..],
            _ => &held[..MOVES_SHOWN_IF_QUIET],
        };
        let graded = |pv: &&Pv| joined(of_line(pv), json!({ "grade": grade(pv, &lines[0]) }));
        let state = match self.job(line, moves) {
            Some(Job::Solve { .. }) => "solving",
            Some(_) => "thinking",
            None if self.stopped.as_ref() == Some(line) => "stopped",
            None => "idle",
        };
        json!({
            "state": state,
            "depth": found.map(|found| found.depth),
            "moves": shown.iter().map(graded).collect::<Value>(),
            "held": held.len(),
            "lost": lost.iter().map(|line| line.first_move()).collect::<Vec<_>>(),
            "solution": self.solving_of(line).map(|solving| &solving.solution),
        })
    }
}

/// The moves of an engine's line that can be relied on, and its winner if it is proved.
pub fn to_show(pv: &Pv, mover: Colour) -> (Vec<Cell>, Option<Colour>) {
    match proved_winner(pv.score, mover) {
        None => (pv.moves.clone(), None),
        winner => (vec![pv.first_move()], winner),
    }
}

pub fn proved_winner(score: Score, mover: Colour) -> Option<Colour> {
    score.plies_to_end().map(|_| if score.is_win() { mover } else { !mover })
}

fn grade(line: &Pv, best: &Pv) -> &'static str {
    let loss = best.score.win_chance() - line.score.win_chance();
    match GRADES.iter().find(|(most, _)| loss <= *most) {
        _ if line.score.is_loss() => "poor",
        _ if line.first_move() == best.first_move() => "best",
        Some((_, grade)) => grade,
        None => "poor",
    }
}
