//! The classical weights while they are being fitted.
//!
//! Most codes are too rare to be fitted one by one, so the weights are factorised. A code's weight
//! is its starting value plus a sum of terms: one for each of its patterns, one for each pair of
//! them, and one of its own. All but the last are shared with other codes.

use std::collections::HashMap;
use std::ops::Range;

use crate::eval::{ClassicalPart, Nearness, POLICY_PER_NAT, Score, VALUE_PARTS, Weights};
use crate::game::{Colour, Rule};
use crate::lab::train::adam::Adam;
use crate::position::{Code, Contribution, Pattern, Threats};

/// Identifies a term by what the weights that share it have in common, within one part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TermKey {
    Pattern(u8),
    Pair(u8, u8),
    OwnThreats(usize),
    TheirThreats(usize),
    Itself(usize),
}

/// One fitted number, with the running means of Adam.
#[derive(Clone, Copy, Default)]
struct Term {
    value: f32,
    mean_gradient: f32,
    mean_square: f32,
    /// Adam's step size, in nats.
    rate: f32,
    /// The strength of the L2 penalty that pulls the term to zero, in units of one position's loss.
    l2_penalty: f32,
}

pub struct Model {
    start: Vec<f32>,
    /// The terms that make up each weight.
    recipes: Vec<Vec<usize>>,
    terms: Vec<Term>,
    /// The current weights, in nats.
    nats: Vec<f32>,
    steps: u32,
}

impl Model {
    pub fn new(rule: Rule, start: &Weights) -> Self {
        let sides = &Colour::BOTH[..if rule.treats_colours_alike() { 1 } else { 2 }];
        let mut model = Self {
            start: Vec::new(),
            recipes: Vec::new(),
            terms: Vec::new(),
            nats: Vec::new(),
            steps: 0,
        };
        for &mover in sides {
            for part in ClassicalPart::ALL {
                model.start.extend(
                    start
                        .part(mover, part)
                        .iter()
                        .map(|&weight| f32::from(weight) / units_per_nat(part)),
                );
                model.add_recipes(part);
            }
        }
        model.nats.clone_from(&model.start);
        model
    }

    fn add_recipes(&mut self, part: ClassicalPart) {
        let mut numbers = HashMap::new();
        for keys in keys_of_weights(part) {
            let number_of = |key: TermKey| {
                *numbers.entry(key).or_insert_with(|| {
                    self.terms.push(Term::new(part, key));
                    self.terms.len() - 1
                })
            };
            let recipe = keys.into_iter().map(number_of).collect();
            self.recipes.push(recipe);
        }
    }

    pub fn len(&self) -> usize {
        self.nats.len()
    }

    pub fn nats(&self) -> &[f32] {
        &self.nats
    }

    /// Where the set of weights for a side to move lies.
    pub fn side(&self, mover: Colour) -> Range<usize> {
        let start = mover as usize * ClassicalPart::TOTAL % self.len();
        start..start + ClassicalPart::TOTAL
    }

    /// Takes one step of Adam. The gradients come from `games` of the data set's `all_games`, and
    /// `progress` runs from 0 to 1 over the whole training.
    pub fn step(&mut self, gradients: &[f32], games: usize, all_games: usize, progress: f32) {
        const BETA2: f32 = 0.999;
        let mut of_terms = vec![0.0; self.terms.len()];
        for (recipe, gradient) in self.recipes.iter().zip(gradients) {
            recipe.iter().for_each(|&term| of_terms[term] += gradient);
        }
        self.steps += 1;
        let adam = Adam::at_step(self.steps, BETA2);
        let learning_rate = (1.0 - progress) * adam.gradient_scale;
        let share = games as f32 / all_games as f32;
        for (term, gradient) in self.terms.iter_mut().zip(of_terms) {
            let gradient = gradient + share * term.l2_penalty * term.value;
            let spread = adam.observe(gradient, &mut term.mean_gradient, &mut term.mean_square);
            // A term that occurs hundreds of times in a position needs that much smaller steps.
            let commonness = spread / (games as f32).sqrt();
            term.value -= learning_rate * term.rate * term.mean_gradient
                / (spread + 1e-6)
                / (1.0 + commonness);
        }
        for ((nats, start), recipe) in self.nats.iter_mut().zip(&self.start).zip(&self.recipes) {
            *nats = start + recipe.iter().map(|&term| self.terms[term].value).sum::<f32>();
        }
    }

