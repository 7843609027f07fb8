//! The look-up table from the window around a cell to its patterns and its line number.
//!
//! A window's ten outer cells have a million states, but each half falls into one of only 57 to 172
//! classes that play differently. Two small look-ups find the halves' classes, and the pair of
//! classes indexes arrays that are small enough to stay in the cache.

use std::sync::OnceLock;

use super::line_id::{LineFeature, LineId, Numbering};
use super::lines::{Content, HALF_STATES, Window};
use super::pattern::{Classifier, KeyCells, Pattern, REACH, Span, View};
use super::shape::LinePatterns;
use crate::game::{ByColour, Colour, Rule};
use crate::util::{FastMap, boxed_array};

const PAIR_SLOTS: usize = 1 << u16::BITS;

/// The patterns, key cells and line numbers of all windows under one rule.
pub struct LineTable {
    rule: Rule,
    behind: Half,
    ahead: Half,
    /// Indexed by the pair of classes, as is `key_cells`.
    lines: Box<[Line; PAIR_SLOTS]>,
    key_cells: Vec<ByColour<KeyCells>>,
    /// An example window for each pair of line features.
    examples: Vec<Window>,
}

/// The patterns and the number of a line. A move needs both, so they are stored for one load.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Line {
    pub patterns: LinePatterns,
    pub id: LineId,
}

/// A class of half-lines that play alike, with the first state that belongs to it.
struct HalfLineClass {
    views: ByColour<View>,
    first_state: usize,
}

/// A [`LineFeature`] with its patterns. Training uses these to relate rare features to common ones.
pub struct DescribedFeature {
    pub feature: LineFeature,
    pub viewer: Colour,
    /// The viewer's pattern, then the opponent's.
    pub patterns: [Pattern; 2],
}

/// The look-ups for one half of a window, indexed by the state of its five cells.
struct Half {
    /// This half's term of the pair's index. The two halves' terms are added.
    index: [u16; HALF_STATES],
    /// The free cells whose patterns a stone on the centre can change.
    touched: [Span; HALF_STATES],
}

impl LineTable {
    /// The table for a rule. It is built on first use.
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

    /// For each feature under this rule, the index of the closest feature under the `other` rule.
    pub fn features_under(&self, other: Rule) -> impl Iterator<Item = usize> {
        self.feature_examples()
            .map(move |(window, viewer)| Self::of(other).line(window).id.feature(viewer))
    }

    /// Describes every feature, in index order.
    pub fn described_features(&self) -> impl Iterator<Item = DescribedFeature> {
        self.feature_examples().map(|(window, viewer)| {
            let views = ByColour::from_fn(|colour| {
                let behind = view_of(window.behind(), 0, colour);
                behind.joined(view_of(window.ahead(), REACH + 1, colour)).normalised(self.rule)
            });
            let pattern = |colour: Colour| self.line(window).patterns.of(colour);
            let patterns = [viewer, !viewer].map(pattern);
            DescribedFeature { feature: LineFeature::new(views, viewer), viewer, patterns }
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

    /// The index of a window's pair of classes.
    fn pair(&self, window: Window) -> usize {
        let (behind, ahead) = (&self.behind.index, &self.ahead.index);
        usize::from(behind[window.behind()].wrapping_add(ahead[window.ahead()]))
    }

    fn build(rule: Rule) -> Self {
        let (mut behind, classes_behind) = Half::sort_into_classes(rule, 0);
        let (ahead, classes_ahead) = Half::sort_into_classes(rule, REACH + 1);
        behind.index.iter_mut().for_each(|index| *index *= classes_ahead.len() as u16);

        let mut classifiers = ByColour::from_fn(|colour| Classifier::new(rule, colour));
        // If the colours play by the same rules, Black's classifier and its cache serve both.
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
    /// Groups the states of the half that begins at `first_place` into classes. Returns the half's
    /// look-ups and the classes.
    fn sort_into_classes(rule: Rule, first_place: usize) -> (Self, Vec<HalfLineClass>) {
        let mut half = Self { index: [0; HALF_STATES], touched: [0; HALF_STATES] };
        let mut classes = Vec::new();
        let mut numbers = FastMap::default();
        for state in 0..HALF_STATES {
            let views =
                ByColour::from_fn(|colour| view_of(state, first_place, colour).normalised(rule));
            half.touched[state] = views[Colour::Black].free | views[Colour::White].free;
            half.index[state] = *numbers.entry(views).or_insert_with(|| {
                classes.push(HalfLineClass { views, first_state: state });
                classes.len() as u16 - 1
            });
        }
        (half, classes)
    }
}

/// How `colour` sees one state of the half that begins at `first_place`.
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
