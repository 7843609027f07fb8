//! A game against the engine, as it is stored: its settings and its turns. A [`HumanGame`] replays
//! it, and applies the rules.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::line::{Line, Turn};
use crate::analysis::human_game::HumanGame;
use crate::analysis::level::Strength;
use crate::game::{Action, ByColour, Colour, Game, OpeningRule, Rule, Size};
use crate::record::{Cause, Property, StatedResult, Tree, game_info};

/// The person's name in records.
pub const PLAYER: &str = "Player";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayedGame {
    pub rule: Rule,
    pub size: Size,
    /// The person's colour before any swap.
    pub colour: Colour,
    pub level: Strength,
    pub opening_rule: Option<OpeningRule>,
    /// What was on the board when the game began. It is judged as a whole, and not move by move.
    #[serde(default)]
    pub start: Vec<Turn>,
    /// What each side did at each of its turns.
    #[serde(default)]
    pub turns: Vec<Vec<Action>>,
    #[serde(default)]
    pub date: Option<String>,
}

impl PlayedGame {
    /// A game that begins where a line ends.
    pub fn from_line(line: Line, colour: Colour, level: Strength, date: Option<String>) -> Self {
        let Line { rule, size, turns: start, .. } = line;
        Self { rule, size, colour, level, opening_rule: None, start, turns: Vec::new(), date }
    }

    pub fn replay(&self) -> Result<HumanGame> {
        let mut game = match self.start[..] {
            [] => HumanGame::new(self.rule, self.size, self.colour, self.opening_rule)?,
            _ => {
                self.start_line().check()?;
                let board = self.start_line().position().game.board;
                HumanGame::from_position(Game::of_set_up(board), self.colour)
            }
        };
        self.turns.iter().try_for_each(|actions| game.take_turn(actions.clone()))?;
        Ok(game)
    }

    /// The stones of the game, which must be the one that [`Self::replay`] gave.
    pub fn line(&self, game: &HumanGame) -> Line {
        let mut line = self.start_line();
        let given = line.position().board().moves().len();
        line.turns.extend(game.stage().game.moves()[given..].iter().copied().map(Turn::Stone));
        Line { preset: game.preset(), ..line }
    }

    /// The game with its players, date and result.
    pub fn to_tree(&self, game: &HumanGame) -> Tree {
        let stage = game.stage();
        let players = ByColour::from_fn(|colour| match colour == stage.human {
            true => Some(PLAYER.into()),
            false => Some(format!("Fivefold level {}", self.level)),
        });
        let cause = stage.has_resigned.then_some(Cause::Resignation);
        let result = stage.outcome().map(|outcome| StatedResult { outcome, cause });
        let mut info = game_info(&players, result, 0);
        info.extend(self.date.iter().map(|date| Property::new("DT", date)));
        self.line(game).to_tree(info)
    }

    fn start_line(&self) -> Line {
        Line { rule: self.rule, size: self.size, turns: self.start.clone(), preset: usize::MAX }
    }
}
