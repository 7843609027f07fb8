//! Iterative deepening: it searches the root ever deeper, with aspiration windows, and decides when
//! to stop.

use std::collections::HashSet;

use super::Searcher;
use super::candidates::Candidates;
use super::move_loop::MovePlan;
use super::root::RootMoves;
use crate::eval::Score;
use crate::game::Cell;
use crate::position::Duty;
use crate::search::depth::Depth;
use crate::search::node::{Node, NodeKind};
use crate::search::{Effort, Pv, Report, Request};

pub(super) const MAX_DEPTH: u32 = 99;
/// How many more iterations follow a proof, to look for a quicker win or a longer defence.
const ITERATIONS_AFTER_PROOF: u32 = 2;

/// The stability of the recent iterations, which decides whether another is worth its time.
#[derive(Default)]
struct Stability {
    /// Iterations in a row with the same best move.
    steady: u32,
    /// Iterations in a row with a proved score on every line.
    proved: u32,
    /// How many points the best score fell in the last iteration.
    fall: i32,
    /// Whether all moves but one are known to lose.
    forced: bool,
}

impl Stability {
    /// Records a finished iteration. `before` is the best line of the previous one.
    fn note(&mut self, before: &Pv, lines: &[Pv]) {
        let is_proved = lines.iter().all(|line| line.score.plies_to_end().is_some());
        self.steady =
            if before.first_move() == lines[0].first_move() { self.steady + 1 } else { 0 };
        self.proved = if is_proved { self.proved + 1 } else { 0 };
        self.fall = before.score - lines[0].score;
    }

    /// The time that the move deserves. It gets more while the best move changes or its score
    /// falls. It gets less if a steady best move takes most of the nodes, because deeper search
    /// overturns a move with a `node_share` over 90% about an eighth as often as one with 50%.
    fn effort(&self, node_share: u32, may_hurry: bool) -> Effort {
        if may_hurry && self.forced {
            return Effort::Minimal;
        }
        // From 190% for a new best move, each steady iteration takes off 10 to 25 points.
        let by_doubt = 190 - self.steady.min(7) * (10 + node_share.saturating_sub(60) * 3 / 8);
        Effort::Percent(by_doubt * (100 + self.fall.clamp(0, 80) as u32) / 100)
    }
}

