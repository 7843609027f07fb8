//! The moves that could disturb a win by fours. Against any other, the same fours win again.
//!
//! A defender's extra stone matters in two ways only: it takes a cell that the attack needs, or it
//! turns one of the forced blocks into a four. Where bans make that hard to say, there is no
//! answer.

use super::cell_set::cells_of;
use super::{CellSet, Pattern, Position, QuickWin, Threats};
use crate::game::{Cell, Colour};

impl Position<'_> {
    /// The side to move plays `fours`, each is blocked, and an open four remains, or without
    /// `fours` any quick win. Gives the cells on
    /// which a defender's stone, not itself a four, might have prevented that.
    pub fn stops_fours(&mut self, fours: &[Cell]) -> Option<CellSet> {
        let attacker = self.to_move();
        let Some((&four, later)) = fours.split_first() else { return self.stops_quick_win() };
        if self.threats_at(four, attacker).has(Threats::SUSPECT) {
            return None;
        }
        let direction = self.shape(four, attacker).directions(Pattern::is_four).next()?;
        let mut stops = CellSet::single(four);
        // In caro any stone on the four's line may add a block.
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

    fn stops_after_block(&mut self, later: &[Cell], attacker: Colour) -> Option<CellSet> {
        let mut blocks = self.blocks();
        let block =
            blocks.next().filter(|&block| blocks.next().is_none() && !self.is_banned(block))?;
        let mut stops = CellSet::single(block);
        self.add_preparations(block, !attacker, &mut stops);
        self.play(block);
        // Another quick win than the chain's own open four might take longer.
        let goes_on = !later.is_empty() || self.threats(attacker).has(Threats::OPEN_FOUR);
        let onward = if goes_on { self.stops_fours(later) } else { None };
        self.undo();
        stops |= onward?;
        Some(stops)
    }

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

    /// A double three is sure to win only while the defender has no four to make.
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
