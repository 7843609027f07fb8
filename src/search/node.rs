//! The question that alpha-beta asks at a node.

use super::depth::Depth;
use super::transposition_table::Bound;
use crate::eval::Score;

/// What a node is expected to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// On the principal variation, and searched with an open window.
    Pv,
    /// One of its moves should beat beta.
    Cut,
    /// None of its moves should reach alpha.
    All,
}

/// A question about the current position: what is its score, if between `alpha` and `beta`?
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
}

impl Node {
    /// The same question for the opponent, one move on.
    pub fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            NodeKind::Pv => NodeKind::Pv,
            NodeKind::Cut => NodeKind::All,
            NodeKind::All => NodeKind::Cut,
        };
        Self { kind, depth, alpha: -self.beta, beta: -self.alpha }
    }

    /// The null-window question for the opponent, of whether our move beats alpha at all.
    pub fn scout(self, depth: Depth) -> Self {
        Self { kind: NodeKind::Cut, depth, alpha: -self.alpha - 1, beta: -self.alpha }
    }

    /// The same question again, after a shallower search has said that the move does.
    pub fn scout_again(self, depth: Depth) -> Self {
        Self { kind: NodeKind::All, ..self.scout(depth) }
    }

    pub fn bound_of(self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}
