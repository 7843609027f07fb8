//! The search's own VCFs.

use super::Searcher;
use crate::eval::Score;
use crate::search::depth::Depth;
use crate::search::transposition_table::{Bound, Entry};
use crate::search::vcf::{Scope, Win};

impl Searcher<'_> {
    /// Looks for a VCF and returns its score. The side to move must have no quick win and face no
    /// four. Every position of the chain is stored in the transposition table, so the main search
    /// can follow it without finding it again.
    pub(super) fn win_by_fours(&mut self, scope: Scope) -> Option<Score> {
        let win = self.vcf.find_win(&mut self.position, &mut self.control, scope)?;
        for &Win { key, four, plies } in self.vcf.latest_wins().iter().chain([&win]) {
            let (score, best) = (Score::win_in(plies), Some(four));
            self.table.store(key, Entry { score, bound: Bound::Lower, depth: Depth::ZERO, best });
        }
        Some(Score::win_in(self.ply() + win.plies))
    }

    /// Continues the root's search for a VCF in ever wider scopes. Each call may add a quarter to
    /// the nodes searched so far, plus 100.
    pub(super) fn widen_root_vcf(&mut self) {
        const FEWEST_NODES: u64 = 100;
        let node_limit = self.control.own_nodes() * 5 / 4 + FEWEST_NODES;
        let may_attack = !self.position.faces_four() && self.position.quick_win().is_none();
        while may_attack && let Some((&leaps, wider)) = self.root_leaps.split_first() {
            let nodes = node_limit.saturating_sub(self.control.own_nodes());
            self.root_leaps = match self.win_by_fours(Scope { nodes, leaps }) {
                None if self.vcf.was_cut_short() => return,
                None => wider,
                Some(_) => &[],
            };
        }
    }
}
