//! Finding stones that bring a position near a wanted score.
//!
//! Alpha-beta finds the best move, not the most balanced one. This module therefore gives many
//! candidates a short search each, keeps those nearest to the wanted score, and searches them again
//! for longer. The rounds repeat until the limits are reached.

use crate::eval::Score;
use crate::game::{Board, Cell, referee};
use crate::search::{Budget, Effort, Engine, Interrupt, Observer, Platform, Request, SearchLimits};
use crate::util::Random;

const FIRST_ROUND_NODES: u64 = 300;
/// Each round multiplies the nodes per search by this factor, and divides the candidates by it.
const NARROWING: usize = 3;
/// A round never cuts the candidates to fewer than this.
const FINALISTS: usize = 6;
/// A random stone is placed at most this many cells from an existing stone.
const NEIGHBOURHOOD: usize = 3;

/// Stones to play in alternating colours, and the resulting score for the side that plays first.
#[derive(Clone, Debug)]
pub struct Balanced {
    pub stones: Vec<Cell>,
    pub score: Score,
}

/// How many stones to add, and the score to aim for.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub stones: usize,
    /// The wanted score, for the side that is to move before the stones are added.
    pub score: Score,
    /// Cells that the first stone may not take.
    pub excluded: &'a [Cell],
}

impl Goal<'_> {
    pub fn level(stones: usize) -> Self {
        Self { stones, score: Score::DRAW, excluded: &[] }
    }
}

/// Finds the stones that come nearest to the goal. Returns `None` if it finds no way to add that
/// many stones without ending the game.
pub fn balance(
    engine: &mut Engine,
    board: &Board,
    goal: Goal,
    limits: SearchLimits,
    random: &mut Random,
    observer: &mut dyn Observer,
) -> Option<Balanced> {
    nearest(engine, board, candidates(board, goal, random), goal.score, limits, observer)
}

/// Finds the candidate in `field` whose score is nearest to `goal`. Scores are for the side to move
/// on `board`.
pub fn nearest(
    engine: &mut Engine,
    board: &Board,
    mut field: Vec<Vec<Cell>>,
    goal: Score,
    limits: SearchLimits,
    observer: &mut dyn Observer,
) -> Option<Balanced> {
    let budget = limits.clock.map(|clock| Budget::new(clock, board));
    let mut umpire =
        Umpire { observer, board, budget, platform: engine.platform(), is_over: false };
    let mut nodes_left = limits.nodes.unwrap_or(u64::MAX);
    let mut nodes = FIRST_ROUND_NODES;
    let mut nearest = None;
    loop {
        let mut scored = Vec::new();
        let mut any_could_use_more = false;
        for stones in &field {
            let request = Request::analysis(SearchLimits {
                depth: limits.depth,
                ..SearchLimits::nodes(nodes)
            });
            let after = stones.iter().fold(board.clone(), |board, &cell| board.after(cell));
            let report = engine.search(&after, &request, &mut umpire);
            let score = if after.to_move == board.to_move {
                report.best().score
            } else {
                -report.best().score
            };
            scored.push(Balanced { stones: stones.clone(), score });
            any_could_use_more |= report.nodes >= nodes;
            nodes_left = nodes_left.saturating_sub(report.nodes);
            if nodes_left == 0 || umpire.interrupt().is_some() {
                return nearest
                    .or_else(|| scored.into_iter().min_by_key(|it| (it.score - goal).abs()));
            }
        }
        scored.sort_by_key(|candidate| (candidate.score - goal).abs());
        nearest = scored.first().cloned();
        if !any_could_use_more {
            return nearest;
        }
        scored.truncate((scored.len() / NARROWING).max(FINALISTS));
        field = scored.into_iter().map(|candidate| candidate.stones).collect();
        nodes *= NARROWING as u64;
    }
}

/// Adds random stones near the others, or anywhere on an empty board, without ending the game.
pub fn random_stones(board: &Board, count: usize, random: &mut Random) -> Option<Vec<Cell>> {
    let mut board = board.clone();
    let mut add_one = |_| {
        let mut cells = near_the_stones(&board);
        let mut shuffled = std::iter::from_fn(|| {
            (!cells.is_empty()).then(|| cells.swap_remove(random.below(cells.len())))
        });
        let cell = shuffled.find(|&cell| keeps_game_going(&board, cell))?;
        board.play(cell);
        Some(cell)
    };
    (0..count).map(&mut add_one).collect()
}

fn candidates(board: &Board, goal: Goal, random: &mut Random) -> Vec<Vec<Cell>> {
    const RANDOM_CANDIDATES: usize = 160;
    let mut field: Vec<Vec<Cell>> = if goal.stones == 1 {
        let cells = board.free_cells().filter(|&cell| keeps_game_going(board, cell));
        cells.map(|cell| vec![cell]).collect()
    } else {
        (0..RANDOM_CANDIDATES).filter_map(|_| random_stones(board, goal.stones, random)).collect()
    };
    field.retain(|stones| !goal.excluded.contains(&stones[0]));
    field
}

fn near_the_stones(board: &Board) -> Vec<Cell> {
    let is_near =
        |cell: Cell| board.moves().iter().any(|&stone| cell.gaps(stone).0 <= NEIGHBOURHOOD);
    board.free_cells().filter(|&cell| board.moves().is_empty() || is_near(cell)).collect()
}

fn keeps_game_going(board: &Board, cell: Cell) -> bool {
    board.moves().len() + 1 < board.size().area()
        && referee::is_legal(board, cell)
        && referee::winning_line(board, cell).is_none()
}

/// An observer that applies one time budget to all the searches together. It takes interrupts from
/// the real observer, but does not pass progress reports on.
struct Umpire<'a> {
    observer: &'a mut dyn Observer,
    board: &'a Board,
    budget: Option<Budget>,
    platform: &'static dyn Platform,
    is_over: bool,
}

impl Observer for Umpire<'_> {
    fn interrupt(&mut self) -> Option<Interrupt> {
        match self.observer.interrupt() {
            Some(Interrupt::Stop) => self.is_over = true,
            Some(Interrupt::NewClock(clock)) => self.budget = Some(Budget::new(clock, self.board)),
            None => {}
        }
        self.is_over |= self
            .budget
            .is_some_and(|budget| !budget.allows_more(Effort::Percent(100), self.platform.now()));
        self.is_over.then_some(Interrupt::Stop)
    }
}
