//! The commands for players.

pub mod analyse;
pub mod library;
pub mod play;
mod position;
pub mod review;
pub mod solve;
pub mod tree;
