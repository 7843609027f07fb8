//! Tools for engine authors.

pub mod bench;
mod fair_openings;
mod game_file;
pub mod learn;
mod level_openings;
pub mod matches;
pub mod openings;
pub mod selfplay;
mod stats;
pub mod train;
#[cfg(feature = "tuning")]
pub mod tune;
