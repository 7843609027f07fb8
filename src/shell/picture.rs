//! A board as an SVG picture, for articles, lessons and sheets of puzzles.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;

use super::console::printable;
use super::output::{self, Contents};
use crate::game::{Board, Cell, Colour, Rows};

/// The distance between two lines, in the picture's units, which are pixels unless it is scaled.
const STEP: usize = 32;
const MARGIN: usize = 44;
const INK: &str = "#1b1d20";

#[derive(clap::Args)]
pub struct SvgArgs {
    /// Also draw the board as an SVG picture, with numbered stones
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

impl SvgArgs {
    /// Makes sure before the work starts that the picture can be written.
    pub fn check(&self) -> Result<()> {
        self.svg.iter().try_for_each(|path| output::check(path, Contents::Other))
    }

    pub fn write(&self, picture: impl FnOnce() -> Picture) -> Result<()> {
        self.svg
            .as_ref()
            .map_or(Ok(()), |path| output::write_whole(path, picture().to_string().as_bytes()))
    }
}

pub struct Picture {
    pub board: Board,
    pub rows: Rows,
    /// The stones after so many are numbered, from 1.
    pub unnumbered: usize,
    /// Short texts on free cells.
    pub marks: Vec<(Cell, String)>,
    /// The picture's title, which a screen reader says and a browser shows as a tooltip.
    pub title: String,
}

impl Picture {
    /// A game, in which every stone after the set-up has its number.
    pub fn of_game(board: &Board, rows: Rows, set_up: usize, title: String) -> Self {
        Self { board: board.clone(), rows, unnumbered: set_up, marks: Vec::new(), title }
    }

    /// A position, and the numbered stones of a line from it.
    pub fn of_line(board: &Board, rows: Rows, line: &[Cell], title: String) -> Self {
        let end = line.iter().fold(board.clone(), |board, &cell| board.after(cell));
        Self::of_game(&end, rows, board.moves().len(), title)
    }

    fn centre(&self, cell: Cell) -> (usize, usize) {
        let cell = self.rows.symmetry().apply(self.board.size(), cell);
        (MARGIN + STEP * cell.x(), MARGIN + STEP * cell.y())
    }

    fn write_grid(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let (right, bottom) =
            (MARGIN + STEP * (size.width() - 1), MARGIN + STEP * (size.height() - 1));
        let mut lines = String::new();
        for column in 0..size.width() {
            let (x, _) = self.centre(Cell::new(column, 0));
            lines += &format!("M{x} {MARGIN}V{bottom}");
            let y = if self.rows == Rows::Top { MARGIN - 29 } else { bottom + 29 };
            write_text(out, (x, y), INK, &Cell::column_letter(column).to_string())?;
        }
        for row in 0..size.height() {
            let (_, y) = self.centre(Cell::new(0, row));
            lines += &format!("M{MARGIN} {y}H{right}");
            write_text(out, (MARGIN - 29, y), INK, &(row + 1).to_string())?;
        }
        writeln!(out, r##"<path d="{lines}" stroke="#6b5a3a" stroke-linecap="square"/>"##)?;
        // The star points help a reader to find a cell.
        let corners =
            [3, size.width() - 4].map(|x| [3, size.height() - 4].map(|y| Cell::new(x, y)));
        let corners =
            corners.into_iter().flatten().filter(|_| size.width().min(size.height()) >= 11);
        for (x, y) in
            corners.chain(size.has_centre().then(|| size.centre())).map(|it| self.centre(it))
        {
            writeln!(out, r##"<circle cx="{x}" cy="{y}" r="3" fill="#6b5a3a"/>"##)?;
        }
        Ok(())
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let [width, height] =
            [size.width(), size.height()].map(|side| 2 * MARGIN + STEP * (side - 1));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="14" text-anchor="middle">"#
        )?;
        writeln!(out, "<title>{}</title>", escaped(&self.title))?;
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#f0d9a4"/>"##)?;
        self.write_grid(out)?;
        for (index, &cell) in self.board.moves().iter().enumerate() {
            let (fill, ink) =
                if self.board.holds(cell, Colour::Black) { (INK, "#fff") } else { ("#fff", INK) };
            let (x, y) = self.centre(cell);
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="{INK}"/>"#)?;
            if let Some(number) = index.checked_sub(self.unnumbered) {
                write_text(out, (x, y), ink, &(number + 1).to_string())?;
            }
        }
        for (cell, text) in &self.marks {
            let (x, y) = self.centre(*cell);
            writeln!(out, r##"<circle cx="{x}" cy="{y}" r="15" fill="#f0d9a4"/>"##)?;
            write_text(out, (x, y), "#a3180f", text)?;
        }
        writeln!(out, "</svg>")
    }
}

fn write_text(
    out: &mut fmt::Formatter<'_>,
    (x, y): (usize, usize),
    ink: &str,
    text: &str,
) -> fmt::Result {
    writeln!(out, r#"<text x="{x}" y="{}" fill="{ink}">{}</text>"#, y + 5, escaped(text))
}

/// A user's text as XML or HTML. XML cannot hold control characters or U+FFFE and U+FFFF at all.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(printable(text).replace(['\u{fffe}', '\u{ffff}'], "?")).into()
}
