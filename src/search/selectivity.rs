//! Which moves to skip, and which to search less deeply. Of hundreds of moves only a few matter,
//! and nearly all the search's depth comes from here.

use super::alpha_beta::{Kind, Node};
use super::depth::Depth;
use super::knobs::*;
use super::table::Entry;
use crate::eval::Score;
use crate::position::{Pattern, Shape, Threats};

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The static score, corrected by the table where that knows better.
    pub score: Score,
    /// Whether the static score is higher than at this side's last turn.
    pub improving: bool,
    /// Whether the opponent has an open three.
    pub threatened: bool,
    /// Whether this side's last move was a four or an open three.
    pub attacking: bool,
    /// Whether the opponent could make a four-three or a double three.
    pub pressed: bool,
}

/// A move about to be tried.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// How many moves were tried before it.
    pub number: i32,
    /// How far its move score lies under the best one.
    pub gap: i32,
    pub makes: Forcing,
    /// Whether the opponent could make a four on its cell.
    pub hinders: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forcing {
    Four,
    Three,
    Nothing,
}

impl Forcing {
    pub fn of(shape: Shape, threats: Threats) -> Self {
        if threats.has(Threats::FOUR) {
            Self::Four
        } else if shape.best() >= Pattern::NarrowThree {
            Self::Three
        } else {
            Self::Nothing
        }
    }
}

/// Whether the side to move stands so well that it needs no move to beat beta.
pub fn stands_above_beta(node: Node, outlook: Outlook) -> bool {
    let margin = STAND_MARGIN.get()
        + node.depth.times(STAND_MARGIN_PER_PLY.get())
        + node.depth.times(node.depth.times(STAND_MARGIN_PER_PLY_SQUARED.get())) / 4
        + STAND_MARGIN_IF_THREATENED.when(outlook.threatened)
        + STAND_MARGIN_IF_PRESSED.when(outlook.pressed)
        - STAND_RELIEF_IF_IMPROVING.when(outlook.improving);
    node.beta.is_estimate() && outlook.score - margin.max(0) >= node.beta
}

/// Whether the side to move stands so badly that only a forced win could reach alpha.
pub fn is_hopeless(node: Node, outlook: Outlook) -> bool {
    let margin = RAZOR_MARGIN.get() + node.depth.times(RAZOR_MARGIN_PER_PLY.get());
    node.alpha.is_estimate() && outlook.score + margin <= node.alpha
}

/// Pruning could drop a four that even the horizon would see, so a deep node looks once itself.
pub fn tries_fours_first(node: Node, entry: Option<Entry>) -> bool {
    let deep = FOURS_FIRST_DEPTH.depth();
    node.depth >= deep && entry.is_none_or(|entry| entry.depth < deep)
}

/// Looking for the opponent's win by fours pays in a large tree, and where a loss has to be proved.
pub fn heeds_threat_of_fours(node: Node) -> bool {
    node.depth >= FOURS_THREAT_DEPTH.depth() || node.alpha <= -Score::LIKELY_WIN
}

/// A node that should have a good move, but has none in the table, was never important before.
pub fn node_reduction(node: Node, entry: Option<Entry>) -> Depth {
    let is_unknown = entry.is_none_or(|entry| entry.best.is_none());
    let applies = is_unknown && node.kind != Kind::All && node.depth >= Depth::plies(3);
    Depth::from_sixteenths(UNKNOWN_NODE_REDUCTION.when(applies))
}

/// Whether to skip this move and all later ones, once some move has been found not to lose.
pub fn is_too_late(node: Node, outlook: Outlook, attempt: Attempt) -> bool {
    let count = MOVE_COUNT.get()
        + node.depth.times(MOVE_COUNT_PER_PLY.get())
        + MOVE_COUNT_IF_ATTACKING.when(outlook.attacking);
    let widest_gap = WIDEST_GAP.get()
        + node.depth.times(WIDEST_GAP_PER_PLY.get()) / 16
        + WIDEST_GAP_IF_PRINCIPAL.when(node.kind == Kind::Principal);
    16 * attempt.number >= count || attempt.gap > widest_gap
}

/// Whether to give up on a node where every move so far loses. Its loss is then likely, not proved;
/// once that likelihood reaches the root, the window rules this out and the proof is completed.
pub fn is_likely_lost(node: Node, attempt: Attempt) -> bool {
    node.alpha > -Score::LIKELY_WIN
        && attempt.number
            >= LOSING_MOVE_COUNT.get() + node.depth.times(LOSING_MOVE_COUNT_PER_PLY.get())
}

/// The depth that a move uses up. Forcing play is cheap, because it branches little.
pub fn cost(outlook: Outlook, attempt: Attempt) -> Depth {
    match attempt.makes {
        Forcing::Four => FOUR_COST.depth(),
        _ if outlook.threatened => DEFENCE_COST.depth(),
        Forcing::Three => THREE_COST.depth(),
        Forcing::Nothing if outlook.pressed => PRESSED_COST.depth(),
        Forcing::Nothing => Depth::PLY,
    }
}

/// How much less deeply to search a move that is not the first, until it proves better.
pub fn reduction(node: Node, outlook: Outlook, attempt: Attempt, alpha_raised: bool) -> Depth {
    let lateness = log2_in_eighths(node.depth.times(1) + 1) * log2_in_eighths(attempt.number + 1);
    // A side that is losing spends its fours to push the loss past the horizon.
    let delays = outlook.threatened && attempt.makes == Forcing::Four && !attempt.hinders;
    let sixteenths = REDUCTION_BASE.get()
        + lateness * REDUCTION_BY_LOGS.get() / 1024
        + attempt.gap * REDUCTION_BY_GAP.get() / 16
        + deficit(node, outlook) * REDUCTION_BY_DEFICIT.get() / 256
        + REDUCTION_IF_CUT_EXPECTED.when(node.kind == Kind::Cut)
        + REDUCTION_IF_NOT_IMPROVING.when(!outlook.improving)
        + REDUCTION_IF_ALPHA_RAISED.when(alpha_raised)
        + REDUCTION_IF_DELAYING_FOUR.when(delays)
        - RELIEF_ON_PRINCIPAL_LINE.when(node.kind == Kind::Principal)
        - RELIEF_IF_THREE.when(attempt.makes == Forcing::Three)
        + REDUCTION_IF_FOUR.when(attempt.makes == Forcing::Four)
        - RELIEF_IF_ATTACK_GOES_ON.when(outlook.attacking && attempt.makes != Forcing::Nothing);
    Depth::from_sixteenths(sixteenths.max(0))
}

/// How far the static score lies under alpha, or over it if negative, within limits.
fn deficit(node: Node, outlook: Outlook) -> i32 {
    (node.alpha - outlook.score).clamp(-256, 256)
}

/// Exact at powers of two and linear between them. Floats could differ between processors.
fn log2_in_eighths(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    8 * (whole - 1) + ((8 * number) >> whole)
}
