//! The classical evaluation: a value and a policy that are sums of pattern weights.

use super::nearness::NearnessBonus;
use super::nnue::Nnue;
use super::{ClassicalPart, Score, VALUE_PARTS, Weights};
use crate::game::{Board, ByColour, Cell, Colour, Rule};
use crate::position::{
    Contribution, Duty, Plane, Position, RECENT_MOVES, Rows, Threats, WorthTable,
};

/// One rule's weights, arranged for the search.
pub struct Evaluator {
    rule: Rule,
    worths: WorthTable,
    standoffs: ByColour<Vec<i16>>,
    bonuses: ByColour<[NearnessBonus; RECENT_MOVES]>,
    pub(super) network: Option<Nnue>,
}

impl Evaluator {
    pub fn new(rule: Rule, weights: &Weights) -> Self {
        let worths = WorthTable::new(rule, |owner, mover, code| {
            let (value, score) = match owner == mover {
                true => (ClassicalPart::OwnValue, ClassicalPart::Attack),
                false => (ClassicalPart::TheirValue, ClassicalPart::Defence),
            };
            let weight = |part: ClassicalPart| weights.part(mover, part)[code.index()];
            Contribution {
                value: weight(value).clamp(-Contribution::MAX_VALUE, Contribution::MAX_VALUE),
                policy: weight(score).clamp(0, Contribution::MAX_POLICY.into()) as u8,
            }
        });
        let bonuses = |mover: Colour| {
            let (by_age, _) = weights.part(mover, ClassicalPart::Nearness).as_chunks();
            std::array::from_fn(|age| NearnessBonus::new(&by_age[age]))
        };
        Self {
            rule,
            worths,
            standoffs: ByColour::from_fn(|mover| {
                weights.part(mover, ClassicalPart::Standoff).to_vec()
            }),
            bonuses: ByColour::from_fn(bonuses),
            network: weights.network.as_ref().map(|stored| Nnue::new(rule, stored)),
        }
    }

    pub fn embedded(rule: Rule) -> Self {
        Self::new(rule, &Weights::embedded(rule))
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn position(&self, board: &Board) -> Position<'_> {
        assert_eq!(board.rule, self.rule);
        Position::new(board, &self.worths)
    }

    /// The classical value for the side to move.
    pub fn value(&self, position: &Position) -> Score {
        let standoff = self.standoffs[position.to_move()][standoff_index(position)];
        Score::estimate((position.value_sum() + i32::from(standoff)) / VALUE_PARTS)
    }

    /// The classical policy: a score above zero for each move that the duty allows, and else zero.
    pub fn score_moves(&self, position: &Position, duty: &Duty, scores: &mut Plane) {
        match duty {
            Duty::Free => {
                scores.set_to_sum(position.policies(), self.bonuses_around_recent_moves(position));
            }
            Duty::Defend { moves, .. } => {
                scores.clear();
                moves.iter().for_each(|cell| scores[cell] = self.score_move(position, cell));
            }
        }
    }

    /// The classical policy score of one free cell.
    pub fn score_move(&self, position: &Position, cell: Cell) -> u8 {
        let bonuses = self.bonuses_around_recent_moves(position).into_iter();
        bonuses
            .fold(position.policies()[cell], |sum, bonus| sum.saturating_add(bonus[cell.index()]))
    }

    fn bonuses_around_recent_moves(&self, position: &Position) -> [&Rows; RECENT_MOVES] {
        let (bonuses, recent) = (&self.bonuses[position.to_move()], position.recent());
        std::array::from_fn(|age| bonuses[age].around(recent[age]))
    }
}

/// A first estimate of the risk, which the network corrects. The risk is the expected number of
/// points by which a search falls below the static score, where a higher result counts as zero.
pub fn risk_by_tension(position: &Position) -> i32 {
    50 + 10 * position.tension() as i32
}

/// An index for the combination of threats that the two sides can make. It has its own weight,
/// because a sum over single cells cannot tell who has the initiative.
pub fn standoff_index(position: &Position) -> usize {
    let state = |colour: Colour| position.threats(colour).short_of_five();
    state(position.to_move()) * Threats::STATES_SHORT_OF_FIVE + state(!position.to_move())
}
