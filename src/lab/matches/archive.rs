//! Saving a match's games, without ever overwriting earlier ones.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::game::Game;
use crate::game::ByColour;
use crate::record::{Cause, PsqFile, SgfGame, StatedResult};
use crate::shell::output::{self, Contents, IfExists};

#[derive(clap::Args)]
pub struct ArchiveArgs {
    /// Save every game as a .psq file in this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Add every game to this SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
}

/// The places where finished games are saved.
pub struct Archive<'a> {
    folder: Option<&'a Path>,
    sgf: Option<File>,
}

impl<'a> Archive<'a> {
    pub fn open(ArchiveArgs { save, sgf }: &'a ArchiveArgs) -> Result<Self> {
        if let Some(folder) = save {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
            output::check(&folder.join("games"), Contents::Games)?;
        }
        let open = |path: &Path| {
            open_sgf(path).with_context(|| format!("cannot add games to {}", path.display()))
        };
        Ok(Self { folder: save.as_deref(), sgf: sgf.as_deref().map(open).transpose()? })
    }

    pub fn add(&mut self, number: usize, game: &Game, players: ByColour<&str>) -> Result<()> {
        if let Some(file) = &mut self.sgf {
            let cause = game
                .forfeit
                .as_ref()
                .map(|forfeit| if forfeit.is_on_time() { Cause::Time } else { Cause::Forfeit });
            let result = StatedResult { outcome: game.outcome, cause };
            let text = SgfGame { board: &game.board, players, result }.to_string();
            output::append(file, text.as_bytes()).context("cannot add a game to the SGF file")?;
        }
        self.folder.map_or(Ok(()), |folder| save_psq(folder, number, game, players))
    }
}

fn open_sgf(path: &Path) -> Result<File> {
    let (file, mut start) = (output::open_log(path)?, Vec::new());
    (&file).take(1).read_to_end(&mut start)?;
    ensure!(matches!(start[..], [] | [b'(']), "it is not an SGF file");
    Ok(file)
}

/// Saves under a name that no earlier match has taken.
fn save_psq(folder: &Path, number: usize, game: &Game, players: ByColour<&str>) -> Result<()> {
    let record = PsqFile {
        board: &game.board,
        times: &game.times,
        preset: game.times.iter().take_while(|time| time.is_zero()).count(),
        players,
        between_engines: true,
        outcome: Some(game.outcome),
    };
    for attempt in 1.. {
        let path = folder.join(if attempt == 1 {
            format!("{number:05}.psq")
        } else {
            format!("{number:05}-{attempt}.psq")
        });
        match output::write(&path, record.to_string().as_bytes(), IfExists::Fail) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.with_context(|| format!("cannot write {}", path.display())),
        }
    }
    unreachable!("some name is free")
}
