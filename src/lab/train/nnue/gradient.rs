//! The backward pass: from the errors of the network's predictions to each weight's gradient.

use super::floats::Floats;
use super::forward::{ACCUMULATOR_SCALE, Activations, Pair, SideWeights};
use super::sample::{PolicyTarget, Sample};
use crate::eval::nnue::{CHANNELS, CellRole, Layout, Link, Part};
use crate::game::Colour;
use crate::lab::train::loss::Loss;
use crate::position::CellLines;
use crate::util::fastest;

/// The weight of the policy loss. It is below 1 because the value's gradients are far smaller.
pub const CHOICE_WEIGHT: f32 = 0.15;
/// The weight of the risk loss. It is tiny because that error is mostly noise, which would disturb
/// the layers that the value shares.
pub const RISK_WEIGHT: f32 = 0.01;

/// Sums the gradients and the loss over some samples.
pub struct Backprop {
    /// For each row of weights, summed over the samples.
    pub gradients: Vec<Floats>,
    pub loss: Loss,
    /// The features of the current sample's cells, and of its candidates.
    cells: Vec<Pair>,
    candidates: Vec<Pair>,
}

impl Backprop {
    pub fn new(layout: Layout) -> Self {
        let gradients = vec![Floats::ZERO; layout.rows()];
        Self { gradients, loss: Loss::default(), cells: Vec::new(), candidates: Vec::new() }
    }

    pub fn add(&mut self, samples: &[Sample], rows: &[Floats], layout: Layout) {
        fastest!(|_| {
            for sample in samples {
                self.add_sample(sample, SideWeights::new(rows, layout, sample.mover));
            }
        });
    }

    #[inline(always)]
    fn add_sample(&mut self, sample: &Sample, weights: SideWeights) {
        let activations = weights.activations(sample, &mut self.cells);
        let mut first_gradients = Floats::ZERO;
        let value = weights.value(sample, &activations);
        if let Some(target) = sample.win_chance {
            let gradient = self.loss.add_value(value, target);
            first_gradients += self.back_from_value(gradient, &activations, weights);
        }
        if let Some(score) = sample.score {
            let error =
                self.loss.add_risk(weights.risk(sample, &activations), shortfall(value, score));
            let gradient = error * RISK_WEIGHT;
            self.gradients[weights.index(Part::RiskHead, 0)] += activations.first * gradient;
            first_gradients += weights.row(Part::RiskHead, 0) * gradient;
        }
        if let Some(choice) = &sample.choice {
            first_gradients += self.back_from_choice(choice, &activations, weights);
        }
        let first_gradients = first_gradients.where_active(activations.first);
        self.gradients[weights.index(Part::OwnThreats, sample.threats[0])] += first_gradients;
        self.gradients[weights.index(Part::TheirThreats, sample.threats[1])] += first_gradients;
        self.gradients[weights.index(Part::ClassicalValue, 0)] +=
            first_gradients * sample.classical_value_input();

        for side in 0..2 {
            let matrix = weights.index(Part::First, side * CHANNELS);
            let gradients =
                self.back_through(matrix, activations.accumulated[side], first_gradients, weights);
            self.back_from_accumulator(gradients * ACCUMULATOR_SCALE, sample, side, weights);
        }
    }

    #[inline(always)]
    fn back_from_accumulator(
        &mut self,
        gradients: Floats,
        sample: &Sample,
        side: usize,
        weights: SideWeights,
    ) {
        let viewer = weights.viewers[side];
        for (&lines, features) in sample.cells.iter().zip(&self.cells) {
            add_to_lines(
                &mut self.gradients,
                lines,
                viewer,
                gradients.where_active(features[side]),
            );
        }
        for junction in sample.junctions.iter().filter(|junction| junction.side == side) {
            let gradients = gradients.where_active(weights.junction_features(junction));
            add_to_lines(&mut self.gradients, junction.lines, viewer, gradients);
            self.add_to_links(junction.links, side, gradients, weights);
            for support in junction.supports {
                self.gradients[weights.support_index(support, CellRole::Junction, side)] +=
                    gradients;
            }
        }
    }

