//! Potentials: points for what a stone on a free cell would build on each of its lines.
//!
//! An attack goes on while each threat lays a stone that helps a threat on another line. So a line
//! is worth more if its free cells have potential on the lines that cross it.

use bytemuck::must_cast;

use super::padded::Padded;
use super::pattern::Pattern;
use super::shape::{LinePatterns, Shapes};
use crate::game::{ByColour, Cell, Colour, Direction};

/// How far along a line the potentials are summed. The cells at four steps add more noise than
/// knowledge.
const STEPS: usize = 3;

/// The points of a pattern. Stored networks depend on these numbers.
const fn points(pattern: Pattern) -> u8 {
    use Pattern::*;
    match pattern {
        Dead | ClosedOne | OpenOne | ClosedTwo => 0,
        LooseTwo => 1,
        NarrowTwo | ClosedThree => 2,
        OpenTwo | WideTwo => 3,
        LooseThree => 4,
        Four => 6,
        NarrowThree => 7,
        WideThree | OpenFour => 8,
        // A five is played or blocked at once, and Black cannot play a banned cell.
        Five | Banned => 0,
    }
}

// A line's other cells have three crossing lines each, and their sum must fit into a byte.
const _: () = assert!(2 * STEPS * 3 * points(Pattern::OpenFour) as usize <= u8::MAX as usize);

/// A cell's points, by direction and then by colour. A cell that cannot be played has none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct Potential([[u8; 2]; 4]);

impl Potential {
    pub fn of(shapes: Shapes) -> Self {
        let of_line = |line| Colour::BOTH.map(|colour| points(shapes.of(colour).pattern(line)));
        Self(Direction::ALL.map(of_line))
    }

    #[inline(always)]
    pub fn set_line(&mut self, direction: Direction, patterns: LinePatterns) {
        static POINTS: [[u8; 2]; LinePatterns::COUNT] = {
            let (mut table, mut index) = ([[0; 2]; _], 0);
            while index < LinePatterns::COUNT {
                let [black, white] = LinePatterns::at(index);
                table[index] = [points(black), points(white)];
                index += 1;
            }
            table
        };
        self.0[direction as usize] = POINTS[patterns.index()];
    }

    /// Adds all eight bytes at once. None of them overflows into the next.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(must_cast(must_cast::<_, u64>(self.0) + must_cast::<_, u64>(other.0)))
    }

    /// Each colour's points in all directions but one.
    #[inline(always)]
    fn across(self, direction: Direction) -> ByColour<u8> {
        let others = u64::from_le_bytes(must_cast(self.0)) & !(0xffff << (16 * direction as u32));
        // The multiplication sums the four 16-bit fields in the highest one.
        ByColour(((others.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u16).to_le_bytes())
    }
}

impl Padded<Potential> {
    /// Each colour's points on the lines that cross one line of `cell`, within [`STEPS`] of it.
    #[inline(always)]
    pub fn across_line(&self, cell: Cell, direction: Direction) -> ByColour<u8> {
        self.fold_line::<STEPS>(cell, direction, Potential::plus).across(direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Evaluator;
    use crate::game::Rule;
    use crate::game::samples::random_board;
    use crate::util::Random;

    #[test]
    fn the_packed_sum_agrees_with_a_walk_along_the_line() {
        let mut random = Random::new(1);
        for rule in Rule::ALL {
            let (evaluator, board) =
                (Evaluator::embedded(rule), random_board(&mut random, rule, 22, 40));
            let position = evaluator.position(&board);
            let free: Vec<Cell> = board.free_cells().collect();
            for (&cell, along) in free.iter().flat_map(|cell| Direction::ALL.map(|it| (cell, it))) {
                let (dx, dy) = along.step();
                let is_near = |other: &&Cell| {
                    let offset =
                        (other.x() as i32 - cell.x() as i32, other.y() as i32 - cell.y() as i32);
                    [-3, -2, -1, 1, 2, 3].iter().any(|steps| offset == (steps * dx, steps * dy))
                };
                let walked = ByColour::from_fn(|colour| {
                    let across = |&other: &Cell| {
                        let shape = position.shape(other, colour);
                        shape.patterns().map(points).iter().sum::<u8>()
                            - points(shape.pattern(along))
                    };
                    free.iter().filter(is_near).map(across).sum::<u8>()
                });
                assert_eq!(position.potential_across(cell, along), walked);
            }
        }
    }
}
