//! Search limits, and the [`Analyst`], which runs the searches of a longer task.

use std::time::Duration;

use crate::game::{Board, Cell};
use crate::search::{
    Budget, Engine, Interrupt, Observer, Pv, Report, Request, SearchLimits, Timestamp,
};

/// How much work a search may do. It ends at the first limit that it meets, or once the result is
/// proved. The default is no limit at all, so a search that proves nothing runs until it is
/// [stopped](crate::Engine::set_stop_flag).
///
/// ```
/// use std::time::Duration;
///
/// let quick = fivefold::Limits::nodes(100_000);
/// let both = fivefold::Limits { time: Some(Duration::from_secs(1)), ..quick };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The longest time to think. A search with a clear best move may take much less.
    pub time: Option<Duration>,
    /// The most nodes to search. One thread searches about a million a second.
    pub nodes: Option<u64>,
    /// The deepest iteration to search, from 1 to 99.
    pub depth: Option<u32>,
}

impl Limits {
    /// A limit on the time alone.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// A limit on the nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit on the depth alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Converts the limits that a GUI or a tournament manager has set. Its clock becomes the time
    /// that the time manager would aim at for this move.
    pub(crate) fn for_one_move(limits: SearchLimits, board: &Board) -> Self {
        let time = limits.clock.map(|clock| Budget::new(clock, board).usual());
        Self { time, nodes: limits.nodes, depth: limits.depth }
    }

    /// The limits for a search that starts at `now`.
    pub(crate) fn starting_at(self, now: Timestamp) -> SearchLimits {
        let timed =
            self.time.map_or_else(SearchLimits::default, |time| SearchLimits::time(time, now));
        SearchLimits { nodes: self.nodes, depth: self.depth, ..timed }
    }

    fn scaled(self, share: f64) -> Self {
        let nodes = self.nodes.map(|nodes| ((nodes as f64 * share) as u64).max(1));
        Self { time: self.time.map(|time| time.mul_f64(share)), nodes, ..self }
    }
}

/// An engine with limits, for tasks that take several searches. Each search gets a `share`, which
/// multiplies the time and node limits. The depth limit is not scaled. Nothing is deducted, so the
/// caller chooses shares that add up to what the task may take.
pub struct Analyst<'a> {
    pub engine: &'a mut Engine,
    pub limits: Limits,
    /// The observer can stop the searches. It gets no progress reports, because most searches are
    /// of other positions than the one that the user asked about.
    pub observer: &'a mut dyn Observer,
}

impl Analyst<'_> {
    /// The limits for a search that starts now, with the time and nodes multiplied by `share`.
    pub fn share(&self, share: f64) -> SearchLimits {
        self.limits.scaled(share).starting_at(self.engine.platform().now())
    }

    /// Like [`Analyst::share`], for a search that has no depths. If the only limit is a depth, it gets a
    /// limit on the nodes.
    #[cfg(feature = "records")]
    pub fn bounded_share(&self, share: f64) -> SearchLimits {
        const NODES_INSTEAD: u64 = 20_000;
        let Limits { time, nodes, .. } = self.limits;
        let nodes = nodes.or(time.is_none().then_some(NODES_INSTEAD));
        Limits { time, nodes, depth: None }.scaled(share).starting_at(self.engine.platform().now())
    }

    pub fn search(&mut self, board: &Board, request: &Request) -> Report {
        self.engine.search(board, request, &mut StopOnly(self.observer))
    }

    /// The best line of a position.
    pub fn best(&mut self, board: &Board, share: f64) -> Pv {
        self.best_except(board, &[], share).best().clone()
    }

    /// The whole report of a search that leaves some moves out.
    pub fn best_except(&mut self, board: &Board, excluded: &[Cell], share: f64) -> Report {
        let excluded = excluded.to_vec();
        self.search(board, &Request { excluded, ..Request::analysis(self.share(share)) })
    }
}

/// Passes on an observer's requests to stop, and nothing else.
struct StopOnly<'a>(&'a mut dyn Observer);

impl Observer for StopOnly<'_> {
    fn interrupt(&mut self) -> Option<Interrupt> {
        self.0.interrupt().filter(|interrupt| matches!(interrupt, Interrupt::Stop))
    }
}
