//! The terminal front end: the commands for players, and what all commands share.

pub mod console;
mod diagram;
pub mod options;
pub mod output;
pub mod play;
pub mod review;
pub mod signals;
pub mod solve;
pub mod source;
pub mod tree;
