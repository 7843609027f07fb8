//! The prover, which finds a whole winning [plan](Attack) for one side.
//!
//! It is a depth-first proof-number search (df-pn). The network gives each new position its
//! [cost], and the search always works on the attack that looks cheapest to prove. A [`worker`] is
//! one thread, a [`node`] is what is known of one position, and [`replay`] finds the defences that
//! the win after a pass does not already beat.

#[cfg(feature = "tools")]
mod checkpoint;
mod cost;
mod node;
mod plan;
mod replay;
mod table;
mod worker;

use std::sync::OnceLock;

pub use node::Status;
pub use plan::Attack;
pub use worker::Front;

use super::control::{SearchControl, Team};
use super::{Engine, Observer, SearchLimits, Unobserved};
use crate::game::{Board, Colour};
use table::Table;
use worker::{NODES_OF_A_TURN, Worker};

/// Keeps what it learns from one call to the next, for any positions.
pub struct Prover {
    table: Table,
}

/// One call's work: to show that `attacker` wins `board`, whoever is to move.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub board: &'a Board,
    pub attacker: Colour,
    /// About how many nodes to spend. A step that has begun is finished, however long it takes.
    pub nodes: u64,
    /// Limits that end the call at once.
    pub limits: SearchLimits,
}

/// How far a call has brought a proof.
pub struct Advance {
    pub status: Status,
    pub nodes: u64,
    /// Whether a limit or the observer ended the call.
    pub was_stopped: bool,
}

impl Prover {
    /// A prover whose nodes and plans take at most about `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self { table: Table::new(bytes) }
    }

    /// Whether the plans have filled the memory, so that no more can be proved.
    pub fn is_full(&self) -> bool {
        self.table.is_full()
    }

    /// Works on a task with the engine's weights and threads. `hint` is an attack to try first.
    pub fn prove(
        &self,
        engine: &mut Engine,
        task: Task,
        hint: Option<&Attack>,
        observer: &mut dyn Observer,
    ) -> Advance {
        let (evaluator, team) = (engine.evaluator(task.board.rule), Team::new(engine.platform()));
        let work = |observer: &mut dyn Observer| {
            let control = SearchControl::new(task.limits, task.board, &team, observer);
            let mut worker =
                Worker::new(task.board, task.attacker, &evaluator, &self.table, control);
            let status = worker.work_in_team(hint, task.nodes);
            let was_stopped = worker.control.is_stopped();
            if was_stopped || !matches!(status, Status::Open(_)) {
                team.dismiss();
            }
            (status, was_stopped)
        };
        let (mut main, decided) = ((Status::Failed, false), OnceLock::new());
        let helper = |_: usize| {
            if let (status @ (Status::Won(_) | Status::Failed), _) = work(&mut Unobserved) {
                decided.get_or_init(|| (status, false));
            }
        };
        // A short task is over before another thread could help.
        let helpers = if task.nodes > NODES_OF_A_TURN { engine.threads - 1 } else { 0 };
        engine.platform().run_together(&mut || main = work(observer), helpers, &helper);
        let (status, was_stopped) = decided.into_inner().unwrap_or(main);
        Advance { status, nodes: team.nodes(), was_stopped }
    }

    /// The positions with the defender to move along the line that has had the most work.
    pub fn fronts(&self, engine: &mut Engine, board: &Board, attacker: Colour) -> Vec<Front> {
        let (evaluator, team) = (engine.evaluator(board.rule), Team::new(engine.platform()));
        let observer = &mut Unobserved;
        let control = SearchControl::new(SearchLimits::default(), board, &team, observer);
        Worker::new(board, attacker, &evaluator, &self.table, control).fronts()
    }

    /// Shortens the plan that wins a task's position. Returns it with the nodes that this took.
    pub fn shorten(
        &self,
        engine: &mut Engine,
        task: Task,
        plan: Attack,
        observer: &mut dyn Observer,
    ) -> (Attack, u64) {
        let (evaluator, team) = (engine.evaluator(task.board.rule), Team::new(engine.platform()));
        let control = SearchControl::new(task.limits, task.board, &team, observer);
        let mut worker = Worker::new(task.board, task.attacker, &evaluator, &self.table, control);
        (worker.shorten(plan, task.nodes), worker.control.own_nodes())
    }
}
