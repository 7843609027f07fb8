//! The Soosyrv-8 opening in Yixin-Board's protocol. Each step is a separate command that lists the
//! moves so far.

use anyhow::{Result, ensure};

use super::edits::cell_at;
use super::line_command::SoosyrvStep;
use super::reply::Outbox;
use crate::game::notation::Point;
use crate::game::{Action, Board, Cell, Opening, OpeningRule, Rule, Task};

/// Rebuilds the opening up to a step. Earlier choices of colour are replayed as `Keep`, because a
/// swap does not change which action is best.
pub fn opening_at(step: SoosyrvStep, board: &Board, points: &[Point]) -> Result<Opening> {
    let cells: Vec<Cell> =
        points.iter().map(|&point| cell_at(board, point)).collect::<Result<_>>()?;
    let (stones, offers, choices) = match step {
        SoosyrvStep::Open => (0, 0, 0),
        SoosyrvStep::FirstSwap => (3, 0, 0),
        SoosyrvStep::Fourth => (3, 0, 1),
        SoosyrvStep::SecondSwap(count) => (4, count, 1),
        SoosyrvStep::Offer(count) => (4, count, 2),
        SoosyrvStep::Pick => (cells.len().max(5), cells.len().saturating_sub(4), 2),
    };
    ensure!(cells.len() == stones, "this Soosyrv step needs {stones} stones, not {}", cells.len());
    let (mut opening, mut choices) =
        (Opening::new(OpeningRule::Soosyrv, board.size(), Rule::Renju)?, 0..choices);
    let mut cells = cells.into_iter();
    loop {
        let action = match opening.step() {
            Some((_, Task::Choose { .. })) => choices.next().map(|_| Action::Keep),
            Some((_, Task::Declare { .. })) => Some(Action::Declare(offers)),
            // Yixin-Board lets its user offer symmetric moves, and still waits for a pick.
            Some((_, Task::Offer)) if let SoosyrvStep::Pick = step => {
                return opening.with_offers(cells.collect());
            }
            _ => cells.next().map(Action::Cell),
        };
        let Some(action) = action else { return Ok(opening) };
        opening.act(action)?;
    }
}

/// Sends the engine's actions for a step as `MESSAGE SOOSORV` lines.
pub fn announce(step: SoosyrvStep, actions: &[Action], outbox: &mut Outbox) {
    let word = |action: &Action| match action {
        Action::Cell(cell) => format!("{} {}", cell.x(), cell.y()),
        Action::Swap => "YES".into(),
        Action::Keep | Action::More | Action::Resign => "NO".into(),
        Action::Declare(count) => count.to_string(),
    };
    let words: Vec<String> = actions.iter().map(word).collect();
    let messages: Vec<String> = match step {
        SoosyrvStep::Open => {
            (1..).zip(words).map(|(number, cell)| format!("MOVE{number} {cell}")).collect()
        }
        SoosyrvStep::FirstSwap => vec![format!("SWAP1 {}", words.join(" "))],
        SoosyrvStep::Fourth => vec![format!("MOVE4 {}", words.join(" "))],
        SoosyrvStep::SecondSwap(_) => vec![format!("SWAP2 {}", words.join(" "))],
        SoosyrvStep::Offer(_) => {
            let all = [vec!["REFRESH".into()], words, vec!["DONE".into()]].concat();
            all.iter().map(|word| format!("MOVE5 {word}")).collect()
        }
        SoosyrvStep::Pick => vec![format!("MOVE5C {}", words.join(" "))],
    };
    messages.iter().for_each(|text| outbox.message(format_args!("SOOSORV {text}")));
}
