//! A reader for each file format, and a writer for the formats that Fivefold saves.
//!
//! SGF and RenLib hold variations, and are read into a tree. The others hold plain games, and are
//! read into drafts. The readers do not check moves against the rules of the game.

pub mod c5;
pub mod link;
pub mod move_lists;
pub mod move_string;
pub mod playok;
pub mod psq;
pub mod renlib;
pub mod rif;
pub mod sgf;
