//! The game as a rule book has it: plain, slow and easy to check.

mod board;
mod cell;
mod colour;
mod named_opening;
pub mod notation;
mod opening;
pub mod opening_rule;
mod outcome;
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
pub use named_opening::NamedOpening;
pub use opening::{Action, Opening};
pub use opening_rule::{OpeningRule, Task};
pub use outcome::{Ending, Outcome};
pub use rows::Rows;
pub use rule::Rule;
pub use set_up::SetUp;
pub use symmetry::Symmetry;
