//! The weights while they are being fitted.
//!
//! Most codes are too rare to fit alone. So each weight is its starting value plus a sum of terms
//! that it shares with its relatives: one for each of a code's patterns, one for each pair of them,
//! and only then one of its own.

use std::collections::HashMap;
use std::ops::Range;

use super::gradient::Gradient;
use crate::eval::{MOVE_SCORE_PER_NAT, Nearness, Score, Table, VALUE_PARTS, Weights};
use crate::game::{Colour, Rule};
use crate::position::{Code, Pattern, Terms, Threats};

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
    mean_slope: f32,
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
    steps: i32,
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
            for table in Table::ALL {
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

    fn add_recipes(&mut self, table: Table) {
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
        let start = mover as usize * Table::TOTAL % self.len();
        start..start + Table::TOTAL
    }

    /// One step of Adam, `progress` of the way through a training on `all_games`.
    pub fn step(&mut self, gradient: &Gradient, all_games: usize, progress: f32) {
        const SLOPE_MEMORY: f32 = 0.9;
        const SQUARE_MEMORY: f32 = 0.999;
        let mut slopes = vec![0.0; self.terms.len()];
        for (recipe, slope) in self.recipes.iter().zip(&gradient.slopes) {
            recipe.iter().for_each(|&term| slopes[term] += slope);
        }
        self.steps += 1;
        let seen = (1.0 - SQUARE_MEMORY.powi(self.steps)).sqrt();
        let pace = (1.0 - progress) / (1.0 - SLOPE_MEMORY.powi(self.steps));
        let share = gradient.games as f32 / all_games as f32;
        for (term, slope) in self.terms.iter_mut().zip(slopes) {
            let slope = slope + share * term.stiffness * term.value;
            term.mean_slope = SLOPE_MEMORY * term.mean_slope + (1.0 - SLOPE_MEMORY) * slope;
            term.mean_square =
                SQUARE_MEMORY * term.mean_square + (1.0 - SQUARE_MEMORY) * slope * slope;
            // A term that a position holds hundreds of times must move that much more slowly.
            let spread = term.mean_square.sqrt() / seen;
            let commonness = spread / (gradient.games as f32).sqrt();
            term.value -= pace * term.rate * term.mean_slope / (spread + 1e-6) / (1.0 + commonness);
        }
        for ((nats, start), recipe) in self.nats.iter_mut().zip(&self.start).zip(&self.recipes) {
            *nats = start + recipe.iter().map(|&term| self.terms[term].value).sum::<f32>();
        }
    }

    /// The weights in the engine's units.
    pub fn weights(&self) -> Weights {
        let sides = self.nats.chunks(Table::TOTAL);
        let tables =
            sides.flat_map(|side| Table::ALL.map(|table| quantised(table, &side[table.range()])));
        Weights::new(tables.flatten().collect()).expect("the model has the tables' layout")
    }
}

impl Term {
    fn new(table: Table, feature: Trait) -> Self {
        let is_shared = !matches!(feature, Trait::Itself(_));
        let (rate, stiffness) = match table {
            Table::OwnValue | Table::TheirValue => (0.002, if is_shared { 300.0 } else { 600.0 }),
            Table::Standoff => (0.01, if is_shared { 3.0 } else { 30.0 }),
            Table::Attack | Table::Defence => (0.01, if is_shared { 5.0 } else { 10.0 }),
            Table::Nearness => (0.02, 1.0),
        };
        Self { rate, stiffness, ..Self::default() }
    }
}

fn traits_of_weights(table: Table) -> Vec<Vec<Trait>> {
    const STATES: usize = Threats::STATES_SHORT_OF_FIVE;
    let indices = 0..table.range().len();
    match table {
        Table::Nearness => indices.map(|index| vec![Trait::Itself(index)]).collect(),
        Table::Standoff => indices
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

fn units_per_nat(table: Table) -> f32 {
    match table {
        Table::OwnValue | Table::TheirValue | Table::Standoff => {
            Score::POINTS_PER_NAT as f32 * VALUE_PARTS as f32
        }
        Table::Attack | Table::Defence | Table::Nearness => MOVE_SCORE_PER_NAT as f32,
    }
}

/// Only differences between move scores matter, so their tables are shifted to fit unsigned bytes.
fn quantised(table: Table, nats: &[f32]) -> Vec<i16> {
    /// How far under a cell in open space a cell's move score can still be told apart.
    const ROOM_BELOW_OPEN_SPACE: f32 = 2.0;
    let scaled = |nats: &[f32], zero: f32, low: i16, high: i16| -> Vec<i16> {
        nats.iter()
            .map(|nats| (((nats - zero) * units_per_nat(table)).round() as i16).clamp(low, high))
            .collect()
    };
    match table {
        Table::OwnValue | Table::TheirValue | Table::Standoff => {
            scaled(nats, 0.0, -Terms::MAX_VALUE, Terms::MAX_VALUE)
        }
        Table::Attack | Table::Defence => {
            let open_space = nats[Code::of([Pattern::OpenOne; 4]).index()];
            scaled(nats, open_space - ROOM_BELOW_OPEN_SPACE, 0, Terms::MAX_MOVE_SCORE.into())
        }
        Table::Nearness => nats
            .chunks(Nearness::COUNT)
            .flat_map(|age| {
                scaled(age, age.iter().copied().fold(f32::MAX, f32::min), 0, u8::MAX.into())
            })
            .collect(),
    }
}
