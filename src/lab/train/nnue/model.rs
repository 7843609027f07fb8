//! The network's weights while they are being trained.
//!
//! Most line features are too rare to be learned one by one, so the weights are factorised. Each
//! row is its starting value plus a sum of trained terms. Most terms are shared with similar rows,
//! such as all lines with the same pattern, and one belongs to the row alone.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::floats::{Floats, ONE};
use super::term::{StepContext, StepSize, Term};
use crate::eval::nnue::*;
use crate::game::{Colour, Rule};
use crate::position::{DescribedFeature, LineFeature, LineTable, Pattern, Threats, View};
use crate::util::fastest;

/// Enough rows of weights to be worth handing to another core.
pub const ROWS_PER_TASK: usize = 512;

/// Identifies a term by what the rows that share it have in common. The viewer's colour is part of
/// the key only if the colours play by different rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TermKey {
    OwnPattern(Pattern),
    TheirPattern(Pattern),
    Patterns([Pattern; 2], Option<Colour>),
    OwnView(View),
    TheirView(View),
    LineFeature(LineFeature, Option<Colour>),
    /// All links with the same pattern and the same rank of the viewer's threat. `group` numbers
    /// the combinations of head, viewer and pattern.
    OwnLink {
        group: usize,
        rank: usize,
    },
    /// The same, for the rank of the opponent's threat.
    TheirLink {
        group: usize,
        rank: usize,
    },
    /// All supports with the same pattern whose level is this one or higher, so that neighbouring
    /// levels learn from each other. `group` numbers the combinations of head, role, viewer and
    /// pattern.
    SupportFrom {
        group: usize,
        level: usize,
    },
    /// A row of a head.
    Head(Part, usize),
}

/// How one row is computed: its starting value plus some terms, clamped to its limits.
struct Recipe {
    start: Floats,
    terms: Vec<usize>,
    limits: RangeInclusive<f32>,
}

/// The rows that a term is added to, and its step size.
struct Role {
    rows: Vec<usize>,
    step_size: StepSize,
}

pub struct Model {
    rule: Rule,
    recipes: Vec<Recipe>,
    /// One for each term.
    roles: Vec<Role>,
    pub terms: Vec<Term>,
    pub steps: u32,
    rows: Vec<Floats>,
}

impl Model {
    /// Without a starting network, the inner layers are random and the output weights are zero. So
    /// a new network begins with no correction.
    pub fn new(rule: Rule, start: Option<&StoredNnue>, seed: u64) -> Self {
        let layout = Layout::of(rule);
        let start_rows = start.map_or_else(
            || vec![Vector::ZERO; layout.rows()],
            |start| start.rows_for(rule).collect(),
        );
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut numbers, mut terms, mut roles) = (HashMap::new(), Vec::new(), Vec::new());
        let mut number_of = |key: TermKey| {
            *numbers.entry(key).or_insert_with(|| {
                let spread = if start.is_some() { 0.0 } else { key.initial_spread() };
                let value =
                    Floats(std::array::from_fn(|_| random.random_range(-1.0..1.0) * spread));
                terms.push(Term::new(value));
                roles.push(Role { rows: Vec::new(), step_size: key.step_size() });
                terms.len() - 1
            })
        };
        let recipes = describe_rows(rule).zip(start_rows).map(|((keys, limits), start)| Recipe {
            start: start.into(),
            terms: keys.into_iter().map(&mut number_of).collect(),
            limits,
        });
        let recipes: Vec<Recipe> = recipes.collect();
        for (row, recipe) in recipes.iter().enumerate() {
            recipe.terms.iter().for_each(|&term| roles[term].rows.push(row));
        }
        let mut model =
            Self { rule, recipes, roles, terms, steps: 0, rows: vec![Floats::ZERO; layout.rows()] };
        model.rebuild_rows();
        model
    }

    pub fn rows(&self) -> &[Floats] {
        &self.rows
    }

    /// The rows that a term is added to. There is at least one.
    pub fn rows_of_term(&self, term: usize) -> &[usize] {
        &self.roles[term].rows
    }

    /// Takes one step of Adam. `gradients` has each row's gradient, summed over `samples` samples.
    pub fn step(&mut self, mut gradients: Vec<Floats>, samples: usize, learning_rate: f32) {
        self.steps += 1;
        let context = StepContext::new(self.steps, samples, learning_rate);
        for_each_in_parallel(
            &mut gradients,
            #[inline(always)]
            |row, gradients| {
                *gradients = self.recipes[row].unless_stuck(*gradients, self.rows[row]);
            },
        );
        for_each_in_parallel(
            &mut self.terms,
            #[inline(always)]
            |index, term| {
                let (role, mut sum) = (&self.roles[index], Floats::ZERO);
                for &row in &role.rows {
                    sum += gradients[row];
                }
                term.step(sum, role.step_size, context);
            },
        );
        self.rebuild_rows();
    }

    /// Adds a multiple of `change` to the starting weights. Call [`Self::rebuild_rows`] afterwards.
    pub fn shift(&mut self, change: &[Floats], factor: f32) {
        for (recipe, &change) in self.recipes.iter_mut().zip(change) {
            recipe.start += change * factor;
        }
    }

    /// Computes the rows again from the starting weights and the terms.
    pub fn rebuild_rows(&mut self) {
        for_each_in_parallel(
            &mut self.rows,
            #[inline(always)]
            |index, row| {
                *row = self.recipes[index].row(&self.terms);
            },
        );
    }

    /// The network rounded to the engine's fixed-point numbers.
    pub fn quantised(&self) -> StoredNnue {
        let vector = |row: &Floats| Vector(row.0.map(|weight| (weight * ONE).round() as i16));
        StoredNnue::new(self.rule, self.rows.iter().map(vector).collect())
            .expect("the model has its rule's layout")
    }
}

