//! A free cell's worth: its value and policy score in the classical evaluation, and its threats.
//! They are packed into one word, so that one addition combines both colours' shares.

use super::padded::Padded;
use super::pattern::Pattern;
use super::shape::{Code, Shapes};
use super::threats::Threats;
use crate::game::{ByColour, Cell, Colour, Direction, Rule};
use crate::util::boxed_array;

/// What one colour's shape on a cell adds to the value and the policy score of the side to move.
/// The classical evaluation supplies these.
#[derive(Clone, Copy)]
pub struct Contribution {
    pub value: i16,
    pub policy: u8,
}

impl Contribution {
    /// With this limit and the next, the sum of both colours' shares fits its field of a [`Worth`].
    pub const MAX_VALUE: i16 = 16_000;
    pub const MAX_POLICY: u8 = 127;
}

/// A cell's value, policy score and threats. A cell that cannot be played is all zero.
///
/// ```text
/// 63      55      47              31      23      15              0
/// threats policy  value           threats policy  value
/// White, or White to move         Black, or Black to move
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth(u64);

impl Worth {
    const VALUES: u64 = 0x0000_ffff_0000_ffff;
    /// Added to each colour's value to make it non-negative, so that no field borrows from the
    /// next.
    const BIAS: i32 = Contribution::MAX_VALUE as i32;

    /// Packs the share of one colour's shape. `shares` is indexed by the side to move.
    fn of_one_colour(owner: Colour, threats: Threats, shares: ByColour<Contribution>) -> Self {
        let fields = Colour::BOTH.map(|mover| {
            let value = (i32::from(shares[mover].value) + Self::BIAS) as u64;
            // The mover's own shape adds one more, which keeps every free cell above zero.
            let score = u64::from(shares[mover].policy) + u64::from(mover == owner);
            (value | score << 16) << (32 * mover as u32)
        });
        Self(fields[0] | fields[1] | u64::from(threats.0) << (24 + 32 * owner as u32))
    }

    fn with_colours_swapped(self) -> Self {
        Self(self.0.rotate_left(32))
    }

    pub fn policy(self, mover: Colour) -> u8 {
        (self.0 >> (16 + 32 * mover as u32)) as u8
    }

    pub fn threats(self, colour: Colour) -> Threats {
        Threats((self.0 >> (24 + 32 * colour as u32)) as u8)
    }
}

impl Padded<Worth> {
    /// For each direction, the union of the threats on the cells within four steps of `cell`,
    /// which are those that can share a five with it.
    #[inline(always)]
    pub fn threats_in_line_with(&self, cell: Cell) -> [ByColour<Threats>; 4] {
        let mut unions = [ByColour::default(); 4];
        for direction in Direction::ALL {
            let union =
                self.fold_line::<4>(cell, direction, |first, second| Worth(first.0 | second.0));
            unions[direction as usize] = ByColour::from_fn(|colour| union.threats(colour));
        }
        unions
    }
}

/// The sum of all free cells' values. Each half of the word holds the sum for one side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueSum(u64);

impl ValueSum {
    pub fn replace(&mut self, old: Worth, new: Worth) {
        self.0 = self.0 - (old.0 & Worth::VALUES) + (new.0 & Worth::VALUES);
    }

    /// The sum for `mover`, without the bias that each free cell adds.
    pub fn total(self, mover: Colour, free_cells: usize) -> i32 {
        (self.0 >> (32 * mover as u32)) as i32 - 2 * Worth::BIAS * free_cells as i32
    }
}

/// The number of unordered pairs of patterns.
const PAIRS: usize = Pattern::COUNT * (Pattern::COUNT + 1) / 2;

/// The worth of every shape under one rule and one set of weights. It is indexed by the shape's two
/// unordered pairs of patterns. An entry for each shape would not stay in the cache, and an entry
/// for each [`Code`] would need one more look-up.
pub struct WorthTable {
    /// For a shape's first pair of patterns, the index in `shares` where its row begins.
    rows: ByColour<[u16; 256]>,
    /// For a shape's second pair of patterns, its offset within a row.
    columns: [u16; 256],
    /// Each shape's share of a worth. White's shares are stored with the colours swapped. If both
    /// colours play alike, they then equal Black's, so one copy serves both and saves cache.
    shares: Box<[u64; 1 << u16::BITS]>,
}

impl WorthTable {
    /// Builds the table. `contribution` is called with a shape's owner, the side to move and the
    /// shape's code.
    pub fn new(rule: Rule, contribution: impl Fn(Colour, Colour, Code) -> Contribution) -> Self {
        let share = |owner: Colour, patterns: [Pattern; 4]| {
            let by_mover =
                ByColour::from_fn(|mover| contribution(owner, mover, Code::of(patterns)));
            Worth::of_one_colour(owner, Threats::of(patterns, rule.has_bans(owner)), by_mover)
        };
        let black: Vec<Worth> = Code::all().map(|it| share(Colour::Black, it)).collect();
        let white: Vec<Worth> =
            Code::all().map(|it| share(Colour::White, it).with_colours_swapped()).collect();
        let white_start = if white == black { 0 } else { PAIRS * PAIRS };

        let (mut columns, mut shares) = ([0; 256], boxed_array(0));
        let pairs = (0..Pattern::COUNT).flat_map(|high| (0..=high).map(move |low| [low, high]));
        for (row, [a, b]) in pairs.clone().enumerate() {
            (columns[a << 4 | b], columns[b << 4 | a]) = (row as u16, row as u16);
            for (column, [c, d]) in pairs.clone().enumerate() {
                let code = Code::of([a, b, c, d].map(|rank| Pattern::ALL[rank])).index();
                shares[row * PAIRS + column] = black[code].0;
                shares[white_start + row * PAIRS + column] = white[code].0;
            }
        }
        let rows = |start: usize| columns.map(|row| (start + usize::from(row) * PAIRS) as u16);
        Self { rows: ByColour([rows(0), rows(white_start)]), columns, shares }
    }

    #[inline(always)]
    pub fn worth(&self, shapes: Shapes) -> Worth {
        let [black, white] = [self.share(shapes, Colour::Black), self.share(shapes, Colour::White)];
        Worth(black.0 + white.with_colours_swapped().0)
    }

    /// The threats of one colour's shape. Swapping the colours puts White's threats in Black's
    /// field.
    pub fn threats(&self, shapes: Shapes, owner: Colour) -> Threats {
        self.share(shapes, owner).threats(Colour::Black)
    }

    #[inline(always)]
    fn share(&self, shapes: Shapes, owner: Colour) -> Worth {
        let [first, second] = shapes.of(owner).pairs().map(usize::from);
        let index = self.rows[owner][first].wrapping_add(self.columns[second]);
        Worth(self.shares[usize::from(index)])
    }
}
