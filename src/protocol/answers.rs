//! The commands that need a search.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::command::Question;
use super::line_command::SoosyrvStep;
use super::reply::{Labels, Reply};
use super::reporter::{Ponderer, Reporter};
use super::session::Session;
use super::settings::Host;
use super::{edits, soosyrv};
use crate::analysis::balance::{Goal, balance, random_stones};
use crate::analysis::opening::decide;
use crate::analysis::swap2::{self, Decision};
use crate::analysis::{Analyst, Limits};
use crate::eval::Score;
use crate::game::notation::Point;
use crate::game::{Board, Cell, Colour, referee};
use crate::search::{Engine, Request, SearchLimits, Timestamp};
use crate::system;
use crate::util::Random;

impl Session {
    /// Searches, sends the reply, charges the time to the clock and plays the answer on the board.
    pub fn answer(&mut self, question: &Question, arrived: Timestamp) -> Result<()> {
        let mut board = self.board_for(question)?;
        let started = self.start_of_turn(arrived);
        self.introduce(&board);
        if let Some((winner, five)) = self.standing_five(&board) {
            let five = self.labels(&board).name(&five);
            self.outbox
                .message(format_args!("the game is over: {winner} has five in a row, {five}"));
        }
        let played = match *question {
            Question::Begin | Question::Turn(_) | Question::Board(_) => {
                self.best_move(&board, 1, started)
            }
            Question::BestMoves(count) => self.best_move(&board, count, started),
            Question::Balance { stones, score } => {
                self.balancing_moves(&board, stones, score, started)
            }
            Question::Swap2(_) => self.swap2(&board, started)?,
            Question::Swap2Step { .. } => self.swap2_step(&board, started)?,
            Question::Soosyrv(step, ref points) => self.soosyrv_step(step, points, started)?,
        };
        self.settings.time.charge(system::now() - started, arrived - started);
        self.idle_since = Some(system::now());

        let is_won =
            played.first().is_some_and(|&cell| referee::winning_line(&board, cell).is_some());
        played.into_iter().for_each(|cell| board.play(cell));
        self.may_ponder = !is_won && !board.is_full();
        self.board = Some(board);
        Ok(())
    }

    /// The position that a question is about.
    fn board_for(&self, question: &Question) -> Result<Board> {
        let board = self.board()?;
        let stones_now = board.moves().len();
        let board = match question {
            Question::Begin => {
                ensure!(stones_now == 0, "BEGIN needs an empty board: send RESTART first");
                edits::emptied(&board)
            }
            Question::Turn(point) => edits::with_move(&board, *point)?,
            Question::Board(stones) => edits::with_only_stones(&board, stones)?,
            Question::BestMoves(_) | Question::Balance { .. } => board,
            Question::Swap2(points) => {
                let count = points.len();
                ensure!(
                    matches!(count, 0 | 3 | 5),
                    "SWAP2BOARD needs 0, 3 or 5 stones, not {count}"
                );
                edits::with_only_moves(&board, points)?
            }
            Question::Soosyrv(_, points) => {
                edits::with_only_moves(&board, &points[..points.len().min(4)])?
            }
            // Yixin-Board begins a new swap2 game without clearing the last one.
            Question::Swap2Step { stones: 0 } => edits::emptied(&board),
            Question::Swap2Step { stones } => {
                ensure!(
                    stones_now == *stones,
                    "this swap2 step needs {stones} stones, not {stones_now}"
                );
                board
            }
        };
        ensure!(!board.is_full(), "the board is full");
        Ok(board)
    }

    /// Estimates when the host started the clock for this move.
    fn start_of_turn(&self, arrived: Timestamp) -> Timestamp {
        /// The Gomocup judge charges the launch of the process to move 1. The engine cannot measure
        /// that time, so it assumes an eighth of the time per move, up to this limit.
        const MOST_LAUNCH_TIME: Duration = Duration::from_millis(250);
        if let Some(idle_since) = self.idle_since {
            return arrived.max(idle_since);
        }
        let per_move = self.settings.time.clock(arrived).and_then(|clock| clock.per_move);
        arrived - per_move.map_or(Duration::ZERO, |time| MOST_LAUNCH_TIME.min(time / 8))
    }

    /// Reports any unusable settings. At the start of a game, also reports the rule and board size.
    fn introduce(&mut self, board: &Board) {
        for complaint in self.complaints.drain(..) {
            self.outbox.message(format_args!("{complaint}"));
        }
        let stones = board.moves().len();
        if self.last_answer.is_none_or(|(rule, earlier)| rule != board.rule || stones < earlier) {
            let manner = if self.settings.is_continuous() { " continuous" } else { "" };
            self.outbox.message(format_args!("rule {}{manner} on {}", board.rule, board.size()));
        }
        self.last_answer = Some((board.rule, stones));
    }

    /// The five that has already ended the game, if any. A host may still ask for a move, and then
    /// gets one without a score. In a continuous game a five does not end the game.
    fn standing_five(&self, board: &Board) -> Option<(Colour, Vec<Cell>)> {
        referee::standing_five(board).filter(|_| !self.settings.is_continuous())
    }

    pub(super) fn labels(&self, board: &Board) -> Labels {
        if self.settings.host == Host::Yixin { Labels::Yixin(board.size()) } else { Labels::Pos }
    }

