//! Training: built-in puzzles, the player's own mistakes, and when each comes back.

mod attempt;
mod card;
mod schedule;
mod trainer;

pub use card::Card;
#[cfg(test)]
pub use card::{Task, built_in};
pub use schedule::Progress;
pub use trainer::{TrainAction, Trainer};
