//! Training samples: the network's inputs for a position, and its targets.
//!
//! The network corrects the classical evaluation, which is made of look-up tables. The trainer counts
//! all scores in nats: one nat multiplies the odds by e.

use crate::eval::nnue::{CLASSICAL_VALUE_BITS, Link, NEAR_MOVES, Support, junctions};
use crate::eval::{Evaluator, Nearness, POLICY_PER_NAT, Score, risk_by_tension, shortlist};
use crate::game::{Cell, Colour, Rule};
use crate::lab::train::targets::{Step, TrainingGame};
use crate::position::{CellLines, CellSet, Duty, LineId, LineTable, Plane, Position};
use crate::util::fastest;

/// The network learns to score the moves whose classical score is within this of the best.
pub const SHORTLIST_GAP: u8 = 4 * POLICY_PER_NAT as u8;

pub struct Sample {
    pub mover: Colour,
    /// The mover's threats, then the opponent's.
    pub threats: [usize; 2],
    /// The free cells that have a stone nearby on one of their four lines. The others add nothing.
    pub cells: Vec<CellLines>,
    pub junctions: Vec<Junction>,
    /// The classical value in nats.
    pub classical_value: f32,
    /// The first guess of how far a search will fall short of the value, in nats. It comes from
    /// [`risk_by_tension`], and the network learns a correction to it.
    pub guessed_risk: f32,
    /// The target for the value, if this position teaches one.
    pub win_chance: Option<f32>,
    /// The search's score in nats, which gives the target for the risk.
    pub score: Option<f32>,
    /// The target for the policy.
    pub choice: Option<PolicyTarget>,
}

impl Sample {
    /// The classical value, clamped as it is for the engine's first layer.
    pub fn classical_value_input(&self) -> f32 {
        let limit = f32::from(i16::MAX) / (1 << CLASSICAL_VALUE_BITS) as f32;
        self.classical_value.clamp(-limit, limit)
    }
}

/// A free cell where one side makes a three or a four, and also builds on another line.
pub struct Junction {
    /// Whose junction it is: 0 for the mover, and 1 for the opponent.
    pub side: usize,
    pub lines: CellLines,
    /// For each direction, the cell's pattern together with the threats near it on that line.
    pub links: [Link; 4],
    pub supports: [Support; 4],
}

/// The moves that the policy chooses among, and which of them was best.
pub struct PolicyTarget {
    pub shortlist: Vec<Candidate>,
    /// The logit of all other moves together. They keep their classical scores.
    pub rest: f32,
    /// The best move's place in the shortlist, or the list's length if it is among the rest.
    pub best: usize,
}

/// The network's inputs for one move of the shortlist.
pub struct Candidate {
    pub lines: CellLines,
    /// As for a junction, and seen from the mover's side.
    pub links: [Link; 4],
    /// As the mover sees them, and as the opponent does.
    pub supports: [[Support; 4]; 2],
    /// Where the move lies relative to each of the last few moves.
    pub nearness: [Nearness; NEAR_MOVES],
    /// The classical policy score in nats.
    pub classical_score: f32,
}

/// Turns games into samples.
pub struct Sampler<'a> {
    evaluator: &'a Evaluator,
    /// Whether each line feature has any stones.
    has_stones: Vec<bool>,
    /// The exponential of each policy score, taken in nats.
    odds: [f64; 256],
}

impl<'a> Sampler<'a> {
    pub fn new(rule: Rule, evaluator: &'a Evaluator) -> Self {
        let features = LineTable::of(rule).described_features();
        let odds = std::array::from_fn(|score| (score as f64 / f64::from(POLICY_PER_NAT)).exp());
        Self {
            evaluator,
            has_stones: features.map(|described| described.feature.has_stones()).collect(),
            odds,
        }
    }

    pub fn samples(&self, game: &TrainingGame) -> Vec<Sample> {
        let mut samples = Vec::new();
        game.replay(self.evaluator, |position, duty, step| {
            samples.push(self.sample(position, duty, step));
        });
        samples
    }

    pub fn sample(&self, position: &Position, duty: &Duty, step: &Step) -> Sample {
        let mover = position.to_move();
        Sample {
            mover,
            threats: [mover, !mover].map(|colour| position.threats(colour).short_of_five()),
            cells: self.cells_near_stones(position),
            junctions: junctions_of(position),
            classical_value: in_nats(self.evaluator.value(position).points()),
            guessed_risk: in_nats(risk_by_tension(position)),
            win_chance: step.win_chance,
            score: step.score.map(|score| in_nats(score.points())),
            choice: step.best.and_then(|best| self.choice(position, duty, best)),
        }
    }

    fn cells_near_stones(&self, position: &Position) -> Vec<CellLines> {
        let (mut cells, mut count) = ([CellLines::default(); Cell::SLOTS], 0);
        // Every cell is written, and only those with stones are counted. An `if` would often be
        // mispredicted, and cost a fifth of the training's time.
        for cell in position.free_cells().iter() {
            cells[count] = position.lines_through(cell);
            let has_stones =
                |any: bool, line: LineId| any | self.has_stones[line.feature(Colour::Black)];
            count += usize::from(cells[count].0.into_iter().fold(false, has_stones));
        }
        cells[..count].to_vec()
    }

    fn choice(&self, position: &Position, duty: &Duty, best: Cell) -> Option<PolicyTarget> {
        let mut scores = Plane::ZERO;
        self.evaluator.score_moves(position, duty, &mut scores);
        if scores[best] == 0 {
            return None;
        }
        let listed = shortlist(&scores, SHORTLIST_GAP);
        let nats = |cell: Cell| f32::from(scores[cell]) / POLICY_PER_NAT as f32;
        let odds = |cells: CellSet| {
            cells.iter().map(|cell| self.odds[usize::from(scores[cell])]).sum::<f64>()
        };
        // This is minus infinity if the shortlist has every move.
        let rest = (odds(scores.cells_above(0)) - odds(listed)).max(0.0).ln() as f32;
        let mover = position.to_move();
        let candidate = |cell: Cell| Candidate {
            lines: position.lines_through(cell),
            links: Link::through(position, cell, mover),
            supports: [mover, !mover].map(|viewer| Support::through(position, cell, viewer)),
            nearness: std::array::from_fn(|age| Nearness::between(cell, position.recent()[age])),
            classical_score: nats(cell),
        };
        Some(PolicyTarget {
            shortlist: listed.iter().map(candidate).collect(),
            rest,
            best: listed.iter().take_while(|&cell| cell != best).count(),
        })
    }
}

fn in_nats(points: i32) -> f32 {
    points as f32 / Score::POINTS_PER_NAT as f32
}

fn junctions_of(position: &Position) -> Vec<Junction> {
    let viewers = [position.to_move(), !position.to_move()].into_iter().enumerate();
    let of_viewer = |(side, viewer): (usize, Colour)| {
        fastest!(|cpu| junctions(cpu, position, viewer)).iter().map(move |cell| Junction {
            side,
            lines: position.lines_through(cell),
            links: Link::through(position, cell, viewer),
            supports: Support::through(position, cell, viewer),
        })
    };
    viewers.flat_map(of_viewer).collect()
}