impl Searcher<'_> {
    /// Runs the main thread's search.
    pub fn deepen(&mut self, request: &Request) -> Report {
        #[cfg(test)]
        if let Some(goal) = request.goal {
            return self.search_for_goal(request, goal);
        }
        let deepest = request.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        self.deepen_through(request, 1..=deepest)
    }

    /// Runs a helper thread's search, which only fills the shared transposition table. Each helper
    /// skips every third depth, so that the threads work on different depths.
    pub fn help(&mut self, request: &Request, number: usize) {
        let depths = (1..=MAX_DEPTH).filter(|&depth| !(depth as usize + number).is_multiple_of(3));
        // Wanting the score keeps a helper from stopping early on a forced move.
        self.deepen_through(&Request { wants_score: true, ..request.clone() }, depths);
    }

    /// Runs one iteration for each of `depths`, until a limit is reached or the result is settled.
    ///
    /// In a symmetric position, moves that mirror each other are *twins*. Only one of them, their
    /// representative, is searched.
    fn deepen_through(&mut self, request: &Request, depths: impl Iterator<Item = u32>) -> Report {
        let mut candidates = self.candidates(request);
        self.prefer_winning_twin(&mut candidates, &mut []);
        let root_moves = self.root_moves(candidates.representatives());
        let is_obvious = root_moves.is_obvious();
        let ranks_every_move = request.lines >= candidates.representatives().len().max(2);
        let (mut reached, mut lines) = match self.resumed_line(request, &root_moves) {
            Some((depth, line)) => {
                // After a few visits, one iteration takes longer than any move should.
                self.control.forbid_overrun();
                (depth, vec![line])
            }
            None if ranks_every_move => (0, self.guess_each(candidates.representatives())),
            None => (0, vec![self.first_guess(root_moves)]),
        };
        let (mut stability, resumed_depth) = (Stability::default(), reached);

        for depth in depths.filter(|&depth| depth > resumed_depth) {
            self.root_depth = Depth::plies(depth as i32);
            self.widen_root_vcf();
            self.prefer_winning_twin(&mut candidates, &mut lines);
            let moves = candidates.representatives();
            let found = match ranks_every_move {
                true => self.search_each(&lines, &mut stability),
                false => self.search_lines(moves, request.lines, &lines, &mut stability),
            };
            if self.control.is_stopped() {
                if ranks_every_move {
                    lines = found;
                    self.demote_refuted_moves(&mut lines);
                } else {
                    lines = merged(found, lines);
                    self.avoid_refuted_move(&mut lines, moves);
                }
                break;
            }
            stability.note(&lines[0], &found);
            (lines, reached) = (found, depth);
            let report = self.report_with_twins(reached, lines.clone(), &candidates);
            self.control.observer.depth_finished(&report);

            let may_hurry = !request.wants_score;
            let is_settled = (may_hurry && is_obvious) || stability.proved > ITERATIONS_AFTER_PROOF;
            let effort = stability.effort(self.node_share(lines[0].first_move()), may_hurry);
            if is_settled || !self.control.allows_more(effort) {
                break;
            }
        }
        self.report_with_twins(reached, lines, &candidates)
    }

    /// Lets a move that is known to win represent its twins. A four-three or a VCF is found for one
    /// twin only, and the search of another would have to find the win all over again.
    fn prefer_winning_twin(&mut self, candidates: &mut Candidates, lines: &mut [Pv]) {
        if let Some(cell) = self.known_winning_move() {
            candidates.make_representative(cell, lines);
        }
    }

    /// Builds a report, with the lines of twins if all moves were asked for. Lines are lengthened
    /// before they are mirrored, because the transposition table knows only the representatives.
    fn report_with_twins(&mut self, depth: u32, lines: Vec<Pv>, candidates: &Candidates) -> Report {
        let report = self.report(depth, lines);
        Report { lines: candidates.listed(report.lines), ..report }
    }

    /// The root move to try first. A proved win in the transposition table comes first, because
    /// this search might be slow to find it again. Next comes the move of `guide`, the line from
    /// the previous iteration, and then the transposition table's move.
    pub(super) fn first_to_try(&self, duty: &Duty, guide: Option<&Pv>) -> Option<Cell> {
        let (entry, _) = self.probe();
        let proved = entry.filter(|entry| entry.is_proof() && entry.score.is_win());
        let proved = proved.and_then(|entry| entry.best).filter(|&cell| duty.allows(cell));
        // In the first iteration, the guide is only a guess that no search has checked.
        let searched = guide.filter(|_| self.root_depth > Depth::PLY).map(Pv::first_move);
        proved.or(searched).or(entry.and_then(|entry| entry.best))
    }

    pub(super) fn report(&mut self, depth: u32, mut lines: Vec<Pv>) -> Report {
        lines.iter_mut().for_each(|line| self.lengthen(line));
        let longest_line = self.longest_line;
        Report {
            depth,
            longest_line,
            lines,
            nodes: self.control.team_nodes(),
            time: self.control.elapsed(),
        }
    }

    /// Finds the best line, then the best line without that first move, and so on up to `count`
    /// lines.
    fn search_lines(
        &mut self,
        candidates: &[Cell],
        count: usize,
        earlier: &[Pv],
        stability: &mut Stability,
    ) -> Vec<Pv> {
        let mut candidates = candidates.to_vec();
        let mut lines: Vec<Pv> = Vec::new();
        while lines.len() < count.max(1) && !candidates.is_empty() && !self.control.is_stopped() {
            let Some(line) = self.search_among(&candidates, earlier, stability) else { break };
            candidates.retain(|&cell| cell != line.first_move());
            lines.push(line);
        }
        lines.sort_by_key(|line| -line.score);
        lines
    }

    /// Searches each move once, with its own window. That is cheaper than searching all the
    /// remaining moves for each place in the ranking. A move keeps its earlier line if that is a
    /// proved loss, or if the search stops before it is finished.
    fn search_each(&mut self, earlier: &[Pv], stability: &mut Stability) -> Vec<Pv> {
        let mut lines = earlier.to_vec();
        for line in lines.iter_mut().filter(|line| !line.score.is_loss()) {
            match self.search_among(&[line.first_move()], earlier, stability) {
                Some(deeper) if !self.control.is_stopped() => *line = deeper,
                _ => break,
            }
        }
        lines.sort_by_key(|line| -line.score);
        lines
    }

    /// Finds the best line that starts with one of `cells`.
    fn search_among(
        &mut self,
        cells: &[Cell],
        earlier: &[Pv],
        stability: &mut Stability,
    ) -> Option<Pv> {
        match self.root_moves(cells) {
            RootMoves::Settled(line) => Some(line),
            RootMoves::Among { moves, or_lose_in } => {
                let duty = Duty::Defend { moves, or_lose_in };
                let guide = earlier.iter().find(|line| duty.allows(line.first_move()));
                self.search_line(&duty, guide, stability)
            }
        }
    }

    /// Searches with an aspiration window around the guide's score, and widens the window until the
    /// score fits. If the search is stopped, it returns a line only if some move has beaten alpha.
    fn search_line(
        &mut self,
        duty: &Duty,
        guide: Option<&Pv>,
        stability: &mut Stability,
    ) -> Option<Pv> {
        let mut node = Node {
            kind: NodeKind::Pv,
            depth: self.root_depth,
            alpha: -Score::INFINITY,
            beta: Score::INFINITY,
        };
        let mut width = self.parameters.aspiration_window;
        if let Some(guide) = guide.filter(|_| self.root_depth >= Depth::plies(4)) {
            (node.alpha, node.beta) = (below(guide.score, width), -below(-guide.score, width));
        }
        let mut first = self.first_to_try(duty, guide);
        let mut line = None;
        loop {
            let plan = MovePlan::new(self.root_info(), duty, first);
            let found = self.search_moves(node, plan);
            if found.best.is_some() {
                first = found.best;
                line = Some(Pv { score: found.score, moves: self.frame().pv.clone() });
            }
            if self.control.is_stopped() {
                // The untried moves may still hold, so an unfinished search reports no loss.
                return line.filter(|line| line.score > -Score::LIKELY_WIN);
            }
            width *= 2;
            if found.best.is_none() {
                // No move has beaten alpha.
                node.alpha = below(found.score.min(node.alpha), width);
                line = None;
            } else if found.score >= node.beta && !found.score.is_win() {
                node.beta = -below(-found.score, width);
            } else {
                stability.forced = found.survivors <= 1;
                return line;
            }
        }
    }
}

