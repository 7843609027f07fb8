//! The transposition table, which threads share without locks.
//!
//! A slot is two words: the data, and the key exclusive-ored with the data. A slot torn by two
//! writers fails to match any key. All 64 bits are compared, as a false hit could be a false win.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::depth::Depth;
use super::pages;
use crate::eval::Score;
use crate::game::Cell;

const SLOTS_PER_BUCKET: usize = 4;
const WORDS_PER_BUCKET: usize = 2 * SLOTS_PER_BUCKET;
/// One cache line.
const BUCKET_BYTES: usize = WORDS_PER_BUCKET * size_of::<u64>();

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// With a proved end counted from the entry's own position.
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub best: Option<Cell>,
}

impl Entry {
    /// A proof holds at any depth, though there may be a quicker one.
    pub fn is_proof(self) -> bool {
        (self.score.is_win() && self.bound != Bound::Upper)
            || (self.score.is_loss() && self.bound != Bound::Lower)
    }
    pub fn is_at_least(self, score: Score) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    pub fn is_at_most(self, score: Score) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }
}

/// An entry and the search that wrote it: score, depth and move in 16 bits each, then bound and
/// age.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const NO_MOVE: u16 = u16::MAX;

    fn new(entry: Entry, age: u8) -> Self {
        let best = entry.best.map_or(Self::NO_MOVE, |cell| cell.index() as u16);
        Self(
            u64::from(entry.score.stored() as u16)
                | u64::from(entry.depth.sixteenths().max(0) as u16) << 16
                | u64::from(best) << 32
                | (entry.bound as u64) << 48
                | u64::from(age) << 56,
        )
    }

    fn entry(self) -> Entry {
        let best = (self.0 >> 32) as u16;
        Entry {
            score: Score::from_stored(self.0 as i16),
            depth: self.depth(),
            best: (best != Self::NO_MOVE).then(|| Cell::from_index(best.into())),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact]
                [(self.0 >> 48) as usize % 4],
        }
    }

    fn depth(self) -> Depth {
        Depth::from_sixteenths(((self.0 >> 16) as u16).into())
    }

    /// What is lost by overwriting this: deep entries are dear, and old ones cheap.
    fn worth(self, age: u8) -> Depth {
        self.depth() - Depth::plies(4 * i32::from(age.wrapping_sub((self.0 >> 56) as u8)))
    }
}

type Slot = [AtomicU64; 2];

fn write([check, data]: &Slot, key: u64, Packed(packed): Packed) {
    check.store(key ^ packed, Relaxed);
    data.store(packed, Relaxed);
}

fn read([check, data]: &Slot) -> (u64, Packed) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, Packed(data))
}

#[derive(Default)]
pub struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The word where the first whole cache line begins.
    first: usize,
    buckets: usize,
    age: u8,
    /// The nodes searched with this memory, which tells roughly how much of it has been touched.
    pub nodes_served: u64,
}

impl TranspositionTable {
    /// Begins a search. Touching memory takes time, so the table grows only to what the search can
    /// fill, and one that is still untouched shrinks to that. A new size loses the contents, so
    /// small differences are left alone.
    pub fn prepare(&mut self, expected_nodes: u64, most_bytes: usize) {
        const BYTES_PER_NODE: u64 = 16;
        const FEWEST_BYTES: u64 = 1 << 16;
        let useful = expected_nodes.saturating_mul(BYTES_PER_NODE).max(FEWEST_BYTES);
        let most = (most_bytes / BUCKET_BYTES).max(1);
        let wanted = (useful / BUCKET_BYTES as u64).min(most as u64) as usize;
        let is_cold = self.nodes_served < (self.buckets / 16) as u64;
        if wanted >= 2 * self.buckets
            || self.buckets > most
            || (is_cold && self.buckets >= 4 * wanted)
        {
            // The old table goes first, since both together could pass the memory limit.
            *self = Self::default();
            let mut sizes =
                std::iter::successors(Some(wanted), |size| (*size > 1).then_some(size / 2));
            *self = sizes.find_map(Self::with_buckets).expect("there is memory for one bucket");
        }
        self.age = self.age.wrapping_add(1);
    }

    fn with_buckets(buckets: usize) -> Option<Self> {
        // Pages that come zeroed cost nothing until they are touched. Writing the zeros can take a
        // second, which hosts charge to the first move.
        let words = bytemuck::try_zeroed_slice_box((buckets + 1) * WORDS_PER_BUCKET).ok()?;
        pages::ask_for_huge_pages(&words);
        Some(Self {
            first: words.as_ptr().align_offset(BUCKET_BYTES),
            words,
            buckets,
            ..Self::default()
        })
    }

    pub fn bytes(&self) -> usize {
        self.buckets * BUCKET_BYTES
    }

    pub fn prefetch(&self, key: u64) {
        pages::prefetch(&self.words[self.bucket_start(key)]);
    }

