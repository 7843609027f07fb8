//! From the error of the network's predictions back to the slope of each weight.

use super::floats::Floats;
use super::forward::{Activity, POOL_SCALE, Pair, Side};
use super::sample::{Choice, Sample};
use crate::eval::network::{CHANNELS, Layout, Link, Part};
use crate::game::Colour;
use crate::lab::train::loss::Loss;
use crate::position::CellLines;
use crate::util::fastest;

/// How much a choice of move counts beside a value, whose slopes are far smaller.
pub const CHOICE_WEIGHT: f32 = 0.15;

pub struct Gradient {
    /// For each row of weights, summed over the samples.
    pub slopes: Vec<Floats>,
    pub loss: Loss,
    /// The features of the current sample's cells, and of its candidates.
    cells: Vec<Pair>,
    candidates: Vec<Pair>,
}

impl Gradient {
    pub fn new(layout: Layout) -> Self {
        let slopes = vec![Floats::ZERO; layout.rows()];
        Self { slopes, loss: Loss::default(), cells: Vec::new(), candidates: Vec::new() }
    }

    pub fn add(&mut self, samples: &[Sample], rows: &[Floats], layout: Layout) {
        fastest!(|_| {
            for sample in samples {
                self.add_sample(sample, Side::new(rows, layout, sample.mover));
            }
        });
    }

    #[inline(always)]
    fn add_sample(&mut self, sample: &Sample, weights: Side) {
        let activity = weights.activity(sample, &mut self.cells);
        let mut first_slopes = Floats::ZERO;
        if let Some(target) = sample.win_chance {
            let slope = self.loss.add_value(weights.value(sample, &activity), target);
            first_slopes += self.back_from_value(slope, &activity, weights);
        }
        if let Some(choice) = &sample.choice {
            first_slopes += self.back_from_choice(choice, &activity, weights);
        }
        let first_slopes = first_slopes.where_active(activity.first);
        self.slopes[weights.index(Part::OwnThreats, sample.threats[0])] += first_slopes;
        self.slopes[weights.index(Part::TheirThreats, sample.threats[1])] += first_slopes;
        self.slopes[weights.index(Part::TableValue, 0)] +=
            first_slopes * sample.heard_table_value();

        for side in 0..2 {
            let matrix = weights.index(Part::First, side * CHANNELS);
            let slopes = self.back_through(matrix, activity.pooled[side], first_slopes, weights);
            self.back_from_pool(slopes * POOL_SCALE, sample, side, weights);
        }
    }

    #[inline(always)]
    fn back_from_pool(&mut self, slopes: Floats, sample: &Sample, side: usize, weights: Side) {
        let viewer = weights.viewers[side];
        for (&lines, features) in sample.cells.iter().zip(&self.cells) {
            add_to_lines(&mut self.slopes, lines, viewer, slopes.where_active(features[side]));
        }
        for junction in sample.junctions.iter().filter(|junction| junction.side == side) {
            let slopes = slopes.where_active(weights.junction_features(junction));
            add_to_lines(&mut self.slopes, junction.lines, viewer, slopes);
            self.add_to_links(junction.links, side, slopes, weights);
        }
    }

    #[inline(always)]
    fn add_to_links(&mut self, links: [Link; 4], side: usize, slopes: Floats, weights: Side) {
        for link in links {
            self.slopes[weights.link_index(link, side)] += slopes;
        }
    }

    /// Gives the slopes of the first layer.
    #[inline(always)]
    fn back_from_value(&mut self, slope: f32, activity: &Activity, weights: Side) -> Floats {
        self.slopes[weights.index(Part::Verdict, 0)] += activity.second * slope;
        let slopes = (weights.row(Part::Verdict, 0) * slope).where_active(activity.second);
        self.slopes[weights.index(Part::SecondBias, 0)] += slopes;
        self.back_through(weights.index(Part::Second, 0), activity.first, slopes, weights)
    }

    /// Gives the slopes of the first layer.
    #[inline(always)]
    fn back_from_choice(&mut self, choice: &Choice, activity: &Activity, weights: Side) -> Floats {
        let query = weights.query(activity);
        let mut logits = Vec::with_capacity(choice.shortlist.len() + 1);
        self.candidates.clear();
        for candidate in &choice.shortlist {
            let (features, logit) = weights.score(candidate, &query);
            self.candidates.push(features);
            logits.push(logit);
        }
        logits.push(choice.rest);
        self.loss.add_choice(&mut logits, choice.best);

        let mut first_slopes = Floats::ZERO;
        for (side, query) in query.into_iter().enumerate() {
            let mut query_slopes = Floats::ZERO;
            for (index, candidate) in choice.shortlist.iter().enumerate() {
                let (features, slope) =
                    (self.candidates[index][side], logits[index] * CHOICE_WEIGHT);
                query_slopes += features * slope;
                let slopes = (query * slope).where_active(features);
                add_to_lines(&mut self.slopes, candidate.lines, weights.viewers[side], slopes);
                if side == 0 {
                    self.add_to_links(candidate.links, side, slopes, weights);
                }
                for (age, &nearness) in candidate.nearness.iter().enumerate() {
                    self.slopes[weights.nearness_index(age, nearness, side)] += slopes;
                }
            }
            self.slopes[weights.index(Part::QueryBias, side)] += query_slopes;
            let matrix = weights.index(Part::Query, side * CHANNELS);
            first_slopes += self.back_through(matrix, activity.first, query_slopes, weights);
        }
        first_slopes
    }

    /// Takes the slopes of a matrix's outputs back to its weights, and gives those of its inputs.
    #[inline(always)]
    fn back_through(
        &mut self,
        matrix: usize,
        inputs: Floats,
        slopes: Floats,
        weights: Side,
    ) -> Floats {
        let mut input_slopes = Floats::ZERO;
        for (channel, &input) in inputs.0.iter().enumerate() {
            self.slopes[matrix + channel] += slopes * input;
            input_slopes.0[channel] = weights.rows[matrix + channel].dot(slopes);
        }
        input_slopes
    }
}

#[inline(always)]
fn add_to_lines(all: &mut [Floats], lines: CellLines, viewer: Colour, slopes: Floats) {
    for line in lines.0 {
        all[line.sight(viewer)] += slopes;
    }
}