    #[inline(always)]
    fn add_to_links(
        &mut self,
        links: [Link; 4],
        side: usize,
        gradients: Floats,
        weights: SideWeights,
    ) {
        for link in links {
            self.gradients[weights.link_index(link, side)] += gradients;
        }
    }

    /// Backpropagates the value's gradient, and returns the first layer's gradients.
    #[inline(always)]
    fn back_from_value(
        &mut self,
        gradient: f32,
        activations: &Activations,
        weights: SideWeights,
    ) -> Floats {
        self.gradients[weights.index(Part::ValueHead, 0)] += activations.second * gradient;
        let gradients =
            (weights.row(Part::ValueHead, 0) * gradient).where_active(activations.second);
        self.gradients[weights.index(Part::SecondBias, 0)] += gradients;
        self.back_through(weights.index(Part::Second, 0), activations.first, gradients, weights)
    }

    /// Adds the policy loss, backpropagates it, and returns the first layer's gradients.
    #[inline(always)]
    fn back_from_choice(
        &mut self,
        choice: &PolicyTarget,
        activations: &Activations,
        weights: SideWeights,
    ) -> Floats {
        let query = weights.query(activations);
        let mut logits = Vec::with_capacity(choice.shortlist.len() + 1);
        self.candidates.clear();
        for candidate in &choice.shortlist {
            let (features, logit) = weights.score(candidate, &query);
            self.candidates.push(features);
            logits.push(logit);
        }
        logits.push(choice.rest);
        self.loss.add_choice(&mut logits, choice.best);

        let mut first_gradients = Floats::ZERO;
        for (side, query) in query.into_iter().enumerate() {
            let mut query_gradients = Floats::ZERO;
            for (index, candidate) in choice.shortlist.iter().enumerate() {
                let (features, gradient) =
                    (self.candidates[index][side], logits[index] * CHOICE_WEIGHT);
                query_gradients += features * gradient;
                let gradients = (query * gradient).where_active(features);
                add_to_lines(
                    &mut self.gradients,
                    candidate.lines,
                    weights.viewers[side],
                    gradients,
                );
                if side == 0 {
                    self.add_to_links(candidate.links, side, gradients, weights);
                }
                for support in candidate.supports[side] {
                    self.gradients[weights.support_index(support, CellRole::Move, side)] +=
                        gradients;
                }
                for (age, &nearness) in candidate.nearness.iter().enumerate() {
                    self.gradients[weights.nearness_index(age, nearness, side)] += gradients;
                }
            }
            self.gradients[weights.index(Part::PolicyBias, side)] += query_gradients;
            let matrix = weights.index(Part::PolicyHead, side * CHANNELS);
            first_gradients +=
                self.back_through(matrix, activations.first, query_gradients, weights);
        }
        first_gradients
    }

    /// Backpropagates through a matrix: adds to its weights' gradients, and returns its inputs'.
    #[inline(always)]
    fn back_through(
        &mut self,
        matrix: usize,
        inputs: Floats,
        gradients: Floats,
        weights: SideWeights,
    ) -> Floats {
        let mut input_gradients = Floats::ZERO;
        for (channel, &input) in inputs.0.iter().enumerate() {
            self.gradients[matrix + channel] += gradients * input;
            input_gradients.0[channel] = weights.rows[matrix + channel].dot(gradients);
        }
        input_gradients
    }
}

/// The risk's target: the nats by which a search fell short of the value.
#[inline(always)]
fn shortfall(value: f32, score: f32) -> f32 {
    /// Scores beyond this many nats all count as decided.
    const DECIDED: f32 = 5.5;
    /// The largest target, so that the few positions that turn out lost do not outweigh the rest.
    const MOST: f32 = 2.5;
    (value.min(DECIDED) - score.max(-DECIDED)).clamp(0.0, MOST)
}

#[inline(always)]
fn add_to_lines(all: &mut [Floats], lines: CellLines, viewer: Colour, gradients: Floats) {
    for line in lines.0 {
        all[line.feature(viewer)] += gradients;
    }
}
