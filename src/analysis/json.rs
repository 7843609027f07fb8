//! Analysis results as JSON, for other programs and the web pages. `docs/study.md` lists the
//! fields.

use serde_json::{Value, json};

use super::review::{Review, ReviewedMove};
use super::solve::{Solution, SolveResult};
use crate::game::{Cell, Colour, Ending, NamedOpening, Outcome};
use crate::record::{Continuation, Knowledge, Record, Setting};
use crate::search::{Pv, Report};

pub fn of_lines(report: &Report) -> Value {
    json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": rounded(report.time.as_secs_f64()),
        "lines": report.lines.iter().map(of_line).collect::<Value>(),
    })
}

pub fn of_line(line: &Pv) -> Value {
    json!({
        "move": line.first_move().to_string(),
        "score": line.score.to_string(),
        "win_chance": rounded(line.score.win_chance()),
        "line": names(&line.moves),
    })
}

pub fn of_solution(solution: &Solution) -> Value {
    let line = solution.line.as_ref();
    json!({
        "result": match solution.result() {
            SolveResult::Win => "win",
            SolveResult::Loss => "loss",
            SolveResult::NoWinByFours => "none",
            SolveResult::Unknown => "unknown",
        },
        "plies": line.and_then(|line| line.score.plies_to_end()),
        "best": line.map(|line| line.first_move().to_string()),
        "line": names(line.map_or(&[], |line| &line.moves)),
        "moves": solution.wins.iter().map(|line| line.first_move().to_string()).collect::<Value>(),
        "complete": solution.is_complete,
        "nodes": solution.nodes,
    })
}

pub fn of_review(record: &Record, review: &Review) -> Value {
    let ending = match record.ending {
        Ending::Five(_) => "five",
        Ending::FullBoard => "full board",
        Ending::Foul(_) => "foul",
        Ending::Illegal { .. } => "illegal move",
        Ending::Open => "open",
    };
    let result = record.outcome().map(|outcome| match outcome {
        Outcome::Win(colour) => colour.name(),
        Outcome::Draw => "draw",
    });
    json!({
        "rule": record.board.rule.name(),
        "rule_assumed": record.setting.rule.origin.is_assumed(),
        "assumed": of_assumptions(record.setting),
        "width": record.board.size().width(),
        "height": record.board.size().height(),
        "rows": record.rows.to_string(),
        "black": record.players[Colour::Black],
        "white": record.players[Colour::White],
        "opening": NamedOpening::of(&record.board).map(|opening| opening.to_string()),
        "result": result,
        "ending": ending,
        "summary": record.summary(),
        "game": record.place.game,
        "games": record.place.games,
        "notes": record.notes(),
        "winning_line": names(record.ending.winning_line()),
        "losing_move": review.losing_move.map(|index| index + 1),
        "moves": review.moves.iter().enumerate().map(of_move).collect::<Value>(),
    })
}

fn of_move((index, reviewed): (usize, &ReviewedMove)) -> Value {
    let (played, best) = (&reviewed.played, reviewed.best());
    json!({
        "number": index + 1,
        "colour": reviewed.colour.name(),
        "move": reviewed.cell().to_string(),
        "score": played.score.to_string(),
        "win_chance": rounded(played.score.win_chance()),
        "black_win_chance": rounded(reviewed.blacks_chance()),
        "best": best.first_move().to_string(),
        "best_score": best.score.to_string(),
        "best_win_chance": rounded(best.score.win_chance()),
        "line": names(&best.moves),
        "verdict": reviewed.verdict().name(),
        "preset": reviewed.is_preset,
    })
}

pub fn of_knowledge(knowledge: &Knowledge) -> Value {
    let continuation = |known: &Continuation| {
        json!({
            "move": known.cell.to_string(),
            "label": known.label,
            "value": known.value.map(|value| value.caption()),
            "score": known.value.and_then(|value| value.score_of_move()).map(|it| it.to_string()),
            "comment": known.comment,
        })
    };
    let (moves, labels): (Vec<_>, Vec<_>) =
        knowledge.continuations.iter().partition(|it| it.is_move);
    let label =
        |known: &Continuation| json!({ "cell": known.cell.to_string(), "label": known.label });
    json!({
        "found": knowledge.is_found,
        "comment": knowledge.comment(),
        "score": knowledge.value.and_then(|value| value.score()).map(|score| score.to_string()),
        "moves": moves.into_iter().map(continuation).collect::<Value>(),
        "labels": labels.into_iter().map(label).collect::<Value>(),
    })
}

/// The names of the settings that had to be assumed.
pub fn of_assumptions(setting: Setting) -> Value {
    setting.assumptions().into_iter().map(|(name, _)| name).collect()
}

/// Adds the fields of the second object to the first.
pub fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

pub fn names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
