//! Choosing the move to play: from the database, from experience, or by a search.

use super::reply::Reply;
use super::session::Session;
use crate::analysis::best_moves::BestMoves;
use crate::analysis::book::BookMoves;
use crate::analysis::experience::Experience;
use crate::analysis::level::Strength;
use crate::game::{Board, Cell, referee};
use crate::search::{Report, Timestamp};

impl Session {
    /// Sends the book move, or else the search's best move. The book is used only if `lines` is 1.
    pub(super) fn best_move(
        &mut self,
        board: &Board,
        lines: usize,
        started: Timestamp,
    ) -> Vec<Cell> {
        let mut excluded = self.excluded.clone();
        excluded.extend(self.engine.barred_moves(board));
        let mut book = BookMoves::default();
        if lines == 1 {
            self.make_room_for_database(false);
            book = self.database.book_moves(board, &self.settings, &mut self.outbox);
            book.leave_out(&excluded);
        }
        if let Some(cell) = book.best {
            return self.send_known_move(board, cell, "the database");
        }
        excluded.extend(book.avoided());
        let strength = self.settings.strength;
        let question = BestMoves { count: lines, excluded, strength, saved: Vec::new() };
        match self.recall(board, &question, started) {
            Some(experience) => self.search_with_experience(board, question, experience, started),
            None => self.search_with_book(board, question, &book, started),
        }
    }

    /// Experience serves only plain play at full strength. A search that is restricted in any way
    /// would save results that do not hold in other games.
    fn recall(
        &mut self,
        board: &Board,
        question: &BestMoves,
        started: Timestamp,
    ) -> Option<Experience> {
        let is_plain = question.count == 1
            && question.excluded.is_empty()
            && question.strength == Strength::FULL
            && !self.engine.has_barred_moves();
        let limits = self.settings.limits(started);
        is_plain.then(|| self.learning.recall(&mut self.engine, board, limits))?
    }

    /// Searches without the moves that the book knows to lose. If every other move loses even
    /// sooner, plays the book's longest defence instead.
    fn search_with_book(
        &mut self,
        board: &Board,
        question: BestMoves,
        book: &BookMoves,
        started: Timestamp,
    ) -> Vec<Cell> {
        let defence = |report: &Report| book.longer_defence(report.best().score);
        let report = self.search(board, question, started, |report| defence(report).is_none());
        match report.as_ref().and_then(defence) {
            Some(cell) => self.send_known_move(board, cell, "the database"),
            None => self.send_searched_move(board, report.as_ref()),
        }
    }

    /// Searches without the moves that went badly in earlier games, and plays one of those again
    /// only if every other move is worse.
    fn search_with_experience(
        &mut self,
        board: &Board,
        question: BestMoves,
        mut experience: Experience,
        started: Timestamp,
    ) -> Vec<Cell> {
        let (excluded, saved) =
            (experience.avoided(board), std::mem::take(&mut experience.results));
        let question = BestMoves { excluded, saved, ..question };
        let setback = |report: &Report| experience.setback_above(report.best().score);
        let report = self.search(board, question, started, |report| setback(report).is_none());
        let repeated = report.as_ref().and_then(setback);
        let played = match repeated {
            Some(setback) => self.send_known_move(board, setback.cell, "earlier games"),
            None => self.send_searched_move(board, report.as_ref()),
        };
        // The move has been sent, so this work falls in the opponent's time.
        if let Some(report) = report {
            self.learning.learn(&mut self.engine, board, experience, &report, repeated);
        }
        played
    }

    /// Searches, and reports the result if `is_played` says that its move will be played. Returns
    /// `None` if the search panicked.
    fn search(
        &mut self,
        board: &Board,
        question: BestMoves,
        started: Timestamp,
        is_played: impl Fn(&Report) -> bool,
    ) -> Option<Report> {
        let by_the_host = [&self.excluded[..], &self.engine.barred_moves(board)].concat();
        let has_moves_in_reserve = question.excluded.iter().any(|it| !by_the_host.contains(it));
        self.think(board, started, |engine, limits, random, reporter| {
            reporter.has_moves_in_reserve = has_moves_in_reserve;
            let report = question.find(engine, board, limits, random, reporter);
            if is_played(&report) {
                reporter.conclude(&report);
            }
            report
        })
    }

    fn send_searched_move(&mut self, board: &Board, report: Option<&Report>) -> Vec<Cell> {
        let cell = report.map_or_else(|| emergency_move(board), |it| it.best().first_move());
        self.outbox.send(Reply::Moves(&[cell]));
        vec![cell]
    }

    fn send_known_move(&mut self, board: &Board, cell: Cell, source: &str) -> Vec<Cell> {
        let name = self.labels(board).name(&[cell]);
        self.outbox.message(format_args!("from {source}: {name}"));
        self.outbox.send(Reply::Moves(&[cell]));
        vec![cell]
    }
}

/// Finds a move after the search has panicked: a win, a block, or a legal cell near the centre.
fn emergency_move(board: &Board) -> Cell {
    let mut passed = board.clone();
    passed.to_move = !board.to_move;
    let merit = |&cell: &Cell| {
        let wins = |board: &Board| referee::winning_line(board, cell).is_some();
        let distance = cell.gaps(board.size().centre());
        (wins(board), referee::is_legal(board, cell), wins(&passed), std::cmp::Reverse(distance))
    };
    board.free_cells().max_by_key(merit).expect("a full board is refused before any search")
}
