//! Quick wins, which need no search, and duties, the few moves that can answer a threat.
//!
//! The search's proofs depend on this file. A needless move in a list of defences costs a little
//! time, but a missing one produces a false win. So wherever a rule makes the reasoning hard, the
//! list errs on the side of more moves.

use super::cell_set::cells_of;
use super::{CellSet, Pattern, Position, Threats};
use crate::game::{Cell, Colour, Direction};

/// A win for the side to move that can be read from the shapes, without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuickWin {
    Five,
    OpenFour,
    /// A four whose block is banned.
    Trap(Cell),
    FourThree(Cell),
    DoubleThree,
}

impl QuickWin {
    /// The most plies that it can take, the five included.
    pub fn plies(self) -> usize {
        match self {
            Self::Five => 1,
            Self::OpenFour | Self::Trap(_) => 3,
            Self::FourThree(_) | Self::DoubleThree => 5,
        }
    }
}

/// The moves that the opponent's threats leave to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Any move outside `moves` loses within `or_lose_in` plies. `moves` may include banned cells.
    Defend { moves: CellSet, or_lose_in: usize },
    /// No threat restricts the moves.
    Free,
}

impl Duty {
    pub fn allows(&self, cell: Cell) -> bool {
        match self {
            Self::Defend { moves, .. } => moves.contains(cell),
            Self::Free => true,
        }
    }
}

