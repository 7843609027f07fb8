//! The public API's engine and records. `lib.rs` adds the plain types that they speak in.
//!
//! The command line and the browser ask their questions here too, so there is one way in.

mod engine;
#[cfg(feature = "records")]
mod records;

#[cfg(feature = "records")]
pub use engine::Stopped;
pub use engine::{Engine, GameOver, WeightsError};
#[cfg(feature = "records")]
pub use records::{ReadError, ReadErrorKind};
