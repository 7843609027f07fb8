//! Every line's patterns, looked up from its two halves.
//!
//! A window of ten cells has a million states, but only 57 to 172 classes of half-line play
//! differently. Two small look-ups find the classes, and the pair indexes tables that stay in
//! cache.

use std::sync::OnceLock;

use super::line_id::{LineFeature, LineId, Numbering};
use super::lines::{Content, HALF_STATES, Window};
use super::pattern::{Classifier, KeyCells, Pattern, REACH, Span, View};
use super::shape::LinePatterns;
use crate::game::{ByColour, Colour, Rule};
use crate::util::{FastMap, boxed_array};

const PAIR_SLOTS: usize = 1 << u16::BITS;

pub struct LineTable {
    rule: Rule,
    behind: Half,
    ahead: Half,
    /// For each pair of classes.
    lines: Box<[Line; PAIR_SLOTS]>,
    key_cells: Vec<ByColour<KeyCells>>,
    examples: Vec<Window>,
}

/// What a move has to know of a line, side by side so that it is fetched at once.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Line {
    pub patterns: LinePatterns,
    pub id: LineId,
}

/// Half-lines that play alike.
struct HalfLineClass {
    views: ByColour<View>,
    first_state: usize,
}

/// What there is to say of a [`LineFeature`], by which training relates the rare ones to the
/// common.
pub struct FeatureFacts {
    pub feature: LineFeature,
    pub viewer: Colour,
    /// The viewer's, then the opponent's.
    pub patterns: [Pattern; 2],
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

    #[inline(always)]
    pub fn line(&self, window: Window) -> Line {
        self.lines[self.pair(window)]
    }

    pub fn feature_count(&self) -> usize {
        2 * self.examples.len()
    }

    /// For each feature under this rule, the number of the nearest one under another.
    pub fn features_under(&self, other: Rule) -> impl Iterator<Item = usize> {
        self.feature_examples()
            .map(move |(window, viewer)| Self::of(other).line(window).id.feature(viewer))
    }

    pub fn feature_facts(&self) -> impl Iterator<Item = FeatureFacts> {
        self.feature_examples().map(|(window, viewer)| {
            let views = ByColour::from_fn(|colour| {
                let behind = view_of(window.behind(), 0, colour);
                behind.joined(view_of(window.ahead(), REACH + 1, colour)).essence(self.rule)
            });
            let pattern = |colour: Colour| self.line(window).patterns.of(colour);
            let patterns = [viewer, !viewer].map(pattern);
            FeatureFacts { feature: LineFeature::new(views, viewer), viewer, patterns }
        })
    }

    fn feature_examples(&self) -> impl Iterator<Item = (Window, Colour)> {
        self.examples.iter().flat_map(|&window| Colour::BOTH.map(|viewer| (window, viewer)))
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
        let (mut behind, classes_behind) = Half::sort_into_classes(rule, 0);
        let (ahead, classes_ahead) = Half::sort_into_classes(rule, REACH + 1);
        behind.index.iter_mut().for_each(|index| *index *= classes_ahead.len() as u16);

        let mut classifiers = ByColour::from_fn(|colour| Classifier::new(rule, colour));
        // Where the colours play by the same rules, each line need be worked out only once.
        let judged_as =
            |colour: Colour| if rule.treats_colours_alike() { Colour::Black } else { colour };
        let mut lines = boxed_array(Line::default());
        let mut numbering = Numbering::new(rule);
        let mut key_cells = Vec::with_capacity(classes_behind.len() * classes_ahead.len());
        for first in &classes_behind {
            for second in &classes_ahead {
                let view = |colour: Colour| first.views[colour].joined(second.views[colour]);
                let example = Window::of_halves(first.first_state, second.first_state);
                let id = numbering.id(ByColour::from_fn(view), example);
                let named: ByColour<Pattern> = ByColour::from_fn(|colour| {
                    classifiers[judged_as(colour)].pattern(view(colour))
                });
                lines[key_cells.len()] = Line { patterns: LinePatterns::new(named), id };
                key_cells.push(ByColour::from_fn(|colour| {
                    classifiers[judged_as(colour)].key_cells(view(colour))
                }));
            }
        }
        Self { rule, behind, ahead, lines, key_cells, examples: numbering.into_examples() }
    }
}

impl Half {
    /// Sorts the states of the half that begins at `first_place`. Also gives the classes.
    fn sort_into_classes(rule: Rule, first_place: usize) -> (Self, Vec<HalfLineClass>) {
        let mut half = Self { index: [0; HALF_STATES], touched: [0; HALF_STATES] };
        let mut classes = Vec::new();
        let mut numbers = FastMap::default();
        for state in 0..HALF_STATES {
            let views =
                ByColour::from_fn(|colour| view_of(state, first_place, colour).essence(rule));
            half.touched[state] = views[Colour::Black].free | views[Colour::White].free;
            half.index[state] = *numbers.entry(views).or_insert_with(|| {
                classes.push(HalfLineClass { views, first_state: state });
                classes.len() as u16 - 1
            });
        }
        (half, classes)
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
