//! The game as a rule book has it: plain, slow and easy to check.

mod board;
mod cell;
mod colour;
pub mod notation;
#[cfg(feature = "tools")]
pub mod record;
pub mod referee;
mod rule;
#[cfg(test)]
pub mod samples;

pub use board::{Board, Stone};
pub use cell::{Cell, Direction, Size};
pub use colour::{ByColour, Colour};
pub use rule::Rule;
