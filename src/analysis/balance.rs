//! Finding stones that bring a position near a wanted score.
//!
//! Alpha-beta finds the best move, not the most even one. So many candidates get a short search
//! each, the nearest survive, and the survivors are searched longer until the time is up.

use crate::eval::Score;
use crate::game::{Board, Cell, referee};
use crate::search::{Budget, Effort, Engine, Interrupt, Observer, Platform, Request, SearchLimits};
use crate::util::Random;

const FIRST_ROUND_NODES: u64 = 300;
/// Each round searches this many times longer, and keeps this many times fewer.
const NARROWING: usize = 3;
const FINALISTS: usize = 6;
/// How far a stone may lie from the others and still be part of the same fight.
const NEIGHBOURHOOD: usize = 3;

/// Stones to add in turn, and the score that they leave the side that placed the first.
#[derive(Clone, Debug)]
pub struct Balanced {
    pub stones: Vec<Cell>,
    pub score: Score,
}

#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub stones: usize,
    /// For the side to move before the stones are added.
    pub score: Score,
    /// Cells that the first stone may not take.
    pub excluded: &'a [Cell],
}

impl Goal<'_> {
    pub fn level(stones: usize) -> Self {
        Self { stones, score: Score::DRAW, excluded: &[] }
    }
}

/// The stones that come nearest the goal, or `None` if so many cannot be added to a running game.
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

/// The candidate whose stones leave the side that is to move now nearest to a score.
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

/// Holds one clock over all the searches, and keeps their progress from the real observer.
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
