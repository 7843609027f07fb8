//! The position database that Yixin and Rapfi keep in .db files.

mod deletion;
mod edit_log;
mod entry;
mod filling;
mod key;
mod placing;
mod records;
mod store;

pub use deletion::MoveFilter;
pub use entry::Entry;
pub use key::Key;
pub use store::Database;
