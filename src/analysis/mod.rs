//! Analysis and play built on the search: best moves, solving, reviews, openings and games against
//! a person. Each returns plain data, so that the front ends share the logic and only parse input
//! and show results.

mod analyst;
pub mod balance;
pub mod best_moves;
pub mod book;
#[cfg(feature = "records")]
pub mod coach;
#[cfg(feature = "records")]
pub mod expansion;
pub mod experience;
pub mod game_experience;
pub mod human_game;
#[cfg(feature = "json")]
pub mod json;
pub mod level;
pub mod minimax;
pub mod opening;
#[cfg(test)]
mod opening_tests;
#[cfg(feature = "records")]
pub mod review;
pub mod solve;
pub mod swap2;

pub use analyst::{Analyst, Limits};
