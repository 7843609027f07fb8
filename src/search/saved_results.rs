//! Results that are taken out of the transposition table, so that a search in another process can
//! continue from them.

use std::collections::{BinaryHeap, HashSet};

use super::Report;
use super::depth::Depth;
use super::transposition_table::{Bound, Entry, TranspositionTable};
use crate::eval::Score;
use crate::game::{Cell, Size};
use crate::position::{Position, Threats};

/// Shallower results are found again faster than they could be saved and loaded.
const LEAST_DEPTH: Depth = Depth::plies(2);

/// An entry of the transposition table, with the key of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedResult {
    pub(super) key: u64,
    pub(super) entry: Entry,
}

impl SavedResult {
    pub const BYTES: usize = 15;
    /// The column of a result that has no best move.
    const NO_MOVE: u8 = 0xff;

    /// The depth of the search that gave this result, in whole plies.
    pub fn plies(self) -> u32 {
        (self.entry.depth.sixteenths() / Depth::PLY.sixteenths()).max(0) as u32
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let Entry { score, bound, depth, best } = self.entry;
        let [x, y] = best.map_or([Self::NO_MOVE; 2], |cell| [cell.x() as u8, cell.y() as u8]);
        let numbers = [score.stored(), depth.sixteenths() as i16].map(i16::to_le_bytes);
        let parts = [&self.key.to_le_bytes(), numbers.as_flattened(), &[bound as u8, x, y]];
        parts.concat().try_into().expect("the parts add up to the size")
    }

    /// Returns `None` if the bytes are not a result for a board of this size.
    pub fn from_bytes(bytes: &[u8; Self::BYTES], size: Size) -> Option<Self> {
        let [key @ .., s0, s1, d0, d1, bound, x, y] = *bytes;
        let entry = Entry {
            score: Score::checked(i16::from_le_bytes([s0, s1]))?,
            depth: Depth::from_sixteenths(i16::from_le_bytes([d0, d1]).into()),
            bound: [Bound::Upper, Bound::Lower, Bound::Exact]
                .into_iter()
                .find(|&known| known as u8 == bound)?,
            best: match x {
                Self::NO_MOVE => None,
                _ => Some(size.cell(x.into(), y.into())?),
            },
        };
        Some(Self { key: u64::from_le_bytes(key), entry })
    }
}

/// Collects the root of a finished search, and then about `most` of the deepest results under it.
///
/// The table cannot list its positions, so this walks the game tree from the root. It always goes on
/// from the deepest result that it has found, and looks up every move of that position.
pub fn deepest_results(
    table: &TranspositionTable,
    root: &mut Position,
    report: &Report,
    most: usize,
) -> Vec<SavedResult> {
    // The search does not store its root. This entry tells the next search where to resume.
    let root_entry = Entry {
        score: report.best().score,
        bound: Bound::Lower,
        depth: Depth::plies(report.depth as i32),
        best: Some(report.best().first_move()),
    };
    let mut walk = Walk {
        table,
        results: vec![SavedResult { key: root.key(), entry: root_entry }],
        seen: HashSet::new(),
        frontier: BinaryHeap::from([(root_entry.depth, Vec::new())]),
    };
    // A position adds about ten results. This bounds the walk's time where there are fewer.
    for _ in 0..most.div_ceil(8) {
        let Some((_, line)) = walk.frontier.pop().filter(|_| walk.results.len() < most) else {
            break;
        };
        line.iter().for_each(|&cell| root.play(cell));
        walk.look_up_moves(root);
        line.iter().for_each(|_| root.undo());
    }
    walk.results
}

struct Walk<'a> {
    table: &'a TranspositionTable,
    results: Vec<SavedResult>,
    seen: HashSet<u64>,
    /// The lines from the root to the positions whose moves have not been looked up, deepest result
    /// first.
    frontier: BinaryHeap<(Depth, Vec<Cell>)>,
}

impl Walk<'_> {
    fn look_up_moves(&mut self, position: &mut Position) {
        let mover = position.to_move();
        if position.threats(mover).has(Threats::FIVE) {
            return;
        }
        let fours = position.cells_with(mover, Threats::FOUR);
        for cell in position.free_cells().iter() {
            if !fours.contains(cell) || position.is_banned(cell) {
                self.look_up(position, cell);
                continue;
            }
            // The search stores no position that faces a four, so look behind the forced block.
            position.play(cell);
            position.blocks().for_each(|block| self.look_up(position, block));
            position.undo();
        }
    }

    fn look_up(&mut self, position: &Position, cell: Cell) {
        let key = position.key_after(cell);
        let Some(entry) = self.table.probe(key).0 else { return };
        if (entry.depth >= LEAST_DEPTH || entry.is_proof()) && self.seen.insert(key) {
            self.results.push(SavedResult { key, entry });
            self.frontier.push((entry.depth, position.line().chain([cell]).collect()));
        }
    }
}
