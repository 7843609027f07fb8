//! Draws the full-screen game, and maps screen positions back to cells and buttons.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::controller::Controller;
use super::words;
use crate::game::{Cell, Colour, NamedOpening, Rows, Size, Stone};

const WOOD: Color = Color::Indexed(179);
const GRAIN: Color = Color::Indexed(94);
const CURSOR: Color = Color::Indexed(110);
const LAST_MOVE: Color = Color::Indexed(166);
const WINNING: Color = Color::Indexed(71);
const BAN: Color = Color::Indexed(160);
const HINT: Color = Color::Indexed(21);

/// The width of the row numbers, left of the board.
const MARGIN: u16 = 3;
const NARROWEST_PANEL: u16 = 24;
/// The number of lines in the side panel above its buttons.
const HEADER_LINES: u16 = 4;

pub struct Button {
    /// The button's label, which is also the command that it runs.
    pub word: &'static str,
    /// The shortcut, pressed together with Ctrl.
    pub key: char,
}

pub const BUTTONS: [Button; 8] = [
    Button { word: "undo", key: 'u' },
    Button { word: "redo", key: 'y' },
    Button { word: "hint", key: 't' },
    Button { word: "resign", key: 'g' },
    Button { word: "review", key: 'r' },
    Button { word: "save", key: 's' },
    Button { word: "new", key: 'n' },
    Button { word: "quit", key: 'q' },
];

/// The board's cursor, and the text typed at the prompt so far.
pub struct Controls {
    pub cursor: Cell,
    pub typed: String,
}

/// The screen layout: where the board, the side panel and the prompt are.
pub struct Places {
    size: Size,
    order: Rows,
    cell_width: u16,
    board: Rect,
    panel: Rect,
    prompt: Rect,
}

impl Places {
    /// Lays out the screen. Returns `None` if the window is too small.
    pub fn within(area: Rect, game: &Controller) -> Option<Self> {
        let (size, order) = (game.position().board.size(), game.rows);
        let (columns, rows) = (size.width() as u16, size.height() as u16);
        let fits =
            |cell_width: &u16| MARGIN + cell_width * columns + 2 + NARROWEST_PANEL <= area.width;
        let cell_width = [3, 2].into_iter().find(fits).filter(|_| rows + 2 <= area.height)?;
        let board = Rect::new(0, 0, MARGIN + cell_width * columns, rows + 1);
        let height = (board.height + 1).max(23).min(area.height - 1);
        let panel = Rect::new(board.width + 2, 0, (area.width - board.width - 2).min(44), height);
        Some(Self {
            size,
            order,
            cell_width,
            board,
            panel,
            prompt: Rect::new(0, height, area.width, 1),
        })
    }

    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        let x = at.x.checked_sub(MARGIN)? / self.cell_width;
        let y = self.order.downwards(self.size.height()).nth(at.y.checked_sub(1)?.into())?;
        self.size.cell(x.into(), y as i64)
    }

    pub fn button_at(&self, at: Position) -> Option<&'static Button> {
        BUTTONS
            .get(usize::from(at.y.checked_sub(HEADER_LINES)?))
            .filter(|_| self.panel.contains(at))
    }
}

pub fn draw(frame: &mut Frame, game: &Controller, controls: &Controls) {
    let Some(places) = Places::within(frame.area(), game) else {
        let plea =
            "The window is too small for this board. Enlarge it, or press Ctrl-C and use --plain.";
        return frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), frame.area());
    };
    frame.render_widget(board(game, controls.cursor, places.cell_width.into()), places.board);
    frame.render_widget(panel(game), places.panel);
    let prompt = Line::from(vec!["> ".bold(), controls.typed.as_str().into()]);
    let overflow = (prompt.width() as u16 + 1).saturating_sub(places.prompt.width);
    frame.set_cursor_position((prompt.width() as u16 - overflow, places.prompt.y));
    frame.render_widget(Paragraph::new(prompt).scroll((0, overflow)), places.prompt);
}

fn board(game: &Controller, cursor: Cell, width: usize) -> Paragraph<'static> {
    let (size, bans) =
        (game.position().board.size(), game.position().banned_cells().collect::<Vec<_>>());
    let letters: String =
        (0..size.width()).map(|x| format!("{:^width$}", Cell::column_letter(x))).collect();
    let mut lines = vec![Line::from(format!("   {letters}"))];
    for y in game.rows.downwards(size.height()) {
        let cells = (0..size.width()).map(|x| Cell::new(x, y)).map(|cell| {
            let (symbol, colour) = look(game, cell, bans.contains(&cell));
            let style = Style::new().fg(colour).bg(background(game, cell, cursor));
            Span::styled(format!("{symbol:^width$}"), style)
        });
        lines.push([Span::from(format!("{:>2} ", y + 1))].into_iter().chain(cells).collect());
    }
    Paragraph::new(lines).fg(GRAIN).bg(WOOD)
}

/// The symbol that is drawn on a cell, and its colour.
fn look(game: &Controller, cell: Cell, is_banned: bool) -> (char, Color) {
    // Where colours are turned off, the two sides need different shapes.
    let has_colour = || std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    match game.position().board.stone(cell) {
        Some(Stone::Live(Colour::Black)) => ('●', Color::Indexed(16)),
        Some(_) => (if has_colour() { '●' } else { '○' }, Color::Indexed(231)),
        None if is_banned => ('×', BAN),
        None if game.stage().offers().contains(&cell) => ('5', Color::Indexed(16)),
        None if game.hint == Some(cell) => ('◆', HINT),
        None => ('·', GRAIN),
    }
}

fn background(game: &Controller, cell: Cell, cursor: Cell) -> Color {
    if game.position().ending.winning_line().contains(&cell) {
        WINNING
    } else if game.position().board.moves().last() == Some(&cell) {
        LAST_MOVE
    } else if cell == cursor {
        CURSOR
    } else {
        WOOD
    }
}

fn panel(game: &Controller) -> Paragraph<'_> {
    let header: [Line; HEADER_LINES as usize] = [
        Line::from(format!("Fivefold, level {}", game.level).bold()),
        Line::from(format!("{} {}", game.position().board.rule, game.position().board.size())),
        Line::from(format!(
            "You are {}. Move {}",
            game.stage().human,
            game.position().board.moves().len()
        )),
        Line::from(
            NamedOpening::of(&game.position().board).map_or(String::new(), |it| it.to_string()),
        ),
    ];
    let buttons = BUTTONS.iter().map(|Button { word, key }| {
        Line::from(vec![
            format!(" {word:<7}").reversed(),
            format!(" Ctrl-{}", key.to_ascii_uppercase()).dim(),
        ])
    });
    let news = [
        Line::default(),
        Line::from(words::status(game.stage()).bold().yellow()),
        Line::from(game.message.as_str()),
    ];
    Paragraph::new(header.into_iter().chain(buttons).chain(news).collect::<Vec<_>>())
        .wrap(Wrap { trim: false })
}
