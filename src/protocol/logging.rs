//! The log, which is written only if `FIVEFOLD_LOG` names a file. It never goes to standard error,
//! because Piskvork reads that as a reply and the engine would forfeit the game.

use std::fs::File;
use std::{env, panic};

use env_logger::{Builder, Target};
use log::LevelFilter;

pub fn start() {
    panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    let open = |path| File::options().create(true).append(true).open(path).ok();
    if let Some(file) = env::var_os("FIVEFOLD_LOG").and_then(open) {
        let filters = env::var("RUST_LOG").ok().filter(|filters| is_well_formed(filters));
        let target = Target::Pipe(Box::new(file));
        Builder::new().parse_filters(filters.as_deref().unwrap_or("debug")).target(target).init();
    }
}

/// Checks a `RUST_LOG` filter in advance, because `env_logger` reports a bad one on standard error.
fn is_well_formed(filters: &str) -> bool {
    let mut levels = filters.split(',').filter_map(|filter| filter.split_once('='));
    !filters.contains('/') && levels.all(|(_, level)| level.parse::<LevelFilter>().is_ok())
}
