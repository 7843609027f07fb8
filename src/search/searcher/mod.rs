//! One thread's search. Its entry points are [`Searcher::deepen`] for the main thread and
//! [`Searcher::help`] for the others.
//!
//! [`deepening`] runs the iterations. [`root`] and [`candidates`] choose the root's moves.
//! [`alpha_beta`] searches one node, [`move_loop`] tries its moves, and [`threats`] runs the VCF
//! searches.

mod alpha_beta;
mod candidates;
mod deepening;
#[cfg(test)]
mod goal;
mod move_loop;
mod root;
#[cfg(test)]
mod tests;
mod threats;

use std::collections::BTreeMap;

use super::control::SearchControl;
use super::depth::Depth;
use super::history::Histories;
use super::node::{Node, NodeKind};
use super::parameters::Parameters;
use super::transposition_table::{CachedEval, Entry, TranspositionTable};
use super::vcf::{Scope, Vcf};
use crate::eval::{AccumulatorStack, Evaluator, Score};
use crate::game::{Board, Cell};
use crate::position::{CellSet, Plane, Position};

/// The most plies that alpha-beta goes from the root.
const MAX_PLY: usize = 160;

/// The moves that a user has ruled out, each with the key of its position. The value is that
/// position's board, which the root needs to tell whether the bar breaks a symmetry.
pub type BarredMoves = BTreeMap<(u64, Cell), Board>;

/// The inputs that all the threads of a search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub board: &'a Board,
    pub evaluator: &'a Evaluator,
    pub table: &'a TranspositionTable,
    pub barred: &'a BarredMoves,
    pub parameters: Parameters,
}

/// The state of one thread's search.
pub struct Searcher<'a> {
    board: &'a Board,
    table: &'a TranspositionTable,
    barred: &'a BarredMoves,
    parameters: Parameters,
    position: Position<'a>,
    accumulators: AccumulatorStack<'a>,
    control: SearchControl<'a>,
    frames: Vec<Frame>,
    histories: &'a mut Histories,
    vcf: Vcf,
    /// The leap limits that the root's VCF search has yet to try.
    root_leaps: &'static [u8],
    /// The root's moves that are proved to lose.
    refuted: CellSet,
    /// The nodes spent on each of the root's moves, by its cell's index.
    root_nodes: Vec<u64>,
    /// The depth of the current iteration.
    root_depth: Depth,
    /// The selective depth: the most plies from the root so far.
    longest_line: usize,
}

/// The search stack's entry for one ply of the current line.
#[derive(Clone)]
struct Frame {
    /// The move picker's scores.
    policies: Plane,
    static_score: Score,
    /// Whether the move being searched is a four or an open three.
    was_forcing: bool,
    /// The move that last beat beta at this ply.
    killer: Option<Cell>,
    /// The moves tried so far at this node, none of which beat beta.
    failed: Vec<Cell>,
    /// The principal variation from this node. Only PV nodes fill it.
    pv: Vec<Cell>,
}

impl<'a> Searcher<'a> {
    pub fn new(
        shared: Shared<'a>,
        control: SearchControl<'a>,
        histories: &'a mut Histories,
    ) -> Self {
        let Shared { board, evaluator, table, barred, parameters } = shared;
        let blank = Frame {
            policies: Plane::ZERO,
            static_score: Score::DRAW,
            was_forcing: false,
            killer: None,
            failed: Vec::new(),
            pv: Vec::new(),
        };
        let position = evaluator.position(board);
        Self {
            board,
            table,
            barred,
            parameters,
            accumulators: AccumulatorStack::new(evaluator, &position),
            position,
            control,
            frames: vec![blank; MAX_PLY + 1],
            histories,
            vcf: Vcf::default(),
            root_leaps: &Scope::WIDENING_LEAPS,
            refuted: CellSet::EMPTY,
            root_nodes: vec![0; Cell::SLOTS],
            root_depth: Depth::ZERO,
            longest_line: 0,
        }
    }

    fn ply(&self) -> usize {
        self.position.ply()
    }

    fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.position.ply()]
    }

    /// Makes a move and counts it as a node.
    fn play(&mut self, cell: Cell) {
        self.table.prefetch(self.position.key_after(cell));
        self.position.play(cell);
        self.control.count_node();
        self.longest_line = self.longest_line.max(self.ply());
    }

    /// At a PV node, sets the principal variation to `cell` followed by the child's.
    fn extend_pv(&mut self, node: Node, cell: Cell) {
        let ply = self.ply();
        if let (NodeKind::Pv, [here, next, ..]) = (node.kind, &mut self.frames[ply..]) {
            here.pv.clear();
            here.pv.push(cell);
            here.pv.extend_from_slice(&next.pv);
        }
    }

    /// Looks the position up in the transposition table, with wins and losses counted from the
    /// root.
    fn probe(&self) -> (Option<Entry>, CachedEval) {
        let (entry, cached) = self.table.probe(self.position.key());
        let from_root =
            |entry: Entry| Entry { score: entry.score.delayed(self.ply() as i32), ..entry };
        (entry.map(from_root), cached)
    }

    /// Stores an entry, with wins and losses counted from the current position.
    fn store(&self, entry: Entry) {
        let score = entry.score.delayed(-(self.ply() as i32));
        self.table.store(self.position.key(), Entry { score, ..entry });
    }
}
