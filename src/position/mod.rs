//! The board that the search plays on. For each free cell and colour, it keeps up to date what a
//! stone there would make.
//!
//! [`lines`] holds the stones. The window of a line around a cell gives a [`Pattern`], and a cell's
//! four patterns give its [`Shape`]. Both colours' shapes give the cell's [`Worth`]: its value and
//! policy score in the classical evaluation, and its [`Threats`]. A move changes only one pattern
//! of each nearby free cell in line with it.

mod bans;
mod cell_set;
mod line_id;
mod line_table;
mod lines;
mod padded;
mod pattern;
mod plane;
mod potential;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;
mod trial;
mod worth;
mod zobrist;
mod zone;

pub use cell_set::CellSet;
pub use line_id::{CellLines, LineChange, LineFeature, LineId};
pub use line_table::{DescribedFeature, LineTable};
pub use pattern::{Pattern, View};
pub use plane::{Blocks, Plane, Rows};
pub use shape::{Code, Shape};
pub use tactics::{Duty, QuickWin};
pub use threats::Threats;
pub use trial::{Trial, TrialMove};
pub use worth::{Contribution, WorthTable};

use crate::game::{Board, ByColour, Cell, Colour, Direction, Rule, Size, Stone};
use crate::util::{fastest, set_bits};
use lines::{Content, Lines};
use padded::Padded;
use pattern::{KeyCells, REACH};
use potential::Potential;
use shape::Shapes;
use worth::{ValueSum, Worth};

/// How many of the latest moves a position remembers.
pub const RECENT_MOVES: usize = 4;

/// A board with incrementally updated patterns, threats and classical evaluation.
#[derive(Clone)]
pub struct Position<'a> {
    rule: Rule,
    line_table: &'static LineTable,
    worth_table: &'a WorthTable,
    lines: Lines,
    cells: Box<Cells>,
    summary: Summary,
    /// One record for each move that can be undone, then spare ones kept for reuse.
    history: Vec<Undo>,
    moves_made: usize,
}

/// The data of every cell. Playing a stone leaves its own cell's shapes as they were, so they are
/// right again once the stone is taken back.
#[derive(Clone)]
struct Cells {
    shapes: [Shapes; Cell::SLOTS],
    lines: [CellLines; Cell::SLOTS],
    worths: Padded<Worth>,
    potentials: Padded<Potential>,
    /// Copies of the threats and the policy scores in `worths`, as planes for vector scans.
    threats: ByColour<Plane>,
    policies: ByColour<Plane>,
}

impl Cells {
    fn get(&self, cell: Cell) -> CellState {
        let slot = cell.index();
        CellState {
            cell,
            shapes: self.shapes[slot],
            lines: self.lines[slot],
            worth: self.worths[cell],
            potential: self.potentials[cell],
        }
    }

    fn set(&mut self, CellState { cell, shapes, lines, worth, potential }: CellState) {
        self.potentials[cell] = potential;
        self.lines[cell.index()] = lines;
        self.shapes[cell.index()] = shapes;
        self.set_worth(cell, worth);
    }

    fn set_worth(&mut self, cell: Cell, worth: Worth) {
        self.worths[cell] = worth;
        for colour in Colour::BOTH {
            self.threats[colour][cell] = worth.threats(colour).0;
            self.policies[colour][cell] = worth.policy(colour);
        }
    }

    /// For each colour, the union of the threats on all cells.
    #[inline(always)]
    fn threats_anywhere(&self, cpu: impl Blocks) -> ByColour<Threats> {
        let [black, white] = &self.threats.0;
        ByColour([Threats(black.union(cpu)), Threats(white.union(cpu))])
    }
}

/// One cell's data, as it is saved for undoing a move.
#[derive(Clone, Copy, Default)]
struct CellState {
    cell: Cell,
    shapes: Shapes,
    lines: CellLines,
    worth: Worth,
    potential: Potential,
}

/// A cell that a move changed: its old state, and its new line in the direction of the move.
#[derive(Clone, Copy)]
struct ChangedCell {
    old: CellState,
    direction: Direction,
    line: LineId,
}

/// A cell in line with a move, relative to that move.
#[derive(Clone, Copy)]
struct Neighbour {
    direction: Direction,
    steps: i8,
    /// The difference of the cells' indices.
    offset: i16,
}

