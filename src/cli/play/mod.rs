//! `fivefold play`: a game against the engine.
//!
//! A [`Controller`] carries out [`command`]s, and asks the [`worker`] for moves and hints. It has
//! two user interfaces: the full-screen [`terminal`], and [`plain`] lines of text.

mod command;
mod controller;
mod plain;
mod puzzles;
mod saved;
mod terminal;
mod view;
mod words;
mod worker;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::analysis::Limits;
use crate::analysis::level::Strength;
use crate::game::{Colour, Game, Rule, Size};
use crate::shell::options::seconds;
use crate::shell::picture::{Picture, SvgArgs};
use crate::shell::source::{FileArgs, Source};
use crate::system;
use crate::util::Random;
use command::Changes;
use controller::Controller;
use worker::Worker;

/// With `--seed`, the time limit is turned into a node limit at this rate, so that the game is
/// repeatable.
const NODES_PER_SECOND: f64 = 500_000.0;

/// Play against the engine in the terminal
///
/// Move with the mouse, with the arrow keys and Enter, or by typing a cell such as h8. You can also
/// type undo, redo, hint, resign, review, save, load, level, new and quit. If the input or output
/// is piped, the game uses plain lines of text.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold play --level 20\n  fivefold play --rule renju --colour white\n  fivefold play --opening soosyrv-8\n  fivefold play --resume game.psq\n  fivefold play --puzzles puzzles.sgf"
)]
pub struct Args {
    /// The rule: freestyle, standard, renju, caro or caro-overline [default: freestyle, or renju if
    /// --opening names one of renju's openings or opening rules]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board size, such as 15 or 20x15; each side is from 5 to 22 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Your colour; black moves first [default: black, or your colour in a resumed game]
    #[arg(long, alias = "color")]
    colour: Option<Colour>,
    /// The engine's level, from 0 for beginners to 100 for full strength [default: 40, or the level
    /// of a resumed game]
    #[arg(long)]
    level: Option<Strength>,
    /// The engine's time limit for each move or hint
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    time: Duration,
    /// An opening rule (swap, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10), or one of renju's
    /// 26 openings, such as kagetsu. Give the option twice to name both. Under an opening rule,
    /// whoever starts as black places the first stones
    #[arg(long, alias = "opening-rule", value_name = "NAME", conflicts_with = "resume")]
    opening: Vec<String>,
    /// Make the game repeatable: the engine gives the same replies to the same moves. It then
    /// searches 500,000 nodes for each second of --time, and ignores the clock
    #[arg(long)]
    seed: Option<u64>,
    /// Continue a saved game, or start from moves such as h8i9j8
    #[arg(long, value_name = "GAME", num_args = 1..)]
    resume: Vec<OsString>,
    #[command(flatten)]
    file: FileArgs,
    /// Use plain lines of text instead of the full screen, even in a terminal
    #[arg(long)]
    plain: bool,
    /// Solve the puzzles of an SGF file, such as `fivefold puzzles` writes, instead of playing a game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["resume", "opening", "colour", "level", "svg"])]
    puzzles: Option<PathBuf>,
    #[command(flatten)]
    picture: SvgArgs,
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
    if let Some(path) = &args.puzzles {
        return puzzles::run(path, options);
    }
    args.picture.check()?;
    let mut game = Controller::new(options, args.worker());
    game.restart(args.first_game()?)?;
    if !args.resume.is_empty() {
        let notes = game.load(&Source::of(&args.resume)?, options, args.colour)?;
        game.message = [notes, vec![game.message]].concat().join(" ");
    }
    game.level = args.level.unwrap_or(game.level);
    game.resume_thinking();
    if !args.plain && io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::run(&mut game)?;
    } else {
        plain::run(&mut game)?;
    }
    let Game { board, set_up, .. } = game.position();
    args.picture.write(|| Picture::of_game(board, game.rows, *set_up, game.setting()))
}
