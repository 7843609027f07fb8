//! Shares the limits between the prover's two tasks, a win and a loss, the VCF solver and an ordinary search.
//!
//! The work goes in rounds of growing length, so an easy position is answered at once. The ordinary
//! search gets a small share. It gives the best line if nothing is proved.

use std::time::Duration;

use super::proof::Proof;
use crate::analysis::{Analyst, Limits};
use crate::game::{Board, Cell, Colour};
use crate::search::prover::{Attack, Front, Prover, Status, Task};
use crate::search::{Pv, Report, Request, SearchLimits, Timestamp, Unobserved, VcfReport};

const FIRST_ROUND: u64 = 4_000;
/// About two seconds, which is how often progress is reported.
const LONGEST_ROUND: u64 = 4_000_000;
/// The less likely result, and the ordinary search, get this fraction of a round.
const SMALL_SHARE: u64 = 16;
/// For so many nodes, a win counts as likely whatever it costs. A puzzle often looks lost.
const NODES_OF_A_PUZZLE: u64 = 20_000_000;
/// The nodes after which the VCF solver and the ordinary search first run.
const FIRST_SEARCHES: u64 = 50_000;
/// The ordinary search is not repeated with more nodes than this.
const LONGEST_SEARCH: u64 = 2_000_000;
/// Shortening takes a quarter of the nodes that the proof took, within these bounds.
const SHORTENING: (u64, u64) = (10_000, 20_000_000);

/// How far a solver has come.
pub struct Progress<'a> {
    pub nodes: u64,
    /// The side whose win looks likelier.
    pub attacker: Colour,
    pub fronts: Vec<Front>,
    /// The prover, for saving.
    pub prover: &'a Prover,
}

/// One side's attempt to prove a win.
struct Side {
    attacker: Colour,
    /// The prover's estimate of the work that remains, or `None` once the attempt has failed.
    cost: Option<f32>,
}

/// The side whose proof looks cheaper, or the first if they look alike.
fn likelier([first, second]: &[Side; 2]) -> Colour {
    let cost = |side: &Side| side.cost.unwrap_or(f32::INFINITY);
    if cost(second) < cost(first) { second.attacker } else { first.attacker }
}

/// Once the ordinary search has proved a result, the prover needs to work only on the winner's plan.
fn rule_out_loser([mover, opponent]: &mut [Side; 2], best: &Pv) {
    if best.score.is_win() {
        opponent.cost = None;
    } else if best.score.is_loss() {
        mover.cost = None;
    }
}

pub struct Solver<'s, 'a> {
    pub analyst: &'s mut Analyst<'a>,
    prover: &'s Prover,
    progress: &'s mut dyn FnMut(&Progress),
    began: Timestamp,
    pub nodes: u64,
    /// The greatest depth that an ordinary search has reached.
    pub depth: Option<u32>,
    was_stopped: bool,
}

impl<'s, 'a> Solver<'s, 'a> {
    pub fn new(
        analyst: &'s mut Analyst<'a>,
        prover: &'s Prover,
        progress: &'s mut dyn FnMut(&Progress),
    ) -> Self {
        let began = analyst.engine.platform().now();
        Self { analyst, prover, progress, began, nodes: 0, depth: None, was_stopped: false }
    }

    pub fn time(&self) -> Duration {
        self.analyst.engine.platform().now() - self.began
    }

    pub fn has_work_left(&self) -> bool {
        !self.was_stopped && self.limits().nodes != Some(0) && !self.prover.is_full()
    }

    /// A proof for either side, or else the best line that the ordinary search found.
    pub fn decide(&mut self, board: &Board) -> Result<Proof, Pv> {
        let mut best = self.search_to_depth(board);
        let mut sides =
            [board.to_move, !board.to_move].map(|attacker| Side { attacker, cost: Some(0.0) });
        let (mut round, mut next_searches, mut may_win_by_fours) =
            (FIRST_ROUND, FIRST_SEARCHES, true);
        while self.has_work_left() && sides.iter().any(|side| side.cost.is_some()) {
            if let Some(proof) = self.prove_either(board, &mut sides, round) {
                return Ok(self.shortened(proof));
            }
            // Neither of these searches can be resumed, so they run each time the nodes have doubled.
            if self.nodes >= next_searches && self.has_work_left() {
                let by_fours = may_win_by_fours.then(|| self.search_for_fours(board));
                may_win_by_fours = by_fours.as_ref().is_some_and(|report| !report.is_complete);
                let line = by_fours.and_then(|report| report.wins.into_iter().next());
                if let Some(proof) = line.and_then(|line| self.proof_of_fours(board, &line.moves)) {
                    return Ok(self.shortened(proof));
                }
                let nodes = (self.nodes / SMALL_SHARE).min(LONGEST_SEARCH);
                if self.analyst.limits.depth.is_none() && self.has_work_left() {
                    best = Some(self.search(board, &[], nodes).best().clone());
                }
                best.iter().for_each(|line| rule_out_loser(&mut sides, line));
                next_searches = 2 * self.nodes;
            }
            self.report(board, likelier(&sides));
            round = (2 * round).min(LONGEST_ROUND);
        }
        Err(best.unwrap_or_else(|| self.search(board, &[], FIRST_ROUND).best().clone()))
    }

