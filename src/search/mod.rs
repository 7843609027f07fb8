//! The search, which chooses a move. [`Engine::search`] takes a board and a [`Request`], and
//! returns a [`Report`].
//!
//! The [`searcher`] is one thread's alpha-beta search. Its pruning, reductions and extensions are
//! in [`selectivity`], their constants are in [`parameters`], and its quiescence search is [`vcf`].

mod control;
mod depth;
mod engine;
#[cfg(test)]
mod fixed_weights;
mod history;
mod move_picker;
mod node;
#[allow(unsafe_code)]
mod pages;
pub mod parameters;
mod platform;
#[cfg(test)]
mod proof_tests;
pub mod prover;
mod report;
mod request;
mod saved_results;
mod searcher;
mod selectivity;
#[cfg(test)]
mod slow_solver;
#[cfg(test)]
mod symmetry_tests;
#[cfg(test)]
mod tactics_tests;
mod time_manager;
#[cfg(test)]
mod time_tests;
mod transposition_table;
mod vcf;
mod vcf_solver;
#[cfg(test)]
mod vcf_tests;

pub use engine::{Engine, MAX_THREADS};
pub use platform::{Platform, Timestamp};
pub use report::{Pv, Report};
pub use request::{Interrupt, Observer, Request, RootEvent, SearchLimits, Unobserved};
pub use saved_results::SavedResult;
pub use time_manager::{Budget, Clock, Effort};
pub use vcf_solver::VcfReport;
