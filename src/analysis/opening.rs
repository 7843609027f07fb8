//! The engine's decisions under an opening rule, as either player.
//!
//! A player whose opponent may swap next aims for a balanced position. A player who may swap takes
//! the better colour. White picks the worst of Black's offers, so a position in which Black must
//! offer N fifth moves has the score of the Nth best move.

use anyhow::{Context, Result};

use super::Analyst;
use super::balance::{Goal, balance, nearest};
use super::swap2::TOO_CLOSE_TO_CALL;
use crate::eval::Score;
use crate::game::{Action, Board, Cell, Colour, Opening, Symmetry, Task};
use crate::search::{Pv, Request};
use crate::util::Random;

/// The number of candidate fourth moves for which the fifth moves are searched.
const FOURTH_MOVES: usize = 5;

/// Decides the step that is due. The result also holds the actions for any following steps that are
/// decided together with it, such as three opening stones.
pub fn decide(
    analyst: &mut Analyst,
    opening: &Opening,
    random: &mut Random,
) -> Result<Vec<Action>> {
    let (board, due) = (&opening.board, opening.offers_due.unwrap_or(1));
    Ok(match *opening.steps() {
        [(_, Task::Place { .. }), (_, Task::Offer), ..] => {
            vec![Action::Cell(best_fourth(analyst, board, due).first_move())]
        }
        [(Colour::White, Task::Place { .. }), (_, Task::Declare { most }), ..] => {
            let (cell, count) = level_fourth(analyst, board, most);
            vec![Action::Cell(cell), Action::Declare(count)]
        }
        [(_, Task::Place { .. }), ..] => {
            let stones = level_stones(analyst, opening, random)
                .context("there is no room for an opening")?;
            stones.into_iter().map(Action::Cell).collect()
        }
        [(_, Task::Declare { most }), ..] => {
            let fourth = (board.moves().len() == 3).then(|| analyst.best(board, 0.3).first_move());
            let board = fourth.map_or_else(|| board.clone(), |cell| board.after(cell));
            vec![Action::Declare(level_count(analyst, &board, most, 0.7).0)]
        }
        [(colour, Task::Choose { .. }), ..] => vec![choice(analyst, opening, colour)],
        [(_, Task::Offer), ..] => {
            let fifths =
                distinct_best(analyst, board, due, 1.0).into_iter().map(|line| line.first_move());
            let allowed = fifths.filter(|&cell| opening.check_cell(cell).is_ok());
            allowed.take(due - opening.offers.len()).map(Action::Cell).collect()
        }
        [(_, Task::Pick), ..] => {
            let for_white =
                |&&cell: &&Cell| analyst.best(&board.after(cell), 1.0 / due as f64).score;
            opening
                .offers
                .iter()
                .max_by_key(for_white)
                .into_iter()
                .copied()
                .map(Action::Cell)
                .collect()
        }
        [] => Vec::new(),
    })
}

/// Decides whether the player who has `colour` keeps it, swaps, or takes the rule's third option.
fn choice(analyst: &mut Analyst, opening: &Opening, colour: Colour) -> Action {
    let (board, due) = (&opening.board, opening.offers_due.unwrap_or(1));
    let for_mover = match *opening.steps() {
        [_, (_, Task::Offer), ..] => worst_offer(analyst, board, due, 1.0),
        [_, _, (_, Task::Offer), ..] => best_fourth(analyst, board, due).score,
        [(_, Task::Choose { third: Some([(_, Task::Offer), ..]) }), ..] => {
            match worst_offer(analyst, board, due, 0.7) > Score::DRAW {
                true => return Action::More,
                false => analyst.best(board, 0.3).score,
            }
        }
        [(_, Task::Choose { third }), ..] => match analyst.best(board, 1.0).score {
            score if third.is_some() && score.points().abs() < TOO_CLOSE_TO_CALL => {
                return Action::More;
            }
            score => score,
        },
        _ => Score::DRAW,
    };
    if (for_mover >= Score::DRAW) == (board.to_move == colour) {
        Action::Keep
    } else {
        Action::Swap
    }
}

/// Chooses all the stones that the player must place next, to make the position as balanced as the
/// rule allows.
fn level_stones(
    analyst: &mut Analyst,
    opening: &Opening,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    /// The number of random candidates for three stones. It is small so that openings vary by game.
    const DRAWS_OF_THREE: usize = 10;
    const DRAWS_OF_ONE: usize = 60;
    let count =
        opening.steps().iter().take_while(|(_, task)| matches!(task, Task::Place { .. })).count();
    let (board, limits) = (&opening.board, analyst.share(1.0));
    let found = if opening.rule.is_for_renju() {
        let draws = if count == 1 { DRAWS_OF_ONE } else { DRAWS_OF_THREE };
        let mut field: Vec<Vec<Cell>> =
            (0..draws).filter_map(|_| draw(opening, count, random)).collect();
        field.sort();
        field.dedup();
        if let [only] = &field[..] {
            return Some(only.clone());
        }
        nearest(analyst.engine, board, field, Score::DRAW, limits, analyst.observer)
    } else {
        balance(analyst.engine, board, Goal::level(count), limits, random, analyst.observer)
    };
    Some(found?.stones)
}

