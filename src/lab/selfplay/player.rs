//! One game of self-play.
//!
//! A search spends nearly all its time on positions that follow second-rate moves. A network that
//! has seen only good play misjudges those. So the game sometimes plays a random plausible move,
//! and takes detours through positions that its own searches evaluated.

use anyhow::Result;

use super::node_shares::RootNodes;
use super::sampled_positions::SampledPositions;
use crate::eval::{Evaluator, POLICY_PER_NAT, Score};
use crate::game::{Board, Cell, Outcome};
use crate::lab::fair_openings::{FairnessTest, fair_opening};
use crate::lab::game_file::{Detour, Segment, SelfPlayGame, Turn};
use crate::lab::level_openings::{LevelTest, level_opening};
use crate::position::Position;
use crate::search::{Engine, Observer, Request, SearchLimits};
use crate::util::Random;

/// Openings may favour one side by this many points, so that lopsided positions are learned too.
const OPENING_MARGIN: i32 = 250;
/// A game counts as a draw after this many searched moves.
const LONGEST_GAME: usize = 120;
/// How often the main line takes a plausible move in place of the best.
const EXPLORATION_PERCENT: usize = 7;
/// The searched moves of a detour. The later scores improve the target of its first position.
const DETOUR_TURNS: usize = 4;

/// What all the games of a run have in common.
pub struct Run {
    pub empty: Board,
    pub seed: u64,
    /// The node limit for each move.
    pub nodes: u32,
    /// Whether the openings are tight clusters like Gomocup's, rather than loose ones.
    pub tight_openings: bool,
}

/// What self-play keeps of one search, besides its result.
#[derive(Default)]
struct Notes {
    samples: SampledPositions,
    root_nodes: RootNodes,
}

impl Observer for Notes {
    fn root_move_searched(&mut self, cell: Cell, nodes: u64) {
        self.root_nodes.add(cell, nodes);
    }

    fn position_sampled(&mut self, position: &Position, value: Score) {
        self.samples.position_sampled(position, value);
    }
}

struct Player<'a> {
    engine: &'a mut Engine,
    evaluator: &'a Evaluator,
    nodes: u64,
    random: Random,
}

/// Plays until a win is proved or the game is drawn.
pub fn play_game(engine: &mut Engine, run: &Run, number: u32) -> Result<SelfPlayGame> {
    let (mut random, nodes) = (Random::for_job(run.seed, number.into()), u64::from(run.nodes));
    let level = LevelTest { nodes: nodes / 4 + 1, margin: OPENING_MARGIN };
    let mut board = match run.tight_openings {
        true => fair_opening(engine, &run.empty, FairnessTest { level, trials: 0 }, &mut random)?,
        false => level_opening(engine, &run.empty, level, &mut random)?,
    };
    let evaluator = &engine.evaluator(board.rule);
    let mut player = Player { engine, evaluator, nodes, random };

    let mut main_line = Segment { lead_in: board.moves().to_vec(), turns: Vec::new() };
    let mut detours = Vec::new();
    let outcome = loop {
        if board.is_full() || main_line.turns.len() == LONGEST_GAME {
            break Outcome::Draw;
        }
        let (turn, samples) = player.exploring_turn(&board);
        let Turn { played, score, .. } = turn;
        main_line.turns.push(turn);
        match score {
            score if score.is_win() => break Outcome::Win(board.to_move),
            score if score.is_loss() => break Outcome::Win(!board.to_move),
            _ => detours.extend(player.detour(&board, &samples)),
        }
        board.play(played);
    };
    let (seed, nodes, size, rule) = (run.seed, run.nodes, board.size(), board.rule);
    Ok(SelfPlayGame { seed, number, nodes, size, rule, outcome, main_line, detours })
}

impl Player<'_> {
    fn best_turn(&mut self, board: &Board) -> (Turn, SampledPositions) {
        let request = Request::analysis(SearchLimits::nodes(self.nodes));
        let mut notes = Notes::default();
        let report = self.engine.search(board, &request, &mut notes);
        let (best, score) = (report.best().first_move(), report.best().score);
        (Turn { played: best, best, score, shares: notes.root_nodes.shares() }, notes.samples)
    }

    /// Searches a position, and sometimes plays a plausible move in place of the best one.
    fn exploring_turn(&mut self, board: &Board) -> (Turn, SampledPositions) {
        let (turn, samples) = self.best_turn(board);
        let explores = turn.score.is_estimate() && self.random.percent_chance(EXPLORATION_PERCENT);
        let other = explores.then(|| self.plausible_move(board)).flatten();
        (Turn { played: other.unwrap_or(turn.best), ..turn }, samples)
    }

    /// Plays on from one of the positions that the search of `start` evaluated.
    fn detour(&mut self, start: &Board, samples: &SampledPositions) -> Option<Detour> {
        let lead_in = samples.pick_line(&mut self.random)?.to_vec();
        let (mut board, fork, mut turns) = (start.clone(), start.moves().len(), Vec::new());
        lead_in.iter().for_each(|&cell| board.play(cell));
        while turns.len() < DETOUR_TURNS && !self.is_settled(&board) {
            let (turn, _) = self.best_turn(&board);
            board.play(turn.played);
            turns.push(turn);
        }
        (!turns.is_empty()).then_some(Detour { fork, segment: Segment { lead_in, turns } })
    }

    /// Whether the search would know the result without an evaluation, leaving nothing to learn.
    fn is_settled(&self, board: &Board) -> bool {
        board.is_full() || self.evaluator.position(board).quick_win().is_some()
    }

    /// A random legal move that answers any threat. A higher policy score makes it more likely.
    fn plausible_move(&mut self, board: &Board) -> Option<Cell> {
        let mut position = self.evaluator.position(board);
        let duty = position.duty();
        let mut cells: Vec<Cell> = board.free_cells().filter(|&cell| duty.allows(cell)).collect();
        cells.retain(|&cell| !position.is_banned(cell));
        let scored = |cell: Cell| (cell, i32::from(self.evaluator.score_move(&position, cell)));
        let merits: Vec<(Cell, i32)> = cells.into_iter().map(scored).collect();
        self.random.pick_by_merit(&merits, POLICY_PER_NAT * 3 / 4)
    }
}
