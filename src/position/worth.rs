//! All that follows from a free cell's shapes, packed so that one addition combines both colours.

use std::ops::{Index, IndexMut};

use super::shape::{Code, CodeTable, Shapes};
use super::threats::Threats;
use crate::game::{ByColour, Cell, Colour, Direction, Rule};
use crate::util::boxed_array;

/// What one colour's shape on a cell adds for the side to move. The evaluation supplies these.
#[derive(Clone, Copy)]
pub struct Contribution {
    pub value: i16,
    pub policy: u8,
}

impl Contribution {
    /// The limits within which two colours' shares cannot overflow their field of a [`Worth`].
    pub const MAX_VALUE: i16 = 16_000;
    pub const MAX_POLICY: u8 = 127;
}

/// A cell's value, policy score and threats. A cell that cannot be played is all zero.
///
/// ```text
/// 63      55      47              31      23      15              0
/// threats threats value           score   score   value
/// White   Black   White to move   White   Black   Black to move
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth(u64);

impl Worth {
    const VALUES: u64 = 0x0000_ffff_0000_ffff;
    /// Added to each colour's value, so that no field borrows from its neighbour.
    const BIAS: i32 = Contribution::MAX_VALUE as i32;

    fn of_one_colour(owner: Colour, threats: Threats, shares: ByColour<Contribution>) -> Self {
        let fields = Colour::BOTH.map(|mover| {
            let value = (i32::from(shares[mover].value) + Self::BIAS) as u64;
            // The mover's own shape adds one more, which keeps every free cell above zero.
            let score = u64::from(shares[mover].policy) + u64::from(mover == owner);
            value << (32 * mover as u32) | score << (16 + 8 * mover as u32)
        });
        Self(fields[0] | fields[1] | u64::from(threats.0) << (48 + 8 * owner as u32))
    }

    pub fn policy(self, mover: Colour) -> u8 {
        (self.0 >> (16 + 8 * mover as u32)) as u8
    }

    pub fn threats(self, colour: Colour) -> Threats {
        Threats((self.0 >> (48 + 8 * colour as u32)) as u8)
    }
}

/// Every cell's worth, with a margin of zeros so that a line can be read across any edge.
#[derive(Clone, PartialEq)]
pub struct Worths([Worth; Cell::SLOTS + 2 * Self::MARGIN]);

impl Worths {
    pub const ZERO: Self = Self([Worth(0); _]);
    /// How far along a line one stone can share a five with another.
    const STEPS: usize = 4;
    const MARGIN: usize = Self::STEPS * (Cell::STRIDE + 1);

    /// For each direction, all the threats on the cells near this one. Stones between them are
    /// ignored: heeding those takes much longer, and tells the network little more.
    #[inline(always)]
    pub fn threats_in_line_with(&self, cell: Cell) -> [ByColour<Threats>; 4] {
        let (centre, mut unions) = (Self::MARGIN + cell.index(), [ByColour::default(); 4]);
        for direction in Direction::ALL {
            let (dx, dy) = direction.step();
            let stride = (dy * Cell::STRIDE as i32 + dx).unsigned_abs() as usize;
            let mut union = Worth(0);
            for steps in 1..=Self::STEPS {
                union.0 |= self.0[centre - steps * stride].0 | self.0[centre + steps * stride].0;
            }
            unions[direction as usize] = ByColour::from_fn(|colour| union.threats(colour));
        }
        unions
    }
}

impl Index<Cell> for Worths {
    type Output = Worth;

    fn index(&self, cell: Cell) -> &Worth {
        &self.0[Self::MARGIN + cell.index()]
    }
}

impl IndexMut<Cell> for Worths {
    fn index_mut(&mut self, cell: Cell) -> &mut Worth {
        &mut self.0[Self::MARGIN + cell.index()]
    }
}

/// The values of all free cells, for either side to move, in the two halves of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueSum(u64);

impl ValueSum {
    pub fn replace(&mut self, old: Worth, new: Worth) {
        self.0 = self.0 - (old.0 & Worth::VALUES) + (new.0 & Worth::VALUES);
    }

    pub fn total(self, mover: Colour, free_cells: usize) -> i32 {
        (self.0 >> (32 * mover as u32)) as i32 - 2 * Worth::BIAS * free_cells as i32
    }
}

/// The worth of every code under one rule and one set of weights.
pub struct WorthTable {
    codes: CodeTable,
    by_code: Box<[ByColour<Worth>; Code::SLOTS]>,
}

impl WorthTable {
    /// `shares` is asked for the owner of a shape, the side to move and the shape's code.
    pub fn new(rule: Rule, shares: impl Fn(Colour, Colour, Code) -> Contribution) -> Self {
        let mut by_code = boxed_array(ByColour::default());
        for (worths, patterns) in by_code.iter_mut().zip(Code::all()) {
            *worths = ByColour::from_fn(|owner| {
                let shares = ByColour::from_fn(|mover| shares(owner, mover, Code::of(patterns)));
                Worth::of_one_colour(owner, Threats::of(patterns, rule.has_bans(owner)), shares)
            });
        }
        Self { codes: CodeTable::new(), by_code }
    }

    pub fn worth(&self, shapes: Shapes) -> Worth {
        let share = |owner: Colour| {
            let code = self.codes.code(shapes.of(owner));
            self.by_code[code.index() % Code::SLOTS][owner].0
        };
        Worth(share(Colour::Black) + share(Colour::White))
    }
}
