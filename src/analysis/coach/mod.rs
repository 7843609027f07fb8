//! What many games show together: a [`season`]'s accuracies and habits, the moves that are played in a
//! position ([`explorer`]), and [`puzzles`] to practise with.

pub mod explorer;
#[cfg(feature = "tools")]
mod explorer_file;
pub mod puzzles;
#[cfg(any(test, target_os = "unknown"))]
pub mod retry;
pub mod season;
mod tally;

pub use tally::Tally;
