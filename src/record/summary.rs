//! How a recorded game ended, in words.

use super::replay::Record;
use crate::game::{Colour, Ending, Outcome, referee};

impl Record {
    /// How the game ended, in a sentence or two.
    pub fn summary(&self) -> String {
        let (stones, next) = (self.board.moves().len(), self.board.to_move);
        match (&self.ending, self.outcome()) {
            (Ending::Five(_), _) if stones <= self.set_up => {
                format!("{} has five in a row in the position that was set up.", !next)
            }
            (Ending::Five(_), _) => format!("{} won with five in a row at move {stones}.", !next),
            (Ending::FullBoard, _) => "The board is full, and the game is drawn.".into(),
            (Ending::Foul(ban), _) => format!("Black lost by a foul at move {stones}: {ban}."),
            (Ending::Illegal { text, reason }, outcome) => {
                let verdict = match outcome {
                    Some(Outcome::Draw) => format!("The record gives a draw, though {next} made"),
                    Some(Outcome::Win(winner)) if winner == next => {
                        format!("The record gives {next} the win, despite")
                    }
                    _ => format!("{next} forfeited with"),
                };
                format!(
                    "{verdict} an illegal move: move {} ({text}) {reason}. That move is left out.",
                    stones + 1
                )
            }
            (Ending::Open, Some(Outcome::Win(winner))) => self.win_without_five(winner),
            (Ending::Open, Some(Outcome::Draw)) => {
                format!("The game was drawn after move {stones}.")
            }
            (Ending::Open, None) => format!("The record ends after move {stones}, without a five."),
        }
    }

    fn win_without_five(&self, winner: Colour) -> String {
        let cause = self.stated_result.and_then(|result| result.cause);
        match (cause, referee::banned_block(&self.board).filter(|_| winner == Colour::White)) {
            (Some(cause), _) => format!("{winner} won {cause}."),
            // The Gomocup judge leaves the foul itself out of its records.
            (None, Some(block)) => {
                format!("White won by a forced foul: Black's only block, {block}, is banned.")
            }
            (None, None) => format!(
                "The record gives {winner} the win without a five: by time, forfeit or resignation."
            ),
        }
    }
}
