//! Yixin-Board's database commands.

mod editing;
mod keeper;
mod queries;

pub use keeper::DatabaseKeeper;