    /// The weights in the engine's units.
    pub fn weights(&self) -> Weights {
        let sides = self.nats.chunks(ClassicalPart::TOTAL);
        let parts = sides
            .flat_map(|side| ClassicalPart::ALL.map(|part| quantised(part, &side[part.range()])));
        Weights::new(parts.flatten().collect()).expect("the model has the weights' layout")
    }
}

impl Term {
    fn new(part: ClassicalPart, key: TermKey) -> Self {
        let is_shared = !matches!(key, TermKey::Itself(_));
        let (rate, l2_penalty) = match part {
            ClassicalPart::OwnValue | ClassicalPart::TheirValue => {
                (0.002, if is_shared { 300.0 } else { 600.0 })
            }
            ClassicalPart::Standoff => (0.01, if is_shared { 3.0 } else { 30.0 }),
            ClassicalPart::Attack | ClassicalPart::Defence => {
                (0.01, if is_shared { 5.0 } else { 10.0 })
            }
            ClassicalPart::Nearness => (0.02, 1.0),
        };
        Self { rate, l2_penalty, ..Self::default() }
    }
}

fn keys_of_weights(part: ClassicalPart) -> Vec<Vec<TermKey>> {
    const STATES: usize = Threats::STATES_SHORT_OF_FIVE;
    let indices = 0..part.range().len();
    match part {
        ClassicalPart::Nearness => indices.map(|index| vec![TermKey::Itself(index)]).collect(),
        ClassicalPart::Standoff => indices
            .map(|index| {
                vec![
                    TermKey::OwnThreats(index / STATES),
                    TermKey::TheirThreats(index % STATES),
                    TermKey::Itself(index),
                ]
            })
            .collect(),
        _ => Code::all().map(keys_of_code).collect(),
    }
}

fn keys_of_code(patterns: [Pattern; 4]) -> Vec<TermKey> {
    let ranks = patterns.map(|pattern| pattern as u8);
    let pairs =
        (0..4).flat_map(|high| (0..high).map(move |low| TermKey::Pair(ranks[low], ranks[high])));
    ranks
        .map(TermKey::Pattern)
        .into_iter()
        .chain(pairs)
        .chain([TermKey::Itself(Code::of(patterns).index())])
        .collect()
}

fn units_per_nat(part: ClassicalPart) -> f32 {
    match part {
        ClassicalPart::OwnValue | ClassicalPart::TheirValue | ClassicalPart::Standoff => {
            Score::POINTS_PER_NAT as f32 * VALUE_PARTS as f32
        }
        ClassicalPart::Attack | ClassicalPart::Defence | ClassicalPart::Nearness => {
            POLICY_PER_NAT as f32
        }
    }
}

/// Rounds one part to the engine's units. Only differences between policy scores matter, so the
/// policy weights are also shifted to fit unsigned bytes.
fn quantised(part: ClassicalPart, nats: &[f32]) -> Vec<i16> {
    /// The lowest policy weight is this many nats below that of a cell with no stones nearby.
    const ROOM_BELOW_OPEN_SPACE: f32 = 2.0;
    let scaled = |nats: &[f32], zero: f32, low: i16, high: i16| -> Vec<i16> {
        nats.iter()
            .map(|nats| (((nats - zero) * units_per_nat(part)).round() as i16).clamp(low, high))
            .collect()
    };
    match part {
        ClassicalPart::OwnValue | ClassicalPart::TheirValue | ClassicalPart::Standoff => {
            scaled(nats, 0.0, -Contribution::MAX_VALUE, Contribution::MAX_VALUE)
        }
        ClassicalPart::Attack | ClassicalPart::Defence => {
            let open_space = nats[Code::of([Pattern::OpenOne; 4]).index()];
            scaled(nats, open_space - ROOM_BELOW_OPEN_SPACE, 0, Contribution::MAX_POLICY.into())
        }
        ClassicalPart::Nearness => nats
            .chunks(Nearness::COUNT)
            .flat_map(|age| {
                scaled(age, age.iter().copied().fold(f32::MAX, f32::min), 0, u8::MAX.into())
            })
            .collect(),
    }
}
