//! A game with variations, or a whole library of them.

mod builder;
mod nodes;
mod walk;

pub use builder::Builder;
pub use nodes::{NodeId, Play, Tree};
pub use walk::{Onward, Replay, Visit};
