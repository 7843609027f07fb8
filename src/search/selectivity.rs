//! Pruning, reductions and extensions, each as a pure function of the [`Parameters`]. Of hundreds
//! of moves only a few matter, and nearly all the search's depth comes from here.

use super::depth::Depth;
use super::node::{Node, NodeKind};
use super::parameters::Parameters;
use super::transposition_table::{Bound, Entry};
use super::vcf::Scope;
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
    /// How far its policy score lies under the best one.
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

impl Parameters {
    /// Reverse futility pruning: the side to move stands so well that it needs no move to beat
    /// beta. Only where that was expected: elsewhere an earlier search knew better, and the static
    /// score is wrong about one time in four.
    pub fn reverse_futility_prunes(
        &self,
        node: Node,
        outlook: Outlook,
        risk: impl FnOnce() -> i32,
    ) -> bool {
        let margin = self.rfp_margin
            + node.depth.times(self.rfp_margin_per_ply)
            + node.depth.times(node.depth.times(self.rfp_margin_per_ply_squared)) / 4
            + when(outlook.attacking, self.rfp_margin_if_attacking)
            + when(outlook.threatened, self.rfp_margin_if_threatened)
            + when(outlook.pressed, self.rfp_margin_if_pressed)
            + self.margin_for_lead(-node.beta);
        node.kind == NodeKind::Cut
            && node.beta.is_estimate()
            && outlook.score >= node.beta
            && outlook.score - self.at_risk(margin, risk()) >= node.beta
    }

    /// Razoring: the side to move stands so badly that only a forced win could reach alpha. This
    /// too only where it was expected.
    pub fn razors(&self, node: Node, outlook: Outlook, risk: impl FnOnce() -> i32) -> bool {
        let margin = self.razor_margin
            + node.depth.times(self.razor_margin_per_ply)
            + self.margin_for_lead(node.alpha);
        node.kind == NodeKind::All
            && node.alpha.is_estimate()
            && outlook.score + self.at_risk(margin, risk()) <= node.alpha
    }

    /// In a won game the score leaps by hundreds with each threat. A line that falls short of a
    /// large lead may be the one that ends in a five, so it must not be given up as early.
    fn margin_for_lead(&self, lead: Score) -> i32 {
        (lead.points() - self.clear_lead).max(0) * self.margin_by_lead / 100
    }

    /// A margin for a static score whose risk is so many points.
    fn at_risk(&self, margin: i32, risk: i32) -> i32 {
        const USUAL_RISK: i32 = 110;
        /// What a static score is usually off by, which grows with the risk as a margin does.
        const USUAL_ERROR: i32 = 100;
        let percent = (risk - USUAL_RISK) * self.margin_by_risk / 100;
        (margin + (margin + USUAL_ERROR) * percent / 100).max(0)
    }

    /// Pruning could drop a four that even the quiescence search would see, so a deep node looks
    /// once itself.
    /// A very deep one looks again, more widely.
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

    pub fn quiescence_scope(&self) -> Scope {
        Scope { nodes: self.vcf_nodes as u64, leaps: 0 }
    }

    /// Looking for the opponent's VCF pays in a large tree, and where a loss has to be proved.
    pub fn heeds_vcf_threat(&self, node: Node) -> bool {
        node.depth >= Depth::from_sixteenths(self.vcf_threat_depth)
            || node.alpha <= -Score::LIKELY_WIN
    }

    /// Internal iterative reduction: a node that should have a good move, but has none in the
    /// table, was never important before.
    pub fn internal_iterative_reduction(&self, node: Node, entry: Option<Entry>) -> Depth {
        let is_unknown = entry.is_none_or(|entry| entry.best.is_none());
        let is_deep = node.depth >= Depth::from_sixteenths(self.iir_depth);
        Depth::from_sixteenths(when(is_unknown && is_deep && node.kind != NodeKind::All, self.iir))
    }

    /// Late move pruning: whether to skip this move and all later ones, once some move has been
    /// found not to lose.
    pub fn late_move_prunes(&self, node: Node, outlook: Outlook, attempt: Attempt) -> bool {
        let count = self.lmp_count
            + node.depth.times(self.lmp_count_per_ply)
            + when(outlook.attacking, self.lmp_count_if_attacking)
            + when(node.kind == NodeKind::Pv, self.lmp_count_if_pv)
            + when(node.kind == NodeKind::All, self.lmp_count_if_all_expected);
        let widest_gap = self.lmp_gap
            + node.depth.times(self.lmp_gap_per_ply) / 16
            + when(node.kind == NodeKind::Pv, self.lmp_gap_if_pv)
            + when(node.kind == NodeKind::All, self.lmp_gap_if_all_expected);
        16 * attempt.number >= count || attempt.gap > widest_gap
    }

    /// Whether to give up on a node where every move so far loses. Its loss is then likely, not
    /// proved; once that likelihood reaches the root, the window rules this out and the proof is
    /// completed.
    pub fn is_likely_lost(&self, node: Node, attempt: Attempt) -> bool {
        node.alpha > -Score::LIKELY_WIN
            && attempt.number
                >= self.losing_move_count + node.depth.times(self.losing_move_count_per_ply)
    }

