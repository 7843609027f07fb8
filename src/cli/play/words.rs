//! The terminal's messages about a game: status, prompts, hints and errors.

use crate::analysis::human_game::{Advice, Refusal, Stage, Status};
use crate::game::opening_rule::ANYWHERE;
use crate::game::{Action, Deed, Due, MoveError, OpeningError, ThirdWay, notation};

pub fn status(stage: &Stage) -> String {
    match stage.status() {
        Status::Resigned => "You resigned. Fivefold wins.".into(),
        Status::HumanWon => "You win!".into(),
        Status::EngineWon => "Fivefold wins.".into(),
        Status::FullBoard => "Draw: the board is full.".into(),
        Status::Foul(ban) => format!("Foul: {ban}."),
        Status::EnginesTurn => "Thinking...".into(),
        Status::Opening(due) => prompt(&due),
        Status::HumansMove => "Your move.".into(),
    }
}

fn prompt(due: &Due) -> String {
    match *due {
        Due::Place { stone, colour, reach } => {
            let place = match reach {
                0 => "in the centre".into(),
                ANYWHERE => "anywhere".into(),
                _ => format!("within the central {0}x{0}", 2 * reach + 1),
            };
            format!("Place stone {stone}, a {} one, {place}.", colour.name())
        }
        Due::Choose { colour, third } => {
            let third = match third {
                None => "",
                Some(ThirdWay::TenOffers) => " Or say more, and offer ten fifth moves.",
                Some(ThirdWay::TwoStones) => {
                    " Or say more, add two stones and hand the choice over."
                }
            };
            format!("You have {colour}: keep it, or swap?{third}")
        }
        Due::Declare { most } => {
            format!("How many fifth moves must Black offer, from 1 to {most}?")
        }
        Due::Offer { number, of } => format!("Offer fifth move {number} of {of}."),
        Due::Pick(ref offers) => {
            format!("Pick the fifth move: {}.", notation::write_pos(offers, " "))
        }
    }
}

/// What the engine did in its latest turn.
pub fn news(stage: &Stage) -> String {
    let deed = |deed: &Deed| match *deed {
        Deed::Plays(cell) => format!("plays {cell}"),
        Deed::Places(cell) => format!("places {cell}"),
        Deed::Offers(cell) => format!("offers {cell}"),
        Deed::Picks(cell) => format!("picks {cell}"),
        Deed::Keeps(colour) => format!("keeps {colour}"),
        Deed::SwapsTo(colour) => format!("swaps to {colour}"),
        Deed::TakesThirdWay => "leaves the choice open".into(),
        Deed::Declares(count) => format!("sets the number of fifth moves at {count}"),
    };
    format!("Fivefold {}.", stage.deeds.iter().map(deed).collect::<Vec<_>>().join(", "))
}

pub fn hint(advice: &Advice) -> String {
    let actions: Vec<String> = advice.actions.iter().map(Action::to_string).collect();
    let result = match advice.score {
        Some(score) if score.is_win() => " It wins by force.",
        Some(score) if score.is_loss() => " Best play would beat it, but it holds out longest.",
        _ => "",
    };
    format!("Hint: {}.{result}", actions.join(", "))
}

/// Explains why the player's action was refused.
pub fn refusal(refusal: &Refusal, stage: &Stage) -> String {
    match refusal {
        Refusal::Opening(OpeningError::NotDue) => status(stage),
        Refusal::Move(MoveError::OffBoard(_, size)) => format!("That is off the {size} board."),
        Refusal::Move(MoveError::GameOver) => "The game is over.".into(),
        Refusal::NoOpening => "No opening rule is under way: play a cell.".into(),
        Refusal::BoardNotEmpty => "An opening needs an empty board.".into(),
        Refusal::Move(_) | Refusal::Opening(_) => format!("{refusal}."),
    }
}
