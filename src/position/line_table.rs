//! Every line's patterns, looked up from its two halves.
//!
//! A window of ten cells has a million states, but only 57 to 172 kinds of half-line play
//! differently. Two small look-ups find the kinds, and the pair indexes tables that stay in cache.

use std::sync::OnceLock;

use super::lines::{Content, HALF_STATES, Window};
use super::pattern::{Classifier, KeyCells, Pattern, REACH, Span, View};
use super::shape::Shapes;
use crate::game::{ByColour, Colour, Rule};
use crate::util::{FastMap, boxed_array};

const PAIR_SLOTS: usize = 1 << u16::BITS;

pub struct LineTable {
    behind: Half,
    ahead: Half,
    /// Both colours' patterns for each pair of kinds, placed as if the line were a row.
    patterns: Box<[u32; PAIR_SLOTS]>,
    key_cells: Vec<ByColour<KeyCells>>,
}

/// What is known of every state of the five cells on one side.
struct Half {
    /// This half's share of the pair's index.
    index: [u16; HALF_STATES],
    /// The free cells whose patterns a stone on the centre can change.
    touched: [Span; HALF_STATES],
}

impl LineTable {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<LineTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    pub fn patterns(&self, window: Window) -> Shapes {
        Shapes::from_bits(self.patterns[self.pair(window)])
    }

    pub fn key_cells(&self, window: Window, colour: Colour) -> KeyCells {
        self.key_cells[self.pair(window)][colour]
    }

    /// The free cells whose patterns a stone on the centre can change.
    pub fn touched(&self, window: Window) -> Span {
        self.behind.touched[window.behind()] | self.ahead.touched[window.ahead()]
    }

    fn pair(&self, window: Window) -> usize {
        let (behind, ahead) = (&self.behind.index, &self.ahead.index);
        usize::from(behind[window.behind()].wrapping_add(ahead[window.ahead()]))
    }

    fn build(rule: Rule) -> Self {
        let (mut behind, kinds_behind) = Half::sort_into_kinds(rule, 0);
        let (ahead, kinds_ahead) = Half::sort_into_kinds(rule, REACH + 1);
        behind.index.iter_mut().for_each(|index| *index *= kinds_ahead.len() as u16);

        let mut classifiers = ByColour::from_fn(|colour| Classifier::new(rule, colour));
        let mut patterns = boxed_array(0);
        let mut key_cells = Vec::with_capacity(kinds_behind.len() * kinds_ahead.len());
        for first in &kinds_behind {
            for second in &kinds_ahead {
                let view = |colour: Colour| first[colour].joined(second[colour]);
                let named: ByColour<Pattern> =
                    ByColour::from_fn(|colour| classifiers[colour].pattern(view(colour)));
                patterns[key_cells.len()] = Shapes::of_row(named).bits();
                key_cells
                    .push(ByColour::from_fn(|colour| classifiers[colour].key_cells(view(colour))));
            }
        }
        Self { behind, ahead, patterns, key_cells }
    }
}

impl Half {
    /// Sorts the states of the half that begins at `first_place`. Also gives each kind's views.
    fn sort_into_kinds(rule: Rule, first_place: usize) -> (Self, Vec<ByColour<View>>) {
        let mut half = Self { index: [0; HALF_STATES], touched: [0; HALF_STATES] };
        let mut kinds = Vec::new();
        let mut numbers = FastMap::default();
        for state in 0..HALF_STATES {
            let views =
                ByColour::from_fn(|colour| view_of(state, first_place, colour).essence(rule));
            half.touched[state] = views[Colour::Black].free | views[Colour::White].free;
            half.index[state] = *numbers.entry(views).or_insert_with(|| {
                kinds.push(views);
                kinds.len() as u16 - 1
            });
        }
        (half, kinds)
    }
}

fn view_of(state: usize, first_place: usize, colour: Colour) -> View {
    let span_of = |content: Content| -> Span {
        let places = (0..REACH).filter(|&place| content.is_at(state, place));
        places.map(|place| 1 << (first_place + place)).sum()
    };
    View {
        own: span_of(Content::stone(colour)),
        free: span_of(Content::FREE),
        enemy: span_of(Content::stone(!colour)),
    }
}