    /// The depth that a move uses up. Forcing play is cheap, because it branches little.
    pub fn cost(&self, outlook: Outlook, attempt: Attempt) -> Depth {
        let sixteenths = match attempt.makes {
            Forcing::Four => self.four_cost,
            _ if outlook.threatened => self.defence_cost,
            Forcing::Three => self.three_cost,
            Forcing::Nothing if outlook.pressed => self.pressed_cost,
            Forcing::Nothing => Depth::PLY.sixteenths(),
        };
        Depth::from_sixteenths(sixteenths.max(1))
    }

    /// Late move reduction (LMR): how much less deeply to search a move that is not the first,
    /// until it proves better.
    pub fn late_move_reduction(
        &self,
        node: Node,
        outlook: Outlook,
        attempt: Attempt,
        alpha_raised: bool,
    ) -> Depth {
        let lateness =
            log2_in_eighths(node.depth.times(1) + 1) * log2_in_eighths(attempt.number + 1);
        // A side that is losing spends its fours to push the loss past the quiescence.
        let delays = outlook.threatened && attempt.makes == Forcing::Four && !attempt.hinders;
        let sixteenths = self.lmr_base
            + lateness * self.lmr_by_logs / 1024
            + attempt.gap * self.lmr_by_gap / 16
            + deficit(node, outlook) * self.lmr_by_deficit / 16
            + when(node.kind == NodeKind::Cut, self.lmr_if_cut_expected)
            + when(!outlook.improving, self.lmr_if_not_improving)
            + when(alpha_raised, self.lmr_if_alpha_raised)
            + when(delays, self.lmr_if_delaying_four)
            - when(node.kind == NodeKind::Pv, self.lmr_relief_if_pv)
            - when(attempt.makes == Forcing::Three, self.lmr_relief_if_three)
            + when(attempt.makes == Forcing::Four, self.lmr_if_four)
            - when(
                outlook.attacking && attempt.makes != Forcing::Nothing,
                self.lmr_relief_if_attack_goes_on,
            );
        Depth::from_sixteenths(sixteenths.max(0))
    }

    /// How far under the best a move's classical policy may lie, for the network and the history to
    /// be asked about it. A deep node tries more moves, and can spare the time.
    pub fn shortlist_gap(&self, node: Node) -> u8 {
        (self.shortlist_gap + node.depth.times(self.shortlist_gap_per_ply) / 4)
            .clamp(1, self.shortlist_gap_at_most) as u8
    }

    /// A reduced move that beats alpha by far is searched again deeper than it would have been.
    pub fn re_search_extension(&self, node: Node, score: Score) -> Depth {
        Depth::from_sixteenths(when(
            score > node.alpha + self.re_search_margin,
            self.re_search_extension,
        ))
    }

    pub fn depth_after_block(&self, node: Node) -> Depth {
        node.depth - Depth::from_sixteenths(self.block_cost)
    }

    /// Singular extension: the score that every other move has to fall short of, for the table's
    /// move to be searched deeper. `None` if it is not worth asking.
    pub fn singular_beta(&self, node: Node, entry: Entry) -> Option<Score> {
        let is_worth_asking = node.depth >= Depth::from_sixteenths(self.singular_depth)
            && entry.best.is_some()
            && entry.bound != Bound::Upper
            && entry.score.is_estimate()
            && entry.depth + Depth::plies(3) >= node.depth;
        is_worth_asking.then(|| entry.score - node.depth.times(self.singular_margin_per_ply))
    }
}

fn when(condition: bool, amount: i32) -> i32 {
    amount * i32::from(condition)
}

/// How far the static score lies under alpha, or over it if negative. The first points count most:
/// 128 of them make 8, 384 make 16, and nothing makes more than 24.
fn deficit(node: Node, outlook: Outlook) -> i32 {
    let points = (node.alpha - outlook.score).clamp(-896, 896);
    points.signum() * (log2_in_eighths(128 + points.abs()) - log2_in_eighths(128))
}

/// Exact at powers of two and linear between them. Floats could differ between processors.
fn log2_in_eighths(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    8 * (whole - 1) + ((8 * number) >> whole)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    /// Whether the attacker is razored, and whether the defender takes its static score, when the
    /// attacker stands 600 points under the lead that it has to keep.
    fn gives_up(lead: i32) -> [bool; 2] {
        let (parameters, alpha) = (Parameters::of(Rule::Freestyle), Score::estimate(lead));
        let node = Node { kind: NodeKind::All, depth: Depth::PLY, alpha, beta: alpha + 1 };
        let outlook = |score| Outlook {
            score,
            improving: true,
            threatened: false,
            attacking: false,
            pressed: false,
        };
        let score = alpha - 600;
        [
            parameters.razors(node, outlook(score), || 110),
            parameters.reverse_futility_prunes(node.child(Depth::PLY), outlook(-score), || 110),
        ]
    }

    #[test]
    fn an_attack_that_falls_short_of_a_large_lead_is_still_searched() {
        assert_eq!([0, 600, 2000].map(gives_up), [[true; 2], [true; 2], [false; 2]]);
    }
}
