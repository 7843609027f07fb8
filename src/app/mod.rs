//! The browser app's model. It holds all of the app's state and logic, and the page only draws it.
//!
//! The page sends an [`Action`], and gets a reply: the whole view, the documents to store, and
//! the searches that are wanted. The page runs each search on a [`Worker`], and sends its answer
//! back as another action. Nothing here blocks, has a clock or touches storage, so it is tested
//! natively.
//!
//! Three things can be on the board, and each has its own type:
//!
//! | Type | What changes it | Stored |
//! |---|---|---|
//! | `Play`, a game against the engine | Only its two players | Yes |
//! | `Study`, a tree with comments | Edits. The first edit of a game makes a copy | Yes |
//! | `WhatIf`, a line that is tried out | Any move. It owns a copy of its position | No |

mod action;
mod coach;
mod context;
mod document;
mod files;
mod history;
mod insight;
mod job;
mod line;
mod link;
mod model;
mod navigation;
mod notice;
mod opening_files;
mod play;
mod played_game;
mod review;
mod study;
#[cfg(test)]
mod tests;
mod text;
mod train;
mod view;
mod what_if;
mod worker;

pub use action::Action;
pub use context::Context;
pub use document::upgrade;
pub use job::Job;
pub use model::App;
pub use worker::Worker;