    pub fn probe(&self, key: u64) -> Option<Entry> {
        let mut slots = self.bucket(key).iter().map(read);
        slots.find(|&(stored, _)| stored == key).map(|(_, packed)| packed.entry())
    }

    pub fn store(&self, key: u64, mut entry: Entry) {
        let slot = self.slot_for(key);
        if let (stored, packed) = read(slot)
            && stored == key
        {
            let old = packed.entry();
            let is_far_shallower = entry.depth + Depth::plies(3) < packed.worth(self.age);
            if !entry.is_proof()
                && (old.is_proof() || (is_far_shallower && entry.bound != Bound::Exact))
            {
                return;
            }
            entry.best = entry.best.or(old.best);
        }
        write(slot, key, Packed::new(entry, self.age));
    }

    /// The key's own slot, or else the one that is cheapest to give up.
    fn slot_for(&self, key: u64) -> &Slot {
        let bucket = self.bucket(key);
        let own = bucket.iter().find(|slot| read(slot).0 == key);
        own.or_else(|| bucket.iter().min_by_key(|slot| read(slot).1.worth(self.age)))
            .unwrap_or(&bucket[0])
    }

    fn bucket_start(&self, key: u64) -> usize {
        self.first + ((u128::from(key) * self.buckets as u128) >> 64) as usize * WORDS_PER_BUCKET
    }

    fn bucket(&self, key: u64) -> &[Slot] {
        self.words[self.bucket_start(key)..][..WORDS_PER_BUCKET].as_chunks().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(plies: i32) -> Entry {
        let best = Some(Cell::new(21, 21));
        Entry { score: Score::loss_in(8), bound: Bound::Upper, depth: Depth::plies(plies), best }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let mut table = TranspositionTable::default();
        table.prepare(0, 0);
        let stored = [(1, 9), (2, 3), (3, 7), (4, 8), (5, 1)];
        stored.iter().for_each(|&(key, plies)| table.store(key, entry(plies)));
        for (key, plies) in stored {
            assert_eq!(table.probe(key), (key != 2).then(|| entry(plies)));
        }
    }

    fn estimate(plies: i32, bound: Bound, best: Option<Cell>) -> Entry {
        Entry { score: Score::estimate(-plies), bound, depth: Depth::plies(plies), best }
    }

    fn one_bucket() -> TranspositionTable {
        let mut table = TranspositionTable::default();
        table.prepare(0, 0);
        table
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_under_its_key() {
        let table = one_bucket();
        for (key, bound) in [(1, Bound::Upper), (2, Bound::Lower), (u64::MAX, Bound::Exact)] {
            let stored = estimate(99, bound, (key == 1).then(|| Cell::new(0, 0)));
            table.store(key, stored);
            assert_eq!((table.probe(key), table.probe(key ^ 1 << 40)), (Some(stored), None));
        }
    }

    #[test]
    fn a_proof_outranks_a_deeper_estimate() {
        let table = one_bucket();
        table.store(1, entry(1));
        table.store(1, estimate(30, Bound::Exact, None));
        assert_eq!(table.probe(1), Some(entry(1)));
    }

    #[test]
    fn a_far_shallower_bound_is_dropped_and_a_known_move_is_kept() {
        let (table, best) = (one_bucket(), Some(Cell::new(3, 4)));
        table.store(1, estimate(10, Bound::Lower, best));
        table.store(1, estimate(2, Bound::Upper, None));
        assert_eq!(table.probe(1), Some(estimate(10, Bound::Lower, best)));
        table.store(1, estimate(9, Bound::Upper, None));
        assert_eq!(table.probe(1), Some(estimate(9, Bound::Upper, best)));
    }

    #[test]
    fn an_old_entry_gives_way_before_a_shallower_new_one() {
        let mut table = one_bucket();
        table.store(1, estimate(6, Bound::Exact, None));
        table.prepare(0, 0);
        (2..=5).for_each(|key| table.store(key, estimate(4, Bound::Exact, None)));
        assert_eq!((1..=5).find(|&key| table.probe(key).is_none()), Some(1));
    }

    #[test]
    fn a_slot_torn_by_two_writers_matches_neither() {
        let table = one_bucket();
        table.store(1, entry(5));
        table.slot_for(1)[1].store(Packed::new(entry(6), 1).0, Relaxed);
        assert_eq!(table.probe(1), None);
    }

    #[test]
    fn the_size_follows_the_search_and_never_passes_the_limit() {
        let mut table = TranspositionTable::default();
        let mut bytes_after = |nodes, most| {
            table.prepare(nodes, most);
            table.nodes_served += nodes.min(1 << 16);
            table.bytes()
        };
        assert_eq!(bytes_after(0, 8 << 20), 1 << 16);
        assert_eq!(bytes_after(1 << 16, 8 << 20), 1 << 20);
        assert_eq!(bytes_after(u64::MAX, 8 << 20), 8 << 20);
        assert_eq!(bytes_after(1, 8 << 20), 8 << 20);
        assert_eq!(bytes_after(u64::MAX, 2 << 20), 2 << 20);
    }
}
