//! One thread of the prover. This file has the depth-first walk. [`attacks`] and [`defences`] list
//! the two sides' moves, [`fours`] turns a VCF into a plan, and [`shortening`] improves a plan.

mod attacks;
mod defences;
mod fours;
mod front;
mod shortening;

pub use front::Front;

use super::cost::Cost;
use super::node::{Node, Status, Step};
use super::plan::{Attack, Defences};
use super::table::Table;
use crate::eval::{AccumulatorStack, Evaluator};
use crate::game::{Board, Cell, Colour, Stone};
use crate::position::{CellSet, Duty, Plane, Position, Threats};
use crate::search::control::SearchControl;
use crate::search::vcf::Vcf;
use crate::util::Random;

/// The nodes after which a thread returns to the root, to see what the others have done.
pub const NODES_OF_A_TURN: u64 = 20_000;

/// A visit to a node ends when either bound is reached.
#[derive(Clone, Copy)]
struct Bounds {
    cost: Cost,
    /// The thread's node count. It plays the part of the disproof number: a defence that takes long
    /// to beat has to give the others a turn.
    nodes: u64,
}

pub struct Worker<'a> {
    root: &'a Board,
    attacker: Colour,
    table: &'a Table,
    position: Position<'a>,
    accumulators: AccumulatorStack<'a>,
    pub control: SearchControl<'a>,
    vcf: Vcf,
    policies: Plane,
    /// The most plies that the win may take from the current position, if there is a limit.
    plies_left: Option<usize>,
    /// The passes in the current line.
    passes: usize,
}

impl<'a> Worker<'a> {
    pub fn new(
        root: &'a Board,
        attacker: Colour,
        evaluator: &'a Evaluator,
        table: &'a Table,
        control: SearchControl<'a>,
    ) -> Self {
        let position = evaluator.position(root);
        Self {
            root,
            attacker,
            table,
            accumulators: AccumulatorStack::new(evaluator, &position),
            position,
            control,
            vcf: Vcf::default(),
            policies: Plane::ZERO,
            plies_left: None,
            passes: 0,
        }
    }

    /// Works on the root until it is decided, or all threads together have spent so many nodes.
    pub fn work_in_team(&mut self, hint: Option<&Attack>, nodes: u64) -> Status {
        loop {
            let left = nodes.saturating_sub(self.control.team_nodes());
            let status = self.work(hint, left.min(NODES_OF_A_TURN));
            let is_over = self.control.team_nodes() >= nodes || self.control.is_stopped();
            if is_over || !matches!(status, Status::Open(_)) {
                return status;
            }
        }
    }

    /// Works on the current position for about so many nodes.
    fn work(&mut self, hint: Option<&Attack>, nodes: u64) -> Status {
        let nodes = self.control.own_nodes().saturating_add(nodes);
        self.visit(hint, Bounds { cost: Cost::INFINITY, nodes })
    }

    /// Settles a position by its fives and forced moves, or else searches its node. `hint` is a plan
    /// that won in a similar position.
    fn visit(&mut self, hint: Option<&Attack>, bounds: Bounds) -> Status {
        let attacks = self.attacks();
        let verdict = |attacker_wins: bool, cell: Cell| match attacker_wins {
            true => Status::Won(Attack { cell, then: None }),
            false => Status::Failed,
        };
        if self.position.threats(self.position.to_move()).has(Threats::FIVE) {
            let fives = self.position.cells_with(self.position.to_move(), Threats::FIVE);
            return verdict(attacks, fives.iter().next().unwrap_or_default());
        }
        if self.position.is_full() || !self.has_plies(2 + usize::from(attacks)) {
            return Status::Failed;
        }
        if self.position.faces_four() {
            let mut blocks = self.position.blocks().filter(|&cell| !self.position.is_banned(cell));
            match (blocks.next(), blocks.next()) {
                (None, _) => return verdict(!attacks, Cell::default()),
                (Some(block), None) => return self.visit_block(block, hint, bounds),
                _ => {}
            }
        }
        self.visit_node(hint, bounds)
    }

    /// The only block of a four needs no node.
    fn visit_block(&mut self, block: Cell, hint: Option<&Attack>, bounds: Bounds) -> Status {
        if self.attacks() {
            return self.visit_move(Some(block), hint, bounds);
        }
        match self.visit_move(Some(block), hint.and_then(|it| it.answer_to(block)), bounds) {
            Status::Won(answer) => Status::Won(self.plan(None, vec![(block, answer)])),
            status => status,
        }
    }

    /// Visits the position after a move, or after a pass for `None`.
    fn visit_move(&mut self, cell: Option<Cell>, hint: Option<&Attack>, bounds: Bounds) -> Status {
        // Only a node from a damaged file, or one under a colliding key, has such a move.
        if cell.is_some_and(|cell| !self.position.is_free(cell)) {
            return Status::Failed;
        }
        let attack = cell.filter(|_| self.attacks());
        match (self.after(cell, |worker| worker.visit(hint, bounds)), attack) {
            (Status::Won(plan), Some(cell)) => Status::Won(plan.on(cell)),
            (status, _) => status,
        }
    }

