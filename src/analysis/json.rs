//! Analysis results as JSON, for other programs and the web pages. `docs/study.md` lists the
//! fields.

use serde_json::{Value, json};

use super::coach::Tally;
use super::coach::puzzles::Puzzle;
use super::coach::season::{Appearance, Group, Moment, Player, Season};
use super::review::{Habit, Review, ReviewedMove};
use super::solve::{Solution, SolveResult};
use crate::game::{Cell, Colour, Ending, NamedOpening, Outcome, notation};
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
    let bans = bans_by_move(record);
    let with_bans = |(index, reviewed): (usize, &ReviewedMove)| {
        joined(of_move(index, reviewed), json!({ "forbidden": names(&bans[index]) }))
    };
    json!({
        "rule": record.board.rule.name(),
        "rule_assumed": record.setting.rule.origin.is_assumed(),
        "assumed": of_assumptions(record.setting),
        "width": record.board.size().width(),
        "height": record.board.size().height(),
        "rows": record.rows.to_string(),
        "black": record.players[Colour::Black],
        "white": record.players[Colour::White],
        "date": record.date.map(|date| date.to_string()),
        "opening": NamedOpening::of(&record.board).map(|opening| opening.to_string()),
        "result": record.outcome().map(of_outcome),
        "ending": ending,
        "summary": record.summary(),
        "game": record.place.game,
        "games": record.place.games,
        "notes": record.notes(),
        "winning_line": names(record.ending.winning_line()),
        "losing_move": review.losing_move.map(|index| index + 1),
        "black_accuracy": review.accuracy(Colour::Black).map(in_tenths),
        "white_accuracy": review.accuracy(Colour::White).map(in_tenths),
        "moves": review.moves.iter().enumerate().map(with_bans).collect::<Value>(),
    })
}

/// The winner's colour, or `draw`.
pub fn of_outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(colour) => colour.name(),
        Outcome::Draw => "draw",
    }
}

/// The cells that are forbidden after each of a game's stones.
fn bans_by_move(record: &Record) -> Vec<Vec<Cell>> {
    let (mut game, mut bans) = (record.game(), Vec::new());
    for stones in (1..=record.board.moves().len()).rev() {
        bans.push(game.banned_cells().filter(|_| stones >= record.set_up).collect());
        game.board.undo();
        game.ending = Ending::Open;
    }
    bans.reverse();
    bans
}

fn of_move(index: usize, reviewed: &ReviewedMove) -> Value {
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
        "accuracy": reviewed.accuracy().map(in_tenths),
        "already_lost": reviewed.was_already_lost,
        "habit": reviewed.lapse.as_ref().map(|lapse| lapse.habit.name()),
        "proof": names(reviewed.lapse.as_ref().map_or(&[], |lapse| &lapse.proof)),
    })
}

/// A season's players: the one named `first`, and then those with the most games.
pub fn of_players(season: &Season, first: Option<&str>) -> Value {
    let (mut players, first) = (season.players(), first.and_then(|name| season.player(name)));
    players.sort_by_key(|player| Some(player.name()) != first.map(Player::name));
    players.into_iter().map(of_player).collect()
}

pub fn of_player(player: &Player) -> Value {
    let moment = |Moment { game, index }| json!({ "review": game, "move": index + 1 });
    let habit = |(habit, moments): (Habit, Vec<Moment>)| {
        let positions: Value = moments.into_iter().map(moment).collect();
        json!({ "habit": habit.name(), "words": habit.to_string(), "positions": positions })
    };
    let game = |it: &Appearance| {
        let points = it.outcome.map(|outcome| outcome.points_for(it.colour));
        json!({ "review": it.game, "colour": it.colour.name(), "points": points, "accuracy": it.accuracy.mean().map(in_tenths) })
    };
    let (colours, openings) = (player.colours(), player.openings());
    let details = json!({
        "accuracy": player.accuracy().map(in_tenths),
        "counted_moves": player.all_moves().moves,
        "worst_habit": player.worst_habit().map(Habit::name),
        "worst_colour": Group::worst_of(&colours).map(of_group),
        "worst_opening": Group::worst_of(&openings).map(of_group),
        "habits": player.habits().into_iter().map(habit).collect::<Value>(),
        "colours": colours.iter().map(of_group).collect::<Value>(),
        "openings": openings.iter().map(of_group).collect::<Value>(),
        "played": player.games.iter().map(game).collect::<Value>(),
    });
    joined(joined(json!({ "name": player.name() }), of_tally(player.tally())), details)
}

fn of_group(group: &Group) -> Value {
    let own =
        json!({ "colour": group.colour.name(), "opening": group.opening, "reviews": group.games });
    joined(own, of_tally(group.tally))
}

pub fn of_tally(Tally { games, wins, draws, losses }: Tally) -> Value {
    json!({ "games": games, "wins": wins, "draws": draws, "losses": losses })
}

pub fn of_puzzle(puzzle: &Puzzle) -> Value {
    let board = &puzzle.position.board;
    json!({
        "position": notation::write_pos(board.moves(), ""),
        "rule": board.rule.name(),
        "size": board.size().to_string(),
        "rows": puzzle.rows.to_string(),
        "to_move": board.to_move.name(),
        "goal": puzzle.goal.name(),
        "solution": names(&puzzle.solution),
        "difficulty": puzzle.difficulty,
        "habit": puzzle.habit.name(),
        "missed": puzzle.was_missed,
        "variation": puzzle.is_variation,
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

fn in_tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