/// The lower edge of an aspiration window. Below the lowest estimate there are only likely and
/// proved losses, where a step of a few points means nothing, so there the window opens fully.
fn below(score: Score, width: i32) -> Score {
    match score - width {
        edge if edge.is_estimate() || edge > Score::DRAW => edge,
        _ => -Score::INFINITY,
    }
}

/// Merges the lines of an unfinished iteration with those of the last finished one. Earlier proved
/// wins are kept, and other earlier lines only fill the remaining places.
fn merged(fresh: Vec<Pv>, earlier: Vec<Pv>) -> Vec<Pv> {
    let count = earlier.len().max(fresh.len());
    // The deeper search ranked its lines above all other moves, so their old scores are capped.
    let ceiling = fresh.last().map_or(Score::INFINITY, |line| line.score);
    let (proved, unproved): (Vec<Pv>, Vec<Pv>) =
        earlier.into_iter().partition(|line| line.score.is_win());
    let capped = unproved.into_iter().map(|line| Pv { score: line.score.min(ceiling), ..line });
    let mut lines = [proved, fresh].concat();
    lines.sort_by_key(|line| -line.score);
    lines.extend(capped);
    let mut seen = HashSet::new();
    lines.retain(|line| seen.insert(line.first_move()));
    lines.truncate(count);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent(steady: u32, node_share: u32) -> u32 {
        match (Stability { steady, ..Stability::default() }).effort(node_share, true) {
            Effort::Percent(percent) => percent,
            Effort::Minimal => panic!("the move is not forced"),
        }
    }

    #[test]
    fn a_large_share_of_the_nodes_hurries_a_steady_choice_only() {
        assert_eq!([50, 80, 100].map(|share| percent(20, share)), [120, 71, 15]);
        assert_eq!([50, 80, 100].map(|share| percent(0, share)), [190; 3]);
    }
}
