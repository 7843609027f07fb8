//! Playing below full strength, with the faults of a person rather than random ones: not looking
//! far ahead, settling for a move that is nearly as good, and getting lost in one's own plans.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result};

use super::Analyst;
use crate::game::{Board, Cell};
use crate::position::{Pattern, Position, Threats};
use crate::search::{Engine, Observer, Pv, Report, Request};
use crate::util::Random;

/// From 0, which a beginner can beat, to 100, which holds nothing back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength(u8);

impl Strength {
    pub const CASUAL: Self = Self(40);
    pub const FULL: Self = Self(100);

    /// Searches at this strength. The report's first line begins with the move to play.
    pub fn search(
        self,
        engine: &mut Engine,
        board: &Board,
        request: &Request,
        random: &mut Random,
        observer: &mut dyn Observer,
    ) -> Report {
        if self == Self::FULL {
            return engine.search(board, request, observer);
        }
        let mut report = engine.search(board, &self.short_sighted(request), observer);
        let merits: Vec<(usize, i32)> =
            report.lines.iter().map(|line| line.score.points()).enumerate().collect();
        let chosen = random.pick_by_merit(&merits, self.tolerance()).unwrap_or(0);
        let mut line = report.lines.swap_remove(chosen);
        if random.percent_chance(self.lapses_in_a_hundred()) {
            let evaluator = engine.evaluator(board.rule);
            let plan = own_plan(&mut evaluator.position(board), &request.excluded, random);
            // The score stays the one that the player believes in, unless that claims a proof.
            if let Some(cell) = plan.filter(|_| line.score.is_estimate()) {
                line = Pv { moves: vec![cell], ..line };
            }
        }
        Report { lines: vec![line], ..report }
    }

    /// A move for a game against a person. Even at full strength the first ones vary among equals,
    /// so that one winning line does not work for ever.
    pub fn play(self, analyst: &mut Analyst, board: &Board, random: &mut Random) -> Pv {
        const VARIED_STONES: Range<usize> = 1..12;
        const MOVES_CONSIDERED: usize = 5;
        const POINTS_OF_EQUALS: i32 = 35;
        let request = Request::play(analyst.limits(1.0));
        if self != Self::FULL || !VARIED_STONES.contains(&board.moves().len()) {
            let report = self.search(analyst.engine, board, &request, random, analyst.observer);
            return report.best().clone();
        }
        let mut lines =
            analyst.search(board, &Request { lines: MOVES_CONSIDERED, ..request }).lines;
        let top = lines[0].score;
        let least = if top.is_estimate() { top - POINTS_OF_EQUALS } else { top };
        lines.retain(|line| line.score >= least);
        lines.swap_remove(random.below(lines.len()))
    }

    fn short_sighted(self, request: &Request) -> Request {
        const MOVES_CONSIDERED: usize = 5;
        let (depth, nodes) = (1 + u32::from(self.0).pow(2) / 700, 300 << (self.0 / 10));
        let mut request = Request { lines: MOVES_CONSIDERED, ..request.clone() };
        request.limits.depth = Some(request.limits.depth.map_or(depth, |limit| limit.min(depth)));
        request.limits.nodes = Some(request.limits.nodes.map_or(nodes, |limit| limit.min(nodes)));
        request
    }

    /// The points of score that halve a move's chance of being played.
    fn tolerance(self) -> i32 {
        4 + i32::from(100 - self.0).pow(2) / 50
    }

    fn lapses_in_a_hundred(self) -> usize {
        usize::from(60_u8.saturating_sub(self.0)).pow(2) / 45
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl FromStr for Strength {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let level = text.parse().ok().filter(|&level| level <= Self::FULL.0);
        level.map(Self).context("the level must be from 0 to 100")
    }
}

/// A move that lengthens the mover's own lines, close to the action and blind to the opponent's
/// threes. Nobody overlooks a four, on either side.
fn own_plan(position: &mut Position, excluded: &[Cell], random: &mut Random) -> Option<Cell> {
    let mover = position.to_move();
    if position.faces_four() || position.threats(mover).has(Threats::FIVE) {
        return None;
    }
    let mut plans = Vec::new();
    for cell in position.free_cells().iter().filter(|cell| !excluded.contains(cell)) {
        let distance = position.recent()[..2].iter().map(|&recent| cell.gaps(recent).0).min()?;
        let length = position.shape(cell, mover).best().min(Pattern::Four);
        if !position.is_banned(cell) {
            plans.push((cell, 2 * length as i32 - 4 * distance as i32));
        }
    }
    random.pick_by_merit(&plans, 2)
}
