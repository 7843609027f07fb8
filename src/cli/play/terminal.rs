//! The full-screen game: handles keys and clicks, and restores the terminal on exit.

use std::io;
use std::time::Duration;

use anyhow::Result;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Position;

use super::command::Command;
use super::controller::{Controller, Pending};
use super::view::{self, BUTTONS, Controls, Places};
use crate::game::{Action, Cell, Rows};
use crate::shell::console::say;

/// How often to look for the engine's answer.
const TICK: Duration = Duration::from_millis(40);

pub fn run(game: &mut Controller) -> Result<()> {
    // Restore the terminal if the process is told to stop or is hung up on. Ctrl-C does not raise a
    // signal in raw mode: it arrives as a key.
    #[cfg(unix)]
    crate::shell::signals::before_stopping(restore)?;
    while let Pending::Review(page) = play_on_screen(game)? {
        game.print_review(page.as_deref());
        say("\nPress Enter to go back to the game.");
        io::stdin().read_line(&mut String::new())?;
    }
    Ok(())
}

/// Runs the UI loop until the player asks to quit or to review the game.
fn play_on_screen(game: &mut Controller) -> Result<Pending> {
    let mut terminal = ratatui::try_init()?;
    let _restore = RestoreOnDrop;
    execute!(io::stdout(), EnableMouseCapture)?;

    let mut controls =
        Controls { cursor: game.position().board.size().centre(), typed: String::new() };
    loop {
        if let Some(pending) = game.pending.take() {
            return Ok(pending);
        }
        game.await_engine(Duration::ZERO)?;
        if !game.position().board.size().contains(controls.cursor) {
            controls.cursor = game.position().board.size().centre();
        }
        let area = terminal.draw(|frame| view::draw(frame, game, &controls))?.area;
        match event::poll(TICK)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                press(key, game, &mut controls)
            }
            Some(Event::Mouse(mouse)) => {
                point(mouse, Places::within(area, game), game, &mut controls)
            }
            _ => {}
        }
    }
}

struct RestoreOnDrop;

impl Drop for RestoreOnDrop {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    execute!(io::stdout(), DisableMouseCapture, cursor::Show).ok();
    ratatui::try_restore().ok();
}

fn press(key: KeyEvent, game: &mut Controller, controls: &mut Controls) {
    const LONGEST_INPUT: usize = 500;
    let (size, down) = (game.position().board.size(), if game.rows == Rows::Top { 1 } else { -1 });
    let mut shift = |dx: i32, dy: i32| {
        controls.cursor = size.shifted(controls.cursor, dx, dy).unwrap_or(controls.cursor)
    };
    match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Left, _) => shift(-1, 0),
        (KeyCode::Right, _) => shift(1, 0),
        (KeyCode::Up, _) => shift(0, -down),
        (KeyCode::Down, _) => shift(0, down),
        (KeyCode::Char('c' | 'd'), true) => game.obey(Command::Quit),
        (KeyCode::Char(letter), true) => {
            if let Some(button) = BUTTONS.iter().find(|button| button.key == letter) {
                game.obey_text(button.word);
            }
        }
        (KeyCode::Enter | KeyCode::Char(' '), _) if controls.typed.is_empty() => {
            play(game, controls.cursor)
        }
        (KeyCode::Enter, _) => game.obey_text(&std::mem::take(&mut controls.typed)),
        (KeyCode::Char(letter), _) if controls.typed.len() < LONGEST_INPUT => {
            controls.typed.push(letter)
        }
        (KeyCode::Backspace, _) => drop(controls.typed.pop()),
        (KeyCode::Esc, _) => controls.typed.clear(),
        _ => {}
    }
}

/// Handles a mouse event: the cursor follows the pointer, and a click plays a cell or presses a
/// button.
fn point(
    mouse: MouseEvent,
    places: Option<Places>,
    game: &mut Controller,
    controls: &mut Controls,
) {
    let Some(places) = places else { return };
    let at = Position::new(mouse.column, mouse.row);
    let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
    if let Some(cell) = places.cell_at(at) {
        controls.cursor = cell;
        if is_click {
            play(game, cell);
        }
    } else if let (Some(button), true) = (places.button_at(at), is_click) {
        game.obey_text(button.word);
    }
}

fn play(game: &mut Controller, cell: Cell) {
    game.obey(Command::Act(Action::Cell(cell)));
}
