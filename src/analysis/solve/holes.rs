//! Fills the holes that a check has found in a library.

use anyhow::Result;

use super::proof::Proof;
use super::solver::Solver;
use crate::analysis::Analyst;
use crate::game::{Board, Ending};
use crate::record::proof::{Flaw, Hole};
use crate::record::{NodeId, Play, Tree};
use crate::search::prover::Prover;

/// What became of an attempt to fill a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    Filled,
    /// The side that is claimed to win does not, or its line breaks the rules.
    Wrong,
    /// Nothing was proved within the limits.
    Unknown,
}

/// Proves the position of a hole in `tree`, and adds the proof and the moves before it to
/// `additions`. If the library's line does not win, another is sought from the claim on.
pub fn fill(
    analyst: &mut Analyst,
    prover: &Prover,
    tree: &Tree,
    hole: &Hole,
    additions: &mut Tree,
) -> Result<Filling> {
    let claim_depth = hole.path.iter().position(|&it| it == hole.claim.node).map_or(0, |at| at + 1);
    let is_gap = matches!(hole.flaw, Flaw::NoMove | Flaw::Unanswered(_));
    let mut filling = Filling::Wrong;
    let depths =
        [is_gap.then_some(hole.path.len()), (claim_depth < hole.path.len()).then_some(claim_depth)];
    for path in depths.into_iter().flatten().map(|depth| &hole.path[..depth]) {
        let mut board = tree.board_after(path);
        if let Some(Play::Caption(cell)) = path.last().map(|&node| tree.play(node)) {
            board.play(cell);
        }
        filling = match prove(analyst, prover, &board) {
            _ if hole.flaw == Flaw::Illegal => Filling::Wrong,
            Some(proof) if proof.winner == hole.claim.winner => {
                return add(&proof, tree, path, additions);
            }
            Some(_) => Filling::Wrong,
            None => Filling::Unknown,
        };
    }
    Ok(filling)
}

fn prove(analyst: &mut Analyst, prover: &Prover, board: &Board) -> Option<Proof> {
    let is_open = Ending::of_set_up(&mut board.clone()) == Ending::Open;
    is_open.then(|| Solver::new(analyst, prover, &mut |_| {}).decide(board).ok())?
}

fn add(proof: &Proof, tree: &Tree, path: &[NodeId], additions: &mut Tree) -> Result<Filling> {
    let mut node = NodeId::ROOT;
    for &step in path {
        let play = match tree.play(step) {
            Play::SetUp(id) => additions.play_of(tree.set_up(id).clone())?,
            Play::Caption(cell) => Play::Stone(cell),
            play => play,
        };
        node = additions.child(node, play)?;
    }
    Ok(if proof.add_to(additions, node)? { Filling::Filled } else { Filling::Unknown })
}
