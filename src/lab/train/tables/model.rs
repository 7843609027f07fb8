//! The weights while they are being fitted.
//!
//! Most codes are too rare to fit alone. So each weight is its starting value plus a sum of terms
//! that it shares with its relatives: one for each of a code's patterns, one for each pair of them,
//! and only then one of its own.

use std::collections::HashMap;
use std::ops::Range;

use crate::eval::{Nearness, POLICY_PER_NAT, Score, VALUE_PARTS, WeightTable, Weights};
use crate::game::{Colour, Rule};
use crate::lab::train::adam::Adam;
use crate::position::{Code, Contribution, Pattern, Threats};

/// What a term stands for within its table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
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
    /// The largest step, in nats.
    rate: f32,
    /// How firmly it is held to zero, in units of one position's loss.
    stiffness: f32,
}

pub struct Model {
    start: Vec<f32>,
    /// The terms that make up each weight.
    recipes: Vec<Vec<usize>>,
    terms: Vec<Term>,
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
            for table in WeightTable::ALL {
                model.start.extend(
                    start
                        .table(mover, table)
                        .iter()
                        .map(|&weight| f32::from(weight) / units_per_nat(table)),
                );
                model.add_recipes(table);
            }
        }
        model.nats.clone_from(&model.start);
        model
    }

    fn add_recipes(&mut self, table: WeightTable) {
        let mut numbers = HashMap::new();
        for traits in traits_of_weights(table) {
            let number_of = |feature: Trait| {
                *numbers.entry(feature).or_insert_with(|| {
                    self.terms.push(Term::new(table, feature));
                    self.terms.len() - 1
                })
            };
            let recipe = traits.into_iter().map(number_of).collect();
            self.recipes.push(recipe);
        }
    }

    pub fn len(&self) -> usize {
        self.nats.len()
    }

    pub fn nats(&self) -> &[f32] {
        &self.nats
    }

    /// Where the tables of a side to move lie.
    pub fn side(&self, mover: Colour) -> Range<usize> {
        let start = mover as usize * WeightTable::TOTAL % self.len();
        start..start + WeightTable::TOTAL
    }

    /// One step of Adam with the gradients of some `games`, `progress` of the way through a
    /// training on `all_games`.
    pub fn step(&mut self, gradients: &[f32], games: usize, all_games: usize, progress: f32) {
        const SQUARE_MEMORY: f32 = 0.999;
        let mut of_terms = vec![0.0; self.terms.len()];
        for (recipe, gradient) in self.recipes.iter().zip(gradients) {
            recipe.iter().for_each(|&term| of_terms[term] += gradient);
        }
        self.steps += 1;
        let adam = Adam::at_step(self.steps, SQUARE_MEMORY);
        let learning_rate = (1.0 - progress) * adam.gradient_scale;
        let share = games as f32 / all_games as f32;
        for (term, gradient) in self.terms.iter_mut().zip(of_terms) {
            let gradient = gradient + share * term.stiffness * term.value;
            let spread = adam.observe(gradient, &mut term.mean_gradient, &mut term.mean_square);
            // A term that a position holds hundreds of times must move that much more slowly.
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
        let sides = self.nats.chunks(WeightTable::TOTAL);
        let tables = sides
            .flat_map(|side| WeightTable::ALL.map(|table| quantised(table, &side[table.range()])));
        Weights::new(tables.flatten().collect()).expect("the model has the tables' layout")
    }
}

impl Term {
    fn new(table: WeightTable, feature: Trait) -> Self {
        let is_shared = !matches!(feature, Trait::Itself(_));
        let (rate, stiffness) = match table {
            WeightTable::OwnValue | WeightTable::TheirValue => {
                (0.002, if is_shared { 300.0 } else { 600.0 })
            }
            WeightTable::Standoff => (0.01, if is_shared { 3.0 } else { 30.0 }),
            WeightTable::Attack | WeightTable::Defence => {
                (0.01, if is_shared { 5.0 } else { 10.0 })
            }
            WeightTable::Nearness => (0.02, 1.0),
        };
        Self { rate, stiffness, ..Self::default() }
    }
}

fn traits_of_weights(table: WeightTable) -> Vec<Vec<Trait>> {
    const STATES: usize = Threats::STATES_SHORT_OF_FIVE;
    let indices = 0..table.range().len();
    match table {
        WeightTable::Nearness => indices.map(|index| vec![Trait::Itself(index)]).collect(),
        WeightTable::Standoff => indices
            .map(|index| {
                vec![
                    Trait::OwnThreats(index / STATES),
                    Trait::TheirThreats(index % STATES),
                    Trait::Itself(index),
                ]
            })
            .collect(),
        _ => Code::all().map(traits_of_code).collect(),
    }
}

fn traits_of_code(patterns: [Pattern; 4]) -> Vec<Trait> {
    let ranks = patterns.map(|pattern| pattern as u8);
    let pairs =
        (0..4).flat_map(|high| (0..high).map(move |low| Trait::Pair(ranks[low], ranks[high])));
    ranks
        .map(Trait::Pattern)
        .into_iter()
        .chain(pairs)
        .chain([Trait::Itself(Code::of(patterns).index())])
        .collect()
}

fn units_per_nat(table: WeightTable) -> f32 {
    match table {
        WeightTable::OwnValue | WeightTable::TheirValue | WeightTable::Standoff => {
            Score::POINTS_PER_NAT as f32 * VALUE_PARTS as f32
        }
        WeightTable::Attack | WeightTable::Defence | WeightTable::Nearness => POLICY_PER_NAT as f32,
    }
}

/// Only differences between policy scores matter, so their tables are shifted to fit unsigned
/// bytes.
fn quantised(table: WeightTable, nats: &[f32]) -> Vec<i16> {
    /// How far under a cell in open space a cell's policy score can still be told apart.
    const ROOM_BELOW_OPEN_SPACE: f32 = 2.0;
    let scaled = |nats: &[f32], zero: f32, low: i16, high: i16| -> Vec<i16> {
        nats.iter()
            .map(|nats| (((nats - zero) * units_per_nat(table)).round() as i16).clamp(low, high))
            .collect()
    };
    match table {
        WeightTable::OwnValue | WeightTable::TheirValue | WeightTable::Standoff => {
            scaled(nats, 0.0, -Contribution::MAX_VALUE, Contribution::MAX_VALUE)
        }
        WeightTable::Attack | WeightTable::Defence => {
            let open_space = nats[Code::of([Pattern::OpenOne; 4]).index()];
            scaled(nats, open_space - ROOM_BELOW_OPEN_SPACE, 0, Contribution::MAX_POLICY.into())
        }
        WeightTable::Nearness => nats
            .chunks(Nearness::COUNT)
            .flat_map(|age| {
                scaled(age, age.iter().copied().fold(f32::MAX, f32::min), 0, u8::MAX.into())
            })
            .collect(),
    }
}
