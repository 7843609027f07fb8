//! A line that is tried out, or a proof that is stepped through. It owns a copy of the position that
//! it starts from, so nothing that happens in it can reach a game or a study.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::job::Job;
use super::line::{Line, Turn};
use super::notice::{Done, Notice};
use crate::game::{Cell, Colour};

#[derive(Serialize, Deserialize)]
pub struct WhatIf {
    line: Line,
    /// How many turns of `line` are not imagined.
    start: usize,
    /// How many turns of `line` are on the board.
    at: usize,
    /// In a proof, the side that wins. The player then defends, and that side answers by itself.
    winner: Option<Colour>,
    /// Whether the proof's next move could not be found in time.
    is_stuck: bool,
    /// The move of the game that the line takes the place of.
    replaces: Option<Cell>,
}

impl WhatIf {
    /// Imagines some moves after a line, and shows the first of them.
    pub fn new(mut line: Line, moves: &[Cell]) -> Self {
        let start = line.turns.len();
        line.extend(moves);
        let at = line.turns.len().min(start + 1);
        Self { line, start, at, winner: None, is_stuck: false, replaces: None }
    }

    /// Imagines one move after a line, unless it cannot be played.
    pub fn after(line: Line, cell: Cell) -> Done<Self> {
        let mut what_if = Self::new(line, &[]);
        what_if.pick(cell)?;
        Ok(what_if)
    }

    /// Makes it a proof, if there is a winner. Its line is then continued to the end of the game.
    pub fn won_by(self, winner: Option<Colour>) -> Self {
        Self { winner, ..self }
    }

    pub fn in_place_of(self, played: Cell) -> Self {
        Self { replaces: Some(played), ..self }
    }

    pub fn is_proof(&self) -> bool {
        self.winner.is_some()
    }

    /// The line up to the position on the board.
    pub fn line(&self) -> Line {
        self.line.cut(self.at)
    }

    /// The line that it starts from, and all the imagined turns.
    pub fn parts(&self) -> (Line, &[Turn]) {
        (self.line.cut(self.start), &self.line.turns[self.start..])
    }

    /// Shows so many of the imagined moves.
    pub fn step(&mut self, moves: usize) {
        self.at = self.start.saturating_add(moves).min(self.line.turns.len());
    }

    pub fn pick(&mut self, cell: Cell) -> Done {
        let mut line = self.line();
        let is_winners_turn = self.winner == Some(line.position().board().to_move);
        if is_winners_turn && self.job().is_some() && self.at == self.line.turns.len() {
            return Err(Notice::Thinking);
        }
        if self.line.turns.get(self.at) != Some(&Turn::Stone(cell)) {
            line.play(cell)?;
            // Another attack is not covered by the proof.
            self.winner.take_if(|_| is_winners_turn);
            (self.line, self.is_stuck) = (line, false);
        }
        let answers = self.is_proof() && !is_winners_turn;
        self.step(self.at - self.start + 1 + usize::from(answers));
        Ok(())
    }

    /// Goes on from the position on the board with some moves, and shows the first of them.
    pub fn continue_with(&mut self, moves: &[Cell], winner: Option<Colour>) {
        let onward = Self::new(self.line(), moves).won_by(winner);
        *self = Self { start: self.start, replaces: self.replaces, ..onward };
    }

    pub fn job(&self) -> Option<Job> {
        let winner = self.winner.filter(|_| !self.is_stuck && !self.line.position().is_over())?;
        Some(Job::Follow { line: self.line.clone(), winner })
    }

    /// Takes the answer to [`Self::job`].
    pub fn take(&mut self, onward: &[Cell]) {
        let known = self.line.turns.len();
        let is_awaited =
            self.at == known && self.winner == Some(self.line.position().board().to_move);
        self.line.extend(onward);
        self.is_stuck = self.line.turns.len() == known;
        self.at += usize::from(is_awaited && !self.is_stuck);
    }

    /// The `WhatIfView` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        json!({
            "moves": self.parts().1,
            "at": self.at - self.start,
            "winner": self.winner,
            "isWaiting": self.job().is_some(),
            "isStuck": self.is_stuck,
            "replaces": self.replaces,
        })
    }
}
