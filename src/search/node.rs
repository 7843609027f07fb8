//! The arguments of alpha-beta at one node: its window, its depth and its expected kind.

use super::depth::Depth;
use super::transposition_table::Bound;
use crate::eval::Score;

/// The expected outcome of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// The node is on the principal variation, and is searched with an open window.
    Pv,
    /// Some move is expected to beat beta.
    Cut,
    /// No move is expected to raise alpha.
    All,
}

/// How to search the current position. The result is exact only between `alpha` and `beta`.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
}

impl Node {
    /// The node after a move, with the whole window seen from the opponent's side.
    pub fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            NodeKind::Pv => NodeKind::Pv,
            NodeKind::Cut => NodeKind::All,
            NodeKind::All => NodeKind::Cut,
        };
        Self { kind, depth, alpha: -self.beta, beta: -self.alpha }
    }

    /// The node after a move, with a null window that tests only whether the move beats alpha.
    pub fn scout(self, depth: Depth) -> Self {
        Self { kind: NodeKind::Cut, depth, alpha: -self.alpha - 1, beta: -self.alpha }
    }

    /// The null-window node for a re-search. A reduced search has found that the move beats alpha,
    /// so the opponent is now expected to fail low.
    pub fn scout_again(self, depth: Depth) -> Self {
        Self { kind: NodeKind::All, ..self.scout(depth) }
    }

    /// The kind of bound that `score` is, as the result of a search with this window.
    pub fn bound_of(self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}
