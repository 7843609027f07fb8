//! Renju's 26 openings: the ways to put three stones in the centre, up to symmetry.

use std::fmt;

use super::{Board, Cell, Colour, Size, Symmetry};

/// A name, and the third stone's offset from the centre.
type Entry = (&'static str, (isize, isize));

const DIRECT: [Entry; 13] = [
    ("Kansei", (0, 2)),
    ("Keigetsu", (1, 2)),
    ("Sosei", (2, 2)),
    ("Kagetsu", (1, 1)),
    ("Zangetsu", (2, 1)),
    ("Ugetsu", (1, 0)),
    ("Kinsei", (2, 0)),
    ("Shogetsu", (0, -1)),
    ("Kyugetsu", (1, -1)),
    ("Shingetsu", (2, -1)),
    ("Zuisei", (0, -2)),
    ("Sangetsu", (1, -2)),
    ("Yusei", (2, -2)),
];
const INDIRECT: [Entry; 13] = [
    ("Chosei", (2, 2)),
    ("Kyogetsu", (2, 1)),
    ("Kosei", (2, 0)),
    ("Suigetsu", (2, -1)),
    ("Ryusei", (2, -2)),
    ("Ungetsu", (1, 0)),
    ("Hogetsu", (1, -1)),
    ("Rangetsu", (1, -2)),
    ("Gingetsu", (0, -1)),
    ("Myojo", (0, -2)),
    ("Shagetsu", (-1, -1)),
    ("Meigetsu", (-1, -2)),
    ("Suisei", (-2, -2)),
];

/// One of renju's 13 direct and 13 indirect openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedOpening {
    /// Whether the second stone is beside the first, and not diagonal to it.
    is_direct: bool,
    index: usize,
}

impl NamedOpening {
    pub fn all() -> impl Iterator<Item = Self> {
        let group = |is_direct| (0..DIRECT.len()).map(move |index| Self { is_direct, index });
        group(true).chain(group(false))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|opening| opening.name().eq_ignore_ascii_case(name))
    }

    /// Recognises the opening from a game's first three moves, in any orientation.
    pub fn of(board: &Board) -> Option<Self> {
        let (size, first) = (board.size(), board.moves().first_chunk::<3>()?);
        let is_in_turn = (0..3).all(|index| board.holds(first[index], Colour::after_stones(index)));
        let images =
            Symmetry::all(size).map(|symmetry| first.map(|cell| symmetry.apply(size, cell)));
        let is_played = |opening: &Self| images.clone().any(|image| image == opening.moves(size));
        Self::all().find(is_played).filter(|_| is_in_turn && size.has_centre())
    }

    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub fn moves(self, size: Size) -> [Cell; 3] {
        let centre = size.centre();
        let offsets = [(0, 0), (isize::from(!self.is_direct), 1), self.entry().1];
        offsets.map(|(dx, dy)| {
            Cell::new(centre.x().strict_add_signed(dx), centre.y().strict_add_signed(dy))
        })
    }

    fn entry(self) -> Entry {
        (if self.is_direct { DIRECT } else { INDIRECT })[self.index]
    }
}

/// Writes the name and the standard number, such as `Kagetsu (D4)`.
impl fmt::Display for NamedOpening {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} ({}{})",
            self.name(),
            if self.is_direct { 'D' } else { 'I' },
            self.index + 1
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Rule;
    use crate::game::samples::board_of;

    #[test]
    fn every_central_start_is_one_of_the_26() {
        let (size, mut seen) = (Size::FIFTEEN, HashSet::new());
        let within = |reach| size.cells().filter(move |cell| cell.gaps(size.centre()).0 <= reach);
        for (second, third) in
            within(1).flat_map(|second| within(2).map(move |third| (second, third)))
        {
            if let Ok(board) = Board::from_moves(size, Rule::Renju, &[size.centre(), second, third])
            {
                seen.insert(NamedOpening::of(&board).unwrap().name());
            }
        }
        assert_eq!(seen.len(), 26);
    }

    #[test]
    fn an_opening_is_known_in_any_orientation() {
        let name = |line| NamedOpening::of(&board_of(line)).map(|it| it.to_string());
        assert_eq!(name("15 renju h8h7i7a1").unwrap(), "Kagetsu (D4)");
        assert_eq!(name("15 renju h8g9g7").unwrap(), "Hogetsu (I7)");
        assert_eq!(name("15 renju h8h7a1"), None);
    }
}
