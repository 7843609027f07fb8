//! Playing from a database.

use crate::eval::Score;
use crate::game::Cell;
#[cfg(feature = "records")]
use crate::{
    game::{Board, referee},
    record::database::{Database, Key},
    record::{Tag, Value},
};

/// What a database says to play, and what not to.
#[derive(Default)]
pub struct BookMoves {
    pub best: Option<Cell>,
    /// The user has marked these as moves to avoid.
    blocked: Vec<Cell>,
    /// Each with its score, which is only a likely loss if the database gives no distance.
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

    /// The lost move that holds out longest, if the best of the other moves is proved to lose sooner.
    pub fn longer_defence(&self, best_other: Score) -> Option<Cell> {
        let &(cell, score) = self.lost.iter().max_by_key(|&&(_, score)| score)?;
        (best_other.is_loss() && score > best_other).then_some(cell)
    }
}

/// A marked or winning move is played. So is one with a score, if the position's own score shows
/// that no other is better.
#[cfg(feature = "records")]
pub fn book_moves(database: &Database, board: &Board) -> BookMoves {
    let own = Key::of(board).ok().and_then(|key| database.get(&key)?.value?.score());
    let (mut book, mut trusted) = (BookMoves::default(), Vec::<(Cell, Value)>::new());
    for (cell, entry) in database.children(board) {
        let Some(value) = entry.value.filter(|_| referee::is_legal(board, cell)) else { continue };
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
