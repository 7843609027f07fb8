//! Writes a proof into a tree of moves.

use anyhow::Result;

use super::proof::{Proof, last_moves};
use crate::eval::Score;
use crate::game::{Board, Cell, Ending, Symmetry};
use crate::record::{Hashes, NodeId, Play, Setting, Tree, Value};
use crate::search::prover::Attack;
use crate::util::FastSet;

/// The largest proofs that are written with [`Detail::Whole`] and with [`Detail::Transposed`].
const MOST_MOVES_IF_WHOLE: u32 = 100_000;
const MOST_MOVES_IF_LABELLED: usize = 4_000_000;
/// A smaller plan is written again wherever it recurs. It takes hardly more room than to remember it.
const SMALLEST_TRANSPOSED: u32 = 12;
/// In a bare tree, a move has a label only if its plan is at least this large.
const SMALLEST_LABELLED: u32 = 2000;

/// How much of a proof a tree spells out. All three are complete proofs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Whole,
    /// A position that recurs is continued only where it first occurs.
    Transposed,
    /// As `Transposed`, but lines end with the four that cannot be stopped, and few have labels.
    Bare,
}

impl Proof {
    /// The proof as a tree. It begins with the position's stones, of which the first `set_up` have
    /// no order. `symmetry` maps the cells into the tree.
    pub fn tree(&self, set_up: usize, symmetry: Symmetry) -> Result<(Tree, Detail)> {
        let begin = || -> Result<(Tree, NodeId)> {
            let mut tree = Tree::new(Setting::certain(self.board.size(), self.board.rule));
            let start = tree.add_game(&self.board.image(symmetry), set_up)?;
            tree.edit_note(start, |note| {
                note.comment = format!(
                    "{} wins. A defence that is not listed loses to the line after the pass.",
                    self.winner
                );
                note.set_value(Value::of_search(self.board.rule, self.score(), 0));
            });
            Ok((tree, start))
        };
        let (mut tree, mut start) = begin()?;
        let mut detail = self.usual_detail();
        if !Writer::new(self, &mut tree, symmetry, detail).write(start)? {
            (tree, start, detail) = begin().map(|(tree, start)| (tree, start, Detail::Bare))?;
            Writer::new(self, &mut tree, symmetry, detail).write(start)?;
        }
        Ok((tree, detail))
    }

    /// Adds the proof below a node that has its position. Returns false if it is too large to go
    /// into a player's library, and then leaves a part of it there.
    pub fn add_to(&self, tree: &mut Tree, node: NodeId) -> Result<bool> {
        Writer::new(self, tree, Symmetry::IDENTITY, self.usual_detail()).write(node)
    }

    fn usual_detail(&self) -> Detail {
        if self.plan.size() <= MOST_MOVES_IF_WHOLE { Detail::Whole } else { Detail::Transposed }
    }
}

struct Writer<'a> {
    proof: &'a Proof,
    tree: &'a mut Tree,
    symmetry: Symmetry,
    detail: Detail,
    /// The position of the node that is being written, in the proof's orientation.
    board: Board,
    /// The hashes of the positions that have been continued.
    written: FastSet<u128>,
    /// The number of nodes that the tree may grow to.
    most_nodes: usize,
}

/// What a plan's place in the tree depends on, apart from the board.
#[derive(Clone, Copy)]
struct Line {
    node: NodeId,
    hashes: Hashes,
    has_pass: bool,
}

impl<'a> Writer<'a> {
    fn new(proof: &'a Proof, tree: &'a mut Tree, symmetry: Symmetry, detail: Detail) -> Self {
        let room =
            if detail == Detail::Bare { u32::MAX as usize / 2 } else { MOST_MOVES_IF_LABELLED };
        let (board, most_nodes) = (proof.board.clone(), tree.node_ids().len() + room);
        Self { proof, tree, symmetry, detail, board, written: FastSet::default(), most_nodes }
    }

