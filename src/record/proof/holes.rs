//! Follows a claim that failed down to the nodes at which its proof is incomplete or wrong.

use super::checker::Checker;
use super::transpositions::Place;
use crate::game::{ByColour, Cell, Colour, referee};
use crate::record::tree::{NodeId, Play, Tree};

/// A statement that one side wins a node's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub node: NodeId,
    pub winner: Colour,
}

/// A node at which a proof fails.
#[derive(Clone, Debug)]
pub struct Hole {
    /// The nodes from the root's child down to the failing one.
    pub path: Vec<NodeId>,
    pub flaw: Flaw,
    /// The first claim that fails because of it.
    pub claim: Claim,
}

/// What is wrong at a hole, where the winner is the side that is claimed to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The winner is to move, and the tree has no move.
    NoMove,
    /// The tree has no answer to these defences.
    Unanswered(Vec<Cell>),
    /// The defender makes five on this cell.
    DefenderWins(Cell),
    /// The defender already has a five.
    AlreadyLost,
    /// The line's last move is a foul of the winner.
    Foul,
    /// The line's last move is on a cell that is taken or off the board.
    Illegal,
    FullBoard,
}

pub struct HoleFinder<'a> {
    tree: &'a Tree,
    /// For each winner, the nodes that have been looked at. A hole is listed once, however many
    /// claims rest on it.
    is_explained: ByColour<Vec<bool>>,
    holes: Vec<Hole>,
    count: usize,
    most: usize,
}

impl<'a> HoleFinder<'a> {
    pub fn new(tree: &'a Tree, most: usize) -> Self {
        let is_explained = ByColour::from_fn(|_| vec![false; tree.node_ids().len()]);
        Self { tree, is_explained, holes: Vec::new(), count: 0, most }
    }

    /// The first holes, and the number of all.
    pub fn finish(self) -> (Vec<Hole>, usize) {
        (self.holes, self.count)
    }

    /// Notes the holes at and below the end of `path`, where the checker stands and has failed.
    pub fn explain(&mut self, checker: &mut Checker, claim: Claim, path: &mut Vec<NodeId>) {
        if !self.is_new(claim, path) {
            return;
        }
        let place = Place::of(path.last().copied().unwrap_or(NodeId::ROOT));
        if checker.board.is_full() {
            self.add(claim, path, Flaw::FullBoard);
        } else if checker.board.to_move == claim.winner {
            self.explain_attack(checker, claim, place, path);
        } else if let Some(five) = checker.five_cell() {
            self.add(claim, path, Flaw::DefenderWins(five));
        } else {
            self.explain_defences(checker, claim, place, path);
        }
    }

    /// Notes a hole at the end of a path, unless one is known there.
    pub fn note(&mut self, claim: Claim, path: &[NodeId], flaw: Flaw) {
        if self.is_new(claim, path) {
            self.add(claim, path, flaw);
        }
    }

    /// Notes the moves after a claim's node that cannot be played.
    pub fn note_illegal_moves(&mut self, claim: Claim, path: &[NodeId]) {
        let tree = self.tree;
        for child in tree.children(claim.node) {
            if matches!(tree.play(child), Play::Illegal(_)) {
                self.note(claim, &[path, &[child]].concat(), Flaw::Illegal);
            }
        }
    }

    /// None of the winner's moves holds. The one to mend is the first that is labelled as winning,
    /// or else the first that is not labelled as losing.
    fn explain_attack(
        &mut self,
        checker: &mut Checker,
        claim: Claim,
        place: Place,
        path: &mut Vec<NodeId>,
    ) {
        let tree = self.tree;
        let merit = |(_, next): &(Cell, Place)| tree.note(next.node).result(tree.rule());
        let moves = place.moves(tree).filter(|it| merit(it) != Some(false));
        let Some((cell, next)) = moves.min_by_key(|it| merit(it).is_none()) else {
            return self.add(claim, path, Flaw::NoMove);
        };
        match referee::ban(&checker.board, cell) {
            Some(_) => self.note(claim, &[path, &[next.node][..]].concat(), Flaw::Foul),
            None => self.explain_move(checker, claim, cell, next, path),
        }
    }

    fn explain_defences(
        &mut self,
        checker: &mut Checker,
        claim: Claim,
        place: Place,
        path: &mut Vec<NodeId>,
    ) {
        let pass = checker.pass(place);
        let failed_pass = place
            .child(self.tree, Play::Pass)
            .filter(|line| checker.known(line.node, claim.winner) == Some(false));
        if let Some(line) = failed_pass {
            // Until the pass is mended, it is not known which defences need an answer.
            path.push(line.node);
            checker.board.to_move = claim.winner;
            self.explain(checker, claim, path);
            checker.board.to_move = !claim.winner;
            path.pop();
            return;
        }
        let mut holding = pass.defences;
        holding.retain(|&cell| checker.defence_loses(cell, place, pass.line).is_none());
        let listed = |cell: Cell| Some((cell, place.child(self.tree, Play::Stone(cell))?));
        let (lines, mut unanswered): (Vec<Cell>, Vec<Cell>) =
            holding.iter().partition(|&&cell| listed(cell).is_some());
        let lines: Vec<(Cell, Place)> = lines.into_iter().filter_map(listed).collect();
        if !unanswered.is_empty() {
            // The defences nearest to the last stone are the ones that a player wants to hear of.
            let last = checker.board.moves().last().copied().unwrap_or_default();
            unanswered.sort_by_key(|cell| cell.gaps(last).0);
            self.add(claim, path, Flaw::Unanswered(unanswered));
        }
        lines
            .into_iter()
            .for_each(|(cell, next)| self.explain_move(checker, claim, cell, next, path));
    }

    fn explain_move(
        &mut self,
        checker: &mut Checker,
        claim: Claim,
        cell: Cell,
        next: Place,
        path: &mut Vec<NodeId>,
    ) {
        path.push(next.node);
        checker.after(cell, |checker| {
            self.explain(checker, claim, path);
            Some(())
        });
        path.pop();
    }

    fn is_new(&mut self, claim: Claim, path: &[NodeId]) -> bool {
        let node = path.last().unwrap_or(&NodeId::ROOT);
        !std::mem::replace(&mut self.is_explained[claim.winner][node.index()], true)
    }

    fn add(&mut self, claim: Claim, path: &[NodeId], flaw: Flaw) {
        self.count += 1;
        if self.holes.len() < self.most {
            self.holes.push(Hole { path: path.to_vec(), flaw, claim });
        }
    }
}