impl Neighbour {
    /// The neighbour for each bit of a word that holds a 16-bit span for each direction.
    const ALL: &[Self; 64] = &{
        let (mut all, mut bit) = ([Self { direction: Direction::Row, steps: 0, offset: 0 }; 64], 0);
        while bit < all.len() {
            let (direction, steps) = (Direction::ALL[bit / 16], (bit % 16) as i32 - REACH as i32);
            let (dx, dy) = direction.step();
            let offset = (steps * (dy * Cell::STRIDE as i32 + dx)) as i16;
            all[bit] = Self { direction, steps: steps as i8, offset };
            bit += 1;
        }
        all
    };
}

/// The part of a position that is small enough to be copied before each move.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Summary {
    key: u64,
    values: ValueSum,
    /// The latest moves, latest first. If there are too few, the centre of the board fills the
    /// rest.
    recent: [Cell; RECENT_MOVES],
    free_cells: u16,
    threats: ByColour<Threats>,
    to_move: Colour,
}

/// What is needed to take one move back.
#[derive(Clone)]
struct Undo {
    summary: Summary,
    played: CellState,
    touched: [ChangedCell; 8 * REACH],
    touched_count: usize,
}

impl<'a> Position<'a> {
    /// `worth_table` must have been made for the board's rule.
    pub fn new(board: &Board, worth_table: &'a WorthTable) -> Self {
        let size = board.size();
        let mut position = Self {
            rule: board.rule,
            line_table: LineTable::of(board.rule),
            worth_table,
            lines: Lines::empty(size),
            cells: Box::new(Cells {
                shapes: [Shapes::default(); _],
                lines: [CellLines::default(); _],
                worths: Padded::new(),
                potentials: Padded::new(),
                threats: ByColour([Plane::ZERO; 2]),
                policies: ByColour([Plane::ZERO; 2]),
            }),
            summary: Summary::of_empty_board(size, board.rule, board.to_move),
            history: Vec::new(),
            moves_made: 0,
        };
        for &cell in board.moves() {
            let stone = board.stone(cell).expect("a listed cell holds a stone");
            let content = match stone {
                Stone::Live(colour) => Content::stone(colour),
                Stone::Dead => Content::WALL,
            };
            position.lines.toggle(cell, content);
            position.summary.add(cell, stone);
        }
        for cell in board.free_cells() {
            let shapes = position.read_shapes(cell);
            let (worth, potential) = (worth_table.worth(shapes), Potential::of(shapes));
            let lines = position.read_lines(cell);
            position.cells.set(CellState { cell, shapes, lines, worth, potential });
            position.summary.values.replace(Worth::default(), worth);
        }
        position.summary.threats = fastest!(|cpu| position.cells.threats_anywhere(cpu));
        position
    }

    /// Plays a free cell for the side to move.
    pub fn play(&mut self, cell: Cell) {
        fastest!(|cpu| self.play_using(cpu, cell))
    }

    #[inline(always)]
    fn play_using(&mut self, cpu: impl Blocks, cell: Cell) {
        debug_assert!(self.is_free(cell));
        if self.moves_made == self.history.len() {
            self.grow_history();
        }
        let (mover, played) = (self.to_move(), self.cells.get(cell));
        let undo = &mut self.history[self.moves_made];
        (undo.summary, undo.played) = (self.summary, played);
        self.moves_made += 1;

        self.lines.toggle(cell, Content::stone(mover));
        self.cells.set_worth(cell, Worth::default());
        self.cells.potentials[cell] = Potential::default();
        self.summary.values.replace(played.worth, Worth::default());
        self.update_cells_in_line_with(cell);

        self.summary.add(cell, Stone::Live(mover));
        self.pass();
        self.summary.threats = self.cells.threats_anywhere(cpu);
    }

