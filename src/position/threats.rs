//! Threats: bit flags that sum up what a shape threatens.

use std::ops::BitOr;

use super::pattern::Pattern;

/// The threats that a stone would make on one cell, or their union over several cells. Every kind of
/// four also sets `FOUR`, and a double three also sets `THREE_PLUS`. A five sets only `FIVE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats(pub(super) u8);

impl Threats {
    pub const NONE: Self = Self(0);
    /// An open three, with an open two or better on another line.
    pub const THREE_PLUS: Self = Self(1);
    pub const DOUBLE_THREE: Self = Self(1 << 1);
    pub const FOUR: Self = Self(1 << 2);
    /// More than a plain four: an open four, or a four with an open two or better on another line.
    pub const FOUR_PLUS: Self = Self(1 << 3);
    pub const FOUR_THREE: Self = Self(1 << 4);
    /// An open four or two fours: a five follows.
    pub const OPEN_FOUR: Self = Self(1 << 5);
    pub const FIVE: Self = Self(1 << 6);
    /// The cell looks banned for Black in renju, which only `Position::is_banned` can confirm. Such
    /// a cell never has `OPEN_FOUR`, `FOUR_THREE` or `DOUBLE_THREE`. If the move is legal after all,
    /// the search finds its win by playing it.
    pub const SUSPECT: Self = Self(1 << 7);

    /// The number of values that [`Threats::short_of_five`] can return.
    pub const STATES_SHORT_OF_FIVE: usize = 1 << 6;
    /// The number of standoffs. A standoff is a pair of those values, one for each side, and the
    /// classical evaluation has a weight for each.
    pub const STANDOFFS: usize = Self::STATES_SHORT_OF_FIVE.pow(2);

    /// The number of values that [`Threats::rank`] can return.
    pub const RANKS: usize = 8;

    /// The threats of a cell with these four patterns. `has_bans` is true for Black in renju.
    pub fn of(patterns: [Pattern; 4], has_bans: bool) -> Self {
        let count = |is_it: fn(Pattern) -> bool| patterns.into_iter().filter(|&p| is_it(p)).count();
        let (fours, threes) = (count(Pattern::is_four), count(Pattern::is_open_three));
        let builds_on_two_lines = count(|pattern| pattern >= Pattern::NarrowTwo) >= 2;
        let four_plus = Self::FOUR | Self::FOUR_PLUS;

        if patterns.contains(&Pattern::Five) {
            Self::FIVE
        } else if has_bans && (patterns.contains(&Pattern::Banned) || fours >= 2) {
            Self::SUSPECT
        } else if has_bans && threes >= 2 {
            // One of the threes may prove false, and then a four here can be played.
            Self::SUSPECT | if fours == 1 { four_plus } else { Self::NONE }
        } else if fours >= 2 || patterns.contains(&Pattern::OpenFour) {
            Self::OPEN_FOUR | four_plus
        } else {
            match (fours, threes, builds_on_two_lines) {
                (1, 1.., _) => Self::FOUR_THREE | four_plus,
                (1, _, true) => four_plus,
                (1, _, false) => Self::FOUR,
                (_, 2.., _) => Self::DOUBLE_THREE | Self::THREE_PLUS,
                (_, 1, true) => Self::THREE_PLUS,
                _ => Self::NONE,
            }
        }
    }

    /// Whether any of the `wanted` threats is present.
    pub fn has(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }

    /// The rank of the strongest threat, from 1 to 7, or zero if there is none. A five and a cell
    /// that looks banned share rank 7, so that a rank fits in three bits.
    #[inline(always)]
    pub fn rank(self) -> usize {
        // A look-up is several times quicker than counting leading zeros, unless the count uses
        // instructions that some processors lack.
        static BIT_LENGTHS: [u8; 256] = {
            let (mut lengths, mut bits) = ([0; 256], 1);
            while bits < 256 {
                lengths[bits] = if bits < 128 { bits.ilog2() as u8 + 1 } else { 7 };
                bits += 1;
            }
            lengths
        };
        BIT_LENGTHS[usize::from(self.0)].into()
    }

    /// The flags below [`Threats::FIVE`], as an index.
    pub fn short_of_five(self) -> usize {
        usize::from(self.0) % Self::STATES_SHORT_OF_FIVE
    }
}

impl BitOr for Threats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
