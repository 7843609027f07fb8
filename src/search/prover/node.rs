//! What the prover knows about one position, and what to do there next.

use super::cost::{self, Cost};
use super::plan::Attack;
use crate::game::Cell;

/// An attacker's node gets a wider search for a VCF after this much work, and again whenever the
/// work has grown fourfold.
const FIRST_WIDE_VCF: f32 = 400.0;

/// How far the proof of a position or a move has come.
#[derive(Clone, Debug)]
pub enum Status {
    Open(Cost),
    Won(Attack),
    /// The attack fails, at least within the plies that it may take.
    Failed,
}

/// A move that has been chosen for searching.
#[derive(Clone, Debug)]
pub struct Edge {
    /// `None` for the defender's pass.
    pub cell: Option<Cell>,
    pub status: Status,
    /// A plan that won in a similar position, for the search to try first.
    pub hint: Option<Attack>,
    /// See [`cost::weight_of_attack`]. It is 1 for a defence.
    pub weight: f32,
    /// The nodes that have been spent on the move.
    pub work: f32,
    /// The threads that are searching it.
    pub busy: u16,
}

/// An attacker's move that has not been searched yet.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// `None` stands for all the moves that have not been listed, from this gap on.
    pub cell: Option<Cell>,
    /// How far its policy score lies below the best one.
    pub gap: u8,
}

#[derive(Clone, Debug)]
pub enum Turn {
    Attacker {
        /// The likeliest is last.
        candidates: Vec<Candidate>,
        /// The cost by the static score.
        first_cost: Cost,
        next_wide_vcf: f32,
    },
    Defender(Listing),
}

/// Which of the defences a node has edges for. It starts with the pass and the likeliest defences,
/// and learns which others it needs once those are beaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// The likeliest, against a threat of a VCF. Few remain.
    AgainstThreat,
    /// The likeliest, after a quiet move. Dozens remain.
    AfterQuietMove,
    Complete,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub status: Status,
    pub turn: Turn,
    pub edges: Vec<Edge>,
    pub work: f32,
}

/// The next thing to do in an open node.
pub enum Step {
    /// Search an edge, until its cost reaches the limit.
    Search { index: usize, edge: Edge, limit: Cost },
    /// List more of the attacker's moves, beyond this gap.
    Widen(u8),
    /// Search for a VCF, with a share of this much work.
    WideVcf(f32),
    /// List the remaining defences, as all these edges are won.
    ListDefences(Vec<Edge>),
    /// Make the plan, as these edges are all that is needed, and are won.
    Conclude(Vec<Edge>),
}

impl Edge {
    pub fn new(cell: Option<Cell>, cost: Cost, hint: Option<Attack>) -> Self {
        Self { cell, status: Status::Open(cost), hint, weight: 1.0, work: 0.0, busy: 0 }
    }

    pub fn cost(&self) -> Option<Cost> {
        if let Status::Open(cost) = self.status { Some(cost) } else { None }
    }

    pub fn plan(&self) -> Option<&Attack> {
        if let Status::Won(plan) = &self.status { Some(plan) } else { None }
    }

    /// The cost of an attacker's move, as it is compared with the others.
    fn price(&self) -> Option<Cost> {
        Some((self.cost()? + cost::toll(self.work)) * self.weight)
    }
}

impl Turn {
    /// The attacker's turn, with no move listed yet.
    pub fn attacker(first_cost: Cost, work: f32) -> Self {
        let candidates = vec![Candidate { cell: None, gap: 0 }];
        Self::Attacker { candidates, first_cost, next_wide_vcf: FIRST_WIDE_VCF.max(work) }
    }
}

impl Node {
    pub fn new(turn: Turn, edges: Vec<Edge>) -> Self {
        let mut node = Self { status: Status::Failed, turn, edges, work: 0.0 };
        node.update();
        node
    }

    /// Derives the status from the edges.
    pub fn update(&mut self) {
        self.settle(match self.turn {
            Turn::Attacker { .. } => self.status_for_attacker(),
            Turn::Defender(listing) => self.status_for_defender(listing),
        });
    }

    /// Sets the status. A node that is decided gives up its moves, to free their memory.
    pub fn settle(&mut self, status: Status) {
        if !matches!(status, Status::Open(_)) {
            (self.edges, self.turn) = (Vec::new(), Turn::Defender(Listing::Complete));
        }
        self.status = status;
    }

    pub fn has_edge(&self, cell: Option<Cell>) -> bool {
        self.edges.iter().any(|edge| edge.cell == cell)
    }

