//! The commands for players.

pub mod analyse;
mod batch;
pub mod library;
pub mod play;
mod position;
pub mod puzzles;
pub mod review;
pub mod solve;
pub mod tree;
