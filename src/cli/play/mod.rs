//! `fivefold play`: a game against the engine.
//!
//! A [`Game`] takes [`command`]s, and asks the [`worker`] for moves and hints. The full-screen
//! [`terminal`] and the [`plain`] lines are two faces on it.

mod command;
mod game;
mod plain;
mod terminal;
mod view;
mod worker;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::analysis::level::Strength;
use crate::cli::options::{GameArgs, seconds};
use crate::game::Colour;
use crate::record::Assumptions;
use game::Game;

/// Play against the engine in the terminal
///
/// Move with the mouse, with the arrow keys and Enter, or by typing a cell such as h8. You can also
/// type undo, hint, save, load, level, new and quit. When piped, it reads and writes plain lines.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold play --level 20\n  fivefold play --rule renju --colour white\n  fivefold play --resume game.psq"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Your colour; black moves first [default: black, or yours in a resumed game]
    #[arg(long, alias = "color")]
    colour: Option<Colour>,
    /// From 0, for beginners, to 100, for full strength [default: 40, or that of a resumed game]
    #[arg(long)]
    level: Option<Strength>,
    /// The most seconds that the engine thinks about a move or a hint
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    time: Duration,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Use plain lines even in a terminal
    #[arg(long)]
    plain: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut game = Game::new(args.game.empty_board(), args.time);
    if let Some(path) = &args.resume {
        game.load(path, Assumptions { size: Some(args.game.size), rule: Some(args.game.rule) })?;
    }
    game.human = args.colour.unwrap_or(game.human);
    game.level = args.level.unwrap_or(game.level);
    game.resume_thinking();
    if !args.plain && io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::run(&mut game)
    } else {
        plain::run(&mut game)
    }
}
