//! Learning between games, in the folder that the host names with `INFO folder`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::analysis::experience::{Experience, GameExperience, Visit};
use crate::game::Board;
use crate::search::{Budget, Engine, Report, SearchLimits};
use crate::system::experience_folder::ExperienceFolder;

/// Loads a position's experience before its search, and saves it afterwards.
#[derive(Default)]
pub struct Learning {
    folder: Option<(PathBuf, ExperienceFolder)>,
    game: GameExperience,
}

impl Learning {
    /// An empty path turns learning off. Hosts send the same path again for each game.
    pub fn set_folder(&mut self, path: &Path) {
        if self.folder.as_ref().is_none_or(|(known, _)| known != path) {
            let folder = (path != "").then(|| ExperienceFolder::within(path).ok()).flatten();
            self.folder = folder.map(|folder| (path.into(), folder));
        }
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
        let key = engine.key_of(board);
        let bytes = folder.read(key, patience(board, limits))?;
        Some(Experience::from_bytes(&bytes, key, board).unwrap_or_default())
    }

    /// Saves what a search has found.
    pub fn learn(
        &mut self,
        engine: &mut Engine,
        board: &Board,
        experience: Experience,
        report: &Report,
    ) {
        let (Some((_, folder)), best) = (&self.folder, report.best()) else { return };
        // A forced move is played without a real search, so its score says nothing.
        if report.depth <= 1 && best.score.is_estimate() {
            return;
        }
        let results = engine.deepest_results(board, report, self.game.room_for_results());
        let repeated = experience.setback_above(best.score);
        let visit = Visit {
            key: engine.key_of(board),
            board: board.clone(),
            played: repeated.map_or(best.first_move(), |setback| setback.cell),
            score: repeated.map_or(best.score, |setback| setback.score),
            runner_up: repeated.map(|_| best.score),
            experience: Experience { results, ..experience },
        };
        for changed in self.game.add(visit) {
            folder.write(changed.key, changed.experience.to_bytes(changed.key));
        }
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

/// How long a move may wait for the disk.
fn patience(board: &Board, limits: SearchLimits) -> Duration {
    const LONGEST: Duration = Duration::from_secs(1);
    limits.clock.map_or(LONGEST, |clock| LONGEST.min(Budget::new(clock, board).usual() / 16))
}