    /// Runs a search while watching the input. Returns `None` if the search panicked.
    pub(super) fn think<T>(
        &mut self,
        board: &Board,
        started: Timestamp,
        search: impl FnOnce(&mut Engine, SearchLimits, &mut Random, &mut Reporter) -> T,
    ) -> Option<T> {
        self.configure_engine();
        let (limits, labels) = (self.settings.limits(started), self.labels(board));
        let is_over = self.standing_five(board).is_some();
        let mut reporter =
            Reporter::new(&mut self.inbox, &mut self.outbox, &mut self.settings, labels, started);
        reporter.is_silent = is_over;
        let result = catch_unwind(AssertUnwindSafe(|| {
            search(&mut self.engine, limits, &mut self.random, &mut reporter)
        }));
        if reporter.saw_end() {
            // The host wants no more output, and may have stopped reading.
            self.is_over = true;
            self.outbox.close();
        }
        if result.is_err() {
            self.engine.clear();
            self.outbox.message(format_args!(
                "the search failed: set FIVEFOLD_LOG to a file to learn why"
            ));
        }
        result.ok()
    }

    fn balancing_moves(
        &mut self,
        board: &Board,
        stones: usize,
        score: i32,
        started: Timestamp,
    ) -> Vec<Cell> {
        let excluded = self.excluded.clone();
        let goal = Goal { stones, score: Score::estimate(score), excluded: &excluded };
        let found = self.think(board, started, |engine, limits, random, reporter| {
            balance(engine, board, goal, limits, random, reporter)
        });
        // The GUI always waits for a move, so send the best move if no balancing move was found.
        let Some(found) = found.flatten() else { return self.best_move(board, 1, started) };
        let names = self.labels(board).name(&found.stones);
        if self.standing_five(board).is_none() {
            self.outbox.message(format_args!("balance score {} after {names}", found.score));
        }
        self.outbox.send(Reply::Moves(&found.stones));
        found.stones
    }

    fn swap2_decision(&mut self, board: &Board, started: Timestamp) -> Result<Decision> {
        let decision = self.think(board, started, |engine, limits, random, reporter| {
            swap2::decide(engine, board, limits, random, reporter)
        });
        decision.unwrap_or_else(|| match board.moves() {
            [] => random_stones(board, 3, &mut self.random)
                .map(Decision::Offer)
                .context("there is no room"),
            _ => Ok(Decision::TakeBlack),
        })
    }

    fn swap2(&mut self, board: &Board, started: Timestamp) -> Result<Vec<Cell>> {
        let played = match self.swap2_decision(board, started)? {
            Decision::Offer(stones) => stones,
            Decision::TakeWhite { first_move } => vec![first_move],
            Decision::TakeBlack => Vec::new(),
        };
        self.outbox.send(if played.is_empty() { Reply::Swap } else { Reply::Moves(&played) });
        Ok(played)
    }

    /// Answers a step of Yixin-Board's swap2. The decision is sent in `MESSAGE` lines, and the GUI
    /// asks for White's move separately.
    fn swap2_step(&mut self, board: &Board, started: Timestamp) -> Result<Vec<Cell>> {
        let stones = board.moves().len();
        let answer = match self.swap2_decision(board, started)? {
            Decision::Offer(offer) => {
                for (number, cell) in (stones + 1..).zip(&offer) {
                    self.outbox.message(format_args!(
                        "SWAP2 MOVE{number} {} {}",
                        cell.x(),
                        cell.y()
                    ));
                }
                return Ok(offer);
            }
            Decision::TakeBlack => "YES",
            Decision::TakeWhite { .. } => "NO",
        };
        self.outbox.message(format_args!("SWAP2 SWAP{} {answer}", stones / 2));
        Ok(Vec::new())
    }

    /// Answers a step of Yixin-Board's Soosyrv opening. The answer is not played on the session's
    /// board, because the GUI sends the whole board again once the opening is over.
    fn soosyrv_step(
        &mut self,
        step: SoosyrvStep,
        points: &[Point],
        started: Timestamp,
    ) -> Result<Vec<Cell>> {
        let opening = soosyrv::opening_at(step, &self.board()?, points)?;
        let actions = self.think(&opening.board, started, |engine, limits, random, observer| {
            let limits = Limits::for_one_move(limits, &opening.board);
            decide(&mut Analyst { engine, limits, observer }, &opening, random)
        });
        soosyrv::announce(step, &actions.context("the search failed")??, &mut self.outbox);
        Ok(Vec::new())
    }

    /// Searches on the opponent's time until input arrives. The result is discarded, but the next
    /// search benefits from the entries left in the transposition table.
    pub fn ponder(&mut self) {
        let (Ok(board), None) = (self.board(), self.inbox.peek(0)) else { return };
        self.configure_engine();
        let request = Request::analysis(SearchLimits::default());
        let mut ponderer = Ponderer { inbox: &mut self.inbox, was_interrupted: false };
        let search = || self.engine.search(&board, &request, &mut ponderer);
        if catch_unwind(AssertUnwindSafe(search)).is_err() {
            self.engine.clear();
        }
        self.may_ponder = ponderer.was_interrupted;
    }
}
