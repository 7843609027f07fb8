//! Zobrist hashing: a position's key is the XOR of random keys for its board, stones and turn.

use crate::game::{Cell, Colour, Rule, Size, Stone};
use crate::util::Random;

static KEYS: [[u64; Cell::SLOTS]; 3] = {
    let mut random = Random::new(5);
    let mut keys = [[0; Cell::SLOTS]; 3];
    let mut count = 0;
    while count < 3 * Cell::SLOTS {
        keys[count % 3][count / 3] = random.next();
        count += 1;
    }
    keys
};

/// Toggled by every move. The stones of a set-up position do not show whose turn it is, so the key
/// has to.
pub const WHITE_TO_MOVE: u64 = Random::new(55).next();

/// The key of an empty board. It depends on the size and the rule, so one transposition table can
/// serve any mix of them without being cleared.
pub fn empty_board(size: Size, rule: Rule, to_move: Colour) -> u64 {
    let kind = (size.width() << 16 | size.height() << 8) as u64 | u64::from(rule.code());
    Random::new(kind).next() ^ if to_move == Colour::White { WHITE_TO_MOVE } else { 0 }
}

pub fn stone(cell: Cell, stone: Stone) -> u64 {
    match stone {
        Stone::Live(colour) => KEYS[colour as usize][cell.index()],
        Stone::Dead => KEYS[2][cell.index()],
    }
}
