//! Textbook minimax on a small board, for learners. It shares nothing with the engine.

mod grid;
mod tree;

pub use grid::{Grid, Player, Value};
pub use tree::Tree;
