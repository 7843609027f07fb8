//! What a person asks of a search. Each question is answered once, here, as plain data: the front
//! ends only read it and show the answer.

mod analyst;
pub mod balance;
pub mod best_moves;
pub mod book;
#[cfg(feature = "records")]
pub mod expansion;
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
