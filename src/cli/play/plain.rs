//! The game as lines of text, for pipes and screen readers.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::game::Game;
use crate::cli::diagram;
use crate::game::{Cell, notation};

const LONGEST_LINE: u64 = 64 << 10;

pub fn run(game: &mut Game) -> Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout());
    let (rule, size) = (game.board.rule, game.board.size());
    writeln!(
        out,
        "A game of {rule} on {size} at level {}. You are {}. Black is X and White is O.",
        game.level, game.human
    )?;
    let mut shown = None;
    while !game.has_quit {
        writeln!(out, "{}", game.message)?;
        if game.is_thinking() {
            game.await_engine(Duration::MAX)?;
            continue;
        }
        if shown.as_ref() != Some(&game.board) {
            show(&mut out, game)?;
            shown = Some(game.board.clone());
        }
        let Some(line) = next_line(&mut input)? else { break };
        game.obey_text(&line);
    }
    Ok(())
}

/// The next line that is not blank.
fn next_line(input: &mut impl BufRead) -> Result<Option<String>> {
    loop {
        let mut bytes = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        ensure!((length as u64) < LONGEST_LINE, "a line of input is longer than 64 KiB");
        if length == 0 || !bytes.trim_ascii().is_empty() {
            return Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()));
        }
    }
}

fn show(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let (board, bans) = (&game.board, game.bans());
    let note = |cell: Cell| match diagram::symbol(board.stone(cell)) {
        stone if game.winning_line().contains(&cell) => Some(format!("[{stone}]")),
        stone if board.moves().last() == Some(&cell) => Some(format!("({stone})")),
        _ => bans.contains(&cell).then(|| "!".into()),
    };
    write!(out, "\n{}\n", diagram::draw(board, note))?;
    if !bans.is_empty() {
        writeln!(out, "Banned for Black: {}", notation::write_pos(&bans, " "))?;
    }
    writeln!(out, "{}", game.status())
}
