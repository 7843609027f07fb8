//! The review of one game.

pub mod parts;
mod reviewing;

pub use reviewing::{Reviewing, SavedReview, brief_job, review_in};
