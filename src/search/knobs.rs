//! Every tuned number of the search. Depths are in sixteenths of a ply, margins in points of score,
//! and gaps between move scores in eighths of a nat.
//!
//! They are constants, except in a build with the `tuning` feature, where `INFO` can turn them.

#[cfg(feature = "tuning")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::depth::Depth;

#[cfg(not(feature = "tuning"))]
pub struct Knob(i32);

#[cfg(feature = "tuning")]
pub struct Knob {
    pub name: &'static str,
    /// A change large enough to show in a match.
    pub step: i32,
    value: AtomicI32,
}

impl Knob {
    #[cfg(not(feature = "tuning"))]
    pub const fn get(&self) -> i32 {
        self.0
    }

    #[cfg(feature = "tuning")]
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    #[cfg(feature = "tuning")]
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }

    /// The knob's value if the condition holds, else zero.
    pub fn when(&self, condition: bool) -> i32 {
        self.get() * i32::from(condition)
    }

    pub(super) fn depth(&self) -> Depth {
        Depth::from_sixteenths(self.get())
    }
}

macro_rules! knobs {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        $(
            $(#[$doc])*
            #[cfg(not(feature = "tuning"))]
            pub const $name: Knob = Knob($value);
            #[cfg(feature = "tuning")]
            pub static $name: Knob =
                Knob { name: stringify!($name), step: $step, value: AtomicI32::new($value) };
        )*
        #[cfg(feature = "tuning")]
        pub static ALL: &[&Knob] = &[$(&$name),*];
    };
}

knobs! {
    /// A node whose static score beats beta by this margin is not searched.
    STAND_MARGIN = -36, step 20;
    STAND_MARGIN_PER_PLY = 22, step 14;
    /// In quarters.
    STAND_MARGIN_PER_PLY_SQUARED = 14, step 6;
    STAND_MARGIN_IF_PRESSED = 40, step 50;
    STAND_MARGIN_IF_THREATENED = 471, step 80;
    STAND_RELIEF_IF_IMPROVING = 0, step 20;
    /// A node whose static score is this far under alpha only looks for a win by fours.
    RAZOR_MARGIN = 72, step 50;
    RAZOR_MARGIN_PER_PLY = 99, step 25;

    /// How many moves are tried at most, in sixteenths of a move.
    MOVE_COUNT = 28, step 16;
    MOVE_COUNT_PER_PLY = 31, step 8;
    MOVE_COUNT_IF_ATTACKING = -9, step 16;
    /// How far under the best move score a move may lie and still be tried.
    WIDEST_GAP = 20, step 5;
    /// In sixteenths.
    WIDEST_GAP_PER_PLY = 49, step 12;
    WIDEST_GAP_IF_PRINCIPAL = 17, step 5;
    /// How many moves are tried at most while all of them lose, before the loss is taken as likely.
    LOSING_MOVE_COUNT = -4, step 3;
    LOSING_MOVE_COUNT_PER_PLY = 4, step 1;

    /// The depth that a move uses up, by its kind. The block of a four is free.
    FOUR_COST = 5, step 4;
    DEFENCE_COST = 13, step 3;
    THREE_COST = 11, step 3;
    PRESSED_COST = 13, step 4;

    /// Late moves lose depth by the product of the logarithms of depth and move number...
    REDUCTION_BY_LOGS = 59, step 16;
    /// ...and by sixteenths of their gap to the best move score.
    REDUCTION_BY_GAP = 11, step 5;
    /// The depth lost when the static score is 256 points under alpha.
    REDUCTION_BY_DEFICIT = 3, step 7;
    REDUCTION_BASE = -5, step 6;
    REDUCTION_IF_CUT_EXPECTED = 15, step 6;
    REDUCTION_IF_NOT_IMPROVING = 14, step 5;
    REDUCTION_IF_ALPHA_RAISED = 10, step 6;
    REDUCTION_IF_DELAYING_FOUR = 37, step 8;
    RELIEF_ON_PRINCIPAL_LINE = 15, step 6;
    RELIEF_IF_THREE = 21, step 6;
    REDUCTION_IF_FOUR = 18, step 8;
    RELIEF_IF_ATTACK_GOES_ON = 9, step 6;
    /// The depth lost by a node that the table knows no move for.
    UNKNOWN_NODE_REDUCTION = 9, step 5;

    /// From this depth, a table move is searched deeper if all others fall short by the margin.
    SINGULAR_DEPTH = 150, step 20;
    SINGULAR_MARGIN_PER_PLY = 13, step 3;
    SINGULAR_EXTENSION = 12, step 5;

    /// The move score added to the move that last refuted a sibling position.
    KILLER_BONUS = 9, step 4;
    /// The same for the move that last refuted the opponent's move.
    REFUTATION_BONUS = 11, step 6;
    /// The most move score that a cell can gain or lose by how it has fared elsewhere.
    MERIT_BONUS = 18, step 6;
    MERIT_PER_PLY = 640, step 200;
    /// The most points by which each kind of like position can correct a static score.
    CORRECTION = 88, step 25;
    CORRECTION_RATE = 41, step 14;
    /// The most stones that one search for a win by fours may place.
    FOURS_BUDGET = 80, step 20;
    /// From this depth, a node looks for a win by fours before it tries its moves.
    FOURS_FIRST_DEPTH = 42, step 16;
    /// From this depth, a node narrows its moves if the opponent threatens to win by fours.
    FOURS_THREAT_DEPTH = 154, step 24;
    /// Half the width of the first window around the last iteration's score.
    ASPIRATION_WINDOW = 16, step 10;
    /// The match clock is spread as if this many moves were left.
    MOVES_TO_PLAN = 10, step 0;
    /// In sixteenths.
    MOVES_TO_PLAN_PER_STONE = 3, step 0;
}
