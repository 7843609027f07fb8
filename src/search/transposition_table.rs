//! The transposition table, which threads share without locks.
//!
//! A slot is two words: the data, and the key XORed with the data. If two writers tear a slot, it
//! matches neither key. All 64 bits of the key are compared, because a false hit could produce a
//! false proof.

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

/// The result of an earlier search of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// In the table, a win or a loss counts its plies from this position, not from the root.
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub best: Option<Cell>,
}

impl Entry {
    /// Whether the entry proves a win or a loss. A proof holds at any depth, though a deeper search
    /// may find a quicker end.
    pub fn is_proof(self) -> bool {
        (self.score.is_win() && self.bound != Bound::Upper)
            || (self.score.is_loss() && self.bound != Bound::Lower)
    }
    /// Whether the entry shows that the position is worth at least `score`.
    pub fn is_at_least(self, score: Score) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    /// Whether the entry shows that the position is worth at most `score`.
    pub fn is_at_most(self, score: Score) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }
}

/// The cached results of evaluating a position, which do not depend on the depth. Most positions
/// are leaves that recur in the next iteration, which can then skip the network and the VCF search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CachedEval {
    pub estimate: Option<Estimate>,
    /// Whether the quiescence search has run here and found no VCF.
    pub has_no_vcf: bool,
}

/// What the evaluation says about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The static score, before correction history is applied.
    pub value: Score,
    /// The network's correction of the risk, in steps from the lowest that fits into a slot.
    risk_steps: u8,
}

impl Estimate {
    const POINTS_PER_RISK_STEP: i32 = 16;
    const LOWEST_EXTRA_RISK: i32 = -192;

    /// Rounds the risk as the table does, so that the search is the same with and without a hit.
    pub fn new(value: Score, extra_risk: i32) -> Self {
        let excess = extra_risk - Self::LOWEST_EXTRA_RISK + Self::POINTS_PER_RISK_STEP / 2;
        let steps = (excess / Self::POINTS_PER_RISK_STEP).clamp(0, Field::RISK.mask() as i32);
        Self { value, risk_steps: steps as u8 }
    }

    /// The network's correction of the risk, in points.
    pub fn extra_risk(self) -> i32 {
        Self::LOWEST_EXTRA_RISK + i32::from(self.risk_steps) * Self::POINTS_PER_RISK_STEP
    }
}

/// A slot's data: an [`Entry`], a [`CachedEval`] and an age. Zero means that the slot is empty.
#[derive(Clone, Copy)]
struct Packed(u64);

/// The place and the width of one bit field of a [`Packed`].
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    const SCORE: Self = Self { shift: 0, bits: 16 };
    const DEPTH: Self = Self::SCORE.then(11);
    /// The best move's cell index plus one, or zero if there is no best move.
    const BEST: Self = Self::DEPTH.then(10);
    /// The [`Bound`], or zero if the slot has no entry.
    const BOUND: Self = Self::BEST.then(2);
    /// The static score plus [`VALUE_OFFSET`], or zero if none is cached.
    const VALUE: Self = Self::BOUND.then(13);
    const RISK: Self = Self::VALUE.then(5);
    const NO_VCF: Self = Self::RISK.then(1);
    /// The number of the search that last wrote the slot, modulo 64.
    const AGE: Self = Self::NO_VCF.then(6);

    /// The field of `bits` bits that follows this one.
    const fn then(self, bits: u32) -> Self {
        Self { shift: self.shift + self.bits, bits }
    }

    const fn mask(self) -> u64 {
        (1 << self.bits) - 1
    }
}

const VALUE_OFFSET: i32 = 1 << 12;

impl Packed {
    fn get(self, field: Field) -> i32 {
        (self.0 >> field.shift & field.mask()) as i32
    }

    fn with(self, field: Field, number: i32) -> Self {
        Self(
            self.0 & !(field.mask() << field.shift) | (number as u64 & field.mask()) << field.shift,
        )
    }

    fn with_entry(self, entry: Entry) -> Self {
        self.with(Field::SCORE, entry.score.points())
            .with(Field::DEPTH, entry.depth.sixteenths().clamp(0, Field::DEPTH.mask() as i32))
            .with(Field::BEST, entry.best.map_or(0, |cell| cell.index() as i32 + 1))
            .with(Field::BOUND, entry.bound as i32)
    }

