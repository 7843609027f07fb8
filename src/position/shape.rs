//! What a stone would make of all four lines through its cell.

use super::pattern::Pattern;
use crate::game::{ByColour, Colour, Direction};
use crate::util::boxed_array;

/// One colour's pattern in each direction, four bits apiece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u16);

impl Shape {
    pub fn pattern(self, direction: Direction) -> Pattern {
        Pattern::ALL[usize::from(self.0) >> (4 * direction as usize) & 0xf]
    }

    pub fn patterns(self) -> [Pattern; 4] {
        Direction::ALL.map(|direction| self.pattern(direction))
    }

    pub fn best(self) -> Pattern {
        self.patterns().into_iter().fold(Pattern::Dead, Pattern::max)
    }

    pub fn directions(self, wanted: impl Fn(Pattern) -> bool) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| wanted(self.pattern(direction)))
    }

    pub fn code(self) -> Code {
        Code::of(self.patterns())
    }
}

/// Both colours' shapes on one cell, in one word so that a line is replaced for both at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u32);

impl Shapes {
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn of_row(patterns: ByColour<Pattern>) -> Self {
        Self(patterns[Colour::Black] as u32 | (patterns[Colour::White] as u32) << 16)
    }

    pub fn of(self, colour: Colour) -> Shape {
        Shape((self.0 >> (16 * colour as u32)) as u16)
    }

    /// These shapes with one direction replaced by the patterns of [`Shapes::of_row`].
    pub fn with_line(self, direction: Direction, row: Self) -> Self {
        let shift = 4 * direction as u32;
        Self(self.0 & !(0x000f_000f << shift) | row.0 << shift)
    }
}

/// A shape without regard to which line lies in which direction. Weights are indexed by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u16);

impl Code {
    /// The ways to choose four of sixteen patterns, with repeats.
    pub const COUNT: usize = 3876;
    /// A table this long can be indexed with a mask in place of a bounds check.
    pub const SLOTS: usize = Self::COUNT.next_power_of_two();

    pub fn of(patterns: [Pattern; 4]) -> Self {
        let mut sorted = patterns.map(|pattern| pattern as usize);
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (sorted[low], sorted[high]) =
                (sorted[low].min(sorted[high]), sorted[low].max(sorted[high]));
        }
        // The combinatorial number system counts the sorted choices that come before this one.
        let [a, b, c, d] = sorted;
        let pairs = b * (b + 1) / 2;
        let triples = c * (c + 1) * (c + 2) / 6;
        let quadruples = d * (d + 1) * (d + 2) * (d + 3) / 24;
        Self((a + pairs + triples + quadruples) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The patterns of every code, in the order of their indices.
    pub fn all() -> impl Iterator<Item = [Pattern; 4]> {
        let up_to = |top: Pattern| Pattern::ALL.into_iter().take(top as usize + 1);
        up_to(Pattern::Banned).flat_map(move |d| {
            up_to(d)
                .flat_map(move |c| up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d])))
        })
    }
}

/// Finds a shape's code in tables that stay in the processor's first cache. One entry for each
/// shape would take fewer steps, but more time.
pub struct CodeTable {
    /// Two directions' patterns, without regard to their order.
    pairs: [u8; 256],
    codes: Box<[[Code; 256]; 256]>,
}

impl CodeTable {
    pub fn new() -> Self {
        let mut table = Self { pairs: [0; 256], codes: boxed_array([Code(0); 256]) };
        let pairs = (0..Pattern::COUNT).flat_map(|high| (0..=high).map(move |low| [low, high]));
        for (first, [a, b]) in pairs.clone().enumerate() {
            (table.pairs[a << 4 | b], table.pairs[b << 4 | a]) = (first as u8, first as u8);
            for (second, [c, d]) in pairs.clone().enumerate() {
                table.codes[first][second] = Code::of([a, b, c, d].map(|rank| Pattern::ALL[rank]));
            }
        }
        table
    }

    pub fn code(&self, shape: Shape) -> Code {
        let pair = |byte: u8| usize::from(self.pairs[usize::from(byte)]);
        self.codes[pair(shape.0 as u8)][pair((shape.0 >> 8) as u8)]
    }
}
