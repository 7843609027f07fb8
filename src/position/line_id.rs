//! Line features, the inputs of the network, and their numbering. A feature keeps what a pattern
//! leaves out: where each stone lies, and how much room is left. The network has a vector for each
//! feature.

use super::lines::Window;
use super::pattern::View;
use crate::game::{ByColour, Colour, Direction, Rule};
use crate::util::FastMap;

/// The number of the line through a free cell. A line and its mirror image share one.
///
/// It holds four times the index of Black's feature. The indices then span all 16 bits, so looking
/// one up needs neither a mask nor a bounds check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineId(u16);

impl LineId {
    /// The most features that a rule may have.
    pub const MOST_FEATURES: usize = 1 << 14;

    fn of_feature(black_feature: usize) -> Self {
        Self(u16::try_from(4 * black_feature).expect("no rule has too many features"))
    }

    /// The index of the line's [`LineFeature`] as `viewer` sees it. The two colours' indices differ
    /// only in the lowest bit.
    pub fn feature(self, viewer: Colour) -> usize {
        self.feature_times_four(viewer) / 4
    }

    #[inline(always)]
    pub fn feature_times_four(self, viewer: Colour) -> usize {
        usize::from(self.0) ^ (4 * viewer as usize)
    }
}

/// The lines through one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct CellLines(pub [LineId; 4]);

impl CellLines {
    /// Describes replacing the line in one direction with `after`.
    pub fn change(&self, direction: Direction, after: LineId) -> LineChange {
        let line = |turn: usize| self.0[direction as usize ^ turn];
        LineChange { kept: [line(1), line(2), line(3)], before: line(0), after }
    }
}

/// The effect of a stone on a cell in line with it: one of the cell's lines changes, and three
/// stay.
#[derive(Clone, Copy)]
pub struct LineChange {
    pub kept: [LineId; 3],
    pub before: LineId,
    pub after: LineId,
}

/// A line as one player sees it: that player's view, and the opponent's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineFeature {
    pub own: View,
    pub theirs: View,
}

impl LineFeature {
    /// A line and its mirror image give the same feature.
    pub fn new(views: ByColour<View>, viewer: Colour) -> Self {
        let (own, theirs) = (views[viewer], views[!viewer]);
        Self { own, theirs }.min(Self { own: own.mirrored(), theirs: theirs.mirrored() })
    }

    pub fn has_stones(self) -> bool {
        self.own.own | self.theirs.own != 0
    }
}

/// Numbers lines in the order that they are first met. Stored networks depend on that order.
pub struct Numbering {
    /// Whether the colours share their features, which they do if they play by the same rules.
    /// Black's feature of a line is then White's feature of the line with its colours swapped.
    shares_features: bool,
    known: FastMap<LineFeature, LineId>,
    examples: Vec<Window>,
}

impl Numbering {
    pub fn new(rule: Rule) -> Self {
        let shares_features = rule.treats_colours_alike();
        Self { shares_features, known: FastMap::default(), examples: Vec::new() }
    }

    /// The number of a line. A new line gets the next number, and `example` is kept for it.
    pub fn id(&mut self, views: ByColour<View>, example: Window) -> LineId {
        if let Some(&id) = self.known.get(&LineFeature::new(views, Colour::Black)) {
            return id;
        }
        let id = LineId::of_feature(2 * self.examples.len());
        self.examples.push(example);
        if self.shares_features {
            let swapped = LineId::of_feature(id.feature(Colour::White));
            self.known.insert(LineFeature::new(views, Colour::White), swapped);
        }
        self.known.insert(LineFeature::new(views, Colour::Black), id);
        id
    }

    /// Returns an example window for each pair of features. Window `n` has feature `2n` for Black
    /// and feature `2n + 1` for White.
    pub fn into_examples(self) -> Vec<Window> {
        self.examples
    }
}
