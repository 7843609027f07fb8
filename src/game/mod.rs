//! The game as a rule book has it: plain, slow and easy to check.

mod board;
mod cell;
mod colour;
pub mod notation;
mod outcome;
pub mod referee;
mod rule;
#[cfg(test)]
pub mod samples;

pub use board::{Board, Stone};
pub use cell::{Cell, Direction, Size};
pub use colour::{ByColour, Colour};
pub use outcome::{Ending, Outcome};
pub use rule::Rule;