    /// Writes the proof below a node. Returns whether there was room for all of it.
    fn write(mut self, node: NodeId) -> Result<bool> {
        let line = Line { node, hashes: Hashes::of(&self.board), has_pass: false };
        let Proof { plan, winner, .. } = self.proof;
        if self.proof.score() == Score::win_in(1) {
            self.add(node, plan.cell, Some(Score::loss_in(0)))?;
        } else if self.board.to_move == *winner {
            self.attack(line, plan)?;
        } else {
            self.defences(line, plan)?;
        }
        Ok(self.has_room())
    }

    fn attack(&mut self, line: Line, plan: &Attack) -> Result<()> {
        if !self.has_room() || self.is_written(line, plan) {
            return Ok(());
        }
        let score = Score::loss_in(plan.plies() - 1);
        self.after(line, plan.cell, self.label(score, plan), |writer, next| {
            writer.defences(next, plan)
        })
    }

    fn defences(&mut self, line: Line, plan: &Attack) -> Result<()> {
        for (defence, answer) in plan.listed() {
            let label = self.label(Score::win_in(answer.plies()), answer);
            self.after(line, *defence, label, |writer, next| writer.attack(next, answer))?;
        }
        if let Some(pass) = plan.pass() {
            let node = self.tree.child(line.node, Play::Pass)?;
            self.board.to_move = self.proof.winner;
            self.attack(Line { node, hashes: line.hashes.passed(), has_pass: true }, pass)?;
            self.board.to_move = !self.proof.winner;
        } else if plan.listed().is_empty() && self.detail != Detail::Bare {
            self.end(line)?;
        }
        Ok(())
    }

    /// Writes the block and the five, or the foul.
    fn end(&mut self, line: Line) -> Result<()> {
        match last_moves(&self.board)[..] {
            [block, five] => self.after(line, block, Some(Score::win_in(1)), |writer, next| {
                writer.add(next.node, five, Some(Score::loss_in(0))).map(drop)
            }),
            [foul] if Ending::after_playing(&mut self.board.clone(), foul) != Ending::FullBoard => {
                self.add(line.node, foul, Some(Score::win_in(0))).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Whether the position has been continued elsewhere. After a pass, it must have been with the
    /// same plan, because the defences that are left to the pass are beaten by that one.
    fn is_written(&mut self, line: Line, plan: &Attack) -> bool {
        if self.detail == Detail::Whole || plan.size() < SMALLEST_TRANSPOSED {
            return false;
        }
        let (hash, orientation) = line.hashes.least();
        let own = line.has_pass.then(|| crate::util::fast_hash(&(plan, orientation)));
        !self.written.insert(hash ^ u128::from(own.unwrap_or(0)))
    }

    fn label(&self, score: Score, plan: &Attack) -> Option<Score> {
        (self.detail != Detail::Bare || plan.size() >= SMALLEST_LABELLED).then_some(score)
    }

    /// Adds a move, and plays it for as long as `write` runs.
    fn after(
        &mut self,
        line: Line,
        cell: Cell,
        label: Option<Score>,
        write: impl FnOnce(&mut Self, Line) -> Result<()>,
    ) -> Result<()> {
        let hashes = line.hashes.passed().toggled(&self.board, cell, self.board.to_move);
        let node = self.add(line.node, cell, label)?;
        self.board.play(cell);
        write(self, Line { node, hashes, ..line })?;
        self.board.undo();
        Ok(())
    }

    /// Adds a move of the side to move. Its label shows the score of the position after it.
    fn add(&mut self, parent: NodeId, cell: Cell, score: Option<Score>) -> Result<NodeId> {
        let cell = self.symmetry.apply(self.board.size(), cell);
        let node = self.tree.child(parent, Play::Stone(cell))?;
        if let Some(score) = score {
            let label =
                Value::of_search(self.board.rule, score, 0).label(self.board.moves().len() + 1);
            self.tree.edit_note(node, |note| note.label = label);
        }
        Ok(node)
    }

    fn has_room(&self) -> bool {
        self.tree.node_ids().len() < self.most_nodes
    }
}
