//! A board in plain text.

use super::{Board, Cell, Colour, Rows, Stone};

/// Draws a board. Where `note` returns a text for a cell, that text replaces the cell's symbol.
pub fn draw(board: &Board, rows: Rows, note: impl Fn(Cell) -> Option<String>) -> String {
    let size = board.size();
    let label = |cell: Cell| note(cell).unwrap_or_else(|| symbol(board.stone(cell)).into());
    let width = size.cells().map(|cell| label(cell).chars().count()).fold(2, usize::max) + 1;
    let row = |heading: String, label: &dyn Fn(usize) -> String| {
        let cells: String = (0..size.width()).map(|x| format!("{:^width$}", label(x))).collect();
        format!("{heading:>2} {}\n", cells.trim_end())
    };
    let rows = rows
        .downwards(size.height())
        .map(|y| row((y + 1).to_string(), &|x| label(Cell::new(x, y))));
    row(String::new(), &|x| Cell::column_letter(x).into()) + &rows.collect::<String>()
}

/// Draws the position after a sequence of moves, with those moves numbered: `x1` for a black stone
/// and `o2` for a white one.
pub fn draw_line(board: &Board, rows: Rows, line: &[Cell]) -> String {
    let end = line.iter().fold(board.clone(), |board, &cell| board.after(cell));
    draw(&end, rows, |cell| {
        let number = line.iter().position(|&other| other == cell)? + 1;
        Some(format!("{}{number}", symbol(end.stone(cell)).to_ascii_lowercase()))
    })
}

pub fn symbol(stone: Option<Stone>) -> char {
    match stone {
        Some(Stone::Live(Colour::Black)) => 'X',
        Some(Stone::Live(Colour::White)) => 'O',
        Some(Stone::Dead) => '#',
        None => '.',
    }
}
