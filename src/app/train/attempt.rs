//! One go at a card, from the first try to the solution.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::card::{Card, Task};
use crate::analysis::coach::puzzles::{Goal, Try, judge_at_sight};
use crate::app::insight::to_show;
use crate::app::job::Job;
use crate::app::line::Line;
use crate::app::notice::{Done, Notice};
use crate::app::what_if::WhatIf;
use crate::game::{Cell, Colour};

#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub card: Card,
    /// The card's position, and the right moves so far with their replies.
    line: Line,
    /// How the solution goes on from there, if that is known.
    known: Vec<Cell>,
    state: State,
    /// Whether the card was solved at the first try. It is `None` until that is decided.
    pub is_clean: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum State {
    Asking,
    Judging {
        cell: Cell,
    },
    /// `reply` refutes the try. `loses` tells whether it is proved to win.
    Wrong {
        cell: Cell,
        reply: Vec<Cell>,
        loses: bool,
    },
    Solved,
    GivenUp,
}

impl Attempt {
    pub fn new(card: Card) -> Self {
        let known = match &card.task {
            Task::Puzzle { solution, .. } => solution.clone(),
            Task::Mistake { best, .. } => best.to_pv().iter().map(|it| it.first_move()).collect(),
        };
        Self { line: card.line.clone(), card, known, state: State::Asking, is_clean: None }
    }

    fn solver(&self) -> Colour {
        self.card.line.position().board().to_move
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.state, State::Solved | State::GivenUp)
    }

    /// The line up to the position on the board, which has the latest try on it.
    pub fn line(&self) -> Line {
        let mut line = self.line.clone();
        if let State::Judging { cell } | State::Wrong { cell, .. } = self.state {
            line.extend(&[cell]);
        }
        line
    }

    /// Tries a move. After a wrong one, this is the next try.
    pub fn pick(&mut self, cell: Cell) -> Done {
        if matches!(self.state, State::Judging { .. }) {
            return Err(Notice::Thinking);
        }
        let game = self.line.position().game;
        game.clone().play(cell)?;
        self.state = State::Judging { cell };
        let verdict = match self.card.task {
            Task::Mistake { played, .. } if cell == played => Some(Try::LetsGo(Vec::new())),
            _ => judge_at_sight(&game.board, self.goal(), &self.known, cell),
        };
        verdict.into_iter().for_each(|verdict| self.take(verdict));
        Ok(())
    }

    /// A mistake is put right by one move, as a defence is.
    fn goal(&self) -> Goal {
        if let Task::Puzzle { goal, .. } = self.card.task { goal } else { Goal::Defend }
    }

    pub fn job(&self) -> Option<Job> {
        let (&State::Judging { cell }, line) = (&self.state, self.line.clone()) else {
            return None;
        };
        Some(match &self.card.task {
            Task::Puzzle { goal, .. } => Job::Judge { line, goal: *goal, cell },
            Task::Mistake { best, .. } => Job::Compare { line, best: best.clone(), cell },
        })
    }

    /// Takes the verdict on the try that is being judged.
    pub fn take(&mut self, verdict: Try) {
        let State::Judging { cell } = self.state else { return };
        self.state = match verdict {
            Try::Solved => {
                let is_known = self.known.first() == Some(&cell);
                self.line.extend(if is_known { &self.known } else { std::slice::from_ref(&cell) });
                self.is_clean.get_or_insert(true);
                State::Solved
            }
            Try::Right(onward) => {
                self.line.extend(&[cell, onward[0]]);
                self.known = onward[1..].to_vec();
                State::Asking
            }
            Try::Loses(reply) => State::Wrong { cell, reply, loses: true },
            Try::LetsGo(reply) => State::Wrong { cell, reply, loses: false },
        };
        if matches!(self.state, State::Wrong { .. }) {
            self.is_clean.get_or_insert(false);
        }
    }

    pub fn try_again(&mut self) {
        if matches!(self.state, State::Wrong { .. }) {
            self.state = State::Asking;
        }
    }

    /// How the opponent answers the wrong try.
    pub fn refutation(&self) -> Option<WhatIf> {
        let State::Wrong { reply, loses, .. } = &self.state else { return None };
        let winner = loses.then(|| !self.solver());
        Some(WhatIf::new(self.line(), reply).won_by(winner))
    }

    /// Goes back to the card's position, where the view marks the solution. That counts as failing it.
    pub fn give_up(&mut self) {
        *self = Self { state: State::GivenUp, ..Self::new(self.card.clone()) };
        self.is_clean = Some(false);
    }

    /// The solution's first move, once the player has given up.
    pub fn answer(&self) -> Option<Cell> {
        self.known.first().copied().filter(|_| matches!(self.state, State::GivenUp))
    }

    /// The solution, to step through.
    pub fn solution(&self) -> WhatIf {
        let (moves, winner) = match &self.card.task {
            Task::Puzzle { goal, solution, .. } => {
                (solution.clone(), (*goal == Goal::Win).then(|| self.solver()))
            }
            Task::Mistake { best, .. } => {
                best.to_pv().map(|best| to_show(&best, self.solver())).unwrap_or_default()
            }
        };
        WhatIf::new(self.card.line.clone(), &moves).won_by(winner)
    }

    /// The `AttemptView` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        let task = match &self.card.task {
            Task::Puzzle { goal, difficulty, .. } => {
                json!({ "kind": goal.name(), "difficulty": difficulty })
            }
            Task::Mistake { played, .. } => json!({ "kind": "mistake", "played": played }),
        };
        json!({
            "task": task,
            "solver": self.solver(),
            "state": self.state,
            "answer": self.answer(),
            "isUnderWay": self.line != self.card.line,
        })
    }
}
