//! A board in plain text.

use crate::game::{Board, Cell, Colour, Stone};

/// Draws a board, with `note` in place of whatever is on a cell where it gives one.
pub fn draw(board: &Board, note: impl Fn(Cell) -> Option<String>) -> String {
    let size = board.size();
    let label = |cell: Cell| note(cell).unwrap_or_else(|| symbol(board.stone(cell)).into());
    let width = size.cells().map(|cell| label(cell).len()).fold(2, usize::max) + 1;
    let row = |heading: String, label: &dyn Fn(usize) -> String| {
        let cells: String = (0..size.width()).map(|x| format!("{:^width$}", label(x))).collect();
        format!("{heading:>2} {}\n", cells.trim_end())
    };
    let rows = (0..size.height()).map(|y| row((y + 1).to_string(), &|x| label(Cell::new(x, y))));
    row(String::new(), &|x| Cell::column_letter(x).into()) + &rows.collect::<String>()
}

pub fn symbol(stone: Option<Stone>) -> char {
    match stone {
        Some(Stone::Live(Colour::Black)) => 'X',
        Some(Stone::Live(Colour::White)) => 'O',
        Some(Stone::Dead) => '#',
        None => '.',
    }
}