    /// Updates the free cells whose patterns a stone on `cell` changes. This takes a third of all
    /// search time, mostly in waiting for the L2 cache. It is split into two short loops, because
    /// the processor then overlaps more of the look-ups than in one long loop.
    #[inline(always)]
    fn update_cells_in_line_with(&mut self, cell: Cell) {
        let (line_table, worth_table, cells) =
            (self.line_table, self.worth_table, &mut *self.cells);
        let undo = &mut self.history[self.moves_made - 1];
        // The four directions share one loop, whose end costs one mispredicted branch instead of
        // four.
        let windows = Direction::ALL.map(|direction| self.lines.window(cell, direction));
        let spans = windows.map(|window| u64::from(line_table.touched(window)));
        let bits = spans[0] | spans[1] << 16 | spans[2] << 32 | spans[3] << 48;
        let touched = &mut undo.touched[..bits.count_ones() as usize];
        for (changed, bit) in touched.iter_mut().zip(set_bits(bits)) {
            let Neighbour { direction, steps, offset } = Neighbour::ALL[bit % 64];
            let old = cells.get(Cell::from_index(cell.index().wrapping_add_signed(offset.into())));
            let line = line_table.line(windows[direction as usize].slid(steps.into()));
            *changed = ChangedCell { old, direction, line: line.id };
            cells.lines[old.cell.index()].0[direction as usize] = line.id;
            cells.shapes[old.cell.index()] = old.shapes.with_line(direction, line.patterns);
            cells.potentials[old.cell].set_line(direction, line.patterns);
        }
        let mut values = self.summary.values;
        for ChangedCell { old, .. } in &*touched {
            let worth = worth_table.worth(cells.shapes[old.cell.index()]);
            values.replace(old.worth, worth);
            cells.set_worth(old.cell, worth);
        }
        undo.touched_count = touched.len();
        self.summary.values = values;
    }

    /// Takes back the latest [`Position::play`].
    pub fn undo(&mut self) {
        self.moves_made -= 1;
        let (undo, cells) = (&self.history[self.moves_made], &mut *self.cells);
        self.summary = undo.summary;
        self.lines.toggle(undo.played.cell, Content::stone(undo.summary.to_move));
        cells.set(undo.played);
        for changed in &undo.touched[..undo.touched_count] {
            cells.set(changed.old);
        }
    }

    /// Hands the turn over without a move. Passing again takes it back.
    pub fn pass(&mut self) {
        self.summary.key ^= zobrist::WHITE_TO_MOVE;
        self.summary.to_move = !self.summary.to_move;
    }

    #[cold]
    fn grow_history(&mut self) {
        let played = CellState::default();
        let blank = ChangedCell { old: played, direction: Direction::Row, line: LineId::default() };
        let spare = Undo { summary: self.summary, played, touched: [blank; _], touched_count: 0 };
        self.history.resize(self.history.len() + 32, spare);
    }

    pub fn to_move(&self) -> Colour {
        self.summary.to_move
    }

    /// The number of moves played since this position was made from a board.
    pub fn ply(&self) -> usize {
        self.moves_made
    }

    /// The moves played since this position was made from a board, oldest first.
    pub fn line(&self) -> impl Iterator<Item = Cell> {
        self.stones_played().map(|(cell, _)| cell)
    }

    /// The same moves with their colours, which do not alternate if there were passes.
    pub fn stones_played(&self) -> impl Iterator<Item = (Cell, Colour)> {
        self.history[..self.moves_made].iter().map(|undo| (undo.played.cell, undo.summary.to_move))
    }

    /// The Zobrist key.
    pub fn key(&self) -> u64 {
        self.summary.key
    }

    /// The key that the position had at `ply`, which must not be later than the current ply.
    pub fn key_at(&self, ply: usize) -> u64 {
        if ply == self.ply() { self.key() } else { self.history[ply].summary.key }
    }

    /// The effect of the move played at `ply`: the lines of the cell that it took, and the changes
    /// to other cells' lines. The network's accumulator is updated from these.
    pub fn changes_from(&self, ply: usize) -> (CellLines, impl Iterator<Item = LineChange>) {
        let undo = &self.history[ply];
        let change =
            |changed: &ChangedCell| changed.old.lines.change(changed.direction, changed.line);
        (undo.played.lines, undo.touched[..undo.touched_count].iter().map(change))
    }

    /// The key that the position would have after a move on `cell`.
    pub fn key_after(&self, cell: Cell) -> u64 {
        self.key() ^ zobrist::WHITE_TO_MOVE ^ zobrist::stone(cell, Stone::Live(self.to_move()))
    }

