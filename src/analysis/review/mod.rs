//! Judges every move of a game.
//!
//! The review runs from the last move to the first. A played move takes the score already found for
//! the position after it, so a win that is proved late in the game carries back to earlier moves.
//! Only the alternatives need a search. An alternative that looks better is suggested only after
//! the position that it leads to has been searched too, and the prover has failed to refute it.

mod accuracy;
mod annotation;
mod habits;
mod judged;
mod lapse;
mod reserve;
#[cfg(feature = "json")]
mod stored;
mod verdict;

pub use accuracy::Accuracy;
pub use habits::{faces_three, forcing_win};
pub use judged::Review;
pub use lapse::{Habit, Lapse};
#[cfg(any(test, target_os = "unknown"))]
pub use stored::StoredLine;
#[cfg(feature = "json")]
pub use stored::StoredReview;
pub use verdict::{ReviewedMove, Verdict, is_clearly_better, losing_move};

use super::Analyst;
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, referee};
use crate::record::Record;
use crate::search::Pv;
use crate::search::prover::Prover;
use reserve::{BRIEF_CHECK, CHECK, HUNT, Reserve, first_check, last_check, proof_against};
use verdict::{is_better, is_hopeless};

/// The share of one move's limits that goes to finding an alternative to the played move.
const SEARCH: f64 = 0.5;
/// The review accepts the played move once this many alternatives have failed their checks.
const MOST_CHECKS: usize = 3;
/// The share used if the played move wins. It is enough to find an overlooked five or open four.
const QUICK_SEARCH: f64 = 0.02;

/// Reviews a game. After each move, `progress` is called with the number of moves judged so far and
/// the total.
pub fn review(
    analyst: &mut Analyst,
    prover: &Prover,
    record: &Record,
    mut progress: impl FnMut(usize, usize),
) -> Review {
    let (mut board, mut moves) = (record.board.clone(), Vec::new());
    let mut reserve = Reserve::for_moves(board.moves().len());
    let mut reply = line_after(analyst, &board, &record.ending, 1.0);
    for (index, &cell) in record.board.moves().iter().enumerate().skip(record.set_up).rev() {
        let is_passed_after = board.holds(cell, board.to_move);
        board.undo();
        if is_passed_after {
            reply = analyst.best(&board.after(cell), 1.0);
        }
        let mut reviewed = ReviewedMove {
            is_foul: moves.is_empty() && matches!(record.ending, Ending::Foul(_)),
            is_forced: referee::is_forced(&board),
            ..ReviewedMove::new(board.to_move, Pv::before(cell, &reply), index < record.preset)
        };
        reply = judge(analyst, prover, &board, &mut reviewed, &mut reserve);
        if reply.score.plies_to_end().is_some() {
            reserve.forgo_a_move();
        }
        moves.push(reviewed);
        progress(moves.len(), record.board.moves().len() - record.set_up);
    }
    moves.reverse();
    carry_proofs_forward(analyst, board.clone(), &mut moves);
    habits::find_lapses(analyst, prover, board.clone(), &mut moves);
    habits::mark_foul(&record.board, &record.ending, &mut moves);
    moves.splice(..0, stones_set_up(&board, reply.score));
    Review { losing_move: losing_move(&moves, record.outcome()), moves }
}

/// The stones of a set-up have no order, so each gets the score of the whole position.
fn stones_set_up(board: &Board, score: Score) -> Vec<ReviewedMove> {
    let stone = |&cell: &Cell| {
        let colour = if board.holds(cell, board.to_move) { board.to_move } else { !board.to_move };
        let score = if colour == board.to_move { score } else { -score };
        ReviewedMove::new(colour, Pv { score, moves: vec![cell] }, true)
    };
    board.moves().iter().map(stone).collect()
}

/// Looks for a better move than the played one, and records it in `reviewed`. Returns the best line
/// known for the position.
fn judge(
    analyst: &mut Analyst,
    prover: &Prover,
    board: &Board,
    reviewed: &mut ReviewedMove,
    reserve: &mut Reserve,
) -> Pv {
    let mut tried = vec![reviewed.played.clone()];
    while tried.len() <= MOST_CHECKS && reviewed.better.is_none() {
        let excluded: Vec<Cell> = tried.iter().map(Pv::first_move).collect();
        if referee::legal_moves(board).all(|cell| excluded.contains(&cell)) {
            return best_of(tried);
        }
        let share = match tried.len() {
            _ if reviewed.played.score.is_win() => QUICK_SEARCH,
            1 => SEARCH,
            _ => reserve.draw(SEARCH),
        };
        let mut other = analyst.best_except(board, &excluded, share).best().clone();
        if reviewed.is_preset {
            return best_of([tried, vec![other]].concat());
        }
        let played = reviewed.played.score;
        if is_better(other.score, played) && !is_clearly_better(other.score, played) {
            other = checked(analyst, board, other, BRIEF_CHECK, reserve);
        }
        if is_clearly_better(other.score, played) {
            other = compared(analyst, board, other, &mut reviewed.played, reserve);
            tried[0] = reviewed.played.clone();
        } else if !is_better(other.score, played) {
            return best_with(tried, other, reviewed);
        }
        if is_better(other.score, reviewed.played.score) {
            other = unless_refuted(analyst, prover, board, other);
        }
        let played = reviewed.played.score;
        reviewed.better = is_clearly_better(other.score, played).then(|| other.clone());
        if is_better(other.score, played) && reviewed.better.is_none() {
            reviewed.preferred = Some(other.clone());
            return best_with(tried, other, reviewed);
        }
        tried.push(other);
    }
    // An untried move may still defend, so the position is at worst a likely loss, not a proved
    // one.
    let last = tried.pop().expect("a move was played");
    let best = best_with(tried, last, reviewed);
    Pv { score: best.score.max(-Score::LIKELY_WIN), ..best }
}

