//! A line of moves from the empty board, and the position that it leads to. Rows count from the top.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::game::{
    Board, Cell, Colour, Ending, Game, MoveError, NamedOpening, Outcome, Rule, SetUp, Size,
    notation, referee,
};
use crate::record::{NodeId, PRESET, Play, Property, Record, Setting, Tree};

/// What each of the three lists in a set-up's name puts on its cells.
const SET_UP_LISTS: [Option<Colour>; 3] = [Some(Colour::Black), Some(Colour::White), None];

/// A step of a line. Its name is a cell, `pass`, or a set-up such as `setup_h8i9_j10_a1_white`,
/// which lists Black's stones, White's stones, the cells to empty, and the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

impl fmt::Display for Turn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(cell) => cell.fmt(out),
            Self::Pass => out.write_str("pass"),
            Self::SetUp(set_up) => {
                let list =
                    |contents| set_up.cells_with(contents).map(|it| it.to_string()).collect();
                let lists: [String; 3] = SET_UP_LISTS.map(list);
                write!(out, "setup_{}_{}", lists.join("_"), set_up.to_move.name())
            }
        }
    }
}

impl Turn {
    /// The turn that leads to a node.
    pub fn at(tree: &Tree, id: NodeId) -> Self {
        match tree.play(id) {
            Play::SetUp(set_up) => Self::SetUp(tree.set_up(set_up).clone()),
            play => play.cell().map_or(Self::Pass, Self::Stone),
        }
    }

    /// Finds or adds the child of a node that has this turn.
    pub fn add_to(&self, tree: &mut Tree, parent: NodeId) -> Result<NodeId> {
        let play = match self {
            Self::Stone(cell) => Play::Stone(*cell),
            Self::Pass => Play::Pass,
            Self::SetUp(set_up) => tree.play_of(set_up.clone())?,
        };
        tree.child(parent, play)
    }

    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Stone(cell) => vec![*cell],
            Self::Pass => Vec::new(),
            Self::SetUp(set_up) => set_up.cells.iter().map(|&(cell, _)| cell).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    pub rule: Rule,
    pub size: Size,
    pub turns: Vec<Turn>,
    /// How many of the first stones were given. They are judged together, as a set-up is.
    pub preset: usize,
}

impl Line {
    pub fn empty(rule: Rule, size: Size) -> Self {
        Self { rule, size, turns: Vec::new(), preset: 0 }
    }

    /// The line along a path from a tree's root. Only stones of the main line can be preset.
    pub fn along(tree: &Tree, path: &[NodeId]) -> Self {
        let mut nodes = [NodeId::ROOT].into_iter().chain(tree.main_line(NodeId::ROOT));
        let stated = nodes.find_map(|id| tree.note(id).property(PRESET)?.parse().ok());
        let shared = tree.main_line(NodeId::ROOT).zip(path).take_while(|(main, own)| main == *own);
        let on_main_line = || tree.board_after(&path[..shared.count()]).moves().len();
        let preset = stated.map_or(0, |stated: usize| stated.min(on_main_line()));
        let turns = path.iter().map(|&id| Turn::at(tree, id)).collect();
        Self { rule: tree.rule(), size: tree.size(), turns, preset }
    }

    /// The line of a recorded game, up to the position that has so many stones.
    pub fn of_record(record: &Record, stones: usize) -> Self {
        let mut start = record.clone();
        (stones.max(record.set_up)..record.board.moves().len()).for_each(|_| start.board.undo());
        let tree = start.to_tree();
        Self::along(&tree, &tree.main_path())
    }

    /// The first `turns` turns.
    pub fn cut(&self, turns: usize) -> Self {
        Self { turns: self.turns.iter().take(turns).cloned().collect(), ..*self }
    }

