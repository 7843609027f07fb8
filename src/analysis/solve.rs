//! Is there a forced win?

use crate::eval::Score;
use crate::game::{Board, Ending};
use crate::search::{Engine, Limits, Pv, Report, Request, Unobserved};

/// The report's line is played out to the five, if its score is proved. `limits` gives those of a
/// search that begins now.
pub fn solve(engine: &mut Engine, board: &Board, limits: impl Fn() -> Limits) -> Report {
    let mut report = engine.search(board, &Request::analysis(limits()), &mut Unobserved);
    if report.best().score.plies_to_end().is_some() {
        report.lines = vec![play_out(engine, board, report.best(), limits)];
    }
    report
}

/// A search's line stops where the rest is obvious to it. People want to see the five, and within
/// the plies that were announced. The line breaks off if the limits do not suffice for that.
fn play_out(engine: &mut Engine, board: &Board, proof: &Pv, limits: impl Fn() -> Limits) -> Pv {
    let winner = if proof.score.is_win() { board.to_move } else { !board.to_move };
    let mut plies_left = proof.score.plies_to_end().expect("only a proof is played out");
    let (mut end, mut next) = (board.clone(), proof.first_move());
    while Ending::after_playing(&mut end, next) == Ending::Open {
        plies_left -= 1;
        let goal = (end.to_move == winner).then_some(Score::win_in(plies_left));
        let request = Request { goal, ..Request::analysis(limits()) };
        let report = engine.search(&end, &request, &mut Unobserved);
        if goal.is_some_and(|goal| report.best().score < goal) {
            break;
        }
        next = report.best().first_move();
    }
    Pv { score: proof.score, moves: end.moves()[board.moves().len()..].to_vec() }
}