impl Position<'_> {
    /// Whether the opponent threatens to make five at once.
    pub fn faces_four(&self) -> bool {
        self.threats(!self.to_move()).has(Threats::FIVE)
    }

    /// Finds a quick win for the side to move. The quicker kinds are tried first.
    pub fn quick_win(&mut self) -> Option<QuickWin> {
        let mover = self.to_move();
        let (own, theirs) = (self.threats(mover), self.threats(!mover));
        let winning =
            Threats::FIVE | Threats::OPEN_FOUR | Threats::FOUR_THREE | Threats::DOUBLE_THREE;
        let may_trap = theirs.has(Threats::SUSPECT) && own.has(Threats::FOUR);
        if !own.has(winning) && !may_trap {
            return None;
        }
        if own.has(Threats::FIVE) {
            return Some(QuickWin::Five);
        }
        if theirs.has(Threats::FIVE) {
            return None;
        }
        if own.has(Threats::OPEN_FOUR) {
            return Some(QuickWin::OpenFour);
        }
        if may_trap && let Some(cell) = self.trapping_four() {
            return Some(QuickWin::Trap(cell));
        }
        if own.has(Threats::DOUBLE_THREE) && !theirs.has(Threats::FOUR) {
            return Some(QuickWin::DoubleThree);
        }
        own.has(Threats::FOUR_THREE).then(|| self.winning_four_three().map(QuickWin::FourThree))?
    }

    /// The cells that begin a quick win.
    pub fn first_moves(&self, win: QuickWin) -> CellSet {
        let cells_with = |threat: Threats| self.cells_with(self.to_move(), threat);
        match win {
            QuickWin::Five => cells_with(Threats::FIVE),
            QuickWin::OpenFour => cells_with(Threats::OPEN_FOUR),
            QuickWin::Trap(cell) | QuickWin::FourThree(cell) => CellSet::single(cell),
            QuickWin::DoubleThree => cells_with(Threats::DOUBLE_THREE),
        }
    }

    /// The cells that stop all of the opponent's fives, of which there must be at least one. Only
    /// caro can have two blocks: the five's own cell, and the cell that would close its far end.
    pub fn blocks(&self) -> impl Iterator<Item = Cell> + use<> {
        let attacker = !self.to_move();
        let mut fives = self.cells_with(attacker, Threats::FIVE).iter();
        let blocks = if self.rule.is_caro() {
            let mut blocks = common_cells(fives.map(|cell| self.stops_five(cell, attacker))).iter();
            [blocks.next(), blocks.next()]
        } else {
            [fives.next().filter(|_| fives.next().is_none()), None]
        };
        blocks.into_iter().flatten()
    }

    /// The duty of the side to move, which must be unable to make five.
    pub fn duty(&mut self) -> Duty {
        let (defender, attacker) = (self.to_move(), !self.to_move());
        let threats = self.threats(attacker);
        if threats.has(Threats::FIVE) {
            return Duty::Defend { moves: self.blocks().collect(), or_lose_in: 2 };
        }
        let (mut moves, or_lose_in) = if threats.has(Threats::OPEN_FOUR) {
            let cells = self.cells_with(attacker, Threats::OPEN_FOUR).iter();
            (common_cells(cells.map(|cell| self.stops_open_four(cell, attacker))), 4)
        } else if threats.has(Threats::FOUR_THREE) {
            let cells = self.cells_with(attacker, Threats::FOUR_THREE).iter();
            (common_cells(cells.map(|cell| self.stops_four_three(cell, attacker))), 6)
        } else {
            return Duty::Free;
        };
        if moves == CellSet::EVERYTHING {
            return Duty::Free;
        }
        if self.threats(defender).has(Threats::FOUR) {
            moves |= self.cells_with(defender, Threats::FOUR);
        }
        Duty::Defend { moves, or_lose_in }
    }

    fn winning_four_three(&mut self) -> Option<Cell> {
        let mover = self.to_move();
        let mut cells = self.cells_with(mover, Threats::FOUR_THREE).iter();
        cells.find(|&cell| self.four_three_lines(cell, mover).is_some())
    }

    /// The directions of a four-three's four and three, if it is sure to win: the block must not
    /// make a four in return, and the three must be free to grow.
    fn four_three_lines(&mut self, cell: Cell, attacker: Colour) -> Option<(Direction, Direction)> {
        let shape = self.shape(cell, attacker);
        let four = shape.directions(Pattern::is_four).next()?;
        let three = shape.directions(Pattern::is_open_three).next()?;
        let mut blocks = cells_of(self.key_cells(cell, four, attacker).spoil, cell, four);
        let wins = blocks.all(|block| self.shape(block, !attacker).best() < Pattern::Four)
            && (!self.rule.has_bans(attacker) || self.three_grows_safely(cell, three));
        wins.then_some((four, three))
    }

    /// The cells that stop the attacker from making five on `cell`.
    fn stops_five(&self, cell: Cell, attacker: Colour) -> CellSet {
        let mut stops = CellSet::single(cell);
        let mut lines = self.shape(cell, attacker).directions(|pattern| pattern == Pattern::Five);
        if let (Some(only), None) = (lines.next(), lines.next()) {
            stops.extend(cells_of(self.key_cells(cell, only, attacker).spoil, cell, only));
        }
        stops
    }

    /// The cells on which a defender's stone stops the open four or double four on `cell`, so that
    /// the attacker can make at most one simple four there.
    pub(super) fn stops_open_four(&self, cell: Cell, attacker: Colour) -> CellSet {
        let shape = self.shape(cell, attacker);
        let fours_in = |pattern: Pattern| {
            usize::from(pattern.is_four()) + usize::from(pattern == Pattern::OpenFour)
        };
        let fours: usize = shape.patterns().into_iter().map(fours_in).sum();
        let mut stops = CellSet::single(cell);
        for direction in shape.directions(Pattern::is_four) {
            let key_cells = self.key_cells(cell, direction, attacker);
            let span = match fours - fours_in(shape.pattern(direction)) {
                0 => key_cells.spoil,
                1 => key_cells.ruin,
                _ => 0,
            };
            stops.extend(cells_of(span, cell, direction));
        }
        stops
    }

    /// The cells that may stop the four-three on `cell` from winning. Returns every cell if the
    /// four-three is not sure to win in the first place.
    pub(super) fn stops_four_three(&mut self, cell: Cell, attacker: Colour) -> CellSet {
        let Some((four, three)) = self.four_three_lines(cell, attacker) else {
            return CellSet::EVERYTHING;
        };
        let mut stops = CellSet::single(cell);
        // In caro, any stone on the four's line may add a second block. In renju, a stone may
        // defend by spoiling the three's only legal extension. So both rules list the whole lines.
        let whole_lines = self.rule.is_caro() || self.rule.has_bans(attacker);
        for direction in [four, three] {
            let span = match whole_lines {
                true => self.lines.window(cell, direction).free_cells(),
                false => self.key_cells(cell, direction, attacker).spoil,
            };
            stops.extend(cells_of(span, cell, direction));
        }
        // A quiet move far from the attack defends too, if the forced block will then make a four.
        for block in cells_of(self.key_cells(cell, four, attacker).spoil, cell, four) {
            self.add_preparations(block, !attacker, &mut stops);
        }
        stops
    }

    /// Adds the cells that prepare a counter-four: with a defender's stone on one of them, the
    /// forced `block` would make a four or better.
    pub(super) fn add_preparations(&self, block: Cell, defender: Colour, stops: &mut CellSet) {
        for direction in Direction::ALL {
            stops.extend(cells_of(
                self.key_cells(block, direction, defender).make_four,
                block,
                direction,
            ));
        }
    }
}

/// The intersection of the sets. With no sets, it is [`CellSet::EVERYTHING`].
fn common_cells(sets: impl Iterator<Item = CellSet>) -> CellSet {
    let mut common = CellSet::EVERYTHING;
    sets.for_each(|set| common &= set);
    common
}
