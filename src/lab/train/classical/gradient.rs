//! The loss of the classical weights, and its gradient.

use anyhow::Result;

use super::model::Model;
use crate::eval::{ClassicalPart, Evaluator, Nearness, standoff_index};
use crate::game::Cell;
use crate::lab::train::loss::Loss;
use crate::lab::train::targets::TrainingGame;
use crate::position::{Code, Duty, Position, RECENT_MOVES};

/// The gradients and the loss, summed over some games.
pub struct Backprop {
    /// For each weight, summed over the positions.
    pub gradients: Vec<f32>,
    pub games: usize,
    pub loss: Loss,
}

/// A free cell and the two colours' codes on it.
#[derive(Clone, Copy)]
struct FreeCell {
    cell: Cell,
    own: Code,
    theirs: Code,
}

impl Backprop {
    pub fn over(
        games: impl ExactSizeIterator<Item = Result<TrainingGame>>,
        model: &Model,
        evaluator: &Evaluator,
    ) -> Result<Self> {
        let mut gradient =
            Self { gradients: vec![0.0; model.len()], games: games.len(), loss: Loss::default() };
        for game in games {
            game?.replay(evaluator, |position, duty, step| {
                let (free_cells, side) = (free_cells(position), model.side(position.to_move()));
                let mut fit = Fit {
                    nats: &model.nats()[side.clone()],
                    gradients: &mut gradient.gradients[side],
                    loss: &mut gradient.loss,
                };
                step.win_chance.inspect(|&target| fit.value(position, &free_cells, target));
                step.best.inspect(|&best| fit.choice(position, &free_cells, duty, best));
            });
        }
        Ok(gradient)
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.gradients.iter_mut().zip(other.gradients).for_each(|(sum, gradient)| *sum += gradient);
        self.games += other.games;
        self.loss += other.loss;
        self
    }
}

/// The weights and gradients of one side to move.
struct Fit<'a> {
    nats: &'a [f32],
    gradients: &'a mut [f32],
    loss: &'a mut Loss,
}

impl Fit<'_> {
    fn value(&mut self, position: &Position, free_cells: &[FreeCell], target: f32) {
        let logit: f32 = value_weights(position, free_cells).map(|index| self.nats[index]).sum();
        let gradient = self.loss.add_value(logit, target);
        value_weights(position, free_cells).for_each(|index| self.gradients[index] += gradient);
    }

    fn choice(&mut self, position: &Position, free_cells: &[FreeCell], duty: &Duty, best: Cell) {
        let options: Vec<FreeCell> =
            free_cells.iter().copied().filter(|free| duty.allows(free.cell)).collect();
        let Some(chosen) = options.iter().position(|free| free.cell == best) else { return };
        let weights: Vec<_> = options.iter().map(|&free| move_weights(position, free)).collect();
        let mut logits: Vec<f32> = weights
            .iter()
            .map(|indices| indices.iter().map(|&index| self.nats[index]).sum())
            .collect();
        self.loss.add_choice(&mut logits, chosen);
        for (gradient, indices) in logits.into_iter().zip(&weights) {
            indices.iter().for_each(|&index| self.gradients[index] += gradient);
        }
    }
}

fn free_cells(position: &Position) -> Vec<FreeCell> {
    let mover = position.to_move();
    let code = |cell: Cell, colour| position.shape(cell, colour).code();
    let free = |cell: Cell| FreeCell { cell, own: code(cell, mover), theirs: code(cell, !mover) };
    position.free_cells().iter().map(free).collect()
}

/// The indices of the weights whose sum is a position's value.
fn value_weights(position: &Position, free_cells: &[FreeCell]) -> impl Iterator<Item = usize> {
    let of_cell = |free: &FreeCell| {
        [
            ClassicalPart::OwnValue.start() + free.own.index(),
            ClassicalPart::TheirValue.start() + free.theirs.index(),
        ]
    };
    free_cells
        .iter()
        .flat_map(of_cell)
        .chain([ClassicalPart::Standoff.start() + standoff_index(position)])
}

/// The indices of the weights whose sum is a move's score.
fn move_weights(position: &Position, free: FreeCell) -> [usize; RECENT_MOVES + 2] {
    let mut indices = [ClassicalPart::Attack.start() + free.own.index(); _];
    indices[1] = ClassicalPart::Defence.start() + free.theirs.index();
    for (age, recent) in position.recent().into_iter().enumerate() {
        indices[2 + age] = ClassicalPart::Nearness.start()
            + age * Nearness::COUNT
            + Nearness::between(free.cell, recent).index();
    }
    indices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::samples::fixed_weights;
    use crate::eval::{POLICY_PER_NAT, Score};
    use crate::game::Rule;
    use crate::game::samples::random_board;
    use crate::util::Random;

    #[test]
    fn the_trainer_and_the_engine_compute_the_same_scores() {
        let mut random = Random::new(2);
        for rule in Rule::ALL {
            let weights = fixed_weights(rule);
            let (model, evaluator) = (Model::new(rule, &weights), Evaluator::new(rule, &weights));
            for _ in 0..50 {
                let position = evaluator.position(&random_board(&mut random, rule, 22, 40));
                let (free_cells, nats) =
                    (free_cells(&position), &model.nats()[model.side(position.to_move())]);

                let value: f32 =
                    value_weights(&position, &free_cells).map(|index| nats[index]).sum();
                let value = Score::estimate((value * Score::POINTS_PER_NAT as f32) as i32);
                assert!((value - evaluator.value(&position)).abs() <= 1);

                for free in free_cells {
                    let score: f32 =
                        move_weights(&position, free).iter().map(|&index| nats[index]).sum();
                    let score = (score * POLICY_PER_NAT as f32).round() as u8;
                    assert_eq!(score.saturating_add(1), evaluator.score_move(&position, free.cell));
                }
            }
        }
    }
}
