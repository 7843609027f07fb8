//! Runs a job for each of many games, with an engine on each core and a progress bar.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::api::Engine;
use crate::shell::console::progress_bar;
use crate::shell::options::EffortArgs;
use crate::shell::signals::stop_flag;

/// The size of each engine's transposition table, and of its prover.
const TABLE_BYTES: usize = 32 << 20;

pub struct Workers {
    pool: rayon::ThreadPool,
    stop: Arc<AtomicBool>,
    bar: ProgressBar,
}

impl Workers {
    pub fn new(effort: &EffortArgs, games: usize) -> Result<Self> {
        Ok(Self { pool: effort.pool()?, stop: stop_flag()?, bar: progress_bar(games, "games") })
    }

    /// The jobs' results in the order of the games, or the first error. Each job gets an engine that
    /// remembers nothing, so that no result depends on which core did which game.
    pub fn map<G: Sync, T: Send>(
        &self,
        games: &[G],
        job: impl Fn(&mut Engine, &G) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let work = |game: &G| {
            let mut engine = Engine::new();
            engine.set_hash_bytes(TABLE_BYTES);
            engine.set_stop_flag(Arc::clone(&self.stop));
            job(&mut engine, game).inspect(|_| self.bar.inc(1))
        };
        self.pool.install(|| games.par_iter().with_max_len(1).map(work).collect())
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
