//! The options of `fivefold review`.

use std::path::{Path, PathBuf};

use crate::record::Record;
use crate::shell::options::EffortArgs;
use crate::shell::picture::SvgArgs;
use crate::shell::source::RecordArgs;

/// Go through one game or many, and point out the mistakes, the missed wins and the habits
///
/// The budget for a position is 0.3 seconds unless --time, --nodes or --depth sets another. Most
/// positions use half of the budget. A move that looks better than the played one is checked with
/// longer searches, of up to many times the budget, before it is suggested.
///
/// Several files, a folder or a file of several games are reviewed together, on all cores and with 40,000
/// nodes for a position. If that is interrupted, the same command goes on where it stopped.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold review game.psq --html game.html\n  fivefold review games/ --html season.html --player me\n  fivefold review --rule renju h8i9j8i8i7g9j6"
)]
pub struct Args {
    #[command(flatten)]
    pub(super) record: RecordArgs,
    #[command(flatten)]
    pub(super) effort: EffortArgs,
    /// How many of the first stones were preset, and so are not graded [default: as the record
    /// shows]
    #[arg(long, value_name = "STONES")]
    pub(super) preset: Option<usize>,
    /// Print JSON instead of the table
    #[arg(long)]
    pub(super) json: bool,
    /// Also write an HTML page for stepping through the game; the page is one file and works
    /// offline
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Also write the games as SGF, with comments and the better lines
    #[arg(long, value_name = "FILE")]
    pub(super) sgf: Option<PathBuf>,
    /// Replace the SGF file if it exists
    #[arg(long, requires = "sgf")]
    pub(super) force: bool,
    /// Of many games, review only this player's, and describe that player's habits
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,
    #[command(flatten)]
    pub(super) picture: SvgArgs,
}

impl Args {
    pub(super) fn outputs(&self) -> Vec<&Path> {
        self.html.iter().chain(&self.sgf).chain(&self.picture.svg).map(PathBuf::as_path).collect()
    }

    pub(super) fn apply_preset(&self, record: &mut Record) {
        record.preset = self.preset.unwrap_or(record.preset).max(record.set_up);
    }
}
