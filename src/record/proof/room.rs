//! The room that a proof leaves: where the defender could have more stones without spoiling it.
//!
//! More stones of the defender can spoil a proof in only three ways. They can take a cell that the
//! attack needs, complete a five, or change one of renju's bans. So a proof has a limit for each
//! cell, and one for each *window* of five cells in a line. It still holds with any further stones
//! that keep within all the limits.

use crate::game::{Board, ByColour, Cell, Colour, Direction, Size};

/// A limit that no stones can exceed.
const ANY: u8 = u8::MAX;

/// The windows of a board, and the stones of each colour in them.
pub struct Windows {
    /// The regions that have limits: each window, and then each single cell.
    regions: Vec<Vec<Cell>>,
    /// The numbers of the regions that hold each cell. The last is the cell's own.
    regions_of: Vec<Vec<usize>>,
    /// For each window, how many stones it holds.
    stones: ByColour<Vec<u8>>,
}

/// The most further stones that the defender may have in each region.
#[derive(Clone)]
pub struct Room(Vec<u8>);

impl Windows {
    pub fn new(size: Size) -> Self {
        let window = |first: Cell, direction: Direction| -> Option<Vec<Cell>> {
            (0..5).map(|steps| size.along(first, direction, steps)).collect()
        };
        let windows = size.cells().flat_map(|cell| Direction::ALL.map(|way| window(cell, way)));
        let mut regions: Vec<Vec<Cell>> = windows.flatten().collect();
        let stones = ByColour::from_fn(|_| vec![0; regions.len()]);
        regions.extend(size.cells().map(|cell| vec![cell]));
        let mut regions_of = vec![Vec::new(); Cell::SLOTS];
        for (number, region) in regions.iter().enumerate() {
            region.iter().for_each(|cell| regions_of[cell.index()].push(number));
        }
        Self { regions, regions_of, stones }
    }

    /// Counts the stones of a position afresh.
    pub fn count(&mut self, board: &Board) {
        for colour in Colour::BOTH {
            self.stones[colour].fill(0);
            board.stones_of(colour).for_each(|cell| self.change(cell, colour, 1));
        }
    }

    /// Counts a stone that is put down, with 1, or lifted, with -1.
    pub fn change(&mut self, cell: Cell, colour: Colour, by: i8) {
        for &region in &self.regions_of[cell.index()] {
            if let Some(stones) = self.stones[colour].get_mut(region) {
                *stones = stones.wrapping_add_signed(by);
            }
        }
    }

    /// The cells of the windows that hold four stones of a colour. Every five is made on one.
    pub fn cells_near_five(&self, colour: Colour) -> impl Iterator<Item = Cell> {
        self.cells_where(&self.stones[colour], 4)
    }

    /// The room at the end of a line. The defender must not have filled a window, so one without a
    /// stone of the attacker may hold four of the defender's in all.
    pub fn room_against_fives(&self, attacker: Colour) -> Room {
        let limit = |(&own, &theirs): (&u8, &u8)| if own > 0 { ANY } else { 4 - theirs.min(4) };
        let mut limits = Vec::with_capacity(self.regions.len());
        limits.extend(self.stones[attacker].iter().zip(&self.stones[!attacker]).map(limit));
        limits.resize(self.regions.len(), ANY);
        Room(limits)
    }

    /// Room everywhere.
    pub fn all_room(&self) -> Room {
        Room(vec![ANY; self.regions.len()])
    }

    /// No room anywhere, which is true of every proof.
    pub fn no_room(&self) -> Room {
        Room(vec![0; self.regions.len()])
    }

    /// Takes away the room on a cell that has to stay free.
    pub fn reserve(&self, room: &mut Room, cell: Cell) {
        let own_region = self.regions_of[cell.index()].last().expect("the cell is on the board");
        room.0[*own_region] = 0;
    }

    /// The cells on which even one more stone exceeds a limit. A cell may occur several times.
    pub fn cells_without_room<'a>(&'a self, room: &'a Room) -> impl Iterator<Item = Cell> {
        self.cells_where(&room.0, 0)
    }

    /// The cells of the regions that have the number `wanted`. Few do, so blocks without one are
    /// skipped whole.
    fn cells_where<'a>(&'a self, numbers: &'a [u8], wanted: u8) -> impl Iterator<Item = Cell> {
        const BLOCK: usize = 32;
        let has_one = move |block: &[u8]| block.iter().fold(false, |has, &it| has | (it == wanted));
        let blocks = numbers.chunks(BLOCK).zip(self.regions.chunks(BLOCK));
        let regions = blocks.filter(move |it| has_one(it.0)).flat_map(|it| it.0.iter().zip(it.1));
        regions.filter(move |it| *it.0 == wanted).flat_map(|(_, cells)| cells.iter().copied())
    }
}

impl Room {
    /// The room that is left once the defender has one more stone, wherever there is room for it.
    pub fn after_any_stone(mut self) -> Self {
        self.0.iter_mut().for_each(|limit| *limit = limit.saturating_sub(1));
        self
    }

    /// Narrows this to the room that another line leaves too.
    pub fn narrow_to(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(limit, other)| *limit = (*limit).min(*other));
    }
}
