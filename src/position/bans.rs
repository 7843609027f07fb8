//! Renju's bans, or forbidden points. A cell's shape shows overlines and double fours directly. A
//! double three is banned only if both threes can legally grow into open fours. That can depend on
//! distant stones, so the result is never cached.

use super::cell_set::cells_of;
use super::lines::Content;
use super::{CellSet, Pattern, Position, Shape, Threats};
use crate::game::Colour::{Black, White};
use crate::game::{Cell, Direction};

impl Position<'_> {
    /// Whether the side to move may not play this free cell.
    pub fn is_banned(&mut self, cell: Cell) -> bool {
        self.threats_at(cell, self.to_move()).has(Threats::SUSPECT)
            && self.shape_is_banned(cell, self.shape(cell, Black))
    }

    /// The cells on which another stone could change whether Black may play `cell`: those in line
    /// with it, and those that decide whether its threes can grow.
    pub fn cells_deciding_ban(&mut self, cell: Cell) -> CellSet {
        let mut deciding = CellSet::single(cell);
        for direction in Direction::ALL {
            let free = self.lines.window(cell, direction).free_cells();
            deciding.extend(cells_of(free, cell, direction));
        }
        for direction in self.read_shapes(cell).of(Black).directions(Pattern::is_open_three) {
            self.any_growth(cell, direction, |position, growth| {
                deciding |= position.cells_deciding_ban(growth);
                false
            });
        }
        deciding
    }

    /// Whether Black's three through `cell` can grow into an open four on a cell that does not even
    /// look banned. White cannot make such a cell banned, because white stones only weaken black
    /// shapes.
    pub(super) fn three_grows_safely(&mut self, cell: Cell, direction: Direction) -> bool {
        self.any_growth(cell, direction, |position, growth| {
            let worth = position.worth_table.worth(position.read_shapes(growth));
            worth.threats(Black).has(Threats::OPEN_FOUR)
        })
    }

    /// Finds a four for White whose block is banned for Black. Black must have no five to make.
    pub(super) fn trapping_four(&mut self) -> Option<Cell> {
        self.cells_with(White, Threats::FOUR).iter().find(|&four| {
            let direction = self.shape(four, White).directions(Pattern::is_four).next();
            let block = direction
                .and_then(|way| cells_of(self.key_cells(four, way, White).spoil, four, way).next());
            block.is_some_and(|block| self.is_banned_after(four, block))
        })
    }

    /// Whether `cell` would be banned for Black after White has played `white_move`.
    fn is_banned_after(&mut self, white_move: Cell, cell: Cell) -> bool {
        if !self.threats_at(cell, Black).has(Threats::SUSPECT) {
            return false;
        }
        self.lines.toggle(white_move, Content::stone(White));
        let is_banned = self.shape_is_banned(cell, self.read_shapes(cell).of(Black));
        self.lines.toggle(white_move, Content::stone(White));
        is_banned
    }

    /// Whether Black is banned from making `shape` on `cell`. The shape must not contain a five.
    pub(super) fn shape_is_banned(&mut self, cell: Cell, shape: Shape) -> bool {
        let threes = || shape.directions(Pattern::is_open_three);
        shape.best() == Pattern::Banned
            || shape.directions(Pattern::is_four).count() >= 2
            || threes().count() >= 2
                && threes().filter(|&direction| self.three_is_real(cell, direction)).count() >= 2
    }

    /// Whether a three counts towards a double three: some legal move that is not a five must turn
    /// it into an open four.
    fn three_is_real(&mut self, cell: Cell, direction: Direction) -> bool {
        self.any_growth(cell, direction, |position, growth| {
            let shape = position.read_shapes(growth).of(Black);
            !shape.patterns().contains(&Pattern::Five) && !position.shape_is_banned(growth, shape)
        })
    }

    /// Puts a black trial stone on `cell`, and returns whether any cell that grows its three into
    /// an open four passes the test.
    fn any_growth(
        &mut self,
        cell: Cell,
        direction: Direction,
        mut passes: impl FnMut(&mut Self, Cell) -> bool,
    ) -> bool {
        let growths = self.key_cells(cell, direction, Black).make_open_four;
        self.lines.toggle(cell, Content::stone(Black));
        let found = cells_of(growths, cell, direction).any(|growth| passes(self, growth));
        self.lines.toggle(cell, Content::stone(Black));
        found
    }
}
