//! The options of `fivefold match`, and the engines and pairings that follow from them.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::archive::ArchiveArgs;
use super::arena::ArenaArgs;
use super::entrant::{Entrant, OwnSetting, key_and_value};
use super::journal::JournalArgs;
use crate::lab::stats::Sprt;

/// Play protocol engines against each other, and measure the differences
///
/// Each opening is played twice, with the colours swapped. More than two engines play a round
/// robin. An engine loses a game if it crashes, hangs, breaks the protocol or moves illegally.
/// Ctrl-C stops the match and prints the result so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivefold match ./pbrain-new ./pbrain-old --size 20 --games 200 \\
    --game-time 10 --move-time 0.5 --openings openings.txt --concurrency 2 --save games
  fivefold match ./a ./b ./c --nodes 10000 --engine 3:nodes=20000 \\
    --adjudicate --journal abc.jsonl")]
pub struct Args {
    /// The engine to measure, and then its opponents: each a path, or a command line in quotes
    #[arg(value_name = "ENGINE", required = true, num_args = 1..)]
    engines: Vec<String>,
    /// Play only the first engine against each of the others
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    pub(super) arena: ArenaArgs,
    /// An INFO setting for all engines; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    info: Vec<(String, String)>,
    /// An INFO setting for the first engine
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    info1: Vec<(String, String)>,
    /// An INFO setting for the second engine
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    info2: Vec<(String, String)>,
    /// Run a sequential test (SPRT) between two Elo differences, such as 0,20, and stop once it
    /// accepts one of them
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// A setting of the Nth engine alone: name, nodes, move-time, game-time, increment or info.KEY.
    /// A limit may be `none`
    #[arg(long = "engine", value_name = "N:KEY=VALUE")]
    own_settings: Vec<OwnSetting>,
    #[command(flatten)]
    pub(super) journal: JournalArgs,
    #[command(flatten)]
    pub(super) archive: ArchiveArgs,
}

impl Args {
    pub(super) fn entrants(&self) -> Result<Vec<Entrant>> {
        ensure!(self.engines.len() >= 2, "a match needs at least two engines");
        ensure!(self.sprt.is_none() || self.engines.len() == 2, "--sprt compares just two engines");
        let mut entrants: Vec<Entrant> =
            (0..self.engines.len()).map(|index| self.entrant(index)).collect();
        for setting in &self.own_settings {
            let entrant =
                entrants.get_mut(setting.engine.wrapping_sub(1)).context("there is no such engine");
            entrant
                .and_then(|entrant| entrant.take(setting))
                .with_context(|| format!("--engine {}", setting.engine))?;
        }
        Ok(entrants)
    }

    fn entrant(&self, index: usize) -> Entrant {
        let command = self.engines[index].clone();
        let name = file_name(&command);
        let is_shared = self.engines.iter().filter(|other| file_name(other) == name).count() > 1;
        let own = [&self.info1, &self.info2].get(index).map_or(&[][..], |own| own);
        Entrant {
            name: if is_shared { format!("{name}#{}", index + 1) } else { name },
            command,
            options: [&self.info, own].concat(),
            time_control: self.arena.time_control,
        }
    }

    /// The pairs of engines that play each other, as indices into the list of engines.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.engines.len();
        let firsts = 0..if self.gauntlet { 1 } else { count };
        firsts.flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }
}

fn file_name(command: &str) -> String {
    Path::new(command)
        .file_name()
        .map_or(command.into(), |name| name.to_string_lossy().into_owned())
}
