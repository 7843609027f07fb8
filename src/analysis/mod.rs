//! What a person asks of a search. Each question is answered once, here, as plain data: the front
//! ends only read it and show the answer.

pub mod balance;
pub mod best_moves;
pub mod level;
pub mod minimax;
#[cfg(feature = "records")]
pub mod review;
pub mod solve;
pub mod swap2;
