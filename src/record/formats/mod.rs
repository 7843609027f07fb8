//! A reader for each kind of file, and a writer for those that Fivefold saves.
//!
//! SGF and RenLib hold variations, and are read into a tree. The others hold plain games, and are
//! read into drafts. No reader knows the rules of the game, or fills in what its file leaves unsaid.

pub mod c5;
pub mod link;
pub mod move_lists;
pub mod move_string;
pub mod playok;
pub mod psq;
pub mod renlib;
pub mod rif;
pub mod sgf;
