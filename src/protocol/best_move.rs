//! Choosing the move to play: from the database, from experience, or by a search.

use super::learning::time_from_match_clock;
use super::reply::Reply;
use super::session::Session;
use crate::analysis::best_moves::BestMoves;
use crate::analysis::book::BookMoves;
use crate::analysis::experience::Experience;
use crate::analysis::level::Strength;
use crate::eval::Score;
use crate::game::{Board, Cell, referee};
use crate::search::{Report, Timestamp};

/// Moves that are known to be bad. The search leaves them out, but one of them is played after all if
/// every other move is worse.
struct Reserve<'a> {
    avoided: Vec<Cell>,
    /// Given the score of the best other move, returns the avoided move that beats it, if any.
    comeback: &'a dyn Fn(Score) -> Option<Cell>,
    /// Where the knowledge comes from, for the message that announces such a move.
    source: &'static str,
}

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
            self.send_known_move(board, cell, "the database");
            return vec![cell];
        }
        let strength = self.settings.strength;
        let question = BestMoves { count: lines, excluded, strength, saved: Vec::new() };
        let avoided: Vec<Cell> = book.avoided().collect();
        let experience = avoided.is_empty().then(|| self.recall(board, &question, started));
        if let Some(complaint) = self.learning.complaint() {
            self.outbox.message(format_args!("{complaint}"));
        }
        let played = match experience.flatten() {
            Some(experience) => self.play_with_experience(board, question, experience, started),
            None => {
                let comeback = &|best_other| book.longer_defence(best_other);
                let reserve = Reserve { avoided, comeback, source: "the database" };
                self.search_and_send(board, question, &reserve, started).0
            }
        };
        vec![played]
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

    /// Plays the precedent, or else continues the saved search, with the moves that went badly in
    /// earlier games in reserve.
    fn play_with_experience(
        &mut self,
        board: &Board,
        question: BestMoves,
        experience: Experience,
        started: Timestamp,
    ) -> Cell {
        const SOURCE: &str = "earlier games";
        let limits = self.settings.limits(started);
        let time = time_from_match_clock(board, limits);
        if let Some(precedent) = time.and_then(|time| experience.precedent_for(time)) {
            self.send_known_move(board, precedent.cell, SOURCE);
            self.learning.follow(&mut self.engine, board, experience, precedent);
            return precedent.cell;
        }
        let question = BestMoves { saved: experience.results.clone(), ..question };
        let reserve = Reserve {
            avoided: experience.avoided(board),
            comeback: &|best_other| experience.setback_above(best_other).map(|it| it.cell),
            source: SOURCE,
        };
        let (played, report) = self.search_and_send(board, question, &reserve, started);
        // The move has been sent, so this work falls in the opponent's time.
        if let Some(report) = report {
            self.learning.learn(&mut self.engine, board, experience, &report, limits);
        }
        played
    }

    /// Searches without the reserve's moves, and sends the move to play. Returns that move, and the
    /// search's report unless the search panicked.
    fn search_and_send(
        &mut self,
        board: &Board,
        mut question: BestMoves,
        reserve: &Reserve,
        started: Timestamp,
    ) -> (Cell, Option<Report>) {
        let has_moves_in_reserve = reserve.avoided.iter().any(|it| !question.excluded.contains(it));
        question.excluded.extend(&reserve.avoided);
        let mut comeback = None;
        let report = self.think(board, started, |engine, limits, random, reporter| {
            reporter.has_moves_in_reserve = has_moves_in_reserve;
            let report = question.find(engine, board, limits, random, reporter);
            comeback = (reserve.comeback)(report.best().score);
            if comeback.is_none() {
                reporter.conclude(&report);
            }
            report
        });
        if let Some(cell) = comeback {
            self.send_known_move(board, cell, reserve.source);
            return (cell, report);
        }
        let cell =
            report.as_ref().map_or_else(|| emergency_move(board), |it| it.best().first_move());
        self.outbox.send(Reply::Moves(&[cell]));
        (cell, report)
    }

    fn send_known_move(&mut self, board: &Board, cell: Cell, source: &str) {
        let name = self.labels(board).name(&[cell]);
        self.outbox.message(format_args!("from {source}: {name}"));
        self.outbox.send(Reply::Moves(&[cell]));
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
