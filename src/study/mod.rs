//! Tools for players and students.

mod diagram;
mod options;
pub mod play;
pub mod review;
pub mod solve;
pub mod tree;
