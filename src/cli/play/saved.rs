//! Saving a game so that it can be resumed with the same sides and level.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::analysis::duel::Duel;
use crate::analysis::level::Strength;
use crate::game::{ByColour, Colour, Rows};
use crate::record::{PsqFile, Record};
use crate::shell::output;

/// Followed by the level.
const ENGINE_NAME: &str = "Fivefold level ";

pub fn players(duel: &Duel, level: Strength) -> ByColour<String> {
    let name = |colour| {
        if colour == duel.human { "Player".into() } else { format!("{ENGINE_NAME}{level}") }
    };
    ByColour::from_fn(name)
}

/// The engine's colour and level, if the record is of such a game.
pub fn engine_in(record: &Record) -> Option<(Colour, Strength)> {
    let level_of =
        |colour: Colour| record.players[colour].as_ref()?.strip_prefix(ENGINE_NAME)?.parse().ok();
    Colour::BOTH.into_iter().find_map(|colour| Some((colour, level_of(colour)?)))
}

pub fn unused_name() -> PathBuf {
    let mut names = (1..).map(|number| PathBuf::from(format!("fivefold-{number}.psq")));
    names.find(|path| !path.exists()).expect("some name is unused")
}

pub fn save(path: &Path, duel: &Duel, level: Strength, rows: Rows) -> Result<()> {
    ensure!(duel.opening.is_none(), "A .psq file cannot hold half an opening: finish it first.");
    let [black, white] = &players(duel, level).0;
    let file = PsqFile {
        board: &duel.board.image(rows.symmetry()),
        times: &[],
        preset: duel.preset,
        players: ByColour([black, white]),
        between_engines: false,
        outcome: duel.outcome(),
    };
    output::write_whole(path, file.to_string().as_bytes())
}
