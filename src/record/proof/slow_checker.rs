//! The checker's slow twin. It knows no rooms, and plays every single defence through.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::game::referee::fives;
use crate::game::{Board, Cell, Colour, Symmetry, referee};
use crate::record::tree::{Onward, Tree};

type Key = (BTreeSet<(Cell, bool)>, bool);

fn key(board: &Board) -> Key {
    let stones = board.moves().iter().map(|&cell| (cell, board.holds(cell, Colour::Black)));
    (stones.collect(), board.to_move == Colour::Black)
}

struct SlowChecker {
    positions: HashSet<Key>,
    known: HashMap<(Key, Key), bool>,
}

/// Whether `winner` wins a position by playing only fives and the tree's moves.
pub fn wins_slowly(tree: &Tree, board: &Board, winner: Colour) -> bool {
    if referee::standing_five(board).is_some() {
        return !referee::has_five(board, !winner);
    }
    let mut checker = SlowChecker { positions: HashSet::new(), known: HashMap::new() };
    tree.visit_positions(|_, board| {
        checker.positions.extend(Symmetry::all(board.size()).map(|it| key(&board.image(it))));
        Onward::Descend
    });
    match board.to_move == winner {
        true => fives(board).next().is_some() || checker.attack_wins(board, board),
        false => checker.defences_lose(board, board),
    }
}

impl SlowChecker {
    /// `listed` is the position that the tree is read at. It lacks the defences that count as passes.
    fn attack_wins(&mut self, board: &Board, listed: &Board) -> bool {
        let (stones, black_moves) = key(listed);
        let mut next = (stones, !black_moves);
        self.positions.contains(&key(listed))
            && board.free_cells().any(|cell| {
                next.0.insert((cell, black_moves));
                let is_listed = self.positions.contains(&next);
                next.0.remove(&(cell, black_moves));
                is_listed
                    && referee::is_legal(board, cell)
                    && self.defences_lose(&board.after(cell), &listed.after(cell))
            })
    }

    fn defences_lose(&mut self, board: &Board, listed: &Board) -> bool {
        let pair = (key(board), key(listed));
        if let Some(&known) = self.known.get(&pair) {
            return known;
        }
        let threats: Vec<Cell> = fives(&board.passed()).collect();
        let loses = |cell: Cell| {
            let after = board.after(cell);
            threats
                .iter()
                .any(|&five| five != cell && referee::winning_line(&after, five).is_some())
                || referee::ban(board, cell).is_some()
                || self.attack_wins(&after, &listed.after(cell))
                || self.attack_wins(&after, &listed.passed())
        };
        let all_lose =
            !board.is_full() && fives(board).next().is_none() && board.free_cells().all(loses);
        self.known.insert(pair, all_lose);
        all_lose
    }
}