    /// The next step in an open node, whose own cost is to stay below `limit`.
    pub fn next_step(&mut self, limit: Cost) -> Step {
        match &mut self.turn {
            Turn::Attacker { next_wide_vcf, .. } if self.work >= *next_wide_vcf => {
                *next_wide_vcf = 4.0 * self.work;
                Step::WideVcf(self.work)
            }
            Turn::Attacker { .. } => self.cheapest_attack(limit / cost::FACTOR_OF_AN_ATTACK),
            &mut Turn::Defender(listing) => match self.likeliest_defence(limit) {
                Some(step) => step,
                None if listing == Listing::Complete => Step::Conclude(self.edges.clone()),
                None => Step::ListDefences(self.edges.clone()),
            },
        }
    }

    /// The attacker needs one move to win, so the node costs what its cheapest does.
    fn status_for_attacker(&self) -> Status {
        if let Some(plan) = self.edges.iter().find_map(Edge::plan) {
            return Status::Won(plan.clone());
        }
        let next = self.next_candidate();
        let cheapest = self.edges.iter().chain(&next).filter_map(Edge::price).reduce(f32::min);
        cheapest.map_or(Status::Failed, |cost| Status::Open(cost * cost::FACTOR_OF_AN_ATTACK))
    }

    /// Every defence has to be beaten, so their costs add up. The node stays open when all its edges
    /// are won, until the search has made its plan.
    fn status_for_defender(&self, listing: Listing) -> Status {
        let mut sum = 0.0;
        for edge in &self.edges {
            let stands_for_many = edge.cell.is_none() && listing == Listing::AfterQuietMove;
            sum += match &edge.status {
                Status::Failed => return Status::Failed,
                Status::Open(cost) if stands_for_many => cost::UNLISTED_DEFENCES * cost,
                Status::Won(plan) if stands_for_many => {
                    cost::UNLISTED_DEFENCES * plan.size() as f32
                }
                Status::Open(cost) => *cost,
                Status::Won(_) => 0.0,
            };
        }
        Status::Open(sum.min(cost::MOST))
    }

    fn next_candidate(&self) -> Option<Edge> {
        let Turn::Attacker { candidates, first_cost, .. } = &self.turn else { return None };
        let Candidate { cell, gap } = *candidates.last()?;
        let edge = Edge::new(cell, cost::of_attack(*first_cost, gap), None);
        Some(Edge { weight: cost::weight_of_attack(gap), ..edge })
    }

    fn cheapest_attack(&mut self, limit: Cost) -> Step {
        let next = self.next_candidate();
        let prices = self.edges.iter().chain(&next).map(Edge::price).enumerate();
        let open = prices.filter_map(|(index, price)| Some((index, price?)));
        let (index, _) = open.min_by(|one, other| one.1.total_cmp(&other.1)).expect("it is open");
        if let (Some(next), Turn::Attacker { candidates, .. }) = (next, &mut self.turn)
            && index == self.edges.len()
        {
            if next.cell.is_none() {
                return Step::Widen(candidates[candidates.len() - 1].gap);
            }
            candidates.pop();
            self.edges.reserve_exact(1);
            self.edges.push(next);
        }
        let next = self.next_candidate();
        let others = self.edges.iter().chain(&next).enumerate().filter(|other| other.0 != index);
        let second = others.filter_map(|(_, edge)| edge.price()).fold(Cost::INFINITY, f32::min);
        let Edge { work, weight, .. } = self.edges[index];
        self.search(index, limit.min(cost::patience(work) * second) / weight - cost::toll(work))
    }

    /// The defence that is likeliest to hold is the one with the highest cost for the work that it
    /// has had. Threads keep out of each other's defences, since all have to be beaten anyway.
    fn likeliest_defence(&mut self, limit: Cost) -> Option<Step> {
        const HEAD_START: f32 = 20.0;
        let urgency = |edge: &Edge| {
            Some((
                std::cmp::Reverse(edge.busy),
                (edge.cost()? / (edge.work + HEAD_START)).to_bits(),
            ))
        };
        let open = self.edges.iter().enumerate().filter_map(|(at, it)| Some((urgency(it)?, at)));
        let (_, index) = open.max()?;
        let Status::Open(total) = self.status else { return None };
        Some(self.search(index, limit - total + self.edges[index].cost()?))
    }

    fn search(&mut self, index: usize, limit: Cost) -> Step {
        self.edges[index].busy += 1;
        Step::Search { index, edge: self.edges[index].clone(), limit }
    }

    /// Takes in the result of a [`Step::Search`]. Another thread may have changed the node since.
    pub fn take_result(&mut self, index: usize, cell: Option<Cell>, status: Status, work: f32) {
        self.work += work;
        if let Some(edge) = self.edges.get_mut(index).filter(|edge| edge.cell == cell) {
            (edge.busy, edge.work) = (edge.busy.saturating_sub(1), edge.work + work);
            if edge.cost().is_some() {
                edge.status = status;
            }
            self.update();
        }
    }
}
