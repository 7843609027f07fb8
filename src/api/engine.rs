//! The engine, as other programs use it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(feature = "records")]
use crate::analysis::coach::puzzles::{Goal, Puzzle, Try, judge, puzzles_in, puzzles_near};
use crate::analysis::human_game::{Advice, Stage};
use crate::analysis::level::Strength;
use crate::analysis::solve::{Progress, Solution, SolveOptions, solve};
use crate::analysis::{Analyst, Limits};
#[cfg(feature = "records")]
use crate::analysis::{expansion::Expansion, review::Review, review::review};
use crate::eval::Weights;
use crate::game::{Board, Ending, Game};
use crate::search::prover::Prover;
use crate::search::{self, Interrupt, MAX_THREADS, Observer, Platform, Pv, Report, Request};
use crate::util::Random;
#[cfg(feature = "tools")]
use crate::{analysis::solve::Filling, analysis::solve::fill, record::Tree, record::proof::Hole};
#[cfg(feature = "records")]
use crate::{game::Cell, record::Record};

/// Searches positions under any rule and on any board.
///
/// An engine remembers its earlier searches in a transposition table, so keep one for a whole game.
/// On one thread and without a time limit, the same calls give the same answers on every machine.
///
/// ```
/// use fivefold::{Engine, Game, Limits, Rule, Size};
///
/// let mut engine = Engine::new();
/// let mut game = Game::from_moves(Rule::Freestyle, Size::FIFTEEN, "h8 a1 i8 a3 j8 a5")?;
/// let best = engine.best_move(&game, Limits::nodes(10_000))?;
/// assert!(best.score.is_win());
/// game.play(best.first_move())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    search: search::Engine,
    stop: Arc<AtomicBool>,
}

/// The game has ended, so there is no move to search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over")]
pub struct GameOver;

/// The [stop flag](Engine::set_stop_flag) was set before the work was done.
#[cfg(feature = "records")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was stopped")]
pub struct Stopped;

/// Bytes that are not a weights file that this version can use. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WeightsError(String);

