//! Prints a review as a table for the terminal.

use std::io::{self, Write};

use crate::analysis::review::Review;
use crate::game::{Colour, NamedOpening, notation};
use crate::record::Record;
use crate::shell::console::printable;
use crate::shell::source::describe_assumptions;

const MOVES_OF_A_LINE: usize = 6;

/// Who played the game.
pub fn title(record: &Record) -> String {
    let [black, white] = Colour::BOTH.map(|colour| match &record.players[colour] {
        Some(name) => format!("{} ({colour})", printable(name)),
        None => colour.to_string(),
    });
    format!("{black} against {white}")
}

pub fn write(out: &mut impl Write, record: &Record, rule: &str, review: &Review) -> io::Result<()> {
    writeln!(out, "{} on {}, rule {rule}", title(record), record.board.size())?;
    describe_assumptions(record.setting).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    if let Some(opening) = NamedOpening::of(&record.board) {
        writeln!(out, "The opening is {opening}.")?;
    }
    writeln!(out)?;
    writeln!(out, "  #  side   move  chance  best  chance  {:<24} note", "best line")?;
    for (index, reviewed) in review.moves.iter().enumerate() {
        let (colour, cell, best) = (reviewed.colour, reviewed.cell(), reviewed.best());
        let line = notation::write_pos(&best.moves[..best.moves.len().min(MOVES_OF_A_LINE)], " ");
        let (own, possible) = (reviewed.played.score.in_brief(), best.score.in_brief());
        let note = reviewed.notes(review.losing_move == Some(index)).join(", ");
        let row = format!(
            "{:>3}  {colour}  {cell:<4}  {own:>6}  {:<4}  {possible:>6}  {line:<24} {note}",
            index + 1,
            best.first_move()
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(
        out,
        "\nChances are the mover's. +M9 and -M8 are a forced win or loss within that many plies."
    )?;
    write_conclusions(out, record, review)
}

fn write_conclusions(out: &mut impl Write, record: &Record, review: &Review) -> io::Result<()> {
    let accuracy =
        |colour: Colour| review.accuracy(colour).map_or("-".into(), |it| format!("{it:.1}"));
    writeln!(
        out,
        "Accuracy: Black {}, White {}.",
        accuracy(Colour::Black),
        accuracy(Colour::White)
    )?;
    record.notes().iter().try_for_each(|note| writeln!(out, "{note}"))?;
    writeln!(out, "{}", record.summary())?;
    if let Some(index) = review.losing_move {
        let reviewed = &review.moves[index];
        let (colour, cell, better) =
            (reviewed.colour, reviewed.cell(), reviewed.best().first_move());
        writeln!(
            out,
            "{colour} lost the game with move {}, {cell}. Better was {better}.",
            index + 1
        )?;
    }
    if let Some(index) = review.moves.iter().position(|reviewed| reviewed.was_already_lost) {
        let (colour, number) = (review.moves[index].colour, index + 1);
        writeln!(
            out,
            "At move {number}, {colour} was already lost: every defence that was tried is proved to lose."
        )?;
    }
    Ok(())
}
