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

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;

use crate::analysis::level::Strength;
use crate::cli::options::{GameArgs, seconds};
use crate::cli::source::{FileArgs, Source};
use crate::game::Colour;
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
    setting: GameArgs,
    /// Your colour; black moves first [default: black, or yours in a resumed game]
    #[arg(long, alias = "color")]
    colour: Option<Colour>,
    /// From 0, for beginners, to 100, for full strength [default: 40, or that of a resumed game]
    #[arg(long)]
    level: Option<Strength>,
    /// The most seconds that the engine thinks about a move or a hint
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    time: Duration,
    /// Go on with a saved game, or from moves such as h8i9j8
    #[arg(long, value_name = "GAME", num_args = 1..)]
    resume: Vec<OsString>,
    #[command(flatten)]
    file: FileArgs,
    /// Use plain lines even in a terminal
    #[arg(long)]
    plain: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut game = Game::new(args.setting.empty_board(), args.time);
    if !args.resume.is_empty() {
        let options = args.file.options(Some(args.setting.size), Some(args.setting.rule));
        let notes = game.load(&Source::of(&args.resume)?, options)?;
        game.message = [notes, vec![game.message]].concat().join(" ");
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
