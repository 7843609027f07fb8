//! Judges every move of a game.
//!
//! The review works backwards. A played move is worth what the position after it turned out to be
//! worth, so whatever is proved later is carried back. Only the other moves need a search, and one
//! that looks better is offered only after the position that it leads to has been searched too.

mod reserve;
mod verdict;

pub use verdict::{ReviewedMove, Verdict};

use super::Analyst;
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, referee};
use crate::record::Record;
use crate::search::Pv;
use reserve::{BRIEF_CHECK, CHECK, HUNT, Reserve, first_check, last_check};
use verdict::{is_better, is_clearly_better, losing_move};

/// The share of the limits for finding another move.
const SEARCH: f64 = 0.5;
/// How many moves may fail the check before the played one is left in peace.
const MOST_CHECKS: usize = 3;
/// The share that finds a five or an open four which a winner has passed over.
const QUICK_SEARCH: f64 = 0.02;

/// Every move of a game, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// One for each stone, in the order of the game.
    pub moves: Vec<ReviewedMove>,
    /// The index of the loser's last move that had a better one, if that lost the game.
    pub losing_move: Option<usize>,
}

/// `progress` hears how many moves have been judged, and how many there are to judge.
pub fn review(
    analyst: &mut Analyst,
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
        let mut judged = ReviewedMove {
            colour: board.to_move,
            played: Pv::before(cell, &reply),
            better: None,
            preferred: None,
            is_preset: index < record.preset,
            is_foul: moves.is_empty() && matches!(record.ending, Ending::Foul(_)),
        };
        reply = judge(analyst, &board, &mut judged, &mut reserve);
        if reply.score.plies_to_end().is_some() {
            reserve.forgo_a_move();
        }
        moves.push(judged);
        progress(moves.len(), record.board.moves().len() - record.set_up);
    }
    moves.reverse();
    carry_proofs_forward(analyst, board.clone(), &mut moves);
    moves.splice(..0, stones_set_up(&board, reply.score));
    Review { losing_move: losing_move(&moves, record.outcome()), moves }
}

/// The stones of a set-up have no order, so each gets the score of the whole position.
fn stones_set_up(board: &Board, score: Score) -> Vec<ReviewedMove> {
    let stone = |&cell: &Cell| {
        let colour = if board.holds(cell, board.to_move) { board.to_move } else { !board.to_move };
        let score = if colour == board.to_move { score } else { -score };
        let played = Pv { score, moves: vec![cell] };
        ReviewedMove {
            colour,
            played,
            better: None,
            preferred: None,
            is_preset: true,
            is_foul: false,
        }
    };
    board.moves().iter().map(stone).collect()
}

/// Looks for a better move, and gives the best line of the position as far as it is known.
fn judge(
    analyst: &mut Analyst,
    board: &Board,
    judged: &mut ReviewedMove,
    reserve: &mut Reserve,
) -> Pv {
    let mut tried = vec![judged.played.clone()];
    while tried.len() <= MOST_CHECKS && judged.better.is_none() {
        let excluded: Vec<Cell> = tried.iter().map(Pv::first_move).collect();
        if referee::legal_moves(board).all(|cell| excluded.contains(&cell)) {
            return prefer_best_of(tried, judged);
        }
        let share = match tried.len() {
            _ if judged.played.score.is_win() => QUICK_SEARCH,
            1 => SEARCH,
            _ => reserve.draw(SEARCH),
        };
        let mut other = analyst.best_except(board, &excluded, share).best().clone();
        if judged.is_preset {
            return best_of([tried, vec![other]].concat());
        }
        let played = judged.played.score;
        if is_better(other.score, played) && !is_clearly_better(other.score, played) {
            other = checked(analyst, board, other, BRIEF_CHECK, reserve);
        }
        if !is_clearly_better(other.score, played) {
            return prefer_best_of([tried, vec![other]].concat(), judged);
        }
        let other = compared(analyst, board, other, &mut judged.played, reserve);
        tried[0] = judged.played.clone();
        judged.better = is_clearly_better(other.score, judged.played.score).then(|| other.clone());
        tried.push(other);
    }
    // The moves that were never tried may hold.
    let best = prefer_best_of(tried, judged);
    Pv { score: best.score.max(-Score::LIKELY_WIN), ..best }
}

/// The best of the lines that were tried. It is named if it beats the played move.
fn prefer_best_of(tried: Vec<Pv>, judged: &mut ReviewedMove) -> Pv {
    let best = best_of(tried);
    judged.preferred = is_better(best.score, judged.played.score).then(|| best.clone());
    best
}

/// Searches on from a move that looks better and from the played one, for as long as it still leads.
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
    // The played move gets the same search, and the benefit of any doubt.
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

/// A move's line after a longer search of the position that it leads to.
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
fn carry_proofs_forward(analyst: &mut Analyst, mut board: Board, moves: &mut [ReviewedMove]) {
    let mut known: Option<Score> = None;
    for judged in moves {
        let known_here = known.filter(|_| board.to_move == judged.colour);
        board.to_move = judged.colour;
        match known_here {
            Some(loss) if loss.is_loss() => {
                judged.played.score = judged.played.score.min(loss);
                (judged.better, judged.preferred) = (None, None);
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

fn find_known_win(analyst: &mut Analyst, board: &Board, judged: &mut ReviewedMove) {
    match analyst.best(board, CHECK) {
        line if !line.score.is_win() => {}
        line if line.first_move() == judged.cell() => {
            (judged.played, judged.better, judged.preferred) = (line, None, None);
        }
        line => judged.better = (!judged.is_preset).then_some(line),
    }
}
