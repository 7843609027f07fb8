//! Pruning, reductions and extensions, each as a pure function of the [`Parameters`]. Only a few of
//! a position's hundreds of moves matter, so these rules give the search nearly all its depth.

use super::depth::Depth;
use super::node::{Node, NodeKind};
use super::parameters::Parameters;
use super::transposition_table::{Bound, Entry};
use super::vcf::Scope;
use crate::eval::Score;
use crate::position::{Pattern, Shape, Threats};

/// The static score and the threats at a node, which pruning and reductions depend on.
#[derive(Clone, Copy)]
pub struct NodeInfo {
    /// The static score, or the transposition table's score if its bound shows that to be closer.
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

/// The properties of a move that decide whether it is skipped or reduced.
#[derive(Clone, Copy)]
pub struct MoveInfo {
    /// How many moves were tried before it.
    pub number: i32,
    /// How far its policy score lies below the best one.
    pub gap: i32,
    pub makes: Forcing,
    /// Whether the opponent could make a four on its cell.
    pub spoils_four: bool,
}

/// The forcing threat that a move makes: a four, an open three, or neither.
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

impl Parameters {
    /// Reverse futility pruning: whether the static score is so far above beta that the node can
    /// return it without trying a move. It applies only at expected cut nodes. At other nodes an
    /// earlier search has contradicted the static score, which is then wrong about one time in
    /// four.
    pub fn reverse_futility_prunes(
        &self,
        node: Node,
        info: NodeInfo,
        risk: impl FnOnce() -> i32,
    ) -> bool {
        let margin = self.rfp_margin
            + node.depth.times(self.rfp_margin_per_ply)
            + node.depth.times(node.depth.times(self.rfp_margin_per_ply_squared)) / 4
            + when(info.attacking, self.rfp_margin_if_attacking)
            + when(info.threatened, self.rfp_margin_if_threatened)
            + when(info.pressed, self.rfp_margin_if_pressed)
            + self.margin_for_lead(-node.beta);
        node.kind == NodeKind::Cut
            && node.beta.is_estimate()
            && info.score >= node.beta
            && info.score - self.at_risk(margin, risk()) >= node.beta
    }

    /// Razoring: whether the static score is so far below alpha that only a forced win could reach
    /// alpha. For the same reason as above, it applies only at expected all nodes.
    pub fn razors(&self, node: Node, info: NodeInfo, risk: impl FnOnce() -> i32) -> bool {
        let margin = self.razor_margin
            + node.depth.times(self.razor_margin_per_ply)
            + self.margin_for_lead(node.alpha);
        node.kind == NodeKind::All
            && node.alpha.is_estimate()
            && info.score + self.at_risk(margin, risk()) <= node.alpha
    }

    /// The extra margin when the attacker's bound is a large lead. In a won game each threat moves
    /// the score by hundreds of points, so a line that falls short of the lead may still be the one
    /// that ends in a five, and must not be pruned as early.
    fn margin_for_lead(&self, lead: Score) -> i32 {
        (lead.points() - self.clear_lead).max(0) * self.margin_by_lead / 100
    }

    /// Scales a margin by the static score's risk, which is in points.
    fn at_risk(&self, margin: i32, risk: i32) -> i32 {
        const USUAL_RISK: i32 = 110;
        /// The usual error of a static score. It grows with the risk at the same rate as the
        /// margin.
        const USUAL_ERROR: i32 = 100;
        let percent = (risk - USUAL_RISK) * self.margin_by_risk / 100;
        (margin + (margin + USUAL_ERROR) * percent / 100).max(0)
    }

    /// The scope of the VCF search that a node runs before it tries its moves, if it runs one.
    /// Pruning could skip a four that even the quiescence search would find, so a node looks for a
    /// VCF the first time that it is searched deeply. It looks again, more widely, the first time
    /// that it is searched very deeply.
    pub fn vcf_before_moves(&self, node: Node, entry: Option<Entry>) -> Option<Scope> {
        let has_just_reached = |sixteenths: i32| {
            let depth = Depth::from_sixteenths(sixteenths);
            node.depth >= depth && entry.is_none_or(|entry| entry.depth < depth)
        };
        match has_just_reached(self.vcf_wide_depth) {
            true => Some(Scope { nodes: self.vcf_wide_nodes as u64, leaps: 1 }),
            false => has_just_reached(self.vcf_first_depth).then(|| self.quiescence_scope()),
        }
    }

