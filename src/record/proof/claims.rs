//! Finds what a tree claims, and has each claim checked.

use super::checker::{Checker, TooMuchWork};
use super::holes::{Claim, Flaw, Hole, HoleFinder};
use super::transpositions::Place;
use crate::game::{Board, Colour, referee};
use crate::record::tree::{NodeId, Onward, Play, Tree};
use crate::record::value::{Tag, Value};

/// Which claims to check.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Only this node and those below it count.
    pub start: NodeId,
    /// If set, the one claim is that this side wins `start`, whatever the labels say.
    pub winner: Option<Colour>,
    /// Whether values that a search stored count as claims.
    pub includes_searched: bool,
}

/// The result of a check. Nodes come with their paths from the root.
#[derive(Default)]
pub struct Findings {
    pub claims: usize,
    pub failed_claims: usize,
    /// The first claim, which is the one nearest the root on the main line, and whether it holds.
    pub first: Option<(Claim, Vec<NodeId>, bool)>,
    /// The first holes, in the order of the file.
    pub holes: Vec<Hole>,
    /// The number of all holes.
    pub hole_count: usize,
}

/// Checks every claim in the scope, and lists up to `most_holes` holes.
pub fn check(tree: &Tree, scope: Scope, most_holes: usize) -> Result<Findings, TooMuchWork> {
    let (mut checker, mut findings) = (Checker::new(tree), Findings::default());
    let mut finder = HoleFinder::new(tree, most_holes);
    let mut is_in_scope = vec![false; tree.node_ids().len()];
    is_in_scope[scope.start.index()] = true;
    tree.visit_paths(|path, board| {
        let node = path.last().copied().unwrap_or(NodeId::ROOT);
        if !is_in_scope[node.index()] {
            return Onward::Descend;
        }
        tree.children(node).for_each(|child| is_in_scope[child.index()] = true);
        let mut check_claims = |path: &[NodeId], node: NodeId, board: &Board| {
            for claim in claims_of(tree, node, board, scope) {
                let holds = judge(&mut checker, &mut finder, claim, path, board);
                findings.claims += 1;
                findings.failed_claims += usize::from(!holds);
                findings.first.get_or_insert_with(|| (claim, path.to_vec(), holds));
                finder.note_illegal_moves(claim, path);
            }
        };
        check_claims(path, node, board);
        // A label on a free cell makes its claim about that move, even if the tree does not have it.
        for child in tree.children(node).filter(|_| scope.winner.is_none()) {
            if let Play::Caption(cell) = tree.play(child)
                && board.is_free(cell)
            {
                check_claims(&[path, &[child]].concat(), child, &board.after(cell));
            }
        }
        let is_done = scope.winner.is_some() || checker.finish().is_err();
        if is_done { Onward::Skip } else { Onward::Descend }
    });
    checker.finish()?;
    let (holes, hole_count) = finder.finish();
    Ok(Findings { holes, hole_count, ..findings })
}

/// The claims of a node's label and of its value, which may contradict each other.
fn claims_of(tree: &Tree, node: NodeId, board: &Board, scope: Scope) -> Vec<Claim> {
    if let Some(winner) = scope.winner {
        return vec![Claim { node, winner }];
    }
    let note = tree.note(node);
    let labelled = Value::from_label(&note.label, board.moves().len(), board.rule);
    let claim = |value: Value| {
        let winner = match value.result()? {
            Tag::WON => !board.to_move,
            Tag::LOST => board.to_move,
            _ => return None,
        };
        Some(Claim { node, winner })
    };
    // Only a value that a search stored has a depth.
    let counts = |value: &Value| scope.includes_searched || value.depth <= 0;
    let values = labelled.into_iter().chain(note.value(board.rule)).filter(counts);
    let mut claims: Vec<Claim> = values.filter_map(claim).collect();
    claims.dedup_by_key(|claim| claim.winner);
    claims
}

/// Whether a claim holds. If not, its holes are noted.
fn judge(
    checker: &mut Checker,
    finder: &mut HoleFinder,
    claim: Claim,
    path: &[NodeId],
    board: &Board,
) -> bool {
    let Claim { node, winner, .. } = claim;
    let ending = match ends_in_foul(checker.tree, node, board) {
        true => Some((Colour::White, Flaw::Foul)),
        false if checker.known(node, winner) == Some(true) => return true,
        false if referee::has_five(board, !winner) => Some((!winner, Flaw::AlreadyLost)),
        false => referee::has_five(board, winner).then_some((winner, Flaw::AlreadyLost)),
    };
    if let Some((actual_winner, flaw)) = ending {
        if actual_winner != winner {
            finder.note(claim, path, flaw);
        }
        return actual_winner == winner;
    }
    checker.start_at(board, &[], winner);
    let holds = checker.wins(Place::of(node)).is_some();
    if !holds {
        finder.explain(checker, claim, &mut path.to_vec());
    }
    holds
}

/// Whether the move into a node is a foul that counts. It does not if the node has a continuation
/// and no label: a database, and a set-up in a .lib file, have their stones in an arbitrary order.
fn ends_in_foul(tree: &Tree, node: NodeId, board: &Board) -> bool {
    let (Play::Stone(cell) | Play::Caption(cell)) = tree.play(node) else { return false };
    let counts = !tree.note(node).label.is_empty() || tree.steps(node).next().is_none();
    counts && board.rule.has_bans(!board.to_move) && {
        let mut before = board.clone();
        before.undo();
        referee::ban(&before, cell).is_some()
    }
}
