//! Fivefold, a Gomoku, Renju and Caro engine.
//!
//! The interfaces are the protocol, the command line and the files. The library offers only the
//! two programs' entry points, so that everything inside stays free to change.
//!
//! Each module uses only those declared before it. `docs/design.md` gives the tour.

// Without the tools, the helpers that only they call are left unused.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

// Blank lines keep this order from being sorted. `tests/layers.rs` reads it.
mod util;

mod game;

mod position;

mod eval;

#[cfg(feature = "records")]
mod record;

mod search;

mod analysis;

// A browser has no operating system to name.
#[cfg(all(feature = "json", target_os = "unknown"))]
mod web;

#[cfg(not(target_os = "unknown"))]
mod system;

#[cfg(not(target_os = "unknown"))]
mod protocol;

#[cfg(feature = "tools")]
mod shell;

#[cfg(feature = "tools")]
mod cli;

#[cfg(feature = "tools")]
mod lab;

#[cfg(feature = "tools")]
mod tools;

use std::process::ExitCode;

/// Runs `pbrain-fivefold`, the engine, on standard input and output.
#[cfg(not(target_os = "unknown"))]
pub fn run_engine() -> ExitCode {
    protocol::main()
}

/// Runs `fivefold`, the tools, on the process's arguments.
#[cfg(feature = "tools")]
pub fn run_tools() -> ExitCode {
    tools::main()
}