/// Picks `count` random stones that the opening rule allows.
fn draw(opening: &Opening, count: usize, random: &mut Random) -> Option<Vec<Cell>> {
    let mut opening = opening.clone();
    let mut place_one = |_| {
        let cells: Vec<Cell> =
            opening.board.free_cells().filter(|&cell| opening.check_cell(cell).is_ok()).collect();
        let cell = random.pick(&cells)?;
        opening.act(Action::Cell(cell)).ok().map(|_| cell)
    };
    (0..count).map(&mut place_one).collect()
}

/// White's best fourth move, given how many fifth moves Black has to offer.
fn best_fourth(analyst: &mut Analyst, board: &Board, due: usize) -> Pv {
    let fourths = distinct_best(analyst, board, FOURTH_MOVES, 0.25).into_iter().map(|line| {
        let after = board.after(line.first_move());
        Pv { score: -worst_offer(analyst, &after, due, 0.75 / FOURTH_MOVES as f64), ..line }
    });
    fourths.max_by_key(|line| line.score).expect("a search gives a line")
}

/// The fourth move and the number of fifth moves that together give the most balanced position.
fn level_fourth(analyst: &mut Analyst, board: &Board, most: usize) -> (Cell, usize) {
    let fourths = distinct_best(analyst, board, FOURTH_MOVES, 0.25).into_iter().map(|line| {
        let after = board.after(line.first_move());
        (line.first_move(), level_count(analyst, &after, most, 0.75 / FOURTH_MOVES as f64))
    });
    let (cell, (count, _)) =
        fourths.min_by_key(|&(_, (_, tilt))| tilt).expect("a search gives a line");
    (cell, count)
}

/// The number of fifth moves that gives the most balanced position, and that position's distance
/// from a score of zero, in points.
fn level_count(analyst: &mut Analyst, board: &Board, most: usize, share: f64) -> (usize, i32) {
    let tilts = distinct_best(analyst, board, most, share)
        .into_iter()
        .map(|line| line.score.points().abs());
    (1..).zip(tilts).min_by_key(|&(_, tilt)| tilt).expect("a search gives a line")
}

/// Black's score if Black offers the `due` best fifth moves and White picks the worst of them.
fn worst_offer(analyst: &mut Analyst, board: &Board, due: usize, share: f64) -> Score {
    distinct_best(analyst, board, due, share).last().expect("a search gives a line").score
}

/// The `count` best moves, no two of them equivalent by symmetry. If the search ends before it has
/// ranked that many, the cells nearest to the latest stone fill the list.
fn distinct_best(analyst: &mut Analyst, board: &Board, count: usize, share: f64) -> Vec<Pv> {
    let (excluded, mut distinct): (Vec<Cell>, Vec<Cell>) =
        board.free_cells().partition(|&cell| has_more_central_twin(board, cell));
    let request = Request { lines: count, excluded, ..Request::analysis(analyst.share(share)) };
    let mut lines = analyst.search(board, &request).lines;
    distinct.retain(|&cell| lines.iter().all(|line| line.first_move() != cell));
    distinct.sort_by_key(|cell| board.moves().last().map(|&latest| cell.gaps(latest)));
    let score = lines[lines.len() - 1].score;
    lines.extend(distinct.into_iter().map(|cell| Pv { score, moves: vec![cell] }));
    lines.truncate(count);
    lines
}

/// Whether a symmetry of the stones maps `cell` to a cell that is nearer the centre, with ties
/// broken by cell order. This includes symmetries whose axis misses the board's centre, because
/// some referees also treat such offers as the same move.
fn has_more_central_twin(board: &Board, cell: Cell) -> bool {
    let (size, stones) = (board.size(), board.moves());
    let rank = |cell: Cell| (cell.gaps(size.centre()), cell);
    Symmetry::all(size).any(|symmetry| {
        let turned = |cell: Cell| symmetry.apply(size, cell);
        let (Some(from), Some(to)) =
            (stones.iter().map(|&it| turned(it)).min(), stones.iter().min())
        else {
            return false;
        };
        let (dx, dy) = (to.x() as i32 - from.x() as i32, to.y() as i32 - from.y() as i32);
        let image = |cell: Cell| size.shifted(turned(cell), dx, dy);
        let is_kept =
            |&stone: &Cell| image(stone).is_some_and(|it| board.stone(it) == board.stone(stone));
        stones.iter().all(is_kept) && image(cell).is_some_and(|twin| rank(twin) < rank(cell))
    })
}
