//! Patterns: what a stone would make on one line. They are derived from the rule by recursion, not
//! listed by hand.

use crate::game::{Colour, Rule};
use crate::util::{FastMap, set_bits};

/// How many cells on each side of the centre can affect its pattern. The fifth is needed to see
/// overlines and caro's blocked fives.
pub const REACH: usize = 5;

/// What a line becomes once its centre is played, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pattern {
    /// No room for a five.
    #[default]
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    /// A closed two that one more stone can also turn into an open two, as in `..X...X..`.
    LooseTwo,
    /// The three kinds of open two differ in how many cells turn them into an open three: one or
    /// two for a narrow two, three for an open two, and four or more for a wide two.
    NarrowTwo,
    OpenTwo,
    WideTwo,
    ClosedThree,
    /// A closed three that one more stone can also turn into an open three, as in `..XX..X`.
    LooseThree,
    /// The two kinds of open three differ in how many cells turn them into an open four: one for a
    /// narrow three, and more for a wide three.
    NarrowThree,
    WideThree,
    /// Threatens a five that one stone can stop.
    Four,
    /// Threatens a five that no stone can stop.
    OpenFour,
    Five,
    /// For Black in renju: an overline, or two fours on this one line.
    Banned,
}

impl Pattern {
    pub const COUNT: usize = 16;
    #[rustfmt::skip]
    pub const ALL: [Self; Self::COUNT] = [
        Self::Dead, Self::ClosedOne, Self::OpenOne, Self::ClosedTwo, Self::LooseTwo,
        Self::NarrowTwo, Self::OpenTwo, Self::WideTwo, Self::ClosedThree, Self::LooseThree,
        Self::NarrowThree, Self::WideThree, Self::Four, Self::OpenFour, Self::Five, Self::Banned,
    ];

    pub fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, Self::NarrowThree | Self::WideThree)
    }

    fn is_closed_three(self) -> bool {
        matches!(self, Self::ClosedThree | Self::LooseThree)
    }

    fn is_open_two(self) -> bool {
        matches!(self, Self::NarrowTwo | Self::OpenTwo | Self::WideTwo)
    }

    fn is_closed_two(self) -> bool {
        matches!(self, Self::ClosedTwo | Self::LooseTwo)
    }
}

/// Cells of one line around a centre: bit `REACH + n` stands for the cell `n` steps along.
pub type Span = u16;

const CENTRE: Span = 1 << REACH;

/// A line as one colour sees it. A cell in none of the three spans is a wall.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View {
    pub own: Span,
    pub free: Span,
    pub enemy: Span,
}

impl View {
    /// Combines the views of the two halves of a line.
    pub fn joined(self, other: Self) -> Self {
        Self {
            own: self.own | other.own,
            free: self.free | other.free,
            enemy: self.enemy | other.enemy,
        }
    }

    pub fn mirrored(self) -> Self {
        let turn = |span: Span| span.reverse_bits() >> (Span::BITS as usize - 2 * REACH - 1);
        Self { own: turn(self.own), free: turn(self.free), enemy: turn(self.enemy) }
    }

    /// Removes what cannot affect the pattern, so that lines which play alike compare equal. That
    /// is everything beyond the first obstacle on each side and, except in caro, whether the
    /// obstacle is a stone or a wall. Freestyle allows overlines, so it also drops the fifth cells.
    pub fn normalised(self, rule: Rule) -> Self {
        let outermost = if rule == Rule::Freestyle { 1 | 1 << (2 * REACH) } else { 0 };
        let room = run_through_centre((self.own | self.free) & !outermost);
        let enemy = if rule.is_caro() { self.enemy & ends_of(room) } else { 0 };
        Self { own: self.own & room, free: self.free & room, enemy }
    }

    fn with_own(self, place: usize) -> Self {
        Self { own: self.own | 1 << place, free: self.free & !(1 << place), ..self }
    }

    fn with_enemy(self, place: usize) -> Self {
        Self { enemy: self.enemy | 1 << place, free: self.free & !(1 << place), ..self }
    }

    /// The free cells that pass a test.
    fn free_where(self, mut passes: impl FnMut(usize) -> bool) -> Span {
        set_bits(self.free).filter(|&place| passes(place)).map(|place| 1 << place).sum()
    }
}

/// The unbroken part of a span around the centre, centre included.
fn run_through_centre(span: Span) -> Span {
    let span = span | CENTRE;
    let ahead = (span >> REACH).trailing_ones();
    let behind = (span << (Span::BITS as usize - REACH)).leading_ones();
    ((1 << (ahead + behind)) - 1) << (REACH as u32 - behind)
}

/// The two cells just beyond the ends of a run.
fn ends_of(run: Span) -> Span {
    (run << 1 | run >> 1) & !run
}

