//! Puts the lines and the holes of a proof into words, with the rows counted as the user does.

use crate::game::{Cell, Symmetry};
use crate::record::proof::{Flaw, Hole};
use crate::record::{NodeId, Play, ReadOptions, Tree};

const MOST_CELLS_NAMED: usize = 12;

pub struct Wording<'a> {
    tree: &'a Tree,
    to_user: Symmetry,
    /// The nodes that are set-ups, in the order that `--set-up` counts them.
    set_ups: Vec<NodeId>,
}

impl<'a> Wording<'a> {
    pub fn new(tree: &'a Tree, options: ReadOptions) -> Self {
        let set_ups = tree.set_up_positions().into_iter().map(|(node, _)| node).collect();
        Self { tree, to_user: options.rows.unwrap_or_default().symmetry(), set_ups }
    }

    /// A word for each step of a path, from its last set-up on.
    pub fn line(&self, path: &[NodeId]) -> Vec<String> {
        let mut words = Vec::new();
        for &node in path {
            match self.tree.play(node) {
                Play::SetUp(_) => {
                    let number = 1 + self.set_ups.iter().take_while(|&&it| it != node).count();
                    words = vec![format!("set-up {number}")];
                }
                play => words.push(play.cell().map_or("pass".into(), |cell| self.cell(cell))),
            }
        }
        words
    }

    /// The position at the end of a path, such as `after h8 i9`.
    pub fn place(&self, path: &[NodeId]) -> String {
        match &self.line(path)[..] {
            [] => "from the empty board".into(),
            [set_up] if set_up.starts_with("set-up") => format!("from {set_up}"),
            [set_up, moves @ ..] if set_up.starts_with("set-up") => {
                format!("from {set_up}, after {}", moves.join(" "))
            }
            moves => format!("after {}", moves.join(" ")),
        }
    }

    pub fn hole(&self, hole: &Hole) -> String {
        format!("{}: {}.", self.place(&hole.path), self.flaw(hole))
    }

    pub fn flaw(&self, Hole { flaw, claim, .. }: &Hole) -> String {
        let (winner, loser) = (claim.winner, !claim.winner);
        match flaw {
            Flaw::NoMove => format!("no winning move is given for {winner}"),
            Flaw::Unanswered(defences) => {
                format!("{winner} has no answer to {}", self.cells(defences))
            }
            Flaw::DefenderWins(five) => format!("{loser} makes five with {}", self.cell(*five)),
            Flaw::AlreadyLost => format!("{loser} has five"),
            Flaw::Foul => "the last move is forbidden, so Black has lost".into(),
            Flaw::Illegal => "the last move is on a cell that is taken or off the board".into(),
            Flaw::FullBoard => "the board is full".into(),
        }
    }

    fn cells(&self, cells: &[Cell]) -> String {
        let names: Vec<String> =
            cells.iter().take(MOST_CELLS_NAMED).map(|&it| self.cell(it)).collect();
        match cells.len() - names.len() {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }

    fn cell(&self, cell: Cell) -> String {
        let size = self.tree.size();
        if size.contains(cell) { self.to_user.apply(size, cell) } else { cell }.to_string()
    }
}
