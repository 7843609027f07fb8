//! Judges every move of a game.
//!
//! The review works backwards. A played move is worth what the position after it turned out to be
//! worth, so whatever is proved later is carried back. Only the other moves need a search, and one
//! that looks better is offered only after the position that it leads to has been searched too.

mod verdict;

pub use verdict::{Judged, Verdict};

use super::Analyst;
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, referee};
use crate::record::Record;
use crate::search::Pv;
use verdict::{is_clearly_better, losing_move};

/// The shares of the quota for finding another move, and for a first check of where a move leads.
const SEARCH: f64 = 0.5;
const CHECK: f64 = 1.5;
/// The share for proving that a move which looks won is so, before it is called a missed win.
const HUNT: f64 = 8.0;
/// How many moves may fail the check before the played one is left in peace.
const MOST_CHECKS: usize = 3;
/// The share that finds a five or an open four which a winner has passed over.
const GLANCE: f64 = 0.02;

pub struct Review {
    pub moves: Vec<Judged>,
    /// The index of the move that lost the game.
    pub losing_move: Option<usize>,
}

/// The quotas that are left for last, long checks. They are what keeps a move that merely loses
/// later from being offered, and the game's last mistakes, which decided it, get the most.
struct Reserve(f64);

impl Reserve {
    fn for_moves(count: usize) -> Self {
        Self(0.55 * count.max(60) as f64)
    }

    fn draw(&mut self) -> f64 {
        let share = (self.0 / 2.0).clamp(CHECK, 18.0);
        self.0 -= share;
        share
    }
}

/// `progress` is called for each move.
pub fn review(analyst: &mut Analyst, record: &Record, mut progress: impl FnMut()) -> Review {
    let (mut board, mut moves) = (record.board.clone(), Vec::new());
    let mut reserve = Reserve::for_moves(board.moves().len());
    let mut reply = line_after(analyst, &board, &record.ending, 1.0);
    for (index, &cell) in record.board.moves().iter().enumerate().rev() {
        let is_passed_after = board.holds(cell, board.to_move);
        board.undo();
        if is_passed_after {
            reply = analyst.best(&board.after(cell), 1.0);
        }
        let mut judged = Judged {
            colour: board.to_move,
            played: Pv::before(cell, &reply),
            better: None,
            is_preset: index < record.preset,
            is_foul: moves.is_empty() && matches!(record.ending, Ending::Foul(_)),
        };
        reply = judge(analyst, &board, &mut judged, &mut reserve);
        moves.push(judged);
        progress();
    }
    moves.reverse();
    carry_proofs_forward(analyst, &record.board, &mut moves);
    Review { losing_move: losing_move(&moves, record.outcome()), moves }
}

/// Looks for a better move, and gives the best line of the position as far as it is known.
fn judge(analyst: &mut Analyst, board: &Board, judged: &mut Judged, reserve: &mut Reserve) -> Pv {
    let mut tried = vec![judged.played.clone()];
    while tried.len() <= MOST_CHECKS && judged.better.is_none() {
        let excluded: Vec<Cell> = tried.iter().map(Pv::first_move).collect();
        if referee::legal_moves(board).all(|cell| excluded.contains(&cell)) {
            return best_of(tried);
        }
        let share = if judged.played.score.is_win() { GLANCE } else { SEARCH };
        let other = analyst.best_except(board, &excluded, share).best().clone();
        if judged.is_preset || !is_clearly_better(other.score, judged.played.score) {
            return best_of([tried, vec![other]].concat());
        }
        let mut other = checked(analyst, board, other, CHECK);
        if is_clearly_better(other.score, judged.played.score) {
            // The played move gets the same search, and the benefit of any doubt.
            let may_win_too = other.score.is_win() && judged.played.score.win_chance() > 0.95;
            let share = if may_win_too { HUNT } else { CHECK };
            let again = checked(analyst, board, judged.played.clone(), share);
            judged.played = best_of(vec![again, judged.played.clone()]);
            tried[0] = judged.played.clone();
        }
        if is_clearly_better(other.score, judged.played.score) && !other.score.is_win() {
            other = checked(analyst, board, other, reserve.draw());
        }
        judged.better = is_clearly_better(other.score, judged.played.score).then(|| other.clone());
        tried.push(other);
    }
    // The moves that were never tried may hold.
    let best = best_of(tried);
    Pv { score: best.score.max(-Score::LIKELY_WIN), ..best }
}

fn best_of(lines: Vec<Pv>) -> Pv {
    lines.into_iter().min_by_key(|line| -line.score).expect("a move was played")
}

/// A move's line after a longer search of the position that it leads to.
fn checked(analyst: &mut Analyst, board: &Board, line: Pv, share: f64) -> Pv {
    if line.score.plies_to_end().is_some() {
        return line;
    }
    let mut after = board.clone();
    let ending = Ending::after_playing(&mut after, line.first_move());
    Pv::before(line.first_move(), &line_after(analyst, &after, &ending, share))
}

/// The best line of a position, which has no moves if the game is over.
fn line_after(analyst: &mut Analyst, board: &Board, ending: &Ending, share: f64) -> Pv {
    let score = match ending {
        Ending::Five(_) => Score::loss_in(0),
        Ending::Foul(_) => Score::win_in(0),
        Ending::FullBoard => Score::DRAW,
        Ending::Illegal { .. } | Ending::Open => return analyst.best(board, share),
    };
    Pv { score, moves: Vec::new() }
}

/// A move may have been proved to win after the later ones were judged. Then the reply was lost
/// whatever it was, and the move after that had a win to find.
fn carry_proofs_forward(analyst: &mut Analyst, end: &Board, moves: &mut [Judged]) {
    let mut board = Board::new(end.size(), end.rule);
    let mut known: Option<Score> = None;
    for judged in moves {
        let known_here = known.filter(|_| board.to_move == judged.colour);
        board.to_move = judged.colour;
        match known_here {
            Some(loss) if loss.is_loss() => {
                (judged.played.score, judged.better) = (judged.played.score.min(loss), None);
            }
            Some(win) if win.is_win() && !judged.best().score.is_win() => {
                find_known_win(analyst, &board, judged);
            }
            _ => {}
        }
        known = Some((-judged.played.score).delayed(-1));
        board.play(judged.cell());
    }
}

fn find_known_win(analyst: &mut Analyst, board: &Board, judged: &mut Judged) {
    match analyst.best(board, CHECK) {
        line if !line.score.is_win() => {}
        line if line.first_move() == judged.cell() => (judged.played, judged.better) = (line, None),
        line => judged.better = (!judged.is_preset).then_some(line),
    }
}