/// The best of the lines that were `tried`, the played one first, and the `last` one. Notes if the
/// played move loses, and so did every move that looked like a defence.
fn best_with(tried: Vec<Pv>, last: Pv, reviewed: &mut ReviewedMove) -> Pv {
    let has_refuted = tried.len() > 1 && tried.iter().all(|line| line.score.is_loss());
    reviewed.was_already_lost = has_refuted && is_hopeless(last.score);
    best_of([tried, vec![last]].concat())
}

/// The last test of a move before it is suggested: the prover tries to show that it loses. This does
/// not draw on the reserve, so no advice goes untested.
fn unless_refuted(analyst: &mut Analyst, prover: &Prover, board: &Board, advice: Pv) -> Pv {
    let (cell, mut after) = (advice.first_move(), board.clone());
    let is_open = !advice.score.is_win() && Ending::after_playing(&mut after, cell) == Ending::Open;
    let proof =
        is_open.then(|| analyst.prove(prover, &after, after.to_move, proof_against(advice.score)));
    proof.flatten().map_or(advice, |proof| Pv::before(cell, &proof.main_line()))
}

/// Checks an alternative against the played move with longer searches of both, and stops as soon as
/// the alternative is no longer clearly better. Updates `played`, and returns the alternative's
/// line.
fn compared(
    analyst: &mut Analyst,
    board: &Board,
    other: Pv,
    played: &mut Pv,
    reserve: &mut Reserve,
) -> Pv {
    let mut check = |line: Pv, share: f64| checked(analyst, board, line, share, reserve);
    let share = first_check(other.score, played.score);
    let other = check(other, share);
    if !is_clearly_better(other.score, played.score) {
        return other;
    }
    // The played move gets at least as long a search, and keeps the better of its two scores.
    let may_win_too = other.score.is_win() && played.score.win_chance() > 0.95;
    let again = check(played.clone(), if may_win_too { HUNT } else { share });
    *played = best_of(vec![again, played.clone()]);
    match is_clearly_better(other.score, played.score) {
        true => check(other.clone(), last_check(other.score, played.score)),
        false => other,
    }
}

fn best_of(lines: Vec<Pv>) -> Pv {
    lines.into_iter().min_by_key(|line| -line.score).expect("a move was played")
}

/// Searches the position after a line's first move, and returns the new line. A line with a proved
/// result is returned unchanged.
fn checked(
    analyst: &mut Analyst,
    board: &Board,
    line: Pv,
    share: f64,
    reserve: &mut Reserve,
) -> Pv {
    if line.score.plies_to_end().is_some() {
        return line;
    }
    let mut after = board.clone();
    let ending = Ending::after_playing(&mut after, line.first_move());
    Pv::before(line.first_move(), &line_after(analyst, &after, &ending, reserve.draw(share)))
}

/// The best line of a position. If the game is over, the line has a score but no moves.
fn line_after(analyst: &mut Analyst, board: &Board, ending: &Ending, share: f64) -> Pv {
    let score = match ending {
        Ending::Five(_) => Score::loss_in(0),
        Ending::Foul(_) => Score::win_in(0),
        Ending::FullBoard => Score::DRAW,
        Ending::Illegal { .. } | Ending::Open => return analyst.best(board, share),
    };
    Pv { score, moves: Vec::new() }
}

/// Corrects later moves with the proofs that were found for earlier ones. The review runs
/// backwards, so it may prove that a move wins after it has judged the following moves. In that
/// case the reply loses whatever it is, and the winner's next position has a win too.
fn carry_proofs_forward(analyst: &mut Analyst, mut board: Board, moves: &mut [ReviewedMove]) {
    let mut known: Option<Score> = None;
    for reviewed in moves {
        let known_here = known.filter(|_| board.to_move == reviewed.colour);
        board.to_move = reviewed.colour;
        match known_here {
            Some(loss) if loss.is_loss() => {
                reviewed.played.score = reviewed.played.score.min(loss);
                (reviewed.better, reviewed.preferred) = (None, None);
            }
            Some(win) if win.is_win() && !reviewed.best().score.is_win() => {
                find_known_win(analyst, &board, reviewed);
            }
            _ => {}
        }
        known = Some((-reviewed.played.score).delayed(-1));
        board.play(reviewed.cell());
    }
}

/// Searches again for a win that is known to exist, and updates the move's review if it finds one.
fn find_known_win(analyst: &mut Analyst, board: &Board, reviewed: &mut ReviewedMove) {
    match analyst.best(board, CHECK) {
        line if !line.score.is_win() => {}
        line if line.first_move() == reviewed.cell() => {
            (reviewed.played, reviewed.better, reviewed.preferred) = (line, None, None);
        }
        line => reviewed.better = (!reviewed.is_preset).then_some(line),
    }
}
