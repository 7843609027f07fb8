//! The rules of the game, written to be easy to check rather than fast.

mod board;
mod cell;
mod colour;
pub mod diagram;
mod legal_game;
mod named_opening;
pub mod notation;
mod opening;
pub mod opening_rule;
mod outcome;
mod parse_error;
pub mod referee;
mod rows;
mod rule;
#[cfg(test)]
pub mod samples;
mod set_up;
mod symmetry;

pub use board::{Board, Stone};
pub use cell::{Cell, Direction, Size};
pub use colour::{ByColour, Colour};
pub use legal_game::{Game, MoveError, SetUpError};
pub use named_opening::NamedOpening;
pub use opening::{Action, Deed, Due, Opening, OpeningError, ThirdWay};
pub use opening_rule::{OpeningRule, Task};
pub use outcome::{Ending, Outcome};
pub use parse_error::{ParseError, SizeError};
pub use rows::Rows;
pub use rule::Rule;
pub use set_up::SetUp;
pub use symmetry::Symmetry;
