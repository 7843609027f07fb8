//! The search's tuned constants. Unless a comment says otherwise, depths are in sixteenths of a
//! ply, margins are in points of score, and policy scores and their gaps are in eighths of a nat.
//!
//! The conditions in the names, such as `pressed`, are fields of `NodeInfo` in `selectivity.rs`.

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
    /// Reverse futility pruning: a node returns its static score if that beats beta by this margin.
    rfp_margin = -30, step 20;
    rfp_margin_per_ply = 44, step 14;
    /// In quarters of a point.
    rfp_margin_per_ply_squared = 22, step 6;
    rfp_margin_if_pressed = 40, step 50;
    rfp_margin_if_attacking = 35, step 25;
    rfp_margin_if_threatened = 150, step 60;
    /// Razoring: a node whose static score is this far below alpha only looks for a VCF.
    razor_margin = 60, step 50;
    razor_margin_per_ply = 130, step 25;
    /// The futility and razoring margins grow by this percentage for each 100 points of risk.
    margin_by_risk = 40, step 15;
    /// The futility and razoring margins widen once the attacker's bound exceeds this score.
    clear_lead = 600, step 100;
    /// They widen by this percentage of the excess.
    margin_by_lead = 150, step 40;

    /// Late move pruning: the most moves that a node tries, in sixteenths of a move.
    lmp_count = 26, step 16;
    lmp_count_per_ply = 22, step 8;
    lmp_count_if_attacking = 3, step 16;
    lmp_count_if_pv = 60, step 32;
    lmp_count_if_all_expected = -14, step 12;
    /// A move is skipped if its policy score lies more than this below the best one.
    lmp_gap = 14, step 5;
    /// The growth of that gap with each ply, in sixteenths of a point of policy score.
    lmp_gap_per_ply = 54, step 12;
    lmp_gap_if_pv = 20, step 5;
    lmp_gap_if_all_expected = -3, step 4;
    /// If this many moves have been tried and all lose, the node stops and returns a likely loss.
    losing_move_count = -4, step 3;
    losing_move_count_per_ply = 4, step 1;

    /// The depth that a move uses up: a four, the block of a four, a reply to an open three, an
    /// open three, and a quiet move while the opponent could make a four-three or a double three.
    four_cost = 3, step 4;
    block_cost = 0, step 0;
    defence_cost = 13, step 3;
    three_cost = 12, step 3;
    pressed_cost = 12, step 4;

    /// Late move reduction: the weight of the product of the logarithms of depth and move number.
    lmr_by_logs = 62, step 16;
    /// The reduction for each 16 of the move's gap to the best policy score.
    lmr_by_gap = 18, step 5;
    /// Twice the reduction that applies when the static score is 128 points below alpha.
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
    /// Internal iterative reduction: the depth that a node loses if the transposition table has no
    /// move for it.
    iir = 24, step 5;
    /// The least depth at which that reduction applies.
    iir_depth = 48, step 14;
    /// A reduced move that beats alpha by this margin is searched again with the extension below.
    re_search_margin = 80, step 30;
    re_search_extension = 11, step 6;

    /// Singular extension: from this depth, the transposition table's move is extended if all other
    /// moves fall short of its score by the margin.
    singular_depth = 150, step 20;
    singular_margin_per_ply = 13, step 3;
    singular_extension = 12, step 5;

    /// The network scores only the moves whose classical policy score is within this gap of the
    /// best.
    shortlist_gap = 30, step 6;
    /// The growth of that gap with each ply, in quarters of a point of policy score.
    shortlist_gap_per_ply = 12, step 5;
    shortlist_gap_at_most = 56, step 8;
    /// The policy bonus of the killer move, which last beat beta at the same ply.
    killer_bonus = 4, step 4;
    /// The policy bonus of the countermove, which last refuted the opponent's move.
    countermove_bonus = 7, step 6;
    /// The policy bonus of the follow-up move, which last beat beta after the mover's last move.
    follow_up_bonus = 5, step 4;
    /// The most policy score that a cell can gain or lose by its history.
    history_bonus = 13, step 6;
    /// The size of a history update, for each ply of depth.
    history_per_ply = 520, step 200;
    /// The same two numbers for the history that is indexed by a cell and its shape.
    shape_history_bonus = 14, step 6;
    shape_history_per_ply = 1500, step 500;
    /// The most points by which each correction history can change a static score.
    correction = 78, step 25;
    /// How fast the correction histories follow the errors that they see.
    correction_rate = 41, step 14;
    /// The most stones that the VCF search may place when it serves as the quiescence search.
    vcf_nodes = 45, step 20;
    /// From this depth, a node looks for a VCF before it tries its moves.
    vcf_first_depth = 64, step 16;
    /// From this depth, that VCF search may take one leap and place `vcf_wide_nodes` stones.
    vcf_wide_depth = 124, step 24;
    vcf_wide_nodes = 300, step 80;
    /// From this depth, a node checks whether the opponent threatens a VCF, and if so tries only
    /// the moves that could stop it.
    vcf_threat_depth = 154, step 24;
    /// Half the width of the first window around the last iteration's score.
    aspiration_window = 21, step 10;
}

impl Parameters {
    /// The parameters for a rule. All rules share one set.
    pub fn of(_rule: Rule) -> Self {
        Self::TUNED
    }

    /// Parameters that switch off all pruning, reductions, extensions and corrections, so that the
    /// search has to agree with minimax. The exact search runs the same code as the selective one.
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
