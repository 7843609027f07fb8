//! The engine's part in an opening rule, from either seat.
//!
//! Whoever acts before the other may swap aims at a level game. Whoever may swap takes the better
//! colour. And since White keeps the worst of Black's offers, a position with N fifth moves due is
//! worth its Nth best one.

use anyhow::{Context, Result};

use super::Analyst;
use super::balance::{Goal, balance, nearest};
use super::swap2::TOO_CLOSE_TO_CALL;
use crate::eval::Score;
use crate::game::{Action, Board, Cell, Colour, Opening, Symmetry, Task};
use crate::search::{Pv, Request};
use crate::util::Random;

/// The fourth moves that are looked at closely.
const FOURTH_MOVES: usize = 5;

/// The actions for the step that is due, and for those after it that were decided with it.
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

/// The stones that one player places in a row, as near level as their places allow.
fn level_stones(
    analyst: &mut Analyst,
    opening: &Opening,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    /// Few enough that the three central stones differ from game to game.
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

/// The fourth move and the number of fifth moves that together are most level.
fn level_fourth(analyst: &mut Analyst, board: &Board, most: usize) -> (Cell, usize) {
    let fourths = distinct_best(analyst, board, FOURTH_MOVES, 0.25).into_iter().map(|line| {
        let after = board.after(line.first_move());
        (line.first_move(), level_count(analyst, &after, most, 0.75 / FOURTH_MOVES as f64))
    });
    let (cell, (count, _)) =
        fourths.min_by_key(|&(_, (_, tilt))| tilt).expect("a search gives a line");
    (cell, count)
}

/// The number of fifth moves that is most level, and how many points it is off.
fn level_count(analyst: &mut Analyst, board: &Board, most: usize, share: f64) -> (usize, i32) {
    let tilts = distinct_best(analyst, board, most, share)
        .into_iter()
        .map(|line| line.score.points().abs());
    (1..).zip(tilts).min_by_key(|&(_, tilt)| tilt).expect("a search gives a line")
}

fn worst_offer(analyst: &mut Analyst, board: &Board, due: usize, share: f64) -> Score {
    distinct_best(analyst, board, due, share).last().expect("a search gives a line").score
}

/// So many best moves, no two of them twins. If the limits does not suffice to rank that many, the
/// moves nearest to the latest stone fill the list.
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

/// Some referees count a symmetry of the stones whose axis misses the board's centre, so this does.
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