    /// The scope of the VCF search that serves as the quiescence search.
    pub fn quiescence_scope(&self) -> Scope {
        Scope { nodes: self.vcf_nodes as u64, leaps: 0 }
    }

    /// Whether to check if the opponent threatens a VCF. The check narrows the moves, which repays
    /// its cost in a large subtree and where a loss has to be proved.
    pub fn heeds_vcf_threat(&self, node: Node) -> bool {
        node.depth >= Depth::from_sixteenths(self.vcf_threat_depth)
            || node.alpha <= -Score::LIKELY_WIN
    }

    /// Internal iterative reduction: a PV or cut node is searched less deeply if the transposition
    /// table has no move for it, because such a node did not matter in earlier iterations.
    pub fn internal_iterative_reduction(&self, node: Node, entry: Option<Entry>) -> Depth {
        let is_unknown = entry.is_none_or(|entry| entry.best.is_none());
        let is_deep = node.depth >= Depth::from_sixteenths(self.iir_depth);
        Depth::from_sixteenths(when(is_unknown && is_deep && node.kind != NodeKind::All, self.iir))
    }

    /// Late move pruning: whether to skip this move and all later ones, once some move has been
    /// found not to lose.
    pub fn late_move_prunes(&self, node: Node, info: NodeInfo, move_info: MoveInfo) -> bool {
        let count = self.lmp_count
            + node.depth.times(self.lmp_count_per_ply)
            + when(info.attacking, self.lmp_count_if_attacking)
            + when(node.kind == NodeKind::Pv, self.lmp_count_if_pv)
            + when(node.kind == NodeKind::All, self.lmp_count_if_all_expected);
        let widest_gap = self.lmp_gap
            + node.depth.times(self.lmp_gap_per_ply) / 16
            + when(node.kind == NodeKind::Pv, self.lmp_gap_if_pv)
            + when(node.kind == NodeKind::All, self.lmp_gap_if_all_expected);
        16 * move_info.number >= count || move_info.gap > widest_gap
    }

    /// Whether to skip the remaining moves of a node where every move so far loses. The node then
    /// scores as a likely loss, not a proved one. Once such a score reaches the root, the window
    /// switches this pruning off, and the search completes the proof.
    pub fn is_likely_lost(&self, node: Node, move_info: MoveInfo) -> bool {
        node.alpha > -Score::LIKELY_WIN
            && move_info.number
                >= self.losing_move_count + node.depth.times(self.losing_move_count_per_ply)
    }

    /// The depth that a move uses up. Forcing moves use less, because they leave few replies.
    pub fn cost(&self, info: NodeInfo, move_info: MoveInfo) -> Depth {
        let sixteenths = match move_info.makes {
            Forcing::Four => self.four_cost,
            _ if info.threatened => self.defence_cost,
            Forcing::Three => self.three_cost,
            Forcing::Nothing if info.pressed => self.pressed_cost,
            Forcing::Nothing => Depth::PLY.sixteenths(),
        };
        Depth::from_sixteenths(sixteenths.max(1))
    }

