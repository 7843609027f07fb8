//! The prover's memory, which all threads share: its nodes, and the plans that it has made.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::node::Node;
use super::plan::Defences;
use crate::util::{FastMap, FastSet, fast_hash};

/// The number of parts that are locked and thinned out separately.
const SHARDS: usize = 64;
/// The memory of a node and of a plan's part, on average, with the allocator's overhead and a share
/// of a map that has just grown.
const BYTES_OF_A_NODE: usize = 850;
const BYTES_OF_DEFENCES: usize = 200;

pub struct Table {
    /// By the keys of their positions.
    nodes: [Mutex<FastMap<u64, Node>>; SHARDS],
    /// One copy of each part of a plan. The same short win serves after hundreds of defences, so this
    /// saves nine tenths of the plans' memory.
    plans: [Mutex<FastSet<Arc<Defences>>>; SHARDS],
    plan_count: AtomicUsize,
    /// The limit for the nodes and the plans together.
    bytes: usize,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self {
            nodes: std::array::from_fn(|_| Mutex::default()),
            plans: std::array::from_fn(|_| Mutex::default()),
            plan_count: AtomicUsize::new(0),
            bytes,
        }
    }

    /// Runs `work` on a node, if the table has it. Other threads may wait, so it must be quick.
    pub fn with<T>(&self, key: u64, work: impl FnOnce(&mut Node) -> T) -> Option<T> {
        shard(&self.nodes, key).get_mut(&key).map(work)
    }

    /// Adds a node, unless another thread has just done so.
    pub fn insert(&self, key: u64, node: Node) {
        let room = self.bytes.saturating_sub(self.plan_bytes()).max(self.bytes / 8);
        let mut nodes = shard(&self.nodes, key);
        if nodes.len() > room / BYTES_OF_A_NODE / SHARDS {
            drop_cheaper_half(&mut nodes);
        }
        nodes.entry(key).or_insert(node);
    }

    /// The stored copy of a plan's part.
    pub fn share(&self, defences: Defences) -> Arc<Defences> {
        let mut plans = shard(&self.plans, fast_hash(&defences));
        if let Some(known) = plans.get(&defences) {
            return Arc::clone(known);
        }
        if plans.len() == plans.capacity() {
            self.drop_unused(&mut plans);
            // Leave room for half as many again, or the next sweep would come too soon.
            let half = plans.len() / 2;
            plans.reserve(half);
        }
        let defences = Arc::new(defences);
        plans.insert(Arc::clone(&defences));
        self.plan_count.fetch_add(1, Relaxed);
        defences
    }

    /// Whether the plans that are in use nearly fill the memory, so that the search has to end.
    pub fn is_full(&self) -> bool {
        if self.plan_bytes() <= self.bytes / 8 * 7 {
            return false;
        }
        // Dropping a plan can leave its parts unused, so the sweep is repeated.
        let mut before = usize::MAX;
        while self.plan_bytes() < std::mem::replace(&mut before, self.plan_bytes()) {
            self.plans.iter().for_each(|plans| self.drop_unused(&mut lock(plans)));
        }
        self.plan_bytes() > self.bytes / 8 * 7
    }

    /// Copies of the nodes that have had at least so much work, in the order of their keys.
    #[cfg(feature = "tools")]
    pub fn nodes_with_work(&self, least: f32) -> Vec<(u64, Node)> {
        let mut chosen = Vec::new();
        for nodes in &self.nodes {
            let nodes = lock(nodes);
            let dear = nodes.iter().filter(|(_, node)| node.work >= least);
            chosen.extend(dear.map(|(&key, node)| (key, node.clone())));
        }
        chosen.sort_by_key(|&(key, _)| key);
        chosen
    }

    fn plan_bytes(&self) -> usize {
        BYTES_OF_DEFENCES * self.plan_count.load(Relaxed)
    }

    fn drop_unused(&self, plans: &mut FastSet<Arc<Defences>>) {
        let before = plans.len();
        plans.retain(|plan| Arc::strong_count(plan) > 1);
        self.plan_count.fetch_sub(before - plans.len(), Relaxed);
    }
}

fn shard<T>(shards: &[Mutex<T>; SHARDS], key: u64) -> MutexGuard<'_, T> {
    lock(&shards[(key >> 32) as usize % SHARDS])
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Drops the nodes that took the least work, except those that a thread is in. A node's parent keeps
/// its cost or its plan, so little is lost.
fn drop_cheaper_half(nodes: &mut FastMap<u64, Node>) {
    let mut works: Vec<f32> = nodes.values().map(|node| node.work).collect();
    let median = *works.select_nth_unstable_by(nodes.len() / 2, f32::total_cmp).1;
    nodes.retain(|_, node| node.work > median || node.edges.iter().any(|edge| edge.busy > 0));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cell;
    use crate::search::prover::Attack;

    #[test]
    fn only_the_plans_in_use_fill_the_memory() {
        let (table, mut plan) =
            (Table::new(100 * BYTES_OF_DEFENCES), Attack { cell: Cell::default(), then: None });
        for _ in 0..100 {
            let share = || table.share(Defences::new(Some(plan.clone()), Vec::new()));
            assert!(Arc::ptr_eq(&share(), &share()));
            plan.then = Some(share());
        }
        assert!(table.is_full());
        drop(plan);
        assert!(!table.is_full());
    }
}