#[cfg(not(target_os = "unknown"))]
impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with one thread and the embedded weights. Its transposition table grows with the
    /// searches that it is given, up to 256 MB.
    #[cfg(not(target_os = "unknown"))]
    pub fn new() -> Self {
        Self::on(&crate::system::Native)
    }

    pub(crate) fn on(platform: &'static dyn Platform) -> Self {
        Self { search: search::Engine::new(platform), stop: Arc::default() }
    }

    /// Sets the number of threads that search, from 1 to 256. Any other number counts as the nearest
    /// of those.
    pub fn set_threads(&mut self, threads: usize) {
        self.search.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Sets the most memory that the transposition table may take, and that a proof may take beside it.
    /// It needs at least 256 KB.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        self.search.limit_table(bytes.max(1 << 18));
    }

    /// Plays with the contents of a weights file, such as `fivefold train` writes, under every rule.
    pub fn set_weights(&mut self, file: &[u8]) -> Result<(), WeightsError> {
        let weights = Weights::from_bytes(file).map_err(|it| WeightsError(format!("{it:#}")))?;
        self.search.set_weights(Some(weights));
        Ok(())
    }

    /// Gives the engine a flag by which any thread can stop it.
    ///
    /// While the flag is true, a search returns the best that it has found within about a thousand
    /// nodes. A proof in that result still holds. The engine never clears the flag, so do that before
    /// the next search.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use std::{thread, time::Duration};
    ///
    /// use fivefold::{Engine, Game, Limits, Rule, Size};
    ///
    /// let (mut engine, stop) = (Engine::new(), Arc::new(AtomicBool::new(false)));
    /// engine.set_stop_flag(Arc::clone(&stop));
    /// thread::spawn(move || {
    ///     thread::sleep(Duration::from_millis(50));
    ///     stop.store(true, Ordering::Relaxed);
    /// });
    /// let game = Game::from_moves(Rule::Renju, Size::FIFTEEN, "h8 i9")?;
    /// let report = engine.analyse(&game, Limits::default(), 1)?;
    /// println!("{} after {} nodes", report.best().first_move(), report.nodes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_stop_flag(&mut self, flag: Arc<AtomicBool>) {
        self.stop = flag;
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.search.clear();
    }

    /// Finds the move to play, with its score and the line that is expected to follow.
    ///
    /// A forced move is returned at once, with a rough score. [`Engine::analyse`] searches it fully.
    pub fn best_move(&mut self, game: &Game, limits: Limits) -> Result<Pv, GameOver> {
        let request = Request::play(limits.starting_at(self.search.platform().now()));
        Ok(self.run(game, &request, &mut |_| {})?.best().clone())
    }

    /// Scores the best moves, each with its line.
    ///
    /// Mirror images of a move count as one of the `lines`, so there may be fewer than were asked
    /// for. There may also be fewer if the limits end the search in its first iteration, but there is
    /// always one. If `lines` is at least the number of legal moves, every one of them is listed.
    ///
    /// ```
    /// use fivefold::{Engine, Game, Limits, Rule, Size};
    ///
    /// let game = Game::from_moves(Rule::Renju, Size::FIFTEEN, "kagetsu")?;
    /// for line in Engine::new().analyse(&game, Limits::nodes(20_000), 3)?.lines {
    ///     println!("{}: {:.0}%", line.first_move(), 100.0 * line.score.win_chance());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
    ) -> Result<Report, GameOver> {
        self.analyse_with_progress(game, limits, lines, |_| {})
    }

    /// Does what [`Engine::analyse`] does, and shows `progress` the result after each depth.
    pub fn analyse_with_progress(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, GameOver> {
        let limits = limits.starting_at(self.search.platform().now());
        self.run(game, &Request { lines: lines.max(1), ..Request::analysis(limits) }, &mut progress)
    }

    /// Tries to prove that the side to move wins or loses, against every defence.
    ///
    /// ```
    /// use fivefold::{Engine, Game, Limits, Rule, Size, SolveOptions, SolveResult};
    ///
    /// let game = Game::from_moves(Rule::Freestyle, Size::FIFTEEN, "h8 a1 i8 a3 j8 a5")?;
    /// let solution = Engine::new().solve(&game, Limits::nodes(50_000), SolveOptions::default())?;
    /// assert_eq!(solution.result(), SolveResult::Win);
    /// assert_eq!(solution.line.map(|line| line.moves.len()), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &mut self,
        game: &Game,
        limits: Limits,
        options: SolveOptions,
    ) -> Result<Solution, GameOver> {
        self.solve_with(&self.prover(), game, limits, options, &mut |_| {})
    }

    /// A prover that knows nothing yet, and may take as much memory as the transposition table.
    pub(crate) fn prover(&self) -> Prover {
        Prover::new(self.search.table_bytes())
    }

    /// Solves with a prover that the caller keeps, so that it can be saved and resumed.
    pub(crate) fn solve_with(
        &mut self,
        prover: &Prover,
        game: &Game,
        limits: Limits,
        options: SolveOptions,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solution, GameOver> {
        let board = open_board(game)?;
        Ok(self.with_analyst(limits, |analyst| solve(analyst, prover, board, options, progress)))
    }

    /// Tries to fill a hole in a library's proof.
    #[cfg(feature = "tools")]
    pub(crate) fn fill(
        &mut self,
        tree: &Tree,
        hole: &Hole,
        additions: &mut Tree,
        limits: Limits,
    ) -> anyhow::Result<Filling> {
        let prover = self.prover();
        self.with_analyst(limits, |analyst| fill(analyst, &prover, tree, hole, additions))
    }

    /// Judges every move of a game. The `limits` are for each move. Most moves take half of them, and
    /// a better move is checked with several times as much before it is offered.
    ///
    /// ```
    /// use fivefold::{Engine, Limits, ReadOptions, Record, Verdict};
    ///
    /// let record = Record::read(b"h8 a1 i8 a3 j8 a5 o15", ReadOptions::default())?;
    /// let review = Engine::new().review(&record, Limits::nodes(3_000))?;
    /// assert_eq!(review.moves[6].verdict(), Verdict::MissedWin);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "records")]
    pub fn review(&mut self, record: &Record, limits: Limits) -> Result<Review, Stopped> {
        self.review_with_progress(record, limits, |_, _| {})
    }

    /// Does what [`Engine::review`] does. After each move, `progress` is told how many moves have
    /// been judged, and how many there are to judge.
    #[cfg(feature = "records")]
    pub fn review_with_progress(
        &mut self,
        record: &Record,
        limits: Limits,
        progress: impl FnMut(usize, usize),
    ) -> Result<Review, Stopped> {
        self.unless_stopped(limits, |analyst, prover| review(analyst, prover, record, progress))
    }

    /// Finds the positions of a game in which every move but one is proved to lose. The `limits` are for
    /// each position. Most take a small part of them, and a defence is tested with many times as much.
    ///
    /// ```
    /// use fivefold::{Engine, Limits, ReadOptions, Record};
    ///
    /// let record = Record::read(b"h8 h9 i8 g8 i9 g7 j7 f7 i10 i7 e7 g6 g9 h5", ReadOptions::default())?;
    /// for puzzle in Engine::new().puzzles(&record, Limits::nodes(5_000))? {
    ///     println!("{}: {}", puzzle.task(), puzzle.solution[0]);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "records")]
    pub fn puzzles(&mut self, record: &Record, limits: Limits) -> Result<Vec<Puzzle>, Stopped> {
        self.unless_stopped(limits, |analyst, prover| puzzles_in(analyst, prover, record))
    }

    /// Plays a few random variations of a game, and finds puzzles in those. Each `seed` gives others.
    #[cfg(feature = "records")]
    pub fn puzzles_in_variations(
        &mut self,
        record: &Record,
        limits: Limits,
        seed: u64,
    ) -> Result<Vec<Puzzle>, Stopped> {
        let random = &mut Random::new(seed);
        self.unless_stopped(limits, |analyst, prover| puzzles_near(analyst, prover, record, random))
    }

    /// Judges a try at a puzzle, and refutes it if it is wrong. `position` is the puzzle's, or a later one
    /// along a win. `known` is the solution from there on, and may be empty after the first move.
    ///
    /// # Panics
    ///
    /// If `cell` is not a free cell of the position.
    #[cfg(feature = "records")]
    pub fn judge_try(
        &mut self,
        position: &Game,
        goal: Goal,
        known: &[Cell],
        cell: Cell,
        limits: Limits,
    ) -> Try {
        let prover = self.prover();
        self.with_analyst(limits, |analyst| {
            judge(analyst, &prover, &position.board, goal, known, cell)
        })
    }

    /// Runs a task whose result means nothing if it is stopped half way.
    #[cfg(feature = "records")]
    fn unless_stopped<T>(
        &mut self,
        limits: Limits,
        work: impl FnOnce(&mut Analyst, &Prover) -> T,
    ) -> Result<T, Stopped> {
        let prover = self.prover();
        let result = self.with_analyst(limits, |analyst| work(analyst, &prover));
        if self.stop.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(result) }
    }

    /// What to do next in a game against a person, at a level.
    pub(crate) fn advise(
        &mut self,
        stage: &Stage,
        limits: Limits,
        level: Strength,
        random: &mut Random,
    ) -> anyhow::Result<Advice> {
        anyhow::ensure!(!stage.is_over(), GameOver);
        self.with_analyst(limits, |analyst| stage.advise(analyst, level, random))
    }

    /// Takes one step in growing a library. Gives false if there is nothing left to learn.
    #[cfg(feature = "records")]
    pub(crate) fn expand(
        &mut self,
        expansion: &mut Expansion,
        limits: Limits,
    ) -> anyhow::Result<bool> {
        self.with_analyst(limits, |analyst| expansion.step(analyst))
    }

    fn run(
        &mut self,
        game: &Game,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, GameOver> {
        Ok(self.search.search(
            open_board(game)?,
            request,
            &mut Watcher { stop: &self.stop, progress },
        ))
    }

    pub(crate) fn with_analyst<T>(
        &mut self,
        limits: Limits,
        work: impl FnOnce(&mut Analyst) -> T,
    ) -> T {
        let observer = &mut Watcher { stop: &self.stop, progress: &mut |_| {} };
        work(&mut Analyst { engine: &mut self.search, limits, observer })
    }
}

fn open_board(game: &Game) -> Result<&Board, GameOver> {
    if game.ending == Ending::Open { Ok(&game.board) } else { Err(GameOver) }
}

/// Passes a search's progress out, and the stop flag in.
struct Watcher<'a> {
    stop: &'a AtomicBool,
    progress: &'a mut dyn FnMut(&Report),
}

impl Observer for Watcher<'_> {
    fn depth_finished(&mut self, report: &Report) {
        (self.progress)(report);
    }

    fn interrupt(&mut self) -> Option<Interrupt> {
        self.stop.load(Ordering::Relaxed).then_some(Interrupt::Stop)
    }
}
