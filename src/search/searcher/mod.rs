//! One thread's search. From outside it can only be told to [`Searcher::deepen`] or to help.
//!
//! [`deepening`] runs ever deeper searches of the [`root`]'s moves. [`alpha_beta`] decides what to
//! do at a node, [`move_loop`] tries its moves, and [`threats`] follows the fours.

mod alpha_beta;
mod candidates;
mod deepening;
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
use super::transposition_table::{Entry, Facts, TranspositionTable};
use super::vcf::{Scope, Vcf};
use crate::eval::{AccumulatorStack, Evaluator, Score};
use crate::game::{Board, Cell};
use crate::position::{CellSet, Plane, Position};

/// The main search goes no further from the root than this.
const MAX_PLY: usize = 160;

/// The moves that a user has ruled out, each with the key of its position. The value is that
/// position's board, from which the root tells whether the bar breaks a symmetry.
pub type BarredMoves = BTreeMap<(u64, Cell), Board>;

/// What all the threads of a search have in common.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub board: &'a Board,
    pub evaluator: &'a Evaluator,
    pub table: &'a TranspositionTable,
    pub barred: &'a BarredMoves,
    pub parameters: Parameters,
}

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
    /// The leaps of the searches for a VCF that the root has still to make.
    root_leaps: &'static [u8],
    /// The root's moves that are proved to lose.
    refuted: CellSet,
    /// The nodes spent on each of the root's moves, by its cell's index.
    root_nodes: Vec<u64>,
    /// The depth of the current iteration.
    root_depth: Depth,
    longest_line: usize,
}

/// What the search keeps for one ply of the current line.
#[derive(Clone)]
struct Frame {
    policies: Plane,
    static_score: Score,
    /// Whether the move being searched is a four or an open three.
    was_forcing: bool,
    /// The move that last beat beta at this ply.
    killer: Option<Cell>,
    /// The moves tried so far that did not.
    failed: Vec<Cell>,
    /// The best play from here, at PV nodes.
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

    fn play(&mut self, cell: Cell) {
        self.table.prefetch(self.position.key_after(cell));
        self.position.play(cell);
        self.control.count_node();
        self.longest_line = self.longest_line.max(self.ply());
    }

    /// Makes a move and the line after it the best line of a PV node.
    fn extend_pv(&mut self, node: Node, cell: Cell) {
        let ply = self.ply();
        if let (NodeKind::Pv, [here, next, ..]) = (node.kind, &mut self.frames[ply..]) {
            here.pv.clear();
            here.pv.push(cell);
            here.pv.extend_from_slice(&next.pv);
        }
    }

    fn probe(&self) -> (Option<Entry>, Facts) {
        let (entry, facts) = self.table.probe(self.position.key());
        let from_root =
            |entry: Entry| Entry { score: entry.score.delayed(self.ply() as i32), ..entry };
        (entry.map(from_root), facts)
    }

    fn store(&self, entry: Entry) {
        let score = entry.score.delayed(-(self.ply() as i32));
        self.table.store(self.position.key(), Entry { score, ..entry });
    }
}
