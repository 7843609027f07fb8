//! Using a database as an opening book.

use crate::eval::Score;
use crate::game::Cell;
#[cfg(feature = "records")]
use crate::{
    game::{Board, referee},
    record::database::{Database, Key},
    record::{Tag, Value},
};

/// The move that a database recommends in a position, and the moves that it says to avoid.
#[derive(Default)]
pub struct BookMoves {
    pub best: Option<Cell>,
    /// The user has marked these as moves to avoid.
    blocked: Vec<Cell>,
    /// The moves that are known to lose, with their scores. A score is only a likely loss if the
    /// database gives no distance to the end.
    lost: Vec<(Cell, Score)>,
}

impl BookMoves {
    /// Forgets the moves that the host has ruled out.
    pub fn leave_out(&mut self, excluded: &[Cell]) {
        self.best.take_if(|cell| excluded.contains(cell));
        self.lost.retain(|(cell, _)| !excluded.contains(cell));
    }

    /// The moves that a search should leave out.
    pub fn avoided(&self) -> impl Iterator<Item = Cell> {
        self.blocked.iter().copied().chain(self.lost.iter().map(|&(cell, _)| cell))
    }

    /// Returns the losing book move that resists longest, if the search has proved that the best of
    /// the other moves loses sooner.
    pub fn longer_defence(&self, best_other: Score) -> Option<Cell> {
        let &(cell, score) = self.lost.iter().max_by_key(|&&(_, score)| score)?;
        (best_other.is_loss() && score > best_other).then_some(cell)
    }
}

/// Looks up a position's moves. A move is recommended if the user has marked it as best, if it
/// wins, or if its score is at least the position's stored score, so that no other move is better.
#[cfg(feature = "records")]
pub fn book_moves(database: &Database, board: &Board) -> BookMoves {
    let own = Key::of(board).ok().and_then(|key| database.get(&key)?.value?.score());
    let (mut book, mut trusted) = (BookMoves::default(), Vec::<(Cell, Value)>::new());
    for (cell, value) in valued_moves(database, board) {
        match (value.tag, value.result(), value.score_of_move()) {
            (Tag::BLOCKED, ..) => book.blocked.push(cell),
            (Tag::FORCED, ..) | (_, Some(Tag::WON), _) => trusted.push((cell, value)),
            (_, Some(Tag::LOST), Some(score)) => book.lost.push((cell, score)),
            (.., Some(score)) if own.is_some_and(|own| score >= own) => trusted.push((cell, value)),
            _ => {}
        }
    }
    let merit = |&(_, value): &(Cell, Value)| (value.tag == Tag::FORCED, value.score_of_move());
    BookMoves { best: trusted.into_iter().max_by_key(merit).map(|(cell, _)| cell), ..book }
}

/// The legal moves that have a value, which may come from a label such as `W` or `L8`.
#[cfg(feature = "records")]
fn valued_moves(database: &Database, board: &Board) -> Vec<(Cell, Value)> {
    let continuations = database.look_up(board).continuations;
    let valued_move = |cell: Cell| {
        let known =
            board.twins(cell).find_map(|twin| continuations.iter().find(|it| it.cell == twin));
        Some((cell, known?.value?))
    };
    referee::legal_moves(board).filter_map(valued_move).collect()
}
