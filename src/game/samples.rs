//! Test helpers: boards from diagrams or random play, and a brute-force search for wins.

use super::{Board, Cell, Colour, Rule, Size, Stone, notation, referee};
use crate::util::Random;

/// Reads a diagram, and returns the board with Black to move and the cells marked `*`. White space
/// separates the rows. `X` is black, `O` is white and `#` is dead. A diagram of under five rows is
/// padded with empty rows below.
pub fn picture(rule: Rule, rows: &str) -> (Board, Vec<Cell>) {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let size = Size::new(rows[0].len() as i64, rows.len().max(5) as i64).unwrap();
    let (mut board, mut marks) = (Board::new(size, rule), Vec::new());
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let cell = Cell::new(x, y);
            match symbol {
                'X' => board.put(cell, Stone::Live(Colour::Black)),
                'O' => board.put(cell, Stone::Live(Colour::White)),
                '#' => board.put(cell, Stone::Dead),
                '*' => marks.push(cell),
                _ => assert_eq!(symbol, '.'),
            }
        }
    }
    (board, marks)
}

/// Reads a size, a rule and moves, such as `15 renju h8i9`.
pub fn board_of(line: &str) -> Board {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (size, rule) = (words[0].parse().unwrap(), words[1].parse().unwrap());
    Board::from_moves(size, rule, &notation::read_moves(words[2], size).unwrap()).unwrap()
}

/// An unfinished game on a random rectangle whose sides are at most `longest`. At most about
/// `percent_full` percent of the cells hold a stone, and some boards have dead stones.
pub fn random_board(random: &mut Random, rule: Rule, longest: usize, percent_full: usize) -> Board {
    let mut side = || (Size::MIN_SIDE + random.below(longest - Size::MIN_SIDE + 1)) as i64;
    let mut board = Board::new(Size::new(side(), side()).unwrap(), rule);
    let has_dead_stones = random.percent_chance(15);
    let cells: Vec<Cell> = board.size().cells().collect();
    for _ in 0..=random.below(cells.len() * percent_full / 100) {
        let cell = random.pick(&cells).unwrap();
        if !referee::is_legal(&board, cell) || referee::winning_line(&board, cell).is_some() {
            continue;
        }
        if has_dead_stones && random.percent_chance(10) {
            board.put(cell, Stone::Dead);
        } else {
            board.play(cell);
        }
    }
    board
}

/// Whether the side to move can force a win within `plies`, found by trying everything.
pub fn wins_within(board: &Board, plies: usize) -> bool {
    plies >= 1 && referee::legal_moves(board).any(|cell| move_wins_within(board, cell, plies))
}

pub fn move_wins_within(board: &Board, cell: Cell, plies: usize) -> bool {
    referee::winning_line(board, cell).is_some()
        || (plies >= 3 && loses_within(&board.after(cell), plies - 1))
}

/// Whether the side to move loses within `plies` whatever it does.
pub fn loses_within(board: &Board, plies: usize) -> bool {
    !board.is_full()
        && referee::legal_moves(board).all(|cell| move_loses_within(board, cell, plies))
}

pub fn move_loses_within(board: &Board, cell: Cell, plies: usize) -> bool {
    let next = board.after(cell);
    referee::winning_line(board, cell).is_none()
        && (1..plies).step_by(2).any(|sooner| wins_within(&next, sooner))
}
