//! Learning between games, in the folder that the host names with `INFO folder`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::analysis::experience::{Experience, Precedent};
use crate::analysis::game_experience::{GameExperience, Visit};
use crate::eval::Weights;
use crate::game::Board;
use crate::search::{Budget, Clock, Engine, Report, SearchLimits};
use crate::system::experience_folder::ExperienceFolder;
use crate::util::checksum;

/// Loads a position's experience before its search, and saves it afterwards.
#[derive(Default)]
pub struct Learning {
    folder: Option<(PathBuf, ExperienceFolder)>,
    game: GameExperience,
    /// Mixed into the keys of the files, because scores from other weights do not hold. It is zero
    /// for the embedded weights.
    weights_key: u64,
}

impl Learning {
    /// An empty path turns learning off. Hosts send the same path again for each game.
    pub fn set_folder(&mut self, path: &Path) {
        if self.folder.as_ref().is_none_or(|(known, _)| known != path) {
            let folder = (path != "").then(|| ExperienceFolder::within(path).ok()).flatten();
            self.folder = folder.map(|folder| (path.into(), folder));
        }
    }

    /// Keeps the experience of these weights apart. `None` stands for the embedded ones.
    pub fn set_weights(&mut self, weights: Option<&Weights>) {
        self.weights_key = weights.map_or(0, |weights| checksum(&weights.to_bytes()).into());
    }

    /// Tells once why the folder cannot be used, after the first attempt to write in it.
    pub fn complaint(&self) -> Option<String> {
        let (_, folder) = self.folder.as_ref()?;
        folder.fault().map(|fault| format!("INFO folder ignored: {fault}"))
    }

    /// The experience of a position, which is empty if the position is new or its file is damaged.
    /// Returns `None` if learning is off, or if the disk did not answer in time.
    pub fn recall(
        &mut self,
        engine: &mut Engine,
        board: &Board,
        limits: SearchLimits,
    ) -> Option<Experience> {
        let (_, folder) = self.folder.as_ref()?;
        self.game.go_to(board);
        if self.game.room_for_results() == 0 {
            return Some(Experience::default());
        }
        let key = self.key_of(engine, board);
        let bytes = folder.read(key, patience(board, limits))?;
        Some(Experience::from_bytes(&bytes, key, board).unwrap_or_default())
    }

    /// Saves what a search has found. If its depth limit kept it from continuing the earlier
    /// search, the earlier results stay.
    pub fn learn(
        &mut self,
        engine: &mut Engine,
        board: &Board,
        experience: Experience,
        report: &Report,
        limits: SearchLimits,
    ) {
        let best = report.best();
        // A forced move is played without a real search, so its score says nothing.
        if report.depth <= 1 && best.score.is_estimate() {
            return;
        }
        let repeated = experience.setback_above(best.score);
        let results = match limits.depth.is_some_and(|limit| limit <= experience.depth()) {
            true => experience.results,
            false => engine.deepest_results(board, report, self.game.room_for_results()),
        };
        let visit = Visit {
            key: self.key_of(engine, board),
            board: board.clone(),
            played: repeated.map_or(best.first_move(), |setback| setback.cell),
            score: repeated.map_or(best.score, |setback| setback.score),
            runner_up: repeated.map(|_| best.score),
            time: time_from_match_clock(board, limits),
            experience: Experience { results, ..experience },
        };
        self.add(visit);
    }

    /// Notes that a precedent has been played, so that the rest of the game can overturn it.
    pub fn follow(
        &mut self,
        engine: &mut Engine,
        board: &Board,
        experience: Experience,
        precedent: Precedent,
    ) {
        self.add(Visit {
            key: self.key_of(engine, board),
            board: board.clone(),
            played: precedent.cell,
            score: precedent.score,
            runner_up: None,
            time: Some(precedent.time),
            experience,
        });
    }

    fn add(&mut self, visit: Visit) {
        let Some((_, folder)) = &self.folder else { return };
        for changed in self.game.add(visit) {
            folder.write(changed.key, changed.experience.to_bytes(changed.key));
        }
    }

    /// The key that names a position's file.
    fn key_of(&self, engine: &mut Engine, board: &Board) -> u64 {
        engine.key_of(board) ^ self.weights_key
    }
}

/// Lets the last writes finish, well within the second that hosts allow after `END`.
impl Drop for Learning {
    fn drop(&mut self) {
        if let Some((_, folder)) = &self.folder {
            folder.flush(Duration::from_millis(500));
        }
    }
}

/// The usual time for a move, if a match clock limits the search and no depth or node count does.
/// Precedents belong to such play alone, because only there does a quick move save time for later.
pub fn time_from_match_clock(board: &Board, limits: SearchLimits) -> Option<Duration> {
    let is_time_the_limit = limits.depth.is_none() && limits.nodes.is_none();
    let clock = limits.clock.filter(|clock| clock.left.is_some() && is_time_the_limit)?;
    // The host's overhead is only guessed in a process's first move, which would make the same
    // clock look shorter there.
    Some(Budget::new(Clock { overhead: Some(Duration::ZERO), ..clock }, board).usual())
}

/// How long a move may wait for the disk.
fn patience(board: &Board, limits: SearchLimits) -> Duration {
    const LONGEST: Duration = Duration::from_secs(1);
    limits.clock.map_or(LONGEST, |clock| LONGEST.min(Budget::new(clock, board).usual() / 16))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::samples::board_of;
    use crate::search::Timestamp;

    #[test]
    fn a_clock_gives_a_precedent_the_same_time_whether_or_not_the_overhead_is_known() {
        let time = |left, overhead| {
            let per_move = Clock::for_one_move(Duration::from_secs(30), Timestamp::default());
            let clock = Some(Clock { left, overhead, ..per_move });
            let limits = SearchLimits { clock, ..SearchLimits::default() };
            time_from_match_clock(&board_of("15 freestyle h8"), limits)
        };
        let left = Some(Duration::from_secs(1));
        assert_eq!(time(left, None).unwrap(), time(left, Some(Duration::from_millis(1))).unwrap());
        assert_eq!(time(None, None), None);
    }
}
