//! An engine with a quota, for questions that take more than one search.

use std::time::Duration;

use crate::game::{Board, Cell};
use crate::search::{Budget, Engine, Interrupt, Limits, Observer, Pv, Report, Request, Timestamp};

/// Limits that are not yet tied to the moment at which a search begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Quota {
    /// What one move may take under a host's limits.
    pub fn within(limits: Limits, board: &Board) -> Self {
        let time = limits.clock.map(|clock| Budget::new(clock, board).usual());
        Self { time, nodes: limits.nodes, depth: limits.depth }
    }

    pub fn limits(self, now: Timestamp) -> Limits {
        let timed = self.time.map_or_else(Limits::default, |time| Limits::time(time, now));
        Limits { nodes: self.nodes, depth: self.depth, ..timed }
    }

    fn times(self, share: f64) -> Self {
        let nodes = self.nodes.map(|nodes| ((nodes as f64 * share) as u64).max(1));
        Self { time: self.time.map(|time| time.mul_f64(share)), nodes, ..self }
    }

    /// What is left after a search, if anything is.
    pub fn after(self, report: &Report) -> Option<Self> {
        let time = self.time.map(|time| time.saturating_sub(report.time));
        let nodes = self.nodes.map(|nodes| nodes.saturating_sub(report.nodes));
        (time != Some(Duration::ZERO) && nodes != Some(0)).then_some(Self { time, nodes, ..self })
    }
}

pub struct Analyst<'a> {
    pub engine: &'a mut Engine,
    pub quota: Quota,
    /// May stop the searches. It does not hear of their progress, as they are of other positions.
    pub observer: &'a mut dyn Observer,
}

impl Analyst<'_> {
    /// The limits of a search that begins now, and may take a share of the quota.
    pub fn limits(&self, share: f64) -> Limits {
        self.quota.times(share).limits(self.engine.platform().now())
    }

    pub fn search(&mut self, board: &Board, request: &Request) -> Report {
        self.engine.search(board, request, &mut StopOnly(self.observer))
    }

    pub fn best(&mut self, board: &Board, share: f64) -> Pv {
        self.best_except(board, &[], share).best().clone()
    }

    pub fn best_except(&mut self, board: &Board, excluded: &[Cell], share: f64) -> Report {
        let excluded = excluded.to_vec();
        self.search(board, &Request { excluded, ..Request::analysis(self.limits(share)) })
    }
}

struct StopOnly<'a>(&'a mut dyn Observer);

impl Observer for StopOnly<'_> {
    fn interrupt(&mut self) -> Option<Interrupt> {
        self.0.interrupt().filter(|interrupt| matches!(interrupt, Interrupt::Stop))
    }
}
