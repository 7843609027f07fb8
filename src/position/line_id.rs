//! Numbers for lines that keep all that a pattern forgets: where each stone lies, and how much room
//! is left. The network has a vector for each.

use super::lines::Window;
use super::pattern::View;
use crate::game::{ByColour, Colour, Direction, Rule};
use crate::util::FastMap;

/// The line through a free cell, whichever way round it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineId(u16);

impl LineId {
    /// The number of the line's [`LineFeature`] for one colour. The two are neighbours.
    pub fn feature(self, viewer: Colour) -> usize {
        usize::from(self.0) ^ viewer as usize
    }
}

/// The lines through one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct CellLines(pub [LineId; 4]);

impl CellLines {
    pub fn change(&self, direction: Direction, after: LineId) -> LineChange {
        let line = |turn: usize| self.0[direction as usize ^ turn];
        LineChange { kept: [line(1), line(2), line(3)], before: line(0), after }
    }
}

/// What a stone did to a cell in line with it.
#[derive(Clone, Copy)]
pub struct LineChange {
    pub kept: [LineId; 3],
    pub before: LineId,
    pub after: LineId,
}

/// A line from one player's side of the board.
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
    /// Where both colours play by the same rules, Black's feature of a line is White's feature of
    /// the line with its colours swapped.
    shares_features: bool,
    known: FastMap<LineFeature, LineId>,
    examples: Vec<Window>,
}

impl Numbering {
    pub fn new(rule: Rule) -> Self {
        let shares_features = rule.treats_colours_alike();
        Self { shares_features, known: FastMap::default(), examples: Vec::new() }
    }

    pub fn id(&mut self, views: ByColour<View>, example: Window) -> LineId {
        if let Some(&id) = self.known.get(&LineFeature::new(views, Colour::Black)) {
            return id;
        }
        let id = LineId(2 * self.examples.len() as u16);
        self.examples.push(example);
        if self.shares_features {
            self.known.insert(LineFeature::new(views, Colour::White), LineId(id.0 + 1));
        }
        self.known.insert(LineFeature::new(views, Colour::Black), id);
        id
    }

    /// One window for each two features: Black's feature of it, then White's.
    pub fn into_examples(self) -> Vec<Window> {
        self.examples
    }
}
