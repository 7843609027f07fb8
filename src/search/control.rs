//! Counts a search's nodes, watches its limits, and decides when it has to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::{Budget, Effort, Interrupt, Observer, Platform, SearchLimits, Timestamp};
use crate::game::Board;

/// How often the limits are checked. The interval is short because one node can take a millisecond,
/// if it is the first to touch a huge page of the transposition table.
const NODES_BETWEEN_CHECKS: u64 = 128;

/// The nodes that are searched before the clock is first checked, so that even an instant reply
/// avoids the plainest blunders. 1,024 nodes take up to two milliseconds, which is more than the
/// match clock's reserve allows for a move, so a search on the reserve gets 256.
fn fewest_nodes(budget: Option<Budget>) -> u64 {
    if budget.is_some_and(|budget| budget.lives_on_reserve()) { 256 } else { 1024 }
}

/// The state that the threads of one search share, apart from the transposition table: the total of
/// their nodes, and the signal that stops the helper threads.
pub struct Team {
    platform: &'static dyn Platform,
    nodes: AtomicU64,
    dismissed: AtomicBool,
}

impl Team {
    pub fn new(platform: &'static dyn Platform) -> Self {
        Self { platform, nodes: AtomicU64::new(0), dismissed: AtomicBool::new(false) }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Tells all threads to stop.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }

    /// Returns a guard that tells all threads to stop when it is dropped.
    pub fn dismiss_on_drop(&self) -> impl Drop {
        struct Dismissal<'a>(&'a Team);
        impl Drop for Dismissal<'_> {
            fn drop(&mut self) {
                self.0.dismiss();
            }
        }
        Dismissal(self)
    }
}

/// One thread's node count and limits.
pub struct SearchControl<'a> {
    pub observer: &'a mut dyn Observer,
    board: &'a Board,
    team: &'a Team,
    began: Timestamp,
    budget: Option<Budget>,
    node_limit: u64,
    nodes: u64,
    /// The part of `nodes` that has already been added to the team's total.
    nodes_shared: u64,
    /// The node count at which the limits are next checked.
    next_check: u64,
    stopped: bool,
}

impl<'a> SearchControl<'a> {
    pub fn new(
        limits: SearchLimits,
        board: &'a Board,
        team: &'a Team,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        let budget = limits.clock.map(|clock| Budget::new(clock, board));
        Self {
            observer,
            board,
            team,
            began: team.platform.now(),
            budget,
            node_limit,
            nodes: 0,
            nodes_shared: 0,
            next_check: fewest_nodes(budget).min(node_limit),
            stopped: false,
        }
    }

    /// An upper estimate of the search's nodes, used to size the transposition table.
    pub fn expected_nodes(&self) -> u64 {
        const NODES_PER_MILLISECOND: u64 = 4000;
        let in_time = |budget: Budget| budget.longest().as_millis() as u64 * NODES_PER_MILLISECOND;
        self.budget.map_or(u64::MAX, in_time).min(self.node_limit)
    }

    /// Stops the search at the usual time for a move, even in the middle of an iteration.
    pub fn forbid_overrun(&mut self) {
        self.budget = self.budget.map(Budget::without_overrun);
    }

    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check();
        }
    }

    /// Whether the search has been stopped. From then on, the scores that nodes return are
    /// meaningless and the search only unwinds.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Whether to begin another iteration.
    pub fn allows_more(&self, effort: Effort) -> bool {
        !self.stopped
            && (self.nodes < fewest_nodes(self.budget)
                || self.budget.is_none_or(|plan| plan.allows_more(effort, self.now())))
    }

    pub fn own_nodes(&self) -> u64 {
        self.nodes
    }

    /// Adds this thread's new nodes to the team's total, and returns that total.
    pub fn team_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.team.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub fn elapsed(&self) -> Duration {
        self.now() - self.began
    }

    fn now(&self) -> Timestamp {
        self.team.platform.now()
    }

    /// Polls the observer, and stops the search if it has reached a limit or been dismissed.
    #[cold]
    fn check(&mut self) {
        let nodes_left = self.node_limit.saturating_sub(self.team_nodes());
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS.min(nodes_left);
        match self.observer.interrupt() {
            Some(Interrupt::Stop) => self.stopped = true,
            Some(Interrupt::NewClock(clock)) => self.budget = Some(Budget::new(clock, self.board)),
            None => {}
        }
        self.stopped |= nodes_left == 0
            || self.team.dismissed.load(Relaxed)
            || self.budget.is_some_and(|budget| budget.is_spent(self.now()));
    }
}
