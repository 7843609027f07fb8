//! Random numbers for the engine, which does not depend on the `rand` crate.

/// SplitMix64: the same seed gives the same numbers on every machine and in every version.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The generator for one of many numbered jobs. Jobs with adjacent numbers get unrelated
    /// sequences.
    pub fn for_job(seed: u64, job: u64) -> Self {
        Self(Self(Self(seed).next() ^ job).next())
    }

    pub const fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    pub fn percent_chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Picks an item at random. Its chance halves for every `halving` points by which its merit
    /// falls short of the best.
    pub fn pick_by_merit<T: Copy>(&mut self, items: &[(T, i32)], halving: i32) -> Option<T> {
        let best = items.iter().map(|&(_, merit)| merit).max()?;
        let weight = |merit: i32| {
            let (halvings, rest) = ((best - merit) / halving, (best - merit) % halving);
            let whole = (1_usize << 20) >> halvings.min(31);
            whole - whole * rest as usize / (2 * halving as usize)
        };
        let mut ticket = self.below(items.iter().map(|&(_, merit)| weight(merit)).sum());
        items.iter().find_map(|&(item, merit)| match ticket.checked_sub(weight(merit)) {
            Some(rest) => {
                ticket = rest;
                None
            }
            None => Some(item),
        })
    }
}
