//! Choosing a move. A board and a [`Request`] go into [`Engine::search`], and a [`Report`] comes out.
//!
//! [`deepening`] runs ever deeper searches of the [`root`]'s moves. [`alpha_beta`] decides what to do
//! at a node, [`move_loop`] tries its moves, and [`fours`] follows the forcing ones past the
//! horizon. What makes the search narrow is in [`selectivity`], and what it learns in [`experience`].

mod alpha_beta;
pub mod balance;
mod clock;
mod deepening;
mod depth;
mod experience;
mod fours;
pub mod handicap;
pub mod knobs;
mod move_loop;
#[allow(unsafe_code)]
mod pages;
mod picker;
#[cfg(test)]
mod proof_tests;
mod request;
mod root;
mod selectivity;
#[cfg(test)]
mod slow_solver;
pub mod swap2;
mod table;
#[cfg(test)]
mod tests;
mod watch;

use std::sync::Arc;
use std::thread;

pub use clock::Clock;
pub use request::{Interrupt, Limits, Line, Observer, Report, Request, RootEvent, Unobserved};

use crate::eval::{Evaluator, Weights};
use crate::game::{Board, Rule};
use alpha_beta::Searcher;
use table::Table;
use watch::{Team, Watch};

pub const MAX_THREADS: usize = 256;
/// The stack that a searching thread needs, with a wide margin. Only what is used takes memory.
pub const STACK_BYTES: usize = 8 << 20;

/// What lasts from one search to the next.
pub struct Engine {
    /// The most that the transposition table may take.
    pub table_bytes: usize,
    pub threads: usize,
    table: Table,
    /// Weights to use in place of the embedded ones.
    weights: Option<Weights>,
    evaluator: Option<Arc<Evaluator>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::with_weights(None)
    }
}

impl Engine {
    pub const DEFAULT_TABLE_BYTES: usize = 256 << 20;

    pub fn with_weights(weights: Option<Weights>) -> Self {
        let table_bytes = Self::DEFAULT_TABLE_BYTES;
        Self { table_bytes, threads: 1, table: Table::default(), weights, evaluator: None }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table = Table::default();
    }

    pub fn evaluator(&mut self, rule: Rule) -> Arc<Evaluator> {
        self.evaluator.take_if(|evaluator| evaluator.rule() != rule);
        let build = || match &self.weights {
            Some(weights) => Arc::new(Evaluator::new(rule, weights)),
            None => Arc::new(Evaluator::embedded(rule)),
        };
        Arc::clone(self.evaluator.get_or_insert_with(build))
    }

    /// Searches a board that has a free cell. Without a clock and on one thread, the result depends
    /// only on this search and the ones since the last [`Engine::clear`].
    pub fn search(
        &mut self,
        board: &Board,
        request: &Request,
        observer: &mut dyn Observer,
    ) -> Report {
        assert!(!board.is_full(), "there is no move to search for");
        let evaluator = self.evaluator(board.rule);
        let team = Team::default();
        let watch = Watch::new(request.limits, board, &team, observer);
        self.table
            .prepare(watch.expected_nodes().saturating_mul(self.threads as u64), self.table_bytes);

        let (table, team, evaluator) = (&self.table, &team, &*evaluator);
        let mut report = thread::scope(|scope| {
            // Dropped even by a panic, which would otherwise wait for the helpers for ever.
            let _dismiss_helpers = team.dismiss_on_drop();
            for number in 1..self.threads {
                let help = move || {
                    let mut observer = Unobserved;
                    let watch = Watch::new(Limits::default(), board, team, &mut observer);
                    Searcher::new(board, evaluator, table, watch).help(board, request, number);
                };
                // If the system refuses a thread, the others do without it.
                if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).is_err()
                {
                    break;
                }
            }
            Searcher::new(board, evaluator, table, watch).deepen(board, request)
        });
        report.nodes = team.nodes();
        self.table.nodes_served += report.nodes;
        report
    }

    /// Searches with nothing but a node limit.
    pub fn search_nodes(&mut self, board: &Board, nodes: u64) -> Report {
        self.search(board, &Request::analysis(Limits::nodes(nodes)), &mut Unobserved)
    }
}
