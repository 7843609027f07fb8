//! The engine, which keeps state from one search to the next and starts the threads. It uses Lazy
//! SMP: every thread runs the whole search, and they share results only through the transposition
//! table.

use std::sync::Arc;

use super::control::{SearchControl, Team};
use super::history::Histories;
use super::parameters::Parameters;
use super::saved_results::{SavedResult, deepest_results};
use super::searcher::{BarredMoves, Searcher, Shared};
use super::transposition_table::TranspositionTable;
use super::vcf_solver::{self, VcfReport};
use super::{Observer, Platform, Report, Request, SearchLimits, Unobserved};
use crate::eval::{Evaluator, Weights};
use crate::game::{Board, Cell, Rule};

pub const MAX_THREADS: usize = 256;

/// Runs searches, and keeps the transposition table and the histories between them.
pub struct Engine {
    /// The size limit of the transposition table.
    table_bytes: usize,
    pub threads: usize,
    /// If set, these replace the rule's own search parameters.
    pub parameters: Option<Parameters>,
    platform: &'static dyn Platform,
    table: TranspositionTable,
    /// The main thread's histories. They are kept because the next search meets much the same
    /// positions as the last one.
    histories: Histories,
    /// If set, these replace the embedded weights.
    weights: Option<Weights>,
    /// The evaluator for the rule that was used last. It is built on demand.
    evaluator: Option<Arc<Evaluator>>,
    barred: BarredMoves,
}

impl Engine {
    pub const DEFAULT_TABLE_BYTES: usize = 256 << 20;

    pub fn new(platform: &'static dyn Platform) -> Self {
        Self {
            table_bytes: Self::DEFAULT_TABLE_BYTES,
            threads: 1,
            parameters: None,
            platform,
            table: TranspositionTable::default(),
            histories: Histories::new(),
            weights: None,
            evaluator: None,
            barred: BarredMoves::new(),
        }
    }

    /// Replaces the weights and forgets all earlier searches. `None` restores the embedded weights.
    pub fn set_weights(&mut self, weights: Option<Weights>) {
        (self.weights, self.evaluator) = (weights, None);
        self.clear();
    }

    /// Sets the size limit of the transposition table. If the table is larger than that, it is
    /// freed at once and all earlier searches are forgotten.
    pub fn limit_table(&mut self, bytes: usize) {
        self.table_bytes = bytes;
        if self.table.bytes() > bytes {
            self.clear();
        }
    }

    pub fn table_bytes(&self) -> usize {
        self.table_bytes
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        (self.table, self.histories) = (TranspositionTable::default(), Histories::new());
    }

    /// Bars a move wherever the search meets its position, or lifts the bar. A change clears the
    /// transposition table, because its scores no longer hold.
    pub fn bar(&mut self, board: &Board, cell: Cell, is_barred: bool) {
        let barred = (self.key_of(board), cell);
        let has_changed = match is_barred {
            true => self.barred.insert(barred, board.clone()).is_none(),
            false => self.barred.remove(&barred).is_some(),
        };
        if has_changed {
            self.table = TranspositionTable::default();
        }
    }

    pub fn unbar_all(&mut self) {
        if !std::mem::take(&mut self.barred).is_empty() {
            self.table = TranspositionTable::default();
        }
    }

    /// The moves that are barred in this position. The search ignores bars at the root, which must
    /// always have a move, so the caller should pass these in [`Request::excluded`].
    pub fn barred_moves(&mut self, board: &Board) -> Vec<Cell> {
        let key = (!self.barred.is_empty()).then(|| self.key_of(board));
        self.barred.keys().filter(|(own, _)| Some(*own) == key).map(|&(_, cell)| cell).collect()
    }

    /// The Zobrist key of a position.
    pub fn key_of(&mut self, board: &Board) -> u64 {
        self.evaluator(board.rule).position(board).key()
    }

    pub fn platform(&self) -> &'static dyn Platform {
        self.platform
    }

    /// The evaluator for a rule. It is rebuilt only when the rule or the weights change.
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
        let (evaluator, team) = (self.evaluator(board.rule), Team::new(self.platform));
        let control = SearchControl::new(request.limits, board, &team, observer);
        let expected_nodes = control.expected_nodes().saturating_mul(self.threads as u64);
        self.table.prepare(expected_nodes, self.table_bytes);
        request.saved.iter().for_each(|saved| self.table.store(saved.key, saved.entry));

        let parameters = self.parameters.unwrap_or(Parameters::of(board.rule));
        let shared = Shared {
            board,
            evaluator: &evaluator,
            table: &self.table,
            barred: &self.barred,
            parameters,
        };
        let (mut searcher, mut report) =
            (Searcher::new(shared, control, &mut self.histories), None);
        let mut main = || {
            // The guard stops the helper threads even if the main search panics. Otherwise the
            // panic would wait for them for ever.
            let _dismiss_helpers = team.dismiss_on_drop();
            report = Some(searcher.deepen(request));
        };
        let helper = |number: usize| {
            let mut observer = Unobserved;
            let control = SearchControl::new(SearchLimits::default(), board, &team, &mut observer);
            Searcher::new(shared, control, &mut Histories::new()).help(request, number);
        };
        self.platform.run_together(&mut main, self.threads - 1, &helper);

        self.table.nodes_served += team.nodes();
        Report { nodes: team.nodes(), ..report.expect("the platform runs the main search") }
    }

    /// About `most` of the deepest results of the latest search, which was of `board` and gave
    /// `report`. A later search can continue from them, through [`Request::saved`].
    pub fn deepest_results(
        &mut self,
        board: &Board,
        report: &Report,
        most: usize,
    ) -> Vec<SavedResult> {
        let evaluator = self.evaluator(board.rule);
        deepest_results(&self.table, &mut evaluator.position(board), report, most)
    }

    /// Whether any move is barred. The transposition table's results then hold only under the bars.
    pub fn has_barred_moves(&self) -> bool {
        !self.barred.is_empty()
    }

    /// Searches only for VCFs, until it has found `most` winning first moves.
    pub fn solve_vcf(
        &mut self,
        board: &Board,
        limits: SearchLimits,
        most: usize,
        observer: &mut dyn Observer,
    ) -> VcfReport {
        let (evaluator, team) = (self.evaluator(board.rule), Team::new(self.platform));
        let control = SearchControl::new(limits, board, &team, observer);
        vcf_solver::solve(&mut evaluator.position(board), control, most)
    }

    /// Analyses a board, with a node limit as the only limit.
    pub fn search_nodes(&mut self, board: &Board, nodes: u64) -> Report {
        self.search(board, &Request::analysis(SearchLimits::nodes(nodes)), &mut Unobserved)
    }
}
