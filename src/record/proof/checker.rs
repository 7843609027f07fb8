//! Plays a proof through on a real board, with the referee judging every move.
//!
//! The tree only suggests moves. The attacker wins if it can make five, or if one of the tree's
//! moves is legal and every legal defence then loses. A defence loses to the line that is listed for
//! it, or else to the line after a pass. In that case the line is played with the defence's stone on
//! the board, as an *extra* stone, unless it leaves [room](super::room) for that stone.

use super::room::{Room, Windows};
use super::transpositions::{Place, Transpositions};
use crate::game::{Board, ByColour, Cell, Colour, referee};
use crate::record::tree::{NodeId, Play, Tree};
use crate::util::FastMap;

/// The moves that a check may play: so many for any tree, and so many more for each of its moves.
const STEPS_FOR_A_TREE: u64 = 20_000_000;
const STEPS_FOR_A_MOVE: u64 = 2_000;
/// What looking positions up counts as, in moves.
const STEPS_OF_A_HOME: u64 = 5;
const STEPS_OF_FINDING_MOVES: u64 = 100;
/// A result is remembered if it took this many moves, so that transpositions are not played again.
const STEPS_WORTH_REMEMBERING: u64 = 40;
const MOST_REMEMBERED: usize = 200_000;

/// The lines after passes had to be played through too often for the size of the tree.
#[derive(Debug, thiserror::Error)]
#[error(
    "it leaves so much to its passes that it cannot be checked in a time that suits its size. \
     List more of the defences"
)]
pub struct TooMuchWork;

pub struct Checker<'a> {
    pub tree: &'a Tree,
    pub transpositions: Transpositions<'a>,
    pub attacker: Colour,
    pub board: Board,
    windows: Windows,
    /// The defender's stones that are on the board, but not in the tree's position.
    extras: Vec<Cell>,
    /// The passes in the current line. Without one, nobody needs the room.
    passes: usize,
    /// For each attacker and node, whether the node's own position is won, once that is known.
    known: ByColour<Vec<Option<bool>>>,
    remembered: FastMap<(Colour, Place, Vec<Cell>), Option<Room>>,
    steps_left: u64,
}

