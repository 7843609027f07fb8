//! The game as lines of text, for pipes and screen readers.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::controller::{Controller, Pending};
use super::words;
use crate::game::{Cell, NamedOpening, diagram, notation};

const LONGEST_LINE: u64 = 64 << 10;

pub fn run(game: &mut Controller) -> Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout());
    writeln!(
        out,
        "A game of {} at level {}. You are {}. Black is X and White is O.",
        game.setting(),
        game.level,
        game.stage().human
    )?;
    let mut shown = None;
    loop {
        match game.pending.take() {
            Some(Pending::Quit) => break,
            Some(Pending::Review(page)) => game.print_review(page.as_deref()),
            None => {}
        }
        writeln!(out, "{}", game.message)?;
        if game.is_thinking() {
            game.await_engine(Duration::MAX)?;
            continue;
        }
        if shown.as_ref() != Some(game.stage()) {
            show(&mut out, game)?;
            shown = Some(game.stage().clone());
        }
        let Some(line) = next_line(&mut input)? else { break };
        game.obey_text(&line);
    }
    Ok(())
}

/// Reads the next line that is not blank. Returns `None` at the end of the input.
pub fn next_line(input: &mut impl BufRead) -> Result<Option<String>> {
    loop {
        let mut bytes = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        ensure!((length as u64) < LONGEST_LINE, "a line of input is longer than 64 KiB");
        if length == 0 || !bytes.trim_ascii().is_empty() {
            return Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()));
        }
    }
}

fn show(out: &mut impl Write, game: &Controller) -> io::Result<()> {
    let (stage, board, bans) =
        (game.stage(), &game.position().board, game.position().banned_cells().collect::<Vec<_>>());
    let note = |cell: Cell| match diagram::symbol(board.stone(cell)) {
        stone if stage.game.ending.winning_line().contains(&cell) => Some(format!("[{stone}]")),
        stone if board.moves().last() == Some(&cell) => Some(format!("({stone})")),
        _ if stage.offers().contains(&cell) => Some("5".into()),
        _ => bans.contains(&cell).then(|| "!".into()),
    };
    write!(out, "\n{}\n", diagram::draw(board, game.rows, note))?;
    if !bans.is_empty() {
        writeln!(out, "Banned for Black: {}", notation::write_pos(&bans, " "))?;
    }
    if let Some(opening) = NamedOpening::of(board).filter(|_| board.moves().len() <= 6) {
        writeln!(out, "The opening is {opening}. You are {}.", stage.human)?;
    }
    writeln!(out, "{}", words::status(stage))
}
