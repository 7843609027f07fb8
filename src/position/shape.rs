//! Shapes: the patterns that a stone would make on the four lines through its cell.

use super::pattern::Pattern;
use crate::game::{ByColour, Colour, Direction};

/// One colour's pattern in each direction, four bits apiece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u16);

impl Shape {
    pub fn pattern(self, direction: Direction) -> Pattern {
        Pattern::ALL[self.pattern_number(direction)]
    }

    /// The pattern's place in [`Pattern::ALL`].
    #[inline(always)]
    pub fn pattern_number(self, direction: Direction) -> usize {
        usize::from(self.0) >> (4 * direction as usize) & 0xf
    }

    pub fn patterns(self) -> [Pattern; 4] {
        Direction::ALL.map(|direction| self.pattern(direction))
    }

    pub fn best(self) -> Pattern {
        self.patterns().into_iter().fold(Pattern::Dead, Pattern::max)
    }

    /// The directions whose patterns pass a test.
    pub fn directions(self, wanted: impl Fn(Pattern) -> bool) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| wanted(self.pattern(direction)))
    }

    /// The patterns, two to a byte.
    pub fn pairs(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    pub fn code(self) -> Code {
        Code::of(self.patterns())
    }
}

/// Both colours' shapes on one cell, in one word so that a line is replaced for both at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u32);

impl Shapes {
    pub fn of(self, colour: Colour) -> Shape {
        Shape((self.0 >> (16 * colour as u32)) as u16)
    }

    /// These shapes with one direction's patterns replaced.
    #[inline(always)]
    pub fn with_line(self, direction: Direction, LinePatterns(line): LinePatterns) -> Self {
        const ROW: u32 = 0x000f_000f;
        let (line, shift) = (u32::from(line), 4 * direction as u32);
        Self(self.0 & !(ROW << shift) | ((line | line << 12) & ROW) << shift)
    }
}

/// Both colours' patterns on one line.
#[derive(Clone, Copy, Default)]
pub struct LinePatterns(u8);

impl LinePatterns {
    pub const COUNT: usize = Pattern::COUNT * Pattern::COUNT;

    pub fn new(patterns: ByColour<Pattern>) -> Self {
        Self(patterns[Colour::Black] as u8 | (patterns[Colour::White] as u8) << 4)
    }

    #[inline(always)]
    pub fn of(self, colour: Colour) -> Pattern {
        Pattern::ALL[usize::from(self.0) >> (4 * colour as usize) & 0xf]
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Black's and White's patterns for an index.
    pub const fn at(index: usize) -> [Pattern; 2] {
        [Pattern::ALL[index % Pattern::COUNT], Pattern::ALL[index / Pattern::COUNT]]
    }
}

/// The number of a shape's four patterns, ignoring their directions. The classical evaluation's
/// weights are indexed by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u16);

impl Code {
    /// The number of ways to choose four of the sixteen patterns, with repeats.
    pub const COUNT: usize = 3876;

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
