//! Shortens a plan. The first proof that is found often has needless threats, which a person who
//! studies it would have to wade through.

use super::Worker;
use crate::game::Cell;
use crate::search::prover::node::Status;
use crate::search::prover::plan::Attack;

/// With fewer nodes than this, a search would find nothing.
const FEWEST_NODES: u64 = 30;

impl Worker<'_> {
    /// A plan for the current position that is no longer than `plan`, found with about `nodes`.
    pub fn shorten(&mut self, plan: Attack, nodes: u64) -> Attack {
        if !self.attacks() {
            return self.shorten_answers(plan, nodes);
        }
        let end = self.control.own_nodes() + nodes;
        let plan = self.quickest(plan, nodes / 3);
        let left = end.saturating_sub(self.control.own_nodes());
        self.after(Some(plan.cell), |worker| worker.shorten_answers(plan, left))
    }

    /// Proves the position again within ever fewer plies, until that fails or takes too long.
    fn quickest(&mut self, mut plan: Attack, nodes: u64) -> Attack {
        let end = self.control.own_nodes() + nodes;
        while plan.plies() > 3 && self.control.own_nodes() < end {
            self.plies_left = Some(plan.plies() - 2);
            let status = self.work(Some(&plan), end - self.control.own_nodes());
            self.plies_left = None;
            match status {
                // Two plies fewer are not worth a tree that is much larger.
                Status::Won(quicker) if quicker.size() / 2 <= plan.size() + 50 => plan = quicker,
                _ => break,
            }
        }
        plan
    }

    /// Shortens the answer to each listed defence, with a share of the nodes that suits its size. The
    /// win after a pass has to stay as it is, because the unlisted defences rely on it.
    fn shorten_answers(&mut self, plan: Attack, nodes: u64) -> Attack {
        if nodes < FEWEST_NODES || plan.then.is_none() || self.control.is_stopped() {
            return plan;
        }
        let total: u64 = plan.listed().iter().map(|(_, answer)| u64::from(answer.size())).sum();
        let shorten = |(defence, answer): &(Cell, Attack)| {
            let share = nodes * u64::from(answer.size()) / total;
            (*defence, self.after(Some(*defence), |worker| worker.shorten(answer.clone(), share)))
        };
        let listed = plan.listed().iter().map(shorten).collect();
        self.plan(plan.pass().cloned(), listed).on(plan.cell)
    }
}