    /// Late move reduction (LMR): how much less deeply to search a move other than the first. The
    /// move is searched again at full depth if it beats alpha.
    pub fn late_move_reduction(
        &self,
        node: Node,
        info: NodeInfo,
        move_info: MoveInfo,
        alpha_raised: bool,
    ) -> Depth {
        let lateness =
            log2_in_eighths(node.depth.times(1) + 1) * log2_in_eighths(move_info.number + 1);
        // A losing side plays pointless fours to push its loss beyond the search's horizon.
        let delays = info.threatened && move_info.makes == Forcing::Four && !move_info.spoils_four;
        let sixteenths = self.lmr_base
            + lateness * self.lmr_by_logs / 1024
            + move_info.gap * self.lmr_by_gap / 16
            + deficit(node, info) * self.lmr_by_deficit / 16
            + when(node.kind == NodeKind::Cut, self.lmr_if_cut_expected)
            + when(!info.improving, self.lmr_if_not_improving)
            + when(alpha_raised, self.lmr_if_alpha_raised)
            + when(delays, self.lmr_if_delaying_four)
            - when(node.kind == NodeKind::Pv, self.lmr_relief_if_pv)
            - when(move_info.makes == Forcing::Three, self.lmr_relief_if_three)
            + when(move_info.makes == Forcing::Four, self.lmr_if_four)
            - when(
                info.attacking && move_info.makes != Forcing::Nothing,
                self.lmr_relief_if_attack_goes_on,
            );
        Depth::from_sixteenths(sixteenths.max(0))
    }

    /// A move gets a score from the network and a history bonus only if its classical policy score
    /// is within this gap of the best. The gap grows with the depth, because a deep node tries more
    /// moves and can afford the time.
    pub fn shortlist_gap(&self, node: Node) -> u8 {
        (self.shortlist_gap + node.depth.times(self.shortlist_gap_per_ply) / 4)
            .clamp(1, self.shortlist_gap_at_most) as u8
    }

    /// The extra depth for the re-search of a reduced move that has beaten alpha by a wide margin.
    pub fn re_search_extension(&self, node: Node, score: Score) -> Depth {
        Depth::from_sixteenths(when(
            score > node.alpha + self.re_search_margin,
            self.re_search_extension,
        ))
    }

    pub fn depth_after_block(&self, node: Node) -> Depth {
        node.depth - Depth::from_sixteenths(self.block_cost)
    }

    /// Singular extension: the transposition table's move is extended if every other move scores
    /// below the returned bound. Returns `None` if the node or its entry does not justify the test.
    pub fn singular_beta(&self, node: Node, entry: Entry) -> Option<Score> {
        let is_worth_asking = node.depth >= Depth::from_sixteenths(self.singular_depth)
            && entry.best.is_some()
            && entry.bound != Bound::Upper
            && entry.score.is_estimate()
            && entry.depth + Depth::plies(3) >= node.depth;
        is_worth_asking.then(|| entry.score - node.depth.times(self.singular_margin_per_ply))
    }
}

/// `amount` if the condition holds, and otherwise zero.
fn when(condition: bool, amount: i32) -> i32 {
    amount * i32::from(condition)
}

/// How far the static score lies below alpha, on a logarithmic scale: 128 points give 8, 384 give
/// 16, and the most is 24. The result is negative if the score lies above alpha.
fn deficit(node: Node, info: NodeInfo) -> i32 {
    let points = (node.alpha - info.score).clamp(-896, 896);
    points.signum() * (log2_in_eighths(128 + points.abs()) - log2_in_eighths(128))
}

/// Eight times the base-2 logarithm, exact at powers of two and linear between them. It uses
/// integers because floating-point results could differ between processors.
fn log2_in_eighths(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    8 * (whole - 1) + ((8 * number) >> whole)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    /// Whether razoring prunes the attacker's node, and whether reverse futility pruning prunes the
    /// defender's, when the attacker's static score is 600 points below its bound `lead`.
    fn gives_up(lead: i32) -> [bool; 2] {
        let (parameters, alpha) = (Parameters::of(Rule::Freestyle), Score::estimate(lead));
        let node = Node { kind: NodeKind::All, depth: Depth::PLY, alpha, beta: alpha + 1 };
        let info = |score| NodeInfo {
            score,
            improving: true,
            threatened: false,
            attacking: false,
            pressed: false,
        };
        let score = alpha - 600;
        [
            parameters.razors(node, info(score), || 110),
            parameters.reverse_futility_prunes(node.child(Depth::PLY), info(-score), || 110),
        ]
    }

    #[test]
    fn an_attack_that_falls_short_of_a_large_lead_is_still_searched() {
        assert_eq!([0, 600, 2000].map(gives_up), [[true; 2], [true; 2], [false; 2]]);
    }
}