/// The cells that block or improve a line's pattern. They are computed only for closed threes and
/// better, by trying a stone on each free cell.
#[derive(Clone, Copy, Default)]
pub struct KeyCells {
    /// An enemy stone here demotes the pattern. A wide three that becomes a narrow one does not
    /// count, since it is still an open three.
    pub spoil: Span,
    /// An enemy stone here leaves less than a four.
    pub ruin: Span,
    /// An own stone here makes a four or better.
    pub make_four: Span,
    /// An own stone here makes an open four.
    pub make_open_four: Span,
}

/// Computes and caches the patterns and key cells of lines, for one colour under one rule.
pub struct Classifier {
    rule: Rule,
    colour: Colour,
    known: FastMap<View, Pattern>,
    known_key_cells: FastMap<View, KeyCells>,
}

impl Classifier {
    pub fn new(rule: Rule, colour: Colour) -> Self {
        Self { rule, colour, known: FastMap::default(), known_key_cells: FastMap::default() }
    }

    pub fn pattern(&mut self, view: View) -> Pattern {
        let view = view.normalised(self.rule);
        if let Some(&pattern) = self.known.get(&view) {
            return pattern;
        }
        let pattern = self.classify(view);
        self.known.insert(view, pattern);
        pattern
    }

    pub fn key_cells(&mut self, view: View) -> KeyCells {
        if let Some(&cells) = self.known_key_cells.get(&view) {
            return cells;
        }
        let cells = self.try_each_cell(view);
        self.known_key_cells.insert(view, cells);
        cells
    }

    fn try_each_cell(&mut self, view: View) -> KeyCells {
        let pattern = self.pattern(view);
        if pattern < Pattern::ClosedThree {
            return KeyCells::default();
        }
        let rank = if pattern.is_open_three() { Pattern::NarrowThree } else { pattern };
        let mut cells = KeyCells::default();
        for at in set_bits(view.free) {
            let (blocked, grown) =
                (self.pattern(view.with_enemy(at)), self.pattern(view.with_own(at)));
            cells.spoil |= Span::from(blocked < rank) << at;
            cells.ruin |= Span::from(blocked < Pattern::Four) << at;
            cells.make_four |= Span::from(grown >= Pattern::Four) << at;
            cells.make_open_four |= Span::from(grown == Pattern::OpenFour) << at;
        }
        cells
    }

    /// Computes a pattern that is not cached yet.
    fn classify(&mut self, view: View) -> Pattern {
        let has_bans = self.rule.has_bans(self.colour);
        if self.wins(view) {
            return Pattern::Five;
        }
        if has_bans && run_through_centre(view.own).count_ones() > 5 {
            return Pattern::Banned;
        }
        let completions = self.completions(view);
        if completions == 0 {
            self.classify_by_growth(view)
        } else if set_bits(view.free).any(|at| self.completions(view.with_enemy(at)) == 0) {
            Pattern::Four
        } else if has_bans && completions >> completions.trailing_zeros() != 0b100001 {
            // Two completions belong to one open four only if they lie five cells apart. Otherwise
            // the line holds two fours.
            Pattern::Banned
        } else {
            Pattern::OpenFour
        }
    }

    /// Whether a stone on the centre makes a winning run.
    fn wins(&self, view: View) -> bool {
        let run = run_through_centre(view.own);
        let hemmed_in = (ends_of(run) & view.enemy).count_ones() == 2;
        self.rule.run_wins(self.colour, run.count_ones() as usize, hemmed_in)
    }

    /// The free cells on which one more stone would make a winning run through the centre.
    fn completions(&self, view: View) -> Span {
        view.free_where(|at| self.wins(view.with_own(at)))
    }

    /// Classifies a line that is less than a four by the best patterns that one more stone makes.
    fn classify_by_growth(&mut self, view: View) -> Pattern {
        let mut grown = [Pattern::Dead; 2 * REACH + 1];
        for at in set_bits(view.free) {
            grown[at] = self.pattern(view.with_own(at));
        }
        let ways_to = |is_it: fn(Pattern) -> bool| grown.into_iter().filter(|&p| is_it(p)).count();
        match (
            ways_to(|pattern| pattern == Pattern::OpenFour),
            ways_to(|pattern| pattern == Pattern::Four),
            ways_to(Pattern::is_open_three),
            ways_to(Pattern::is_closed_three),
            ways_to(Pattern::is_open_two),
            ways_to(Pattern::is_closed_two),
        ) {
            (2.., ..) => Pattern::WideThree,
            (1, ..) => Pattern::NarrowThree,
            (_, 1.., 1.., ..) => Pattern::LooseThree,
            (_, 1.., ..) => Pattern::ClosedThree,
            (_, _, 4.., ..) => Pattern::WideTwo,
            (_, _, 3, ..) => Pattern::OpenTwo,
            (_, _, 1.., ..) => Pattern::NarrowTwo,
            (.., 1.., 1.., _) => Pattern::LooseTwo,
            (.., 1.., _, _) => Pattern::ClosedTwo,
            (.., 1.., _) => Pattern::OpenOne,
            (.., 1..) => Pattern::ClosedOne,
            _ => Pattern::Dead,
        }
    }
}