    fn with_cached_eval(self, cached: CachedEval) -> Self {
        self.with(Field::VALUE, cached.estimate.map_or(0, |it| it.value.points() + VALUE_OFFSET))
            .with(Field::RISK, cached.estimate.map_or(0, |it| it.risk_steps.into()))
            .with(Field::NO_VCF, cached.has_no_vcf.into())
    }

    fn entry(self) -> Option<Entry> {
        let bounds = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        Some(Entry {
            bound: bounds[self.get(Field::BOUND) as usize]?,
            score: Score::from_stored(self.get(Field::SCORE) as i16),
            depth: Depth::from_sixteenths(self.get(Field::DEPTH)),
            best: (self.get(Field::BEST) as usize).checked_sub(1).map(Cell::from_index),
        })
    }

    fn cached_eval(self) -> CachedEval {
        let value = self.get(Field::VALUE);
        CachedEval {
            estimate: (value != 0).then(|| Estimate {
                value: Score::estimate(value - VALUE_OFFSET),
                risk_steps: self.get(Field::RISK) as u8,
            }),
            has_no_vcf: self.get(Field::NO_VCF) != 0,
        }
    }

    /// The slot with the lowest priority is overwritten first. The priority is the entry's depth,
    /// less four plies for each search since the slot was written.
    fn priority(self, age: u8) -> Depth {
        let searches_ago = (i32::from(age) - self.get(Field::AGE)) & Field::AGE.mask() as i32;
        Depth::from_sixteenths(self.get(Field::DEPTH)) - Depth::plies(4 * searches_ago)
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

/// A hash table of search results, in buckets of four slots.
#[derive(Default)]
pub struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The index of the first word that is aligned to a cache line. The buckets start there.
    first: usize,
    buckets: usize,
    age: u8,
    /// The nodes searched since the table was allocated: a rough measure of how much of its memory
    /// has been touched.
    pub nodes_served: u64,
}

impl TranspositionTable {
    /// Sizes the table for a new search, and ages its entries. Touching memory takes time, so the
    /// table grows only to what the search can fill, and a table that is still mostly untouched
    /// shrinks to that. Resizing loses the contents, so small differences in size are ignored.
    pub fn prepare(&mut self, expected_nodes: u64, most_bytes: usize) {
        const BYTES_PER_NODE: u64 = 16;
        const FEWEST_BYTES: u64 = 1 << 16;
        let useful = expected_nodes.saturating_mul(BYTES_PER_NODE).max(FEWEST_BYTES);
        let most = (most_bytes / BUCKET_BYTES).clamp(1, u32::MAX as usize);
        let wanted = (useful / BUCKET_BYTES as u64).min(most as u64) as usize;
        let is_cold = self.nodes_served < (self.buckets / 16) as u64;
        if wanted >= 2 * self.buckets
            || self.buckets > most
            || (is_cold && self.buckets >= 4 * wanted)
        {
            // The old table is freed first, because both together could exceed the memory limit.
            *self = Self::default();
            let mut sizes =
                std::iter::successors(Some(wanted), |size| (*size > 1).then_some(size / 2));
            *self = sizes.find_map(Self::with_buckets).expect("there is memory for one bucket");
        }
        self.age = self.age.wrapping_add(1);
    }

