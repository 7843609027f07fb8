//! Plans for wins by continuous fours, which the VCF search finds far quicker than the prover could.

use super::Worker;
use crate::game::Cell;
use crate::position::QuickWin;
use crate::search::prover::plan::Attack;
use crate::search::vcf::{Scope, Win};
use crate::search::vcf_solver::next_four;

/// The search for a VCF that every new node gets.
pub const NARROW_VCF: Scope = Scope { nodes: 60, leaps: 0 };

impl Worker<'_> {
    /// The attacker's VCF, if one is found that is quick enough.
    pub(super) fn win_by_fours(&mut self, scope: Scope) -> Option<Attack> {
        if self.position.faces_four() {
            return None;
        }
        let chain = match self.quick_four() {
            Some(_) => Vec::new(),
            None => {
                self.vcf.find_win(&mut self.position, &mut self.control, scope)?;
                self.vcf.latest_wins().to_vec()
            }
        };
        self.plan_of_fours(&chain).filter(|plan| self.has_plies(plan.plies()))
    }

    /// Plays a chain of fours through, and ends it early where the shapes show a quicker way.
    fn plan_of_fours(&mut self, chain: &[Win]) -> Option<Attack> {
        let cell = self.quick_four().or_else(|| next_four(&mut self.position, chain))?;
        let listed = self.after(Some(cell), |worker| {
            let mut listed = Vec::new();
            for block in worker.position.blocks() {
                if !worker.position.is_banned(block) {
                    listed.push((block, worker.after(Some(block), |it| it.plan_of_fours(chain))?));
                }
            }
            Some(listed)
        })?;
        Some(match listed.is_empty() {
            true => Attack { cell, then: None },
            false => self.plan(None, listed).on(cell),
        })
    }

    /// The first move of a quick win by fours.
    fn quick_four(&mut self) -> Option<Cell> {
        let win = self.position.quick_win().filter(|&win| win != QuickWin::DoubleThree)?;
        self.position.first_moves(win).iter().next()
    }
}
