//! Checks the wins and losses that a library claims, without searching.
//!
//! To believe a check, read [`checker`], which plays a claim through, and [`room`], which lets it
//! skip defences that cannot matter. They rely on nothing but the referee. The other files find
//! the claims, say where a proof has holes, and answer a defence that is not listed.

mod answer;
mod checker;
mod claims;
mod holes;
mod room;
#[cfg(test)]
mod slow_checker;
#[cfg(test)]
mod tests;
mod transpositions;

pub use answer::moves_by_pass;
pub use claims::{Findings, Scope, check};
pub use holes::{Flaw, Hole};
#[cfg(test)]
pub use slow_checker::wins_slowly;