    /// One round of the prover's work for each side that may still win.
    fn prove_either(&mut self, board: &Board, sides: &mut [Side; 2], round: u64) -> Option<Proof> {
        let (favourite, is_early) = (likelier(sides), self.nodes < NODES_OF_A_PUZZLE);
        for Side { attacker, cost } in sides.iter_mut().filter(|side| side.cost.is_some()) {
            let is_likely = *attacker == favourite || (*attacker == board.to_move && is_early);
            let nodes = if is_likely { round } else { round / SMALL_SHARE };
            *cost = match self.prove(board, *attacker, nodes) {
                Status::Won(plan) => {
                    return Some(Proof { board: board.clone(), winner: *attacker, plan });
                }
                Status::Open(cost) => Some(cost),
                Status::Failed => None,
            };
        }
        None
    }

    /// The VCF solver finds a composer's chain of 70 fours ten to a hundred times sooner than the prover.
    fn search_for_fours(&mut self, board: &Board) -> VcfReport {
        let limits = self.limits_within(self.nodes / 3);
        let report = self.analyst.engine.solve_vcf(board, limits, 1, self.analyst.observer);
        self.nodes += report.nodes;
        report
    }

    /// Looks for one more winning move, other than those in `excluded`. The ordinary search picks the
    /// moves to try. Otherwise returns the best of the other moves, which may be proved to lose.
    pub fn another_win(&mut self, board: &Board, excluded: &[Cell]) -> Pv {
        let mut round = FIRST_ROUND;
        loop {
            let best = self.search(board, excluded, round).best().clone();
            if best.score.plies_to_end().is_some() || !self.has_work_left() {
                return best;
            }
            let (cell, after) = (best.first_move(), board.after(best.first_move()));
            if let Status::Won(plan) = self.prove(&after, board.to_move, round) {
                return Proof { board: board.clone(), winner: board.to_move, plan: plan.on(cell) }
                    .main_line();
            }
            round = round.saturating_mul(2);
        }
    }

    /// The proof of a win by fours whose line is known. The limits may be used up, but following a line
    /// takes only a moment. A new prover does it, because one that knows the positions ignores hints.
    pub fn proof_of_fours(&mut self, board: &Board, line: &[Cell]) -> Option<Proof> {
        const NODES: u64 = 100_000;
        let (winner, mut plan) = (board.to_move, Attack::of_fours(line)?);
        if plan.then.is_some() {
            let after = &board.after(plan.cell);
            let task = Task {
                board: after,
                attacker: winner,
                nodes: NODES,
                limits: SearchLimits::nodes(NODES),
            };
            let advance = Prover::new(usize::MAX).prove(
                self.analyst.engine,
                task,
                Some(&plan),
                &mut Unobserved,
            );
            let Status::Won(rest) = advance.status else { return None };
            plan = rest.on(plan.cell);
        }
        Some(Proof { board: board.clone(), winner, plan })
    }

    /// The prover has no depths. So a depth limit applies to the ordinary search, and the prover then
    /// gets a few times the nodes that it took.
    fn search_to_depth(&mut self, board: &Board) -> Option<Pv> {
        self.analyst.limits.depth?;
        let best = self.search(board, &[], u64::MAX).best().clone();
        let nodes = 4 * self.nodes + 4 * FIRST_ROUND;
        self.analyst.limits.nodes =
            Some(self.analyst.limits.nodes.map_or(nodes, |it| it.min(nodes)));
        Some(best)
    }

    fn prove(&mut self, board: &Board, attacker: Colour, nodes: u64) -> Status {
        let task = Task { board, attacker, nodes, limits: self.limits() };
        let result = self.prover.prove(self.analyst.engine, task, None, self.analyst.observer);
        self.nodes += result.nodes;
        self.was_stopped |= result.was_stopped;
        result.status
    }

    fn shortened(&mut self, Proof { board, winner, plan }: Proof) -> Proof {
        let nodes = (self.nodes / 4).clamp(SHORTENING.0, SHORTENING.1);
        let task = Task { board: &board, attacker: winner, nodes, limits: self.limits() };
        let (plan, nodes) =
            self.prover.shorten(self.analyst.engine, task, plan, self.analyst.observer);
        self.nodes += nodes;
        Proof { board, winner, plan }
    }

    fn search(&mut self, board: &Board, excluded: &[Cell], nodes: u64) -> Report {
        let request = Request::analysis(self.limits_within(nodes));
        let report =
            self.analyst.search(board, &Request { excluded: excluded.to_vec(), ..request });
        self.nodes += report.nodes;
        self.was_stopped |= self.analyst.limits.time.is_some_and(|time| self.time() >= time);
        self.depth = self.depth.max(Some(report.depth));
        report
    }

    fn report(&mut self, board: &Board, attacker: Colour) {
        let fronts = self.prover.fronts(self.analyst.engine, board, attacker);
        (self.progress)(&Progress { nodes: self.nodes, attacker, fronts, prover: self.prover });
    }

    fn limits_within(&self, nodes: u64) -> SearchLimits {
        let limits = self.limits();
        SearchLimits {
            nodes: Some(limits.nodes.map_or(nodes, |left| left.min(nodes)).max(1)),
            ..limits
        }
    }

    /// What is left of the limits.
    fn limits(&self) -> SearchLimits {
        let nodes = self.analyst.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes));
        Limits { nodes, ..self.analyst.limits }.starting_at(self.began)
    }
}
