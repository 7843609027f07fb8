//! A review for the terminal.

use std::io::{self, Write};

use crate::analysis::review::{Judged, Review, Verdict};
use crate::eval::Score;
use crate::game::{Colour, notation};
use crate::record::Record;

const MOVES_OF_A_LINE: usize = 6;

pub fn write(out: &mut impl Write, record: &Record, rule: &str, review: &Review) -> io::Result<()> {
    // A name could hold escape codes that take over the terminal.
    let [black, white] = Colour::BOTH.map(|colour| match &record.players[colour] {
        Some(name) => format!("{} ({colour})", name.replace(char::is_control, "?")),
        None => colour.to_string(),
    });
    writeln!(out, "{black} against {white} on {}, rule {rule}\n", record.board.size())?;
    writeln!(out, "  #  side   move  chance  best  chance  {:<24} note", "best line")?;
    for (index, judged) in review.moves.iter().enumerate() {
        let Judged { colour, cell, score, best, .. } = judged;
        let line = notation::write_pos(&best.moves[..best.moves.len().min(MOVES_OF_A_LINE)], " ");
        let (own, possible) = (chance(*score), chance(best.score));
        let note = note(judged, review.losing_move == Some(index));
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
        let Judged { colour, cell, best, verdict, .. } = &review.moves[index];
        let advice = match verdict {
            Verdict::Best => "A longer review may find a better move there, or earlier.".into(),
            _ => format!("Better was {}.", best.first_move()),
        };
        writeln!(out, "{colour} lost the game with move {}, {cell}. {advice}", index + 1)?;
    }
    Ok(())
}

fn chance(score: Score) -> String {
    match score.plies_to_end() {
        Some(_) => score.to_string(),
        None => format!("{:.0}%", (100.0 * score.win_chance()).clamp(1.0, 99.0)),
    }
}

fn note(judged: &Judged, lost_the_game: bool) -> String {
    let fault =
        Some(judged.verdict).filter(|verdict| !matches!(verdict, Verdict::Best | Verdict::Fine));
    let notes = [fault.map(Verdict::name), lost_the_game.then_some("lost the game")];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