    /// Takes steps in a node until it is decided or a bound is reached. It takes at least one, so
    /// that every visit makes progress.
    fn visit_node(&mut self, hint: Option<&Attack>, bounds: Bounds) -> Status {
        let (key, mut has_stepped) = (self.key(), false);
        loop {
            let began = self.control.own_nodes();
            let is_over = |cost: Cost| {
                let is_at_bound = cost >= bounds.cost || began >= bounds.nodes;
                self.control.is_stopped() || (has_stepped && is_at_bound)
            };
            let next = self.table.with(key, |node| match node.status {
                Status::Open(cost) if !is_over(cost) => Ok(node.next_step(bounds.cost)),
                _ => Err(node.status.clone()),
            });
            match next {
                Some(Ok(step)) => self.take_step(key, step, hint, bounds),
                Some(Err(status)) => return status,
                None => match self.new_node(hint) {
                    Ok(node) => {
                        self.table.insert(key, Node { work: self.work_since(began), ..node })
                    }
                    Err(status) => return status,
                },
            }
            has_stepped = true;
        }
    }

    fn take_step(&mut self, key: u64, step: Step, hint: Option<&Attack>, bounds: Bounds) {
        match step {
            Step::Search { index, edge, limit } => {
                // A move's turns grow with its work, so that returning to it costs little in all.
                let began = self.control.own_nodes();
                let nodes = bounds.nodes.min(began + 30 + edge.work as u64 / 2);
                let status =
                    self.visit_move(edge.cell, edge.hint.as_ref(), Bounds { cost: limit, nodes });
                let work = self.work_since(began);
                self.table.with(key, |node| node.take_result(index, edge.cell, status, work));
            }
            Step::Widen(gap) => self.widen(key, gap),
            Step::WideVcf(work) => self.try_wide_vcf(key, work),
            Step::ListDefences(edges) => self.list_defences(key, edges, hint),
            Step::Conclude(edges) => {
                let plan = self.plan_of_edges(&edges);
                self.table.with(key, |node| node.settle(Status::Won(plan)));
            }
        }
    }

    /// A node for the current position, or its status if a VCF decides it.
    fn new_node(&mut self, hint: Option<&Attack>) -> Result<Node, Status> {
        if self.attacks() { self.attackers_node(hint) } else { self.defenders_node(hint) }
    }

    /// Makes a move, or a pass for `None`, for as long as `look` runs.
    fn after<T>(&mut self, cell: Option<Cell>, look: impl FnOnce(&mut Self) -> T) -> T {
        let (plies_left, passes) = (self.plies_left, self.passes);
        self.control.count_node();
        self.plies_left = plies_left.map(|plies| plies.saturating_sub(1));
        self.passes += usize::from(cell.is_none());
        match cell {
            Some(cell) => self.position.play(cell),
            None => self.position.pass(),
        }
        let seen = look(self);
        match cell {
            Some(_) => self.position.undo(),
            None => self.position.pass(),
        }
        (self.plies_left, self.passes) = (plies_left, passes);
        seen
    }

    /// The plan for a position with the defender to move. Its cell is set by the move before.
    fn plan(&self, pass: Option<Attack>, listed: Vec<(Cell, Attack)>) -> Attack {
        Attack { cell: Cell::default(), then: Some(self.table.share(Defences::new(pass, listed))) }
    }

    /// The legal moves that the duty allows and whose policy scores are within `widest` of the best,
    /// or that are in `also`. Each comes with its gap to the best score, in no order.
    fn moves_with_gaps(&mut self, duty: &Duty, widest: u8, also: CellSet) -> Vec<(Cell, u8)> {
        let Self { position, accumulators, policies, .. } = self;
        let mut cells = accumulators.score_moves(position, duty, widest, policies);
        cells |= also;
        let top = policies.top();
        let legal = cells.iter().filter(|&cell| policies[cell] > 0 && !position.is_banned(cell));
        legal.map(|cell| (cell, top - policies[cell])).collect()
    }

    /// A node's key. What is known of a position depends on who attacks, and on the plies left.
    fn key(&self) -> u64 {
        let task = 2 * self.plies_left.unwrap_or(0) as u64 + self.attacker as u64;
        self.position.key() ^ Random::for_job(1, task).next()
    }

    fn board(&self) -> Board {
        let mut board = self.root.clone();
        self.position.stones_played().for_each(|(cell, owner)| board.put(cell, Stone::Live(owner)));
        board.to_move = self.position.to_move();
        board
    }

    fn attacks(&self) -> bool {
        self.position.to_move() == self.attacker
    }

    fn has_plies(&self, plies: usize) -> bool {
        self.plies_left.is_none_or(|left| plies <= left)
    }

    fn work_since(&self, nodes: u64) -> f32 {
        (self.control.own_nodes() - nodes) as f32
    }
}
