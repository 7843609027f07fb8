//! Playing pairs of games, several at once.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;

use super::conditions::Conditions;
use super::entrant::{Entrant, TimeControl};
use super::game::{self, Game};
use super::process::STOPPED;
use crate::game::{Board, ByColour, Cell};
use crate::lab::openings;
use crate::shell::options::GameArgs;
use crate::shell::signals;

/// The options that `match` and `tune` share: the board, the openings, the limits and the games.
#[derive(clap::Args)]
pub struct ArenaArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The most games between any two engines, rounded up to an even number
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// A file with one opening a line, in pos or offset notation [default: fair openings, made as
    /// by `fivefold openings`]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The seed of the openings, if no file is given
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub time_control: TimeControl,
    #[command(flatten)]
    pub conditions: Conditions,
    /// How many games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

impl ArenaArgs {
    pub fn pairs(&self) -> usize {
        self.games.div_ceil(2) as usize
    }

    /// Calls `play` with each number below `count`, several at once, until done or stopped.
    pub fn run(&self, count: usize, play: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
        signals::catch_requests_to_stop(&STOPPED)?;
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let result = numbers
                .take_while(|&number| number < count && !STOPPED.load(Relaxed))
                .try_for_each(&play);
            STOPPED.fetch_or(result.is_err(), Relaxed);
            result
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..self.concurrency).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })
    }

    /// Plays an opening with both colours. Returns `None` if the match was stopped meanwhile.
    pub fn play_pair(&self, entrants: [&Entrant; 2], opening: &Board) -> Result<Option<[Game; 2]>> {
        let [first, second] = seatings(entrants);
        let play = |seating: ByColour<&Entrant>| game::play(seating, opening, &self.conditions);
        let pair = [play(first)?, play(second)?];
        Ok((!STOPPED.load(Relaxed)).then_some(pair))
    }

    /// The openings in the `--openings` file, if one is given.
    pub fn listed_openings(&self) -> Result<Option<Vec<Board>>> {
        let Some(path) = &self.openings else { return Ok(None) };
        let empty = self.game.empty_board();
        let board = |moves: &Vec<Cell>| Board::from_moves(empty.size(), empty.rule, moves);
        openings::load(path, &empty)?.iter().map(board).collect::<Result<_>>().map(Some)
    }
}

/// Who has which colour in the two games of a pair. The first engine is Black in the first game.
pub fn seatings<T: Copy>([first, second]: [T; 2]) -> [ByColour<T>; 2] {
    [ByColour([first, second]), ByColour([second, first])]
}
