//! Play below full strength. The engine makes human errors rather than random ones: it searches
//! less deeply, settles for a slightly worse move, or extends its own lines and overlooks a threat.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result};

use super::Analyst;
use crate::game::{Board, Cell, Symmetry};
use crate::position::{Pattern, Position, Threats};
use crate::search::{Engine, Observer, Pv, Report, Request};
use crate::util::Random;

/// A playing level, from 0, which a beginner can beat, to 100, which is full strength.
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
        let report = engine.search(board, &self.short_sighted(request), observer);
        let mut line = random_image(self.choose(&report.lines, random), board, request, random);
        if random.percent_chance(self.lapses_in_a_hundred()) {
            let evaluator = engine.evaluator(board.rule);
            let plan = own_plan(&mut evaluator.position(board), &request.excluded, random);
            // The move changes but the search's score is kept. A proved line is never replaced.
            if let Some(cell) = plan.filter(|_| line.score.is_estimate()) {
                line = Pv { moves: vec![cell], ..line };
            }
        }
        Report { lines: vec![line], ..report }
    }

    /// Chooses a move in a game against a person. Even at full strength, the early moves vary among
    /// those with similar scores, so that the person cannot repeat one winning line in every game.
    pub fn play(self, analyst: &mut Analyst, board: &Board, random: &mut Random) -> Pv {
        const VARIED_STONES: Range<usize> = 1..12;
        const MOVES_CONSIDERED: usize = 5;
        let request = Request::play(analyst.share(1.0));
        if self != Self::FULL || !VARIED_STONES.contains(&board.moves().len()) {
            let report = self.search(analyst.engine, board, &request, random, analyst.observer);
            return report.best().clone();
        }
        let request = Request { lines: MOVES_CONSIDERED, ..request };
        let lines = analyst.search(board, &request).lines;
        random_image(any_of_the_best(&lines, random), board, &request, random)
    }

    /// Picks one of `lines`, which are sorted best first, at random. Better scores are more likely.
    /// If the best score is a proved win or loss, that line is always taken, because proved scores
    /// differ by only a few points. Every level therefore makes a five and blocks a four.
    fn choose<'a>(self, lines: &'a [Pv], random: &mut Random) -> &'a Pv {
        let merits: Vec<(&Pv, i32)> =
            lines.iter().map(|line| (line, line.score.points())).collect();
        let picked = random.pick_by_merit(&merits, self.tolerance());
        picked.filter(|_| lines[0].score.plies_to_end().is_none()).unwrap_or(&lines[0])
    }

    /// Caps a request's depth and nodes by the level, and asks for several lines to choose from.
    fn short_sighted(self, request: &Request) -> Request {
        const MOVES_CONSIDERED: usize = 5;
        let (depth, nodes) = (1 + u32::from(self.0).pow(2) / 700, 300 << (self.0 / 10));
        let mut request = Request { lines: MOVES_CONSIDERED, ..request.clone() };
        request.limits.depth = Some(request.limits.depth.map_or(depth, |limit| limit.min(depth)));
        request.limits.nodes = Some(request.limits.nodes.map_or(nodes, |limit| limit.min(nodes)));
        request
    }

    /// A move's chance of being played halves for every this many points that it is behind the
    /// best.
    fn tolerance(self) -> i32 {
        4 + i32::from(100 - self.0).pow(2) / 50
    }

    /// The percentage of moves on which [`own_plan`] replaces the search's move.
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

/// Picks at random among the lines that score about as well as the first.
fn any_of_the_best<'a>(lines: &'a [Pv], random: &mut Random) -> &'a Pv {
    const POINTS_OF_EQUALS: i32 = 35;
    let top = lines[0].score;
    let least = if top.is_estimate() { top - POINTS_OF_EQUALS } else { top };
    &lines[random.below(lines.iter().take_while(|line| line.score >= least).count())]
}

/// Maps a line by a random symmetry of the position. The search reports only one of several
/// symmetric moves, so without this the others would never be played.
fn random_image(line: &Pv, board: &Board, request: &Request, random: &mut Random) -> Pv {
    let image = |symmetry: Symmetry| -> Vec<Cell> {
        line.moves.iter().map(|&cell| symmetry.apply(board.size(), cell)).collect()
    };
    let is_allowed = |moves: &Vec<Cell>| !request.excluded.contains(&moves[0]);
    let images: Vec<Vec<Cell>> = board.symmetries().map(image).filter(is_allowed).collect();
    let moves = images.get(random.below(images.len())).unwrap_or(&line.moves).clone();
    Pv { moves, score: line.score }
}

/// Picks a beginner's move: one near the last two moves that extends the mover's own lines and
/// ignores the opponent's threes. Returns `None` if either side has a four, which even a beginner
/// sees.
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::eval::Score;
    use crate::game::samples::board_of;
    use crate::search::{SearchLimits, Unobserved};
    use crate::system;

    /// The moves that the levels under 100 play in a position, each with several seeds.
    fn moves_of_all_levels(position: &str) -> BTreeSet<String> {
        let (board, mut engine) = (board_of(position), system::engine());
        let request = Request::play(SearchLimits::nodes(2000));
        let play = |seed: u64| {
            let (level, random) = (Strength((seed * 7 % 100) as u8), &mut Random::new(seed));
            let report = level.search(&mut engine, &board, &request, random, &mut Unobserved);
            report.best().first_move().to_string()
        };
        (0..150).map(play).collect()
    }

    #[test]
    fn every_level_makes_a_five_that_is_there() {
        let played = moves_of_all_levels("15 freestyle h8g7c3h7m13i7c13j7a1");
        assert!(played.is_subset(&["f7", "k7"].map(String::from).into()), "{played:?}");
        // White has a four too, and Black has other wins.
        assert_eq!(moves_of_all_levels("15 renju a1a5b1b5c1c5d1d5"), ["e1".into()].into());
    }

    #[test]
    fn every_level_blocks_a_four_even_in_a_lost_game() {
        assert_eq!(
            moves_of_all_levels("15 freestyle g8o1h8o3i8o5a1o7b1m1c1m3d1"),
            ["e1".into()].into()
        );
    }

    #[test]
    fn full_strength_varies_among_equals_and_their_images() {
        let line = |points: i32, cell: &str| Pv {
            score: Score::estimate(points),
            moves: vec![cell.parse().unwrap()],
        };
        let lines = [line(50, "h9"), line(15, "i9"), line(14, "h10")];
        let (board, request) =
            (board_of("15 freestyle h8"), Request::play(SearchLimits::default()));
        let mut random = Random::new(1);
        let mut play = |_| {
            let line = any_of_the_best(&lines, &mut random);
            random_image(line, &board, &request, &mut random).first_move().to_string()
        };
        let played: BTreeSet<String> = (0..200).map(&mut play).collect();
        assert_eq!(
            played,
            ["g7", "g8", "g9", "h7", "h9", "i7", "i8", "i9"].map(String::from).into()
        );
    }
}
