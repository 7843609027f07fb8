//! Every tuned number of the search. Depths are in sixteenths of a ply, margins in points of score,
//! and gaps between policy scores in eighths of a nat.

use crate::game::Rule;

/// A parameter that `INFO` can set and `fivefold tune` can fit.
#[cfg(feature = "tuning")]
#[derive(Debug)]
pub struct Tunable {
    pub name: &'static str,
    /// A change large enough to show in a match.
    pub step: i32,
    pub field: fn(&mut Parameters) -> &mut i32,
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Parameters {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Parameters {
            const TUNED: Self = Self { $($name: $value),* };
        }

        #[cfg(feature = "tuning")]
        pub static TUNABLES: &[Tunable] =
            &[$(Tunable { name: stringify!($name), step: $step, field: |all| &mut all.$name }),*];
    };
}

parameters! {
    /// Reverse futility pruning: a static score that beats beta by this margin stands.
    rfp_margin = -30, step 20;
    rfp_margin_per_ply = 44, step 14;
    /// In quarters.
    rfp_margin_per_ply_squared = 22, step 6;
    rfp_margin_if_pressed = 40, step 50;
    rfp_margin_if_attacking = 35, step 25;
    rfp_margin_if_threatened = 150, step 60;
    /// Razoring: a node whose static score is this far under alpha only looks for a VCF.
    razor_margin = 60, step 50;
    razor_margin_per_ply = 130, step 25;
    /// The percent by which both margins grow with each 100 points of risk.
    margin_by_risk = 40, step 15;
    /// Against an attacker who must keep more than this lead, both grow by a percent of the excess.
    clear_lead = 600, step 100;
    margin_by_lead = 150, step 40;

    /// Late move pruning: how many moves are tried at most, in sixteenths of a move.
    lmp_count = 26, step 16;
    lmp_count_per_ply = 22, step 8;
    lmp_count_if_attacking = 3, step 16;
    lmp_count_if_pv = 60, step 32;
    lmp_count_if_all_expected = -14, step 12;
    /// How far under the best policy score a move may lie and still be tried.
    lmp_gap = 14, step 5;
    /// In sixteenths.
    lmp_gap_per_ply = 54, step 12;
    lmp_gap_if_pv = 20, step 5;
    lmp_gap_if_all_expected = -3, step 4;
    /// How many moves are tried at most while all of them lose, before the loss is taken as likely.
    losing_move_count = -4, step 3;
    losing_move_count_per_ply = 4, step 1;

    /// The depth that a move uses up, by its kind.
    four_cost = 3, step 4;
    block_cost = 0, step 0;
    defence_cost = 13, step 3;
    three_cost = 12, step 3;
    pressed_cost = 12, step 4;

    /// Late move reduction: by the product of the logarithms of depth and move number...
    lmr_by_logs = 62, step 16;
    /// ...and by sixteenths of their gap to the best policy score.
    lmr_by_gap = 18, step 5;
    /// Twice the depth lost when the static score is 128 points under alpha.
    lmr_by_deficit = 20, step 7;
    lmr_base = -18, step 6;
    lmr_if_cut_expected = 20, step 6;
    lmr_if_not_improving = 14, step 5;
    lmr_if_alpha_raised = 8, step 6;
    lmr_if_delaying_four = 37, step 8;
    lmr_relief_if_pv = 15, step 6;
    lmr_relief_if_three = 20, step 6;
    lmr_if_four = 18, step 8;
    lmr_relief_if_attack_goes_on = 9, step 6;
    /// Internal iterative reduction: the depth lost by a node that the table knows no move for.
    iir = 24, step 5;
    iir_depth = 48, step 14;
    /// A reduced move that beats alpha by this margin is searched again this much deeper.
    re_search_margin = 80, step 30;
    re_search_extension = 11, step 6;

    /// From this depth, a table move is searched deeper if all others fall short by the margin.
    singular_depth = 150, step 20;
    singular_margin_per_ply = 13, step 3;
    singular_extension = 12, step 5;

    /// The network scores the moves that the tables put within this of their best.
    shortlist_gap = 30, step 6;
    /// In quarters.
    shortlist_gap_per_ply = 12, step 5;
    shortlist_gap_at_most = 56, step 8;
    /// The policy score added to the move that last refuted a sibling position.
    killer_bonus = 4, step 4;
    /// The same for the move that last refuted the opponent's move.
    countermove_bonus = 7, step 6;
    /// The same for the move that last followed its own side's move.
    follow_up_bonus = 5, step 4;
    /// The most policy score that a cell can gain or lose by its history.
    history_bonus = 13, step 6;
    history_per_ply = 520, step 200;
    /// The same for a cell with the shape that it makes.
    shape_history_bonus = 14, step 6;
    shape_history_per_ply = 1500, step 500;
    /// The most points by which each correction history can change a static score.
    correction = 78, step 25;
    correction_rate = 41, step 14;
    /// The most stones that one search for a VCF may place.
    vcf_nodes = 45, step 20;
    /// From this depth, a node looks for a VCF before it tries its moves.
    vcf_first_depth = 64, step 16;
    /// From this depth, that search may take a leap, and so many stones.
    vcf_wide_depth = 124, step 24;
    vcf_wide_nodes = 300, step 80;
    /// From this depth, a node narrows its moves if the opponent threatens a VCF.
    vcf_threat_depth = 154, step 24;
    /// Half the width of the first window around the last iteration's score.
    aspiration_window = 21, step 10;
}

impl Parameters {
    pub fn of(_rule: Rule) -> Self {
        Self::TUNED
    }

    /// Nothing is pruned, reduced, extended or corrected, so the search has to agree with minimax.
    /// This is all that sets the exact search apart from the selective one.
    #[cfg(test)]
    pub fn exact() -> Self {
        const NEVER: i32 = 1 << 16;
        const PLY: i32 = 16;
        Self {
            rfp_margin: NEVER,
            razor_margin: NEVER,
            lmp_count: NEVER,
            lmp_gap: NEVER,
            losing_move_count: NEVER,
            four_cost: PLY,
            block_cost: PLY,
            defence_cost: PLY,
            three_cost: PLY,
            pressed_cost: PLY,
            lmr_base: -NEVER,
            iir_depth: NEVER,
            re_search_extension: 0,
            singular_depth: NEVER,
            correction: 0,
            vcf_first_depth: NEVER,
            vcf_wide_depth: NEVER,
            vcf_threat_depth: NEVER,
            ..Self::TUNED
        }
    }
}
