//! Prints a review as a table for the terminal.

use std::io::{self, Write};

use crate::analysis::review::{Review, ReviewedMove, Verdict};
use crate::game::{Colour, NamedOpening, notation};
use crate::record::Record;
use crate::shell::console::printable;
use crate::shell::source::describe_assumptions;

const MOVES_OF_A_LINE: usize = 6;

pub fn write(out: &mut impl Write, record: &Record, rule: &str, review: &Review) -> io::Result<()> {
    let [black, white] = Colour::BOTH.map(|colour| match &record.players[colour] {
        Some(name) => format!("{} ({colour})", printable(name)),
        None => colour.to_string(),
    });
    writeln!(out, "{black} against {white} on {}, rule {rule}", record.board.size())?;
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
        let note = note(reviewed, review.losing_move == Some(index));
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
    Ok(())
}

fn note(reviewed: &ReviewedMove, lost_the_game: bool) -> String {
    let fault = Some(reviewed.verdict())
        .filter(|verdict| !matches!(verdict, Verdict::Best | Verdict::Fine));
    let notes = [
        reviewed.is_preset.then_some("preset"),
        fault.map(Verdict::name),
        lost_the_game.then_some("lost the game"),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
