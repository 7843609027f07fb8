//! The attacker's nodes. Their moves are listed a few at a time, as they are needed.

use super::Worker;
use super::fours::NARROW_VCF;
use crate::position::{CellSet, Pattern};
use crate::search::prover::cost;
use crate::search::prover::node::{Candidate, Edge, Node, Status, Turn};
use crate::search::prover::plan::Attack;
use crate::search::vcf::Scope;

/// The range of policy scores that one widening lists.
const GAPS_AT_A_TIME: u8 = 40;
/// With more stones than this, a position is hardly ever symmetric.
const MOST_STONES_IF_SYMMETRIC: usize = 8;

impl Worker<'_> {
    pub(super) fn attackers_node(&mut self, hint: Option<&Attack>) -> Result<Node, Status> {
        if let Some(plan) = self.win_by_fours(NARROW_VCF) {
            return Err(Status::Won(plan));
        }
        // Only an open four wins in fewer plies.
        if !self.has_plies(5) {
            return Err(Status::Failed);
        }
        let first_cost = cost::of_score(self.accumulators.value(&self.position));
        let hint = hint.filter(|&&Attack { cell, .. }| {
            self.position.is_free(cell)
                && !self.position.is_banned(cell)
                && self.position.duty().allows(cell)
        });
        let edge = |hint: &Attack| {
            let edge =
                Edge::new(Some(hint.cell), first_cost.min(cost::of_hint(hint)), Some(hint.clone()));
            Edge { weight: cost::WEIGHT_OF_A_HINT, ..edge }
        };
        Ok(Node::new(Turn::attacker(first_cost, 0.0), hint.map(edge).into_iter().collect()))
    }

    /// Gives a node more candidates: the moves up to some way beyond `gap`.
    pub(super) fn widen(&mut self, key: u64, gap: u8) {
        let widest = gap.saturating_add(GAPS_AT_A_TIME);
        let mut more = self.candidates(widest);
        more.extend((widest < u8::MAX).then_some(Candidate { cell: None, gap: widest }));
        more.sort_by_key(|candidate| std::cmp::Reverse(candidate.gap));
        self.table.with(key, |node| {
            more.retain(|candidate| !node.has_edge(candidate.cell));
            if let Turn::Attacker { candidates, .. } = &mut node.turn {
                more.shrink_to_fit();
                *candidates = more;
                node.update();
            }
        });
    }

    /// Threes and fours count as likelier than the policy says. It learned from games, but a composed
    /// puzzle is won by a threat that no player would think of.
    fn candidates(&mut self, widest: u8) -> Vec<Candidate> {
        // The policy knows only shapes, so on the empty board it cannot tell the cells apart.
        if self.root.moves().is_empty() && self.position.ply() == 0 && widest == GAPS_AT_A_TIME {
            return vec![Candidate { cell: Some(self.root.size().centre()), gap: 0 }];
        }
        let duty = self.position.duty();
        let forcing: CellSet = self.position.cells_making(self.attacker, Pattern::NarrowThree);
        let mut moves = self.moves_with_gaps(&duty, widest, forcing);
        if self.root.moves().len() + self.position.ply() <= MOST_STONES_IF_SYMMETRIC {
            let (board, all) = (self.board(), moves.iter().map(|it| it.0).collect::<CellSet>());
            moves.retain(|&(cell, _)| {
                board.twins(cell).all(|twin| twin >= cell || !all.contains(twin))
            });
        }
        let candidate = |(cell, gap): (_, u8)| {
            let gap =
                if forcing.contains(cell) { gap.min(12 + gap / 4) } else { gap.saturating_add(2) };
            Candidate { cell: Some(cell), gap }
        };
        moves.into_iter().map(candidate).collect()
    }

    /// Looks for a VCF that the first, narrow search missed. The more work the node has had, the
    /// wider the search.
    pub(super) fn try_wide_vcf(&mut self, key: u64, work: f32) {
        let leaps = match work {
            ..3_000.0 => 1,
            ..20_000.0 => 2,
            _ => Scope::ANY_LEAPS,
        };
        if let Some(plan) = self.win_by_fours(Scope { nodes: work as u64 / 5, leaps }) {
            self.table.with(key, |node| node.settle(Status::Won(plan)));
        }
    }
}
