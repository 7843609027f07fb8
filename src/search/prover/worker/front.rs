//! Where an unfinished proof stands, for a progress report.

use super::Worker;
use crate::game::Cell;
use crate::search::prover::node::{Listing, Turn};

/// A position on the way to the prover's current work, with the defender to move.
#[derive(Clone, Debug)]
pub struct Front {
    /// The moves from the root.
    pub moves: Vec<Cell>,
    /// How many defences are beaten.
    pub beaten: usize,
    /// How many defences need an answer, once that is known.
    pub defences: Option<usize>,
}

impl Worker<'_> {
    /// Follows the open moves that have had the most work, up to the first pass or forced block.
    pub fn fronts(&mut self) -> Vec<Front> {
        let look = self.table.with(self.key(), |node| {
            let open = node.edges.iter().filter(|edge| edge.cost().is_some());
            let next = open.max_by(|one, other| one.work.total_cmp(&other.work))?.cell;
            let defences = || node.edges.iter().filter(|edge| edge.cell.is_some());
            let is_complete = matches!(node.turn, Turn::Defender(Listing::Complete));
            let front = Front {
                moves: self.position.line().collect(),
                beaten: defences().filter(|edge| edge.plan().is_some()).count(),
                defences: is_complete.then(|| defences().count()),
            };
            Some((front, next))
        });
        let Some((front, next)) = look.flatten() else { return Vec::new() };
        let own = (!self.attacks()).then_some(front);
        let next = next.filter(|&cell| self.position.is_free(cell));
        let later = next.map(|cell| self.after(Some(cell), Self::fronts));
        own.into_iter().chain(later.into_iter().flatten()).collect()
    }
}