impl Recipe {
    #[inline(always)]
    fn row(&self, terms: &[Term]) -> Floats {
        let mut sum = self.start;
        for &term in &self.terms {
            sum += terms[term].value;
        }
        sum.map(|weight| weight.max(*self.limits.start()).min(*self.limits.end()))
    }

    /// Zeroes the gradients that would push a clamped weight further past its limit.
    #[inline(always)]
    fn unless_stuck(&self, gradients: Floats, row: Floats) -> Floats {
        let (low, high) = self.limits.clone().into_inner();
        gradients.zip(row, |gradient, weight| {
            let is_stuck = (weight >= high) & (gradient < 0.0) | (weight <= low) & (gradient > 0.0);
            if is_stuck { 0.0 } else { gradient }
        })
    }
}

/// Calls `work` with each index and item, on every core and with the fastest instructions.
fn for_each_in_parallel<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    items.par_chunks_mut(ROWS_PER_TASK).enumerate().for_each(|(task, items)| {
        fastest!(|_| {
            for (index, item) in (task * ROWS_PER_TASK..).zip(items) {
                work(index, item);
            }
        })
    });
}

impl TermKey {
    /// In a new network, the term starts with random numbers up to this size.
    fn initial_spread(self) -> f32 {
        match self {
            Self::OwnPattern(pattern) | Self::TheirPattern(pattern)
                if pattern >= Pattern::ClosedTwo =>
            {
                0.15
            }
            Self::Head(Part::First | Part::Second, _) => 0.2,
            _ => 0.0,
        }
    }

    fn step_size(self) -> StepSize {
        let (rate, decay) = match self {
            Self::LineFeature(..) | Self::Head(Part::Links | Part::Supports, _) => (0.002, 0.004),
            Self::OwnLink { .. } | Self::TheirLink { .. } => (0.004, 0.0015),
            Self::SupportFrom { .. } => (0.002, 0.0005),
            Self::Head(..) => (0.008, 0.0005),
            Self::OwnView(_) | Self::TheirView(_) => (0.004, 0.0015),
            _ => (0.005, 0.0005),
        };
        StepSize { rate, decay }
    }
}

/// The term keys and the limits of every row, in the network's order.
fn describe_rows(rule: Rule) -> impl Iterator<Item = (Vec<TermKey>, RangeInclusive<f32>)> {
    let [line_limit, head_limit] =
        [MAX_LINE_WEIGHT, MAX_HEAD_WEIGHT].map(|limit| f32::from(limit) / ONE);
    let heads = Layout::of(rule).heads;
    let features = LineTable::of(rule).described_features().map(move |described| {
        // A line without stones has no positive weights. So a cell far from all stones is zero
        // after ReLU, and the accumulator does not depend on the size of the board.
        let high = if described.feature.has_stones() { line_limit } else { 0.0 };
        (keys_of_feature(&described, heads > 1), -line_limit..=high)
    });
    let rows_of_part = move |head: usize, part: Part| {
        let count = part.range().len();
        (head * count..(head + 1) * count).map(move |row| match part {
            Part::Links => (keys_of_link(row), -line_limit..=line_limit),
            Part::Supports => (keys_of_support(row), -line_limit..=line_limit),
            _ => (vec![TermKey::Head(part, row)], -head_limit..=head_limit),
        })
    };
    let rows_of_head = move |head: usize| Part::ALL.map(|part| rows_of_part(head, part));
    features.chain((0..heads).flat_map(rows_of_head).flatten())
}

/// The term keys of a link's row. `row` numbers the links of all heads and viewers together.
fn keys_of_link(row: usize) -> Vec<TermKey> {
    let (group, [own, theirs]) = (row / Threats::RANKS.pow(2), Link::ranks_at(row));
    vec![
        TermKey::OwnLink { group, rank: own },
        TermKey::TheirLink { group, rank: theirs },
        TermKey::Head(Part::Links, row),
    ]
}

/// The term keys of a support's row. `row` numbers the supports of all heads together.
fn keys_of_support(row: usize) -> Vec<TermKey> {
    let (group, own_level) = (row / Support::LEVELS, row % Support::LEVELS);
    let shared = (0..=own_level).map(|level| TermKey::SupportFrom { group, level });
    shared.chain([TermKey::Head(Part::Supports, row)]).collect()
}

fn keys_of_feature(described: &DescribedFeature, viewer_matters: bool) -> Vec<TermKey> {
    let &DescribedFeature { feature, viewer, patterns } = described;
    let viewer = viewer_matters.then_some(viewer);
    let either_way = |view: View| view.min(view.mirrored());
    vec![
        TermKey::OwnPattern(patterns[0]),
        TermKey::TheirPattern(patterns[1]),
        TermKey::Patterns(patterns, viewer),
        TermKey::OwnView(either_way(feature.own)),
        TermKey::TheirView(either_way(feature.theirs)),
        TermKey::LineFeature(feature, viewer),
    ]
}
