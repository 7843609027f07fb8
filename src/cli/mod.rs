//! The terminal front end: the commands for players, and what all commands share.

pub mod analyse;
pub mod console;
mod diagram;
pub mod library;
pub mod options;
pub mod output;
pub mod play;
mod position;
pub mod review;
pub mod signals;
pub mod solve;
pub mod source;
pub mod tree;