    /// Adds a stone, unless its cell is taken or the game is over. A forbidden move is added, and
    /// loses.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.position().game.check_is_free(cell)?;
        self.turns.push(Turn::Stone(cell));
        Ok(())
    }

    /// Adds stones for as long as they can be played.
    pub fn extend(&mut self, cells: &[Cell]) {
        cells.iter().try_for_each(|&cell| self.play(cell)).ok();
    }

    /// The position after the last turn that can be played.
    pub fn position(&self) -> Position {
        let mut position = Position::empty(self.rule, self.size);
        self.turns.iter().try_for_each(|turn| position.take(turn, self.preset)).ok();
        position
    }

    /// Checks a line that comes from outside. No move may follow the end of the game.
    pub fn check(&self) -> Result<()> {
        ensure!(self.turns.len() <= 2 * self.size.area(), "it has too many moves");
        let mut position = Position::empty(self.rule, self.size);
        for (number, turn) in (1..).zip(&self.turns) {
            let is_late = position.is_over() && !matches!(turn, Turn::SetUp(_));
            ensure!(!is_late, "move {number} ({turn}) comes after the end of the game");
            position.take(turn, self.preset).with_context(|| format!("move {number}"))?;
        }
        Ok(())
    }

    /// The line without the moves that a file may have after the end of the game.
    pub fn until_the_end(&self) -> Self {
        let start = self.turns.iter().rposition(|it| matches!(it, Turn::SetUp(_))).unwrap_or(0);
        let mut position = Position::empty(self.rule, self.size);
        let last = self.turns.iter().enumerate().position(|(index, turn)| {
            position.take(turn, self.preset).is_ok() && index >= start && position.is_over()
        });
        self.cut(last.map_or(self.turns.len(), |last| last + 1))
    }

    /// The line as a tree, whose root has these properties.
    pub fn to_tree(&self, mut properties: Vec<Property>) -> Tree {
        let mut tree = Tree::new(Setting::certain(self.size, self.rule));
        properties.retain(|property| ![PRESET, "RU"].contains(&property.name.as_str()));
        let preset = self.preset.min(self.position().board().moves().len());
        properties.extend((preset > 0).then(|| Property::new(PRESET, preset.to_string())));
        if !properties.is_empty() {
            tree.edit_note(NodeId::ROOT, |note| note.properties = vec![properties]);
        }
        let added = self.turns.iter().try_fold(NodeId::ROOT, |id, turn| turn.add_to(&mut tree, id));
        added.expect("one line is within every limit");
        tree
    }
}

/// What a line leads to.
pub struct Position {
    /// The board, with the first ending since the last set-up.
    pub game: Game,
    /// The result at that ending. Moves after it do not change this.
    pub outcome: Option<Outcome>,
    /// The last stone up to that ending.
    last: Option<Cell>,
}

impl Position {
    fn empty(rule: Rule, size: Size) -> Self {
        Self::of(Game::new(rule, size))
    }

    pub fn of(game: Game) -> Self {
        Self { outcome: game.outcome(), last: game.moves().last().copied(), game }
    }

    pub fn board(&self) -> &Board {
        &self.game.board
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    fn take(&mut self, turn: &Turn, preset: usize) -> Result<(), MoveError> {
        let Game { board, ending, set_up } = &mut self.game;
        if let Some(cell) = turn.cells().into_iter().find(|&cell| !board.size().contains(cell)) {
            return Err(MoveError::OffBoard(cell, board.size()));
        }
        match turn {
            Turn::Stone(cell) if !board.is_free(*cell) => return Err(MoveError::Taken(*cell)),
            Turn::Stone(cell) if self.outcome.is_some() => board.play(*cell),
            Turn::Stone(cell) => {
                (*ending, self.last) = (Ending::after_stone(board, *cell, preset), Some(*cell))
            }
            Turn::Pass => board.to_move = !board.to_move,
            Turn::SetUp(stones) => {
                stones.apply(board);
                // The turn stays as it was set up, even if the board has a five.
                let mut judged = board.clone();
                (*ending, *set_up) = (Ending::of_set_up(&mut judged), board.moves().len());
                self.outcome = ending.outcome(&judged);
            }
        }
        self.outcome = self.outcome.or(self.game.outcome());
        Ok(())
    }

    /// The `Position` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        let (game, board) = (&self.game, self.board());
        let stone = |&cell: &Cell| json!({ "cell": cell, "colour": game.stone(cell) });
        let ending = match game.ending {
            Ending::Five(_) => json!({ "kind": "five", "winner": self.outcome.and_then(winner) }),
            Ending::Foul(ban) => json!({ "kind": "foul", "ban": ban_name(ban), "cell": self.last }),
            Ending::FullBoard => json!({ "kind": "full" }),
            Ending::Open | Ending::Illegal { .. } => Value::Null,
        };
        json!({
            "rule": board.rule,
            "size": board.size(),
            "width": board.size().width(),
            "height": board.size().height(),
            "stones": board.moves().iter().map(stone).collect::<Value>(),
            "setUp": game.set_up,
            "toMove": board.to_move,
            "bans": game.banned_cells().collect::<Vec<_>>(),
            "five": game.ending.winning_line(),
            "ending": ending,
            "opening": NamedOpening::of(board).filter(|_| game.set_up == 0).map(|it| it.to_string()),
        })
    }
}

pub fn winner(outcome: Outcome) -> Option<Colour> {
    if let Outcome::Win(colour) = outcome { Some(colour) } else { None }
}

pub fn ban_name(ban: referee::Ban) -> &'static str {
    match ban {
        referee::Ban::Overline => "overline",
        referee::Ban::DoubleFour => "doubleFour",
        referee::Ban::DoubleThree => "doubleThree",
    }
}
