//! Openings like Gomocup's: a few stones close together, often near an edge, which either colour
//! can win.
//!
//! A search can score a position as level although one colour wins it every time. Both games of a
//! pair then go to that colour, which says nothing about the engines. So each opening is also
//! played out several times.

use anyhow::{Result, bail};

use super::level_openings::{LevelTest, MOST_ATTEMPTS};
use crate::game::{Board, ByColour, Cell, Colour, Size, referee};
use crate::search::Engine;
use crate::util::Random;

const FEWEST_STONES: usize = 3;
const MOST_STONES: usize = 12;

/// Passes a position that is level, and that is not one-sided in `trials` games.
#[derive(Clone, Copy)]
pub struct FairnessTest {
    pub level: LevelTest,
    pub trials: u16,
}

/// Tries random clusters of stones until one passes the test.
pub fn fair_opening(
    engine: &mut Engine,
    empty: &Board,
    test: FairnessTest,
    random: &mut Random,
) -> Result<Board> {
    for _ in 0..MOST_ATTEMPTS {
        let Some(board) = random_cluster(empty, random) else { continue };
        if test.level.passes(engine, &board) && test.passes_trials(engine, &board, random) {
            return Ok(board);
        }
    }
    bail!(
        "none of {MOST_ATTEMPTS} random openings is fair; try a larger --margin or fewer --trials"
    )
}

impl FairnessTest {
    pub const DEFAULT: Self = Self { level: LevelTest { nodes: 100_000, margin: 60 }, trials: 6 };

    fn passes_trials(self, engine: &mut Engine, opening: &Board, random: &mut Random) -> bool {
        is_fair(self.trials.into(), || {
            // The search is deterministic, so each game needs its own node limit to differ.
            let nodes = self.level.nodes / 20 * (80 + random.below(41) as u64) / 100 + 1;
            trial_winner(engine, opening.clone(), nodes)
        })
    }
}

/// Whether each colour wins at least a third of those of the `games` that are not drawn. `play`
/// returns the winner of one more game, and is called only until the answer is clear.
fn is_fair(games: u32, mut play: impl FnMut() -> Option<Colour>) -> bool {
    let mut wins = ByColour([0, 0]);
    for games_left in (0..games).rev() {
        if let Some(winner) = play() {
            wins[winner] += 1;
        }
        let [black, white] = wins.0;
        let (fewer, more) = (u32::min(black, white), u32::max(black, white));
        if more + games_left <= 2 * fewer {
            return true;
        }
        // A colour that leads by half of the games is seldom caught, so the rest are saved.
        if more > 2 * (fewer + games_left) || 2 * (more - fewer) >= games.max(3) {
            return false;
        }
    }
    true
}

/// Plays the engine against itself until one side is clearly winning. `None` stands for a draw.
fn trial_winner(engine: &mut Engine, mut board: Board, nodes: u64) -> Option<Colour> {
    /// A game that lasts longer was not decided by its opening.
    const MOST_MOVES: usize = 40;
    /// This score is a win chance of 97%.
    const WINNING_POINTS: i32 = 700;
    engine.clear();
    for _ in 0..MOST_MOVES.min(board.free_cells().count()) {
        let best = engine.search_nodes(&board, nodes).best().clone();
        match best.score.points() {
            points if points >= WINNING_POINTS => return Some(board.to_move),
            points if points <= -WINNING_POINTS => return Some(!board.to_move),
            _ => board.play(best.first_move()),
        }
    }
    None
}

/// Puts random stones into a small square. Returns `None` if one is forbidden or makes five.
fn random_cluster(empty: &Board, random: &mut Random) -> Option<Board> {
    // The smaller of two random numbers favours few stones: most of Gomocup's have 3 to 6.
    let mut extra_stones = || random.below(MOST_STONES - FEWEST_STONES + 1);
    let count = FEWEST_STONES + extra_stones().min(extra_stones());
    let side = if count <= 6 { 4 } else { 5 } + random.below(3);
    let (mut board, mut cells) = (empty.clone(), random_square(empty.size(), side, random));
    for _ in 0..count {
        let cell = cells.swap_remove(random.below(cells.len()));
        if !referee::is_legal(&board, cell) || referee::winning_line(&board, cell).is_some() {
            return None;
        }
        board.play(cell);
    }
    Some(board)
}

/// The cells of a square, which is cut down if the board is narrower. More often than not it lies
/// along an edge or in a corner, where the first attacker has less room to force a win.
fn random_square(size: Size, side: usize, random: &mut Random) -> Vec<Cell> {
    const WIDEST_GAP_TO_EDGE: usize = 2;
    let mut span = |length: usize| {
        let room = length.saturating_sub(side);
        let widest_gap = if random.percent_chance(50) { WIDEST_GAP_TO_EDGE } else { room };
        let gap = random.below(widest_gap.min(room) + 1);
        let start = if random.percent_chance(50) { gap } else { room - gap };
        start..start + side
    };
    let (columns, rows) = (span(size.width()), span(size.height()));
    size.cells().filter(|cell| columns.contains(&cell.x()) && rows.contains(&cell.y())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    /// The verdict on games won by `B` or `W` or drawn, and how many of them were played.
    fn verdict(results: &str) -> (bool, usize) {
        let mut left = results.chars();
        let is_fair = is_fair(results.len() as u32, || match left.next().unwrap() {
            'B' => Some(Colour::Black),
            'W' => Some(Colour::White),
            _ => None,
        });
        (is_fair, results.len() - left.count())
    }

    #[test]
    fn each_colour_must_win_a_third_of_the_decided_trials() {
        assert_eq!(verdict("BWWBBB"), (true, 4));
        assert_eq!(verdict("BBWBBW"), (false, 5));
        assert_eq!(verdict("BWBBWB"), (true, 5));
        assert_eq!(verdict("WWWBBB"), (false, 3));
        assert_eq!(verdict("B--W-B"), (true, 5));
        assert_eq!(verdict("--B---"), (false, 6));
        assert_eq!(verdict("------"), (true, 6));
        assert_eq!(verdict("BW"), (true, 2));
        assert_eq!(verdict(""), (true, 0));
    }

    #[test]
    fn clusters_have_3_to_12_stones_and_most_lie_near_an_edge() {
        let (empty, mut random) =
            (Board::new(Size::new(20, 20).unwrap(), Rule::Renju), Random::new(1));
        let boards: Vec<_> =
            (0..1000).filter_map(|_| random_cluster(&empty, &mut random)).collect();
        let counts = boards.iter().map(|board| board.moves().len());
        assert_eq!((counts.clone().min(), counts.max()), (Some(3), Some(12)));
        let is_near_edge =
            |cell: &Cell| [cell.x(), cell.y()].iter().any(|at| !(3..17).contains(at));
        let near = boards.iter().filter(|board| board.moves().iter().any(is_near_edge)).count();
        assert!((700..900).contains(&near), "{near}");
    }

    #[test]
    fn clusters_fit_the_smallest_boards() {
        let mut random = Random::new(1);
        for (width, height) in [(5, 5), (5, 22), (22, 6)] {
            let empty = Board::new(Size::new(width, height).unwrap(), Rule::Renju);
            assert!((0..200).filter_map(|_| random_cluster(&empty, &mut random)).count() > 190);
        }
    }
}
