//! Fivefold, a Gomoku, Renju and Caro engine.
//!
//! The interfaces are the protocol, the command line and the files. The library offers only the
//! two programs' entry points, so that everything inside stays free to change.
//!
//! Each module uses only those before it: `util`, `game`, `position`, `eval`, `search`, and then
//! `protocol`, `lab` and `study` side by side. `docs/design.md` gives the tour.

// Without the tools, the helpers that only they call are left unused.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

#[cfg(feature = "tools")]
mod cli;
mod eval;
mod game;
#[cfg(feature = "tools")]
mod lab;
mod position;
mod protocol;
mod search;
#[cfg(feature = "tools")]
mod study;
mod util;

use std::process::ExitCode;

/// Runs `pbrain-fivefold`, the engine, on standard input and output.
pub fn run_engine() -> ExitCode {
    protocol::main()
}

/// Runs `fivefold`, the tools, on the process's arguments.
#[cfg(feature = "tools")]
pub fn run_tools() -> ExitCode {
    cli::main()
}
