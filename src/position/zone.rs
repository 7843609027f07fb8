//! The defence zone of a VCF: the moves that could stop it. After any other move, the same fours
//! still win.
//!
//! A defender's extra stone can matter in only two ways: it takes a cell that the attack needs, or
//! it turns one of the forced blocks into a four. Where renju's bans make that hard to decide,
//! these functions return `None`.

use super::cell_set::cells_of;
use super::{CellSet, Pattern, Position, QuickWin, Threats};
use crate::game::{Cell, Colour};

impl Position<'_> {
    /// The free cells on which `colour` would make `weakest` or a better pattern on some line.
    pub fn cells_making(&self, colour: Colour, weakest: Pattern) -> CellSet {
        let strong = Threats::FIVE | Threats::SUSPECT;
        let cells = match weakest {
            Pattern::Five => self.cells_with(colour, strong),
            Pattern::Four => self.cells_with(colour, strong | Threats::FOUR),
            _ => self.free_cells(),
        };
        cells.iter().filter(|&cell| self.shape(cell, colour).best() >= weakest).collect()
    }

    /// The cells on which the attacker could make five. In caro, the lines of those fives are
    /// included, because a defender's stone could hem them in.
    pub fn cells_needed_for_five(&self, attacker: Colour) -> CellSet {
        let mut needed = self.cells_with(attacker, Threats::FIVE);
        for cell in needed.iter().filter(|_| self.rule.is_caro()) {
            for line in self.shape(cell, attacker).directions(|pattern| pattern == Pattern::Five) {
                needed.extend(cells_of(self.lines.window(cell, line).free_cells(), cell, line));
            }
        }
        needed
    }

    /// The cells on which a defender's stone might stop a win of the side to move. The win consists
    /// of `fours`, each of them blocked, and then an open four. If `fours` is empty, it is any
    /// quick win. The caller has to add the defender's own fours.
    pub fn stops_fours(&mut self, fours: &[Cell]) -> Option<CellSet> {
        let attacker = self.to_move();
        let Some((&four, later)) = fours.split_first() else { return self.stops_quick_win() };
        if self.threats_at(four, attacker).has(Threats::SUSPECT) {
            return None;
        }
        let direction = self.shape(four, attacker).directions(Pattern::is_four).next()?;
        let mut stops = CellSet::single(four);
        // In caro, any stone on the four's line may add a second block.
        if self.rule.is_caro() {
            stops.extend(cells_of(
                self.lines.window(four, direction).free_cells(),
                four,
                direction,
            ));
        }
        self.play(four);
        let onward = self.stops_after_block(later, attacker);
        self.undo();
        stops |= onward?;
        Some(stops)
    }

    /// Plays the block of a four, and collects the defences against the rest of the chain. Returns
    /// `None` unless there is exactly one block and it is legal.
    fn stops_after_block(&mut self, later: &[Cell], attacker: Colour) -> Option<CellSet> {
        let mut blocks = self.blocks();
        let block =
            blocks.next().filter(|&block| blocks.next().is_none() && !self.is_banned(block))?;
        let mut stops = CellSet::single(block);
        self.add_preparations(block, !attacker, &mut stops);
        self.play(block);
        // The chain must end in an open four, because another quick win might take longer.
        let goes_on = !later.is_empty() || self.threats(attacker).has(Threats::OPEN_FOUR);
        let onward = if goes_on { self.stops_fours(later) } else { None };
        self.undo();
        stops |= onward?;
        Some(stops)
    }

    /// The cells that might stop the quick win of the side to move.
    fn stops_quick_win(&mut self) -> Option<CellSet> {
        let (attacker, win) = (self.to_move(), self.quick_win()?);
        let cell = self.first_moves(win).iter().next()?;
        match win {
            QuickWin::OpenFour => Some(self.stops_open_four(cell, attacker)),
            QuickWin::FourThree(_) => Some(self.stops_four_three(cell, attacker)),
            QuickWin::DoubleThree => Some(self.stops_double_three(cell, attacker)),
            QuickWin::Five | QuickWin::Trap(_) => None,
        }
    }

    /// The cells that might stop a double three. It is sure to win only while the defender has no
    /// four to make, so every move that gives the defender a three counts too.
    fn stops_double_three(&self, cell: Cell, attacker: Colour) -> CellSet {
        let makes_three =
            |&other: &Cell| self.shape(other, !attacker).best() >= Pattern::ClosedThree;
        let mut stops: CellSet = self.free_cells().iter().filter(makes_three).collect();
        stops.insert(cell);
        for direction in self.shape(cell, attacker).directions(Pattern::is_open_three) {
            stops.extend(cells_of(
                self.key_cells(cell, direction, attacker).spoil,
                cell,
                direction,
            ));
        }
        stops
    }
}
