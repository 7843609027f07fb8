//! Positions and paths of moves, in the form that the page uses.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use crate::analysis::json::names;
use crate::game::{Board, Cell, Colour, Ending, NamedOpening, SetUp, Size, notation, referee};
use crate::record::{Play, Tree};

/// What each of the three lists in a set-up's name puts on its cells: black stones, white stones,
/// or nothing.
const SET_UP_LISTS: [Option<Colour>; 3] = [Some(Colour::Black), Some(Colour::White), None];

/// A step of a path. Its name is a cell, `pass`, or a set-up such as `setup_h8i9_j10_a1_white`,
/// which lists Black's stones, White's stones, the cells to empty, and the side to move.
#[derive(Clone, PartialEq)]
pub enum Turn {
    Stone(Cell),
    Pass,
    SetUp(SetUp),
}

impl FromStr for Turn {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.split('_').collect::<Vec<_>>()[..] {
            ["pass"] => Self::Pass,
            ["setup", black, white, empty, to_move] => {
                let mut cells = Vec::new();
                for (list, contents) in [black, white, empty].into_iter().zip(SET_UP_LISTS) {
                    let listed = notation::read_moves(list, Size::LARGEST)?;
                    cells.extend(listed.into_iter().map(|cell| (cell, contents)));
                }
                Self::SetUp(SetUp::new(cells, to_move.parse()?))
            }
            _ => Self::Stone(text.parse()?),
        })
    }
}

impl Turn {
    pub fn of(tree: &Tree, play: Play) -> Self {
        match play {
            Play::SetUp(id) => Self::SetUp(tree.set_up(id).clone()),
            _ => play.cell().map_or(Self::Pass, Self::Stone),
        }
    }

    /// Converts the turn to the tree's own type. A set-up is stored in the tree for that.
    pub fn play_in(&self, tree: &mut Tree) -> Result<Play> {
        match self {
            Self::Stone(cell) => Ok(Play::Stone(*cell)),
            Self::Pass => Ok(Play::Pass),
            Self::SetUp(set_up) => tree.play_of(set_up.clone()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stone(cell) => cell.to_string(),
            Self::Pass => "pass".into(),
            Self::SetUp(set_up) => {
                let list =
                    |contents| set_up.cells_with(contents).map(|it| it.to_string()).collect();
                let lists: [String; 3] = SET_UP_LISTS.map(list);
                format!("setup_{}_{}", lists.join("_"), set_up.to_move.name())
            }
        }
    }

    /// Plays the turn on `board`, and returns whether and how it ends the game. The first `preset`
    /// stones are judged together, as a set-up is.
    pub fn take(&self, board: &mut Board, preset: usize) -> Result<Ending> {
        let size = board.size();
        match self {
            Self::Stone(cell) => {
                ensure!(size.contains(*cell), "{cell} is off the {size} board");
                ensure!(board.is_free(*cell), "{cell} is taken");
                Ok(Ending::after_stone(board, *cell, preset))
            }
            Self::Pass => {
                board.to_move = !board.to_move;
                Ok(Ending::Open)
            }
            Self::SetUp(set_up) => {
                if let Some((cell, _)) = set_up.cells.iter().find(|(cell, _)| !size.contains(*cell))
                {
                    bail!("{cell} is off the {size} board");
                }
                set_up.apply(board);
                Ok(Ending::of_set_up(board))
            }
        }
    }
}

pub fn of_position(board: &Board, ending: &Ending) -> Value {
    let stone = |&cell: &Cell| {
        let colour = if board.holds(cell, Colour::Black) { Colour::Black } else { Colour::White };
        json!({ "cell": cell.to_string(), "colour": colour.name() })
    };
    let bans: Vec<Cell> =
        referee::banned_cells(board).filter(|_| *ending == Ending::Open).collect();
    json!({
        "rule": board.rule.name(),
        "width": board.size().width(),
        "height": board.size().height(),
        "stones": board.moves().iter().map(stone).collect::<Value>(),
        "toMove": board.to_move.name(),
        "bans": names(&bans),
        "five": names(ending.winning_line()),
        "isOver": *ending != Ending::Open,
        "opening": NamedOpening::of(board).map(|opening| opening.to_string()),
    })
}
