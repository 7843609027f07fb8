//! A position to train, and the puzzles that come with the app.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::analysis::coach::puzzles::Goal;
use crate::analysis::review::{ReviewedMove, StoredLine};
use crate::app::line::{Line, Turn};
use crate::game::{Cell, Size, notation};
use crate::util::checksum;

/// One puzzle on each line: the rule, the goal, the difficulty, the moves and the solution. The
/// board is 15x15. `docs/web.md` says how they are made.
const PUZZLES: &str = include_str!("puzzles.txt");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub line: Line,
    pub task: Task,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Task {
    /// Every move but the solution's first is proved to lose.
    Puzzle { goal: Goal, difficulty: u8, solution: Vec<Cell> },
    /// The player went wrong here. Any move that is about as good as the best is right.
    Mistake { played: Cell, best: StoredLine },
}

impl Card {
    pub fn of_mistake(reviewed: &ReviewedMove, line: Line) -> Self {
        let best = StoredLine::of(reviewed.best());
        Self { line, task: Task::Mistake { played: reviewed.cell(), best } }
    }

    /// The id depends only on the position, so it stays the same when puzzles are added.
    pub fn id(&self) -> String {
        let Line { rule, size, turns, .. } = &self.line;
        let moves: String = turns.iter().map(Turn::to_string).collect();
        format!("{rule}-{size}-{}-{:08x}", turns.len(), checksum(moves.as_bytes()))
    }

    pub fn difficulty(&self) -> Option<u8> {
        if let Task::Puzzle { difficulty, .. } = self.task { Some(difficulty) } else { None }
    }
}

/// The built-in puzzles, each after its id.
pub fn built_in() -> &'static [(String, Card)] {
    static CARDS: LazyLock<Vec<(String, Card)>> = LazyLock::new(|| {
        let cards = PUZZLES.lines().map(|text| parse(text).expect("the puzzles are well formed"));
        cards.map(|card| (card.id(), card)).collect()
    });
    &CARDS
}

fn parse(text: &str) -> Result<Card> {
    let [rule, goal, difficulty, moves, solution] = text.split(' ').collect::<Vec<_>>()[..] else {
        bail!("a puzzle has five fields");
    };
    let cells = |names: &str| notation::read_moves(names, Size::FIFTEEN);
    let turns = cells(moves)?.into_iter().map(Turn::Stone).collect();
    let goal = [Goal::Win, Goal::Defend].into_iter().find(|it| it.name() == goal);
    Ok(Card {
        line: Line { turns, ..Line::empty(rule.parse()?, Size::FIFTEEN) },
        task: Task::Puzzle {
            goal: goal.context("the goal is win or defend")?,
            difficulty: difficulty.parse()?,
            solution: cells(solution)?,
        },
    })
}