    /// The latest moves, latest first.
    pub fn recent(&self) -> [Cell; RECENT_MOVES] {
        self.summary.recent
    }

    pub fn is_full(&self) -> bool {
        self.summary.free_cells == 0
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.policies()[cell] != 0
    }

    pub fn free_cells(&self) -> CellSet {
        self.policies().cells_with(u8::MAX)
    }

    /// What `colour` would make on a free cell.
    pub fn shape(&self, cell: Cell, colour: Colour) -> Shape {
        self.cells.shapes[cell.index()].of(colour)
    }

    pub fn lines_through(&self, cell: Cell) -> CellLines {
        self.cells.lines[cell.index()]
    }

    /// All the threats that `colour` could make with one stone, anywhere on the board.
    pub fn threats(&self, colour: Colour) -> Threats {
        self.summary.threats[colour]
    }

    /// The threats that `colour` would make with a stone on `cell`.
    pub fn threats_at(&self, cell: Cell, colour: Colour) -> Threats {
        Threats(self.cells.threats[colour][cell])
    }

    /// For each direction, the threats that each colour could make within four steps of a cell.
    #[inline(always)]
    pub fn threats_in_line_with(&self, cell: Cell) -> [ByColour<Threats>; 4] {
        self.cells.worths.threats_in_line_with(cell)
    }

    /// Each colour's potential on the lines that cross one line of `cell`, near that cell.
    #[inline(always)]
    pub fn potential_across(&self, cell: Cell, direction: Direction) -> ByColour<u8> {
        self.cells.potentials.across_line(cell, direction)
    }

    /// The cells where `colour` would make any of `wanted`.
    pub fn cells_with(&self, colour: Colour, wanted: Threats) -> CellSet {
        self.cells.threats[colour].cells_with(wanted.0)
    }

    /// [`Self::cells_with`], for a caller that has already chosen its instructions.
    #[inline(always)]
    pub fn cells_with_using(&self, cpu: impl Blocks, colour: Colour, wanted: Threats) -> CellSet {
        self.cells.threats[colour].sifted(cpu, wanted.0, 0)
    }

    /// A measure of how sharp the position is. It counts, for each side, the cells that make an
    /// open three or a four and also an open two or better on another line.
    pub fn tension(&self) -> u32 {
        let Threats(bits) = Threats::THREE_PLUS | Threats::FOUR_PLUS;
        self.cells.threats.0.iter().map(|threats| threats.count_with(bits)).sum()
    }

    /// The sum of the free cells' values, for the side to move.
    pub fn value_sum(&self) -> i32 {
        self.summary.values.total(self.to_move(), usize::from(self.summary.free_cells))
    }

    /// Each cell's classical policy score from its shapes alone, for the side to move. Free cells
    /// score above zero, and all others score zero.
    pub fn policies(&self) -> &Plane {
        &self.cells.policies[self.to_move()]
    }

    /// Computes a cell's shapes from the lines. Unlike the stored shapes, these include trial
    /// stones.
    fn read_shapes(&self, cell: Cell) -> Shapes {
        Direction::ALL.into_iter().fold(Shapes::default(), |shapes, direction| {
            shapes.with_line(
                direction,
                self.line_table.line(self.lines.window(cell, direction)).patterns,
            )
        })
    }

    fn read_lines(&self, cell: Cell) -> CellLines {
        CellLines(
            Direction::ALL
                .map(|direction| self.line_table.line(self.lines.window(cell, direction)).id),
        )
    }

    fn key_cells(&self, cell: Cell, direction: Direction, colour: Colour) -> KeyCells {
        self.line_table.key_cells(self.lines.window(cell, direction), colour)
    }
}

impl Summary {
    fn of_empty_board(size: Size, rule: Rule, to_move: Colour) -> Self {
        Self {
            key: zobrist::empty_board(size, rule, to_move),
            values: ValueSum::default(),
            recent: [size.centre(); RECENT_MOVES],
            free_cells: size.area() as u16,
            threats: ByColour::default(),
            to_move,
        }
    }

    fn add(&mut self, cell: Cell, stone: Stone) {
        self.key ^= zobrist::stone(cell, stone);
        self.recent = [cell, self.recent[0], self.recent[1], self.recent[2]];
        self.free_cells -= 1;
    }
}
