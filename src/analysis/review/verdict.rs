//! The verdict on each move of a review, and the move that lost the game.

use super::lapse::Lapse;
use crate::eval::Score;
use crate::game::{Cell, Colour, Outcome};
use crate::search::Pv;

/// Below this win chance a game counts as lost, even without a proof.
pub const HOPELESS: f64 = 0.05;

/// A review's grade for a move. Losses are in percentage points of the mover's win chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No better move was found.
    Best,
    /// The move loses under 10 points, or the stone was preset, or the game was already lost.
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

/// One move of a reviewed game. Scores are from the mover's side, and the distance to a win or loss
/// is counted from the position before the move.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// The side that made the move.
    pub colour: Colour,
    /// The move that was played, with its score and the best line after it.
    pub played: Pv,
    /// A move that is clearly better, as confirmed by a search of the position after it.
    pub(crate) better: Option<Pv>,
    /// A move that is better, but by too little to count the played move as an error.
    pub(crate) preferred: Option<Pv>,
    /// Whether the stone belongs to a set-up or a preset opening. Such a stone is not graded.
    pub is_preset: bool,
    pub(crate) is_foul: bool,
    /// Whether either side had a five to make.
    pub(crate) is_forced: bool,
    /// Whether moves that looked like defences were tried, and each of them was proved to lose too.
    pub was_already_lost: bool,
    /// The move's fault, if it is of a kind that can be trained and has been proved.
    pub lapse: Option<Lapse>,
}

impl ReviewedMove {
    /// A move that has not been compared with any other.
    pub(super) fn new(colour: Colour, played: Pv, is_preset: bool) -> Self {
        Self {
            colour,
            played,
            better: None,
            preferred: None,
            is_preset,
            is_foul: false,
            is_forced: false,
            was_already_lost: false,
            lapse: None,
        }
    }

    /// What there is to say about the move, each in a word or a few.
    pub(crate) fn notes(&self, lost_the_game: bool) -> Vec<&'static str> {
        let fault = Some(self.verdict()).filter(|it| !matches!(it, Verdict::Best | Verdict::Fine));
        let notes = [
            self.is_preset.then_some("preset"),
            fault.map(Verdict::name),
            lost_the_game.then_some("lost the game"),
            self.was_already_lost.then_some("already lost"),
        ];
        notes.into_iter().flatten().collect()
    }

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

pub fn is_hopeless(score: Score) -> bool {
    score.win_chance() < HOPELESS
}

/// Whether a move leads the played one by more than a longer search is likely to overturn.
pub fn is_clearly_better(other: Score, played: Score) -> bool {
    const LEAD_IN_CHANCE: f64 = 0.09;
    /// The lead that is enough for a side that is behind, whose win chances are all too small to
    /// differ by much.
    const LEAD_IN_POINTS: i32 = 180;
    /// If the played move wins too, only a win this quick counts as better. A search does not
    /// always find the shortest win, so longer distances cannot be compared reliably.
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

/// Finds the move that lost the game: the loser's last move with a clearly better alternative,
/// provided that the loser's win chance stayed under 30% from then on. There is no such move if the
/// final position is not lost, or if the side that stood lost did not lose, as after a win on time.
pub fn losing_move(moves: &[ReviewedMove], outcome: Option<Outcome>) -> Option<usize> {
    const BEHIND: f64 = 0.3;
    let last = moves.last()?;
    let loser = [(last.colour, last.played.score), (!last.colour, -last.played.score)];
    let (loser, _) = loser.into_iter().find(|&(_, score)| is_hopeless(score))?;
    if outcome.is_some_and(|outcome| outcome != Outcome::Win(!loser)) {
        return None;
    }
    let own = moves.iter().enumerate().rev().filter(|(_, reviewed)| reviewed.colour == loser);
    let mut decline = own.take_while(|(_, reviewed)| reviewed.played.score.win_chance() < BEHIND);
    decline.find(|(_, reviewed)| reviewed.better.is_some()).map(|(index, _)| index)
}