impl<'a> Checker<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let nodes = tree.node_ids().len();
        Self {
            tree,
            transpositions: Transpositions::new(tree),
            attacker: Colour::Black,
            board: tree.empty_board(),
            windows: Windows::new(tree.size()),
            extras: Vec::new(),
            passes: 0,
            known: ByColour::from_fn(|_| vec![None; nodes]),
            remembered: FastMap::default(),
            steps_left: STEPS_FOR_A_TREE + STEPS_FOR_A_MOVE * nodes as u64,
        }
    }

    /// Goes to a position that has no five. Without the `extras`, it must be the position of the
    /// place that is asked about next.
    pub fn start_at(&mut self, board: &Board, extras: &[Cell], attacker: Colour) {
        self.board.clone_from(board);
        self.windows.count(board);
        (self.extras, self.attacker) = (extras.to_vec(), attacker);
    }

    /// Whether a node's position has already been found to be won or not.
    pub fn known(&self, id: NodeId, attacker: Colour) -> Option<bool> {
        self.known[attacker][id.index()]
    }

    /// Fails if the work has run out. Any answer of "not won" since then means nothing.
    pub fn finish(&self) -> Result<(), TooMuchWork> {
        if self.steps_left > 0 { Ok(()) } else { Err(TooMuchWork) }
    }

    /// The room that the proof leaves, if the attacker wins the current position.
    pub fn wins(&mut self, place: Place) -> Option<Room> {
        let is_own_position = self.extras.is_empty();
        match self.known(place.node, self.attacker).filter(|_| is_own_position) {
            Some(false) => return None,
            Some(true) if self.passes == 0 => return Some(self.windows.no_room()),
            _ => {}
        }
        let room = match self.board.to_move == self.attacker {
            true => self.attack_wins(place),
            false => self.remembering(place, Self::defences_lose),
        };
        if is_own_position {
            self.known[self.attacker][place.node.index()] = Some(room.is_some());
        }
        room
    }

    fn attack_wins(&mut self, place: Place) -> Option<Room> {
        self.five().or_else(|| self.a_listed_move_wins(place)).or_else(|| {
            let homes = self.homes();
            let mut others = homes.into_iter().filter(|&home| home != place);
            others.find_map(|home| self.a_listed_move_wins(home)).or_else(|| {
                self.steps_left = self.steps_left.checked_sub(STEPS_OF_FINDING_MOVES)?;
                let moves = self.transpositions.moves(&self.position_in_tree());
                moves.into_iter().find_map(|(cell, next)| self.move_wins(cell, next))
            })
        })
    }

    fn a_listed_move_wins(&mut self, place: Place) -> Option<Room> {
        place.moves(self.tree).find_map(|(cell, next)| self.move_wins(cell, next))
    }

    /// The room if the attacker's move is legal and wins.
    pub fn move_wins(&mut self, cell: Cell, next: Place) -> Option<Room> {
        if !referee::is_legal(&self.board, cell) {
            return None;
        }
        let mut room = self.after(cell, |checker| checker.wins(next))?;
        self.windows.reserve(&mut room, cell);
        // The defender's stones only weaken Black's lines. But that can lift another ban, and so
        // make a false three real.
        if self.board.rule.has_bans(self.attacker) && referee::makes_two_threes(&self.board, cell) {
            self.reserve_ban(&mut room, cell);
        }
        Some(room)
    }

    fn defences_lose(&mut self, place: Place) -> Option<Room> {
        if self.board.is_full() || self.five_cell().is_some() {
            return None;
        }
        let Pass { line, mut room, defences } = self.pass(place);
        for cell in defences {
            room.narrow_to(&self.defence_loses(cell, place, line)?);
        }
        Some(room)
    }

    /// Plays the line after a pass, to learn which defences have to be tried one by one.
    pub fn pass(&mut self, place: Place) -> Pass {
        self.board.to_move = self.attacker;
        self.passes += 1;
        let five = self.five();
        let listed = place.child(self.tree, Play::Pass);
        let line = listed.or_else(|| five.is_none().then(|| self.homes().first().copied())?);
        let won = five.or_else(|| self.wins(line?));
        self.passes -= 1;
        self.board.to_move = !self.attacker;
        let Some(room) = won else {
            let defences = self.board.free_cells().collect();
            return Pass { line, room: self.windows.all_room(), defences };
        };
        let defences = self.windows.cells_without_room(&room);
        let mut defences: Vec<Cell> = defences.filter(|&cell| self.board.is_free(cell)).collect();
        defences.sort_unstable();
        defences.dedup();
        Pass { line, room: room.after_any_stone(), defences }
    }

    /// The room if a defence is a foul or loses. The defender must have no five to make.
    pub fn defence_loses(&mut self, cell: Cell, place: Place, pass: Option<Place>) -> Option<Room> {
        if referee::ban(&self.board, cell).is_some() {
            let mut room = self.windows.all_room();
            self.reserve_ban(&mut room, cell);
            return Some(room);
        }
        let listed = place.child(self.tree, Play::Stone(cell));
        self.after(cell, |checker| {
            let room = listed.and_then(|next| checker.wins(next)).or_else(|| checker.five());
            room.or_else(|| checker.pass_wins_despite(cell, pass?)).or_else(|| {
                let homes = checker.homes();
                let mut others = homes.into_iter().filter(|&home| Some(home) != listed);
                others.find_map(|home| checker.wins(home))
            })
        })
    }

    /// The room if the line after a pass still wins, now that the defender has played `extra`.
    fn pass_wins_despite(&mut self, extra: Cell, line: Place) -> Option<Room> {
        self.extras.push(extra);
        let room = self.wins(line);
        self.extras.pop();
        room
    }

    /// The room if the attacker, who is to move, can make five.
    fn five(&self) -> Option<Room> {
        let cell = self.five_cell()?;
        let mut room = self.windows.room_against_fives(self.attacker);
        self.windows.reserve(&mut room, cell);
        // In caro, a five does not count between two stones of the defender.
        if self.board.rule.is_caro() {
            referee::cells_in_line_with(&self.board, cell)
                .for_each(|it| self.windows.reserve(&mut room, it));
        }
        Some(room)
    }

    /// A cell on which the side to move makes five.
    pub fn five_cell(&self) -> Option<Cell> {
        self.windows.cells_near_five(self.board.to_move).find(|&cell| {
            self.board.is_free(cell) && referee::winning_line(&self.board, cell).is_some()
        })
    }

    fn reserve_ban(&self, room: &mut Room, cell: Cell) {
        let deciding = referee::cells_deciding_ban(&self.board, cell);
        deciding.into_iter().for_each(|it| self.windows.reserve(room, it));
    }

    /// Plays a free cell for as long as `look` runs. Returns `None` once the work has run out.
    pub fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let mover = self.board.to_move;
        self.board.play(cell);
        self.windows.change(cell, mover, 1);
        let seen = look(self);
        self.windows.change(cell, mover, -1);
        self.board.undo();
        seen
    }

    /// The places in the tree that have the current position, apart from the extra stones.
    fn homes(&mut self) -> Vec<Place> {
        let homes = self.transpositions.homes(&self.position_in_tree());
        self.steps_left =
            self.steps_left.saturating_sub(STEPS_OF_A_HOME * (1 + homes.len() as u64));
        homes
    }

    /// The board without the extra stones.
    fn position_in_tree(&self) -> Board {
        let mut board = self.board.clone();
        self.extras.iter().for_each(|&cell| board.lift(cell));
        board
    }

    /// Runs `judge` unless its result is remembered. A place and the extra stones fix the board.
    fn remembering(
        &mut self,
        place: Place,
        judge: fn(&mut Self, Place) -> Option<Room>,
    ) -> Option<Room> {
        let mut key = (self.attacker, place, self.extras.clone());
        key.2.sort_unstable();
        if let Some(room) = self.remembered.get(&key) {
            return room.clone();
        }
        let steps_before = self.steps_left;
        let room = judge(self, place);
        let is_needed = self.passes > 0 || !self.extras.is_empty();
        if is_needed && steps_before - self.steps_left >= STEPS_WORTH_REMEMBERING {
            if self.remembered.len() == MOST_REMEMBERED {
                self.remembered.clear();
            }
            self.remembered.insert(key, room.clone());
        }
        room
    }
}

/// What the line after a pass settles.
pub struct Pass {
    /// The tree's line after the pass, if it has one.
    pub line: Option<Place>,
    /// The room that is left after any defence other than `defences`.
    room: Room,
    /// The free cells that the win after the pass leaves no room on. If there is no such win, all.
    pub defences: Vec<Cell>,
}
