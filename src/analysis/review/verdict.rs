//! What a review says of a move, and of the game.

use crate::eval::Score;
use crate::game::{Cell, Colour, Outcome};
use crate::search::Pv;

/// Under this win chance a game is as good as lost, though no proof may be in sight.
const HOPELESS: f64 = 0.05;

/// What a review makes of a move. Losses are in points of the mover's win chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No better move was found.
    Best,
    /// The move loses under 10 points, or it was given, or the game was lost already.
    Fine,
    /// The move loses at least 10 points.
    Inaccuracy,
    /// The move loses at least 20 points, or lets the chance fall under 5%.
    Mistake,
    /// The move loses at least 35 points.
    Blunder,
    /// There was a proved win, and none was found after the move.
    MissedWin,
    /// Renju bans the move, so it lost the game.
    Foul,
}

impl Verdict {
    /// The verdict in lower case, such as `missed win`.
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

/// One move of a reviewed game. Its scores are the mover's, and count plies from before the move.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// The side that made the move.
    pub colour: Colour,
    /// The move that was played, with its score and the best line after it.
    pub played: Pv,
    /// A move that is clearly better, and has stood up to a search of the position after it.
    pub(crate) better: Option<Pv>,
    /// A move that is better by too little to call the played one a fault.
    pub(crate) preferred: Option<Pv>,
    /// Whether the stone was given, so that nobody chose it.
    pub is_preset: bool,
    pub(crate) is_foul: bool,
}

impl ReviewedMove {
    /// The move that was played.
    pub fn cell(&self) -> Cell {
        self.played.first_move()
    }

    /// The best move that was found, with its line. It is the played one unless another is better.
    pub fn best(&self) -> &Pv {
        self.better.as_ref().or(self.preferred.as_ref()).unwrap_or(&self.played)
    }

    pub(crate) fn blacks_chance(&self) -> f64 {
        let score = self.played.score;
        if self.colour == Colour::Black { score } else { -score }.win_chance()
    }

    /// How the played move compares with the best.
    pub fn verdict(&self) -> Verdict {
        let (played, best) = (self.played.score, self.best().score);
        match best.win_chance() - played.win_chance() {
            _ if self.is_foul => Verdict::Foul,
            _ if self.is_preset || is_hopeless(best) => Verdict::Fine,
            _ if self.better.is_none() && self.preferred.is_none() => Verdict::Best,
            _ if self.better.is_none() => Verdict::Fine,
            _ if best.is_win() && played < Score::LIKELY_WIN => Verdict::MissedWin,
            0.35.. => Verdict::Blunder,
            0.20.. => Verdict::Mistake,
            _ if is_hopeless(played) => Verdict::Mistake,
            0.10.. => Verdict::Inaccuracy,
            _ => Verdict::Fine,
        }
    }
}

fn is_hopeless(score: Score) -> bool {
    score.win_chance() < HOPELESS
}

/// Whether a move leads the played one by more than a longer search is likely to overturn.
pub fn is_clearly_better(other: Score, played: Score) -> bool {
    const LEAD_IN_CHANCE: f64 = 0.09;
    /// For the side that is behind, whose chances are too small to differ by much.
    const LEAD_IN_POINTS: i32 = 180;
    /// A longer win may only seem so, since a proof need not be the shortest.
    const PLAIN_WIN: Score = Score::win_in(5);
    match played.is_win() {
        true => other >= PLAIN_WIN && other > played + 2,
        false if other.is_win() => true,
        false => {
            let leads = other.win_chance() - played.win_chance() >= LEAD_IN_CHANCE
                || (played < Score::DRAW && other - played >= LEAD_IN_POINTS);
            leads && !is_hopeless(other)
        }
    }
}

/// Whether a move leads the played one by more than the noise of a search, or wins sooner.
pub fn is_better(other: Score, played: Score) -> bool {
    const NOISE: f64 = 0.02;
    match other.is_win() {
        true => other > played,
        false => other.win_chance() - played.win_chance() >= NOISE && !is_hopeless(other),
    }
}

/// The loser's last move that had a better one, if the loser never stood well again. A game that
/// was won on time from a lost position, or given up in a level one, has no such move.
pub fn losing_move(moves: &[ReviewedMove], outcome: Option<Outcome>) -> Option<usize> {
    const BEHIND: f64 = 0.3;
    let last = moves.last()?;
    let loser = [(last.colour, last.played.score), (!last.colour, -last.played.score)];
    let (loser, _) = loser.into_iter().find(|&(_, score)| is_hopeless(score))?;
    if outcome.is_some_and(|outcome| outcome != Outcome::Win(!loser)) {
        return None;
    }
    let own = moves.iter().enumerate().rev().filter(|(_, judged)| judged.colour == loser);
    let mut decline = own.take_while(|(_, judged)| judged.played.score.win_chance() < BEHIND);
    decline.find(|(_, judged)| judged.better.is_some()).map(|(index, _)| index)
}
