//! Does the model's jobs. This is the only part of the app that searches.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::document::record_in;
use super::insight::proved_winner;
use super::job::{Advice, Answer, BestMoves, Job, Solution};
use super::line::Line;
use super::review::parts;
use crate::analysis::Limits;
use crate::analysis::coach::retry;
use crate::analysis::review::{StoredLine, StoredReview};
use crate::analysis::solve::{Proof, SolveOptions, SolveResult};
use crate::api::Engine;
use crate::eval::Score;
use crate::game::{Cell, Colour, Game, Rule, Size};
use crate::search::Report;
use crate::search::prover::Prover;
use crate::util::Random;

const THINKING: Duration = Duration::from_millis(1500);
/// Analysis ends by itself, so that a forgotten tab does not drain a battery.
const ANALYSING: Duration = Duration::from_secs(300);
const SOLVING: Duration = Duration::from_secs(30);
const NODES_FOR_A_TRY: u64 = 400_000;
/// An earlier proof nearly always shows the way within so many nodes.
const NODES_WITH_A_HINT: u64 = 1_000_000;

pub struct Worker {
    pub engine: Engine,
    random: Random,
    proofs: Option<Proofs>,
}

/// What the worker has proved on one board. It makes the next step of a proof quick.
struct Proofs {
    board: (Rule, Size),
    prover: Prover,
    found: Vec<Proof>,
}

impl Worker {
    pub fn new(engine: Engine, seed: u64) -> Self {
        Self { engine, random: Random::new(seed), proofs: None }
    }

    /// Does a job. `tell` is given the answers so far.
    pub fn work(&mut self, job: &Job, mut tell: impl FnMut(Answer)) -> Result<Answer> {
        Ok(match job {
            Job::Advise { game, level } => {
                let (game, limits) = (game.replay()?, Limits::time(THINKING));
                let advice = self.engine.advise(game.stage(), limits, *level, &mut self.random)?;
                let mover = game.stage().game.to_move();
                let winner = advice.score.and_then(|score| proved_winner(score, mover));
                Answer::Advice(Advice { actions: advice.actions, winner })
            }
            Job::Analyse { line, moves } => {
                let (game, limits) = (line.position().game, Limits::time(ANALYSING));
                let progress = |report: &Report| tell(best_moves(report));
                best_moves(&self.engine.analyse_with_progress(&game, limits, *moves, progress)?)
            }
            Job::Solve { line, fours_only } => {
                Answer::Solution(self.solve(&line.position().game, *fours_only)?)
            }
            Job::Follow { line, winner } => {
                Answer::Proof(self.follow(&line.position().game, *winner)?)
            }
            Job::Review { sgf, part, nodes, .. } => {
                let record = parts::record_of(record_in(sgf)?, part)?;
                let progress = |done, all| tell(Answer::Share(done as f64 / all as f64));
                let review =
                    self.engine.review_with_progress(&record, Limits::nodes(*nodes), progress)?;
                Answer::Review(StoredReview::of(&review))
            }
            Job::Judge { line, goal, cell } => {
                let (game, limits) = (game_before(line, *cell)?, Limits::nodes(NODES_FOR_A_TRY));
                Answer::Try(self.engine.judge_try(&game, *goal, &[], *cell, limits))
            }
            Job::Compare { line, best, cell } => {
                let (game, prover) = (game_before(line, *cell)?, self.engine.prover());
                let best = best.to_pv().context("the better line is damaged")?;
                game.check_is_free(best.first_move())?;
                Answer::Try(self.engine.with_analyst(Limits::nodes(NODES_FOR_A_TRY), |analyst| {
                    retry::judge(analyst, &prover, &game.board, &best, *cell)
                }))
            }
        })
    }

    fn solve(&mut self, game: &Game, fours_only: bool) -> Result<Solution> {
        let (engine, proofs) = self.with_proofs_for(game);
        let options = SolveOptions { fours_only, wants_all: fours_only };
        let solution =
            engine.solve_with(&proofs.prover, game, Limits::time(SOLVING), options, &mut |_| {})?;
        if solution.result() == SolveResult::NoWinByFours {
            return Ok(Solution::NoWinByFours);
        }
        let proved = |score: Score| proved_winner(score, game.to_move()).zip(score.plies_to_end());
        let Some(best) = solution.line else { return Ok(Solution::Unknown) };
        let Some((winner, plies)) = proved(best.score) else { return Ok(Solution::Unknown) };
        // Without a plan, the result rests on the ordinary search, whose later moves are only guesses.
        let line = if solution.proof.is_some() { best.moves } else { vec![best.first_move()] };
        let first = solution.wins.iter().filter(|_| fours_only).map(|it| it.first_move()).collect();
        proofs.found.extend(solution.proof);
        Ok(Solution::Won { winner, moves: plies.div_ceil(2), line, first })
    }

    /// Proves the position anew, so that the line holds whatever the defender has played.
    fn follow(&mut self, game: &Game, winner: Colour) -> Result<Vec<Cell>> {
        ensure!(game.outcome().is_none(), "the game is over");
        let (engine, Proofs { prover, found, .. }) = self.with_proofs_for(game);
        let hint = found.iter().rev().find_map(|proof| proof.plan_for(&game.board, winner));
        let proof = engine.with_analyst(Limits::nodes(NODES_WITH_A_HINT), |analyst| {
            analyst.prove_with_hint(prover, &game.board, winner, 1.0, hint)
        });
        if let Some(proof) = proof {
            return Ok(found.push_mut(proof).main_line().moves);
        }
        Ok(match self.solve(game, false)? {
            Solution::Won { winner: found, line, .. } if found == winner => line,
            _ => Vec::new(),
        })
    }

    fn with_proofs_for(&mut self, game: &Game) -> (&mut Engine, &mut Proofs) {
        let board = (game.rule(), game.size());
        self.proofs.take_if(|proofs| proofs.board != board || proofs.prover.is_full());
        let fresh = || Proofs { board, prover: self.engine.prover(), found: Vec::new() };
        let proofs = self.proofs.get_or_insert_with(fresh);
        (&mut self.engine, proofs)
    }
}

fn game_before(line: &Line, cell: Cell) -> Result<Game> {
    let game = line.position().game;
    game.check_is_free(cell)?;
    Ok(game)
}

fn best_moves(report: &Report) -> Answer {
    let lines = report.lines.iter().map(StoredLine::of).collect();
    Answer::Moves(BestMoves { depth: report.depth, lines })
}
