//! Textbook minimax on a small board, for learners. It does not use the engine's search.

mod grid;
mod tree;

pub use grid::{Grid, Player, Value};
pub use tree::Tree;
