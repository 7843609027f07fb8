//! A review as JSON, for programs and for the page. `docs/study.md` lists the fields.

use serde_json::{Value, json};

use crate::analysis::review::{Judged, Review};
use crate::game::{Cell, Colour, Ending, Outcome};
use crate::record::Record;

pub fn of(record: &Record, review: &Review) -> Value {
    let (ending, winning_line) = match &record.ending {
        Ending::Five(line) => ("five", names(line)),
        Ending::FullBoard => ("full board", Vec::new()),
        Ending::Foul(_) => ("foul", Vec::new()),
        Ending::Illegal { .. } => ("illegal move", Vec::new()),
        Ending::Open => ("open", Vec::new()),
    };
    let result = record.outcome().map(|outcome| match outcome {
        Outcome::Win(colour) => colour.to_string().to_lowercase(),
        Outcome::Draw => "draw".into(),
    });
    json!({
        "rule": record.board.rule.name(),
        "width": record.board.size().width(),
        "height": record.board.size().height(),
        "black": record.players[Colour::Black],
        "white": record.players[Colour::White],
        "result": result,
        "ending": ending,
        "summary": record.summary(),
        "game": record.place.game,
        "games": record.place.games,
        "notes": record.notes(),
        "winning_line": winning_line,
        "losing_move": review.losing_move.map(|index| index + 1),
        "moves": review.moves.iter().enumerate().map(of_move).collect::<Vec<_>>(),
    })
}

fn of_move((index, judged): (usize, &Judged)) -> Value {
    let rounded = |chance: f64| (chance * 1000.0).round() / 1000.0;
    json!({
        "number": index + 1,
        "colour": judged.colour.to_string().to_lowercase(),
        "move": judged.cell.to_string(),
        "score": judged.score.to_string(),
        "win_chance": rounded(judged.score.win_chance()),
        "black_win_chance": rounded(judged.blacks_chance()),
        "best": judged.best.first_move().to_string(),
        "best_score": judged.best.score.to_string(),
        "best_win_chance": rounded(judged.best.score.win_chance()),
        "line": names(&judged.best.moves),
        "verdict": judged.verdict.name(),
    })
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}
