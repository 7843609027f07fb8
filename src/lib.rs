//! Fivefold is an engine for Gomoku, Renju and Caro.
//!
//! A [`Game`] is a position under a [`Rule`]. An [`Engine`] finds its best moves within some
//! [`Limits`], or proves who wins it.
//!
//! ```
//! use fivefold::{Engine, Game, Limits, Rule, Size};
//!
//! let mut engine = Engine::new();
//! let mut game = Game::from_moves(Rule::Renju, Size::FIFTEEN, "kagetsu")?;
//! while game.outcome().is_none() {
//!     let best = engine.best_move(&game, Limits::nodes(1_000))?;
//!     game.play(best.first_move())?;
//! }
//! println!("{game}{}", game.to_move_text());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Cells have the names that players give them: `a1` is at the bottom left. Playing levels, opening
//! rules and libraries are not part of this API: the two programs offer those.
//!
//! # Features
//!
//! | Feature | What it adds |
//! |---|---|
//! | None | The rules, the engine and solving |
//! | `records` | `Record`, which reads the files and links that players have, and `Engine::review` |
//! | `tools`, the default | All of that, and the `fivefold` command with its dependencies |
//!
//! A program that only uses the library should take `default-features = false`, and
//! `features = ["records"]` if it needs them. The search is many times slower without
//! optimisation, so build with `--release`.

#![warn(missing_docs)]
// Without the tools, the helpers that only they call are left unused.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

// Each module uses only those declared before it, which `tests/layers.rs` checks. The blank lines
// keep the formatter from sorting them. `docs/design.md` gives the tour, and `docs/glossary.md`
// defines the terms that the comments use.
mod util;

mod game;

mod position;

mod eval;

#[cfg(feature = "records")]
mod record;

mod search;

mod analysis;

// A browser has no operating system.
#[cfg(not(target_os = "unknown"))]
mod system;

mod api;

#[cfg(all(feature = "json", any(test, target_os = "unknown")))]
mod app;

#[cfg(all(feature = "json", target_os = "unknown"))]
mod web;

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

pub use analysis::Limits;
#[cfg(feature = "records")]
pub use analysis::coach::{
    Tally,
    explorer::{Exploration, Explorer, GameFilter},
    puzzles::{Goal, Puzzle, Try},
    season::{Group, Moment, Player, Season},
};
#[cfg(feature = "records")]
pub use analysis::review::{Habit, Lapse, Review, ReviewedMove, Verdict};
pub use analysis::solve::{Solution, SolveOptions, SolveResult};
pub use api::{Engine, GameOver, WeightsError};
#[cfg(feature = "records")]
pub use api::{ReadError, ReadErrorKind, Stopped};
pub use eval::Score;
pub use game::referee::Ban;
pub use game::{
    Cell, Colour, Ending, Game, MoveError, Outcome, ParseError, Rule, SetUpError, Size, SizeError,
};
#[cfg(feature = "records")]
pub use record::{Date, DateError, ReadOptions, Record};
pub use search::{Pv, Report};

/// Runs `pbrain-fivefold`, which speaks the Piskvork protocol on standard input and output.
#[cfg(not(target_os = "unknown"))]
pub fn run_engine() -> std::process::ExitCode {
    protocol::main()
}

/// Runs the `fivefold` command on the process's arguments.
#[cfg(feature = "tools")]
pub fn run_tools() -> std::process::ExitCode {
    tools::main()
}
