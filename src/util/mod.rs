//! Small utilities that do not depend on the game.

mod bytes;
#[allow(unsafe_code)]
mod cpu;
mod file_kind;
mod random;

pub use bytes::Bytes;
#[cfg(target_arch = "x86_64")]
pub use cpu::{Avx2, Avx512};
pub use cpu::{Instructions, Portable};
pub(crate) use cpu::{fastest, using};
pub use file_kind::FileKind;
pub use random::Random;

/// A quick hash map, from `fxhash`, which only this file names. Its iteration order must never
/// affect a file or a search.
pub type FastMap<K, V> = fxhash::FxHashMap<K, V>;

pub type FastSet<T> = fxhash::FxHashSet<T>;

/// A quick hash of any value. Like a map's order, it must never affect a file or a search.
pub fn fast_hash(value: &impl std::hash::Hash) -> u64 {
    fxhash::hash64(value)
}

/// The FNV-1a hash. Stored files use it to detect damage, so it must never change.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The indices of the set bits, lowest first.
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Quotes the start of a user's text in printable ASCII, so that it is safe in a one-line message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |letter: char| if matches!(letter, ' '..='~') { letter } else { '?' };
    let start: String = text.chars().take(LONGEST).map(printable).collect();
    let more = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("'{start}{more}'")
}

/// Allocates a large array directly on the heap. `Box::new` may build it on the stack first.
pub fn boxed_array<T: Clone, const N: usize>(fill: T) -> Box<[T; N]> {
    let Ok(array) = vec![fill; N].into_boxed_slice().try_into() else {
        unreachable!("the vector was made with this length")
    };
    array
}
