//! Judges every move of a game.

use crate::eval::Score;
use crate::game::{Board, Cell, Colour, Ending};
use crate::record::Record;
use crate::search::{Engine, Limits, Pv, Request, Unobserved};

/// Losses of win chance that earn each name.
const INACCURACY: f64 = 0.10;
const MISTAKE: f64 = 0.20;
const BLUNDER: f64 = 0.35;
/// Under this win chance a game is as good as lost, though no proof may be in sight.
const HOPELESS: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Best,
    Fine,
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
    Foul,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Fine => "fine",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
            Self::Foul => "foul",
        }
    }
}

/// Both scores are the mover's, and count plies from before the move.
pub struct Judged {
    pub colour: Colour,
    pub cell: Cell,
    pub score: Score,
    pub best: Pv,
    pub verdict: Verdict,
}

impl Judged {
    pub fn blacks_chance(&self) -> f64 {
        if self.colour == Colour::Black { self.score } else { -self.score }.win_chance()
    }
}

pub struct Review {
    pub moves: Vec<Judged>,
    /// The index of the move that lost the game.
    pub losing_move: Option<usize>,
}

/// Works backwards, so that each search already knows how the game went on.
/// `limits` is asked as each search begins.
pub fn review(engine: &mut Engine, record: &Record, mut limits: impl FnMut() -> Limits) -> Review {
    let mut search = |board: &Board| {
        engine.search(board, &Request::analysis(limits()), &mut Unobserved).best().clone()
    };
    let mut board = record.board.clone();
    let mut reply = match record.ending {
        Ending::Five(_) => Pv { score: Score::loss_in(0), moves: Vec::new() },
        Ending::Foul(_) => Pv { score: Score::win_in(0), moves: Vec::new() },
        Ending::FullBoard => Pv { score: Score::DRAW, moves: Vec::new() },
        Ending::Illegal { .. } | Ending::Open => search(&board),
    };
    let mut moves: Vec<Judged> = Vec::new();
    for &cell in record.board.moves().iter().rev() {
        let is_passed_after = board.holds(cell, board.to_move);
        board.undo();
        if is_passed_after {
            reply = search(&board.after(cell));
        }
        let played =
            Pv { score: (-reply.score).delayed(1), moves: [&[cell], &reply.moves[..]].concat() };
        let is_foul = moves.is_empty() && matches!(record.ending, Ending::Foul(_));
        let mut judged = judge(board.to_move, played, search(&board));
        if is_foul {
            judged.verdict = Verdict::Foul;
        }
        reply = judged.best.clone();
        moves.push(judged);
    }
    moves.reverse();
    Review { losing_move: losing_move(&moves), moves }
}

fn judge(colour: Colour, played: Pv, found: Pv) -> Judged {
    let cell = played.moves[0];
    let is_proved = |line: &Pv| line.score.plies_to_end().is_some();
    let is_same_move = found.first_move() == cell;
    // What was played has been searched a ply deeper, and may even be proved better.
    let prefers_played = match is_same_move {
        true => is_proved(&played) && (!is_proved(&found) || played.score > found.score),
        false => played.score >= found.score && is_proved(&played),
    };
    let best = if prefers_played { played.clone() } else { found };
    let is_best = best.first_move() == cell;
    // No move is better than a loss that is proved for all of them.
    let score = if is_best || best.score.is_loss() && !played.score.is_loss() {
        best.score
    } else {
        played.score.min(best.score)
    };
    let verdict = match best.score.win_chance() - score.win_chance() {
        _ if is_best => Verdict::Best,
        _ if best.score.is_win() && score < Score::LIKELY_WIN => Verdict::MissedWin,
        BLUNDER.. => Verdict::Blunder,
        MISTAKE.. => Verdict::Mistake,
        HOPELESS.. if score.is_loss() => Verdict::Mistake,
        INACCURACY.. => Verdict::Inaccuracy,
        _ => Verdict::Fine,
    };
    Judged { colour, cell, score, best, verdict }
}

/// The loser's last move from a position that still held some hope.
fn losing_move(moves: &[Judged]) -> Option<usize> {
    let last = moves.last().filter(|last| last.score.plies_to_end().is_some())?;
    let loser = if last.score.is_loss() { last.colour } else { !last.colour };
    let last_where = |had_hope: fn(&Judged) -> bool| {
        moves.iter().rposition(|it| it.colour == loser && had_hope(it))
    };
    last_where(|judged| {
        judged.verdict == Verdict::Foul || judged.best.score.win_chance() >= HOPELESS
    })
    .or_else(|| last_where(|judged| !judged.best.score.is_loss()))
}
