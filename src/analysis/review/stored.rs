//! A review in a form that can be written as JSON and read back whole.

use serde::{Deserialize, Serialize};

use super::judged::Review;
use super::lapse::{Habit, Lapse};
use super::verdict::ReviewedMove;
use crate::eval::Score;
use crate::game::{Cell, Colour, notation};
use crate::search::Pv;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredReview {
    losing_move: Option<usize>,
    moves: Vec<StoredMove>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredMove {
    is_black: bool,
    played: StoredLine,
    better: Option<StoredLine>,
    preferred: Option<StoredLine>,
    /// Whether it is preset, a foul, forced, and in a game that was already lost.
    flags: [bool; 4],
    lapse: Option<(String, String)>,
}

/// A line's score and its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredLine(i16, String);

impl StoredReview {
    pub fn of(review: &Review) -> Self {
        let moves = review.moves.iter().map(StoredMove::of).collect();
        Self { losing_move: review.losing_move, moves }
    }

    /// The review, or `None` if what was stored is damaged.
    pub fn into_review(self) -> Option<Review> {
        let moves: Vec<_> =
            self.moves.into_iter().map(StoredMove::into_move).collect::<Option<_>>()?;
        let losing_move = self.losing_move.filter(|&index| index < moves.len());
        Some(Review { moves, losing_move })
    }
}

impl StoredLine {
    pub fn of(line: &Pv) -> Self {
        Self(line.score.stored(), notation::write_pos(&line.moves, " "))
    }

    pub fn to_pv(&self) -> Option<Pv> {
        Some(Pv { score: Score::checked(self.0)?, moves: cells(&self.1)? })
    }
}

impl StoredMove {
    fn of(it: &ReviewedMove) -> Self {
        Self {
            is_black: it.colour == Colour::Black,
            played: StoredLine::of(&it.played),
            better: it.better.as_ref().map(StoredLine::of),
            preferred: it.preferred.as_ref().map(StoredLine::of),
            flags: [it.is_preset, it.is_foul, it.is_forced, it.was_already_lost],
            lapse: it
                .lapse
                .as_ref()
                .map(|it| (it.habit.name().into(), notation::write_pos(&it.proof, " "))),
        }
    }

    fn into_move(self) -> Option<ReviewedMove> {
        let lapse = |(habit, proof): (String, String)| {
            Some(Lapse { habit: Habit::named(&habit)?, proof: cells(&proof)? })
        };
        let [is_preset, is_foul, is_forced, was_already_lost] = self.flags;
        Some(ReviewedMove {
            colour: if self.is_black { Colour::Black } else { Colour::White },
            played: self.played.to_pv()?,
            better: self.better.and_then(|line| line.to_pv()),
            preferred: self.preferred.and_then(|line| line.to_pv()),
            is_preset,
            is_foul,
            is_forced,
            was_already_lost,
            lapse: self.lapse.and_then(lapse),
        })
    }
}

fn cells(names: &str) -> Option<Vec<Cell>> {
    names.split(' ').map(|name| name.parse().ok()).collect()
}