    fn with_buckets(buckets: usize) -> Option<Self> {
        // Zeroed pages from the operating system cost nothing until they are touched. Writing the
        // zeros here could take a second, which hosts charge to the first move.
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

    pub fn probe(&self, key: u64) -> (Option<Entry>, CachedEval) {
        let own = self.bucket(key).iter().map(read).find(|&(stored, _)| stored == key);
        own.map_or_else(Default::default, |(_, packed)| (packed.entry(), packed.cached_eval()))
    }

    /// Stores a search result. A proof is always stored. Any other result is dropped if the
    /// position has a proof already, or if it is a bound and much shallower than the old entry. An
    /// entry without a best move inherits the old one.
    pub fn store(&self, key: u64, mut entry: Entry) {
        self.change(key, |packed| {
            let Some(old) = packed.entry() else { return packed.with_entry(entry) };
            let is_far_shallower = entry.depth + Depth::plies(3) < packed.priority(self.age);
            let is_worse = old.is_proof() || (is_far_shallower && entry.bound != Bound::Exact);
            entry.best = entry.best.or(old.best);
            if is_worse && !entry.is_proof() { packed } else { packed.with_entry(entry) }
        });
    }

    pub fn store_cached_eval(&self, key: u64, cached: CachedEval) {
        self.change(key, |packed| packed.with_cached_eval(cached));
    }

    /// Updates the slot that holds `key`. If none does, it replaces the slot of the lowest
    /// priority.
    fn change(&self, key: u64, change: impl FnOnce(Packed) -> Packed) {
        let slots = self.bucket(key).each_ref().map(|slot| (slot, read(slot)));
        let (slot, packed) = match slots.iter().find(|(_, (stored, _))| *stored == key) {
            Some(&(slot, (_, packed))) => (slot, packed),
            None => {
                let cheapest =
                    slots.iter().min_by_key(|(_, (_, packed))| packed.priority(self.age));
                (cheapest.unwrap_or(&slots[0]).0, Packed(0))
            }
        };
        write(slot, key, change(packed).with(Field::AGE, self.age.into()));
    }

    fn bucket_start(&self, key: u64) -> usize {
        self.first + (((key >> 32) * self.buckets as u64) >> 32) as usize * WORDS_PER_BUCKET
    }

    fn bucket(&self, key: u64) -> &[Slot; SLOTS_PER_BUCKET] {
        let slots = self.words[self.bucket_start(key)..].as_chunks().0;
        slots.first_chunk().expect("the table holds whole buckets")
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
            assert_eq!(table.probe(key).0, (key != 2).then(|| entry(plies)));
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
            assert_eq!((table.probe(key).0, table.probe(key ^ 1 << 40).0), (Some(stored), None));
        }
    }

    #[test]
    fn a_cached_eval_and_an_entry_share_a_slot_and_leave_each_other_alone() {
        let table = one_bucket();
        for points in [-9999, 0, 9999] {
            let (key, cached) = (
                (points + 10_000) as u64,
                CachedEval {
                    estimate: Some(Estimate::new(Score::estimate(points), points)),
                    has_no_vcf: points > 0,
                },
            );
            table.store_cached_eval(key, cached);
            assert_eq!(table.probe(key), (None, cached));
            table.store(key, entry(3));
            assert_eq!(table.probe(key), (Some(entry(3)), cached));
        }
    }

    #[test]
    fn a_risk_is_rounded_to_the_nearest_step_that_fits() {
        let kept = |risk| Estimate::new(Score::DRAW, risk).extra_risk();
        assert_eq!([-999, -9, 0, 7, 8, 999].map(kept), [-192, -16, 0, 0, 16, 304]);
    }

    #[test]
    fn a_proof_outranks_a_deeper_estimate() {
        let table = one_bucket();
        table.store(1, entry(1));
        table.store(1, estimate(30, Bound::Exact, None));
        assert_eq!(table.probe(1).0, Some(entry(1)));
    }

    #[test]
    fn a_far_shallower_bound_is_dropped_and_a_known_move_is_kept() {
        let (table, best) = (one_bucket(), Some(Cell::new(3, 4)));
        table.store(1, estimate(10, Bound::Lower, best));
        table.store(1, estimate(2, Bound::Upper, None));
        assert_eq!(table.probe(1).0, Some(estimate(10, Bound::Lower, best)));
        table.store(1, estimate(9, Bound::Upper, None));
        assert_eq!(table.probe(1).0, Some(estimate(9, Bound::Upper, best)));
    }

    #[test]
    fn an_old_entry_gives_way_before_a_shallower_new_one() {
        // The ages wrap around several times.
        for earlier_searches in 0..300 {
            let mut table = one_bucket();
            (0..earlier_searches).for_each(|_| table.prepare(0, 0));
            table.store(1, estimate(6, Bound::Exact, None));
            table.prepare(0, 0);
            (2..=5).for_each(|key| table.store(key, estimate(4, Bound::Exact, None)));
            assert_eq!((1..=5).find(|&key| table.probe(key).0.is_none()), Some(1));
        }
    }

    #[test]
    fn a_slot_torn_by_two_writers_matches_neither() {
        let table = one_bucket();
        table.store(1, entry(5));
        table
            .bucket(1)
            .iter()
            .for_each(|[_, data]| data.store(Packed(0).with_entry(entry(6)).0, Relaxed));
        assert_eq!(table.probe(1).0, None);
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
