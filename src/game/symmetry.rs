//! The rotations and reflections of a board. Under every rule, they map a position to an equivalent
//! one.

use super::{Cell, Size};

/// A rotation or reflection, stored as three optional reflections that apply in the fields' order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    flips_x: bool,
    flips_y: bool,
    transposes: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { flips_x: false, flips_y: false, transposes: false };
    pub const UPSIDE_DOWN: Self = Self { flips_y: true, ..Self::IDENTITY };

    /// The symmetries of a board, the identity first. A square has eight, and other rectangles
    /// four.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(|bits| Self {
            flips_x: bits & 1 != 0,
            flips_y: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    pub fn apply(self, size: Size, cell: Cell) -> Cell {
        let x = if self.flips_x { size.width() - 1 - cell.x() } else { cell.x() };
        let y = if self.flips_y { size.height() - 1 - cell.y() } else { cell.y() };
        if self.transposes { Cell::new(y, x) } else { Cell::new(x, y) }
    }

    /// This symmetry, followed by another.
    pub fn then(self, next: Self) -> Self {
        let (x, y) = if self.transposes {
            (next.flips_y, next.flips_x)
        } else {
            (next.flips_x, next.flips_y)
        };
        Self {
            flips_x: self.flips_x ^ x,
            flips_y: self.flips_y ^ y,
            transposes: self.transposes ^ next.transposes,
        }
    }

    pub fn inverse(self) -> Self {
        match self.transposes {
            true => Self { flips_x: self.flips_y, flips_y: self.flips_x, ..self },
            false => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn two_symmetries_in_a_row_are_one() {
        let (size, cell) = (Size::FIFTEEN, Cell::new(1, 3));
        for (first, second) in
            Symmetry::all(size).flat_map(|first| Symmetry::all(size).map(move |it| (first, it)))
        {
            assert_eq!(
                first.then(second).apply(size, cell),
                second.apply(size, first.apply(size, cell))
            );
        }
    }

    #[test]
    fn the_images_differ_and_each_can_be_undone() {
        for (size, count) in [("15", 8), ("20x15", 4)] {
            let (size, cell) = (size.parse().unwrap(), Cell::new(1, 3));
            let images: HashSet<Cell> =
                Symmetry::all(size).map(|it| it.apply(size, cell)).collect();
            assert_eq!(images.len(), count);
            assert!(
                Symmetry::all(size)
                    .all(|it| it.inverse().apply(size, it.apply(size, cell)) == cell)
            );
        }
    }
}
