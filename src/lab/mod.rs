//! Tools for engine authors.

pub mod bench;
mod game_file;
pub mod matches;
pub mod openings;
pub mod selfplay;
pub mod train;
#[cfg(feature = "tuning")]
pub mod tune;
