//! `fivefold play`: a game against the engine.
//!
//! A [`Controller`] takes [`command`]s, and asks the [`worker`] for moves and hints. The full-screen
//! [`terminal`] and the [`plain`] lines are two faces on it.

mod command;
mod controller;
mod plain;
mod saved;
mod terminal;
mod view;
mod words;
mod worker;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;

use crate::analysis::Limits;
use crate::analysis::level::Strength;
use crate::game::{Colour, Rule, Size};
use crate::shell::options::seconds;
use crate::shell::source::{FileArgs, Source};
use crate::system;
use crate::util::Random;
use command::Changes;
use controller::Controller;
use worker::Worker;

/// What stands for the clock in a game that has to be repeatable.
const NODES_PER_SECOND: f64 = 500_000.0;

/// Play against the engine in the terminal
///
/// Move with the mouse, with the arrow keys and Enter, or by typing a cell such as h8. You can also
/// type undo, redo, hint, resign, review, save, load, level, new and quit. When piped, it reads and
/// writes plain lines.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold play --level 20\n  fivefold play --rule renju --colour white\n  fivefold play --opening soosyrv-8\n  fivefold play --resume game.psq"
)]
pub struct Args {
    /// freestyle, standard, renju, caro or caro-overline [default: freestyle, or renju with one of
    /// its openings]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15; each side from 5 to 22 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Your colour; black moves first [default: black, or yours in a resumed game]
    #[arg(long, alias = "color")]
    colour: Option<Colour>,
    /// From 0, for beginners, to 100, for full strength [default: 40, or that of a resumed game]
    #[arg(long)]
    level: Option<Strength>,
    /// The most seconds that the engine thinks about a move or a hint
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    time: Duration,
    /// An opening rule (swap, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10), under which black
    /// opens; or one of renju's 26 openings, such as kagetsu; or one of each
    #[arg(long, alias = "opening-rule", value_name = "NAME", conflicts_with = "resume")]
    opening: Vec<String>,
    /// Answer the same moves in the same way every time. The engine then counts nodes, not seconds
    #[arg(long)]
    seed: Option<u64>,
    /// Go on with a saved game, or from moves such as h8i9j8
    #[arg(long, value_name = "GAME", num_args = 1..)]
    resume: Vec<OsString>,
    #[command(flatten)]
    file: FileArgs,
    /// Use plain lines even in a terminal
    #[arg(long)]
    plain: bool,
}

impl Args {
    fn worker(&self) -> Worker {
        let nodes = Some(((self.time.as_secs_f64() * NODES_PER_SECOND) as u64).max(1));
        match self.seed {
            Some(seed) => Worker::start(Limits { nodes, ..Limits::default() }, Random::new(seed)),
            None => Worker::start(
                Limits { time: Some(self.time), ..Limits::default() },
                system::random(),
            ),
        }
    }

    fn first_game(&self) -> Result<Changes> {
        let mut changes =
            Changes { rule: self.rule, size: self.size, colour: self.colour, ..Changes::default() };
        self.opening.iter().try_for_each(|name| changes.take_opening(name))?;
        Ok(changes)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let options = args.file.options(args.size, args.rule);
    let mut game = Controller::new(options, args.worker());
    game.restart(args.first_game()?)?;
    if !args.resume.is_empty() {
        let notes = game.load(&Source::of(&args.resume)?, options, args.colour)?;
        game.message = [notes, vec![game.message]].concat().join(" ");
    }
    game.level = args.level.unwrap_or(game.level);
    game.resume_thinking();
    if !args.plain && io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::run(&mut game)
    } else {
        plain::run(&mut game)
    }
}
