//! The gating match, which plays a candidate against the best weights so far at equal nodes.
//!
//! It runs inside this process, as starting two engines would take longer than such a game.

use anyhow::Result;
use rayon::prelude::*;

use crate::eval::Weights;
use crate::game::{Board, Colour, Outcome};
use crate::lab::level_openings::{LevelTest, level_opening};
use crate::lab::stats::Pairs;
use crate::search::Engine;
use crate::shell::console::progress_bar;
use crate::system;
use crate::util::Random;

const OPENING_MARGIN: i32 = 80;
/// A game that reaches this many stones counts as a draw.
const MOST_STONES: usize = 130;

pub struct Gate {
    /// An empty board of each size.
    pub boards: Vec<Board>,
    /// The candidate's, then the best so far.
    pub weights: [Weights; 2],
    pub seed: u64,
    pub nodes: u64,
}

impl Gate {
    /// Plays `count` pairs of games, and returns the candidate's results.
    pub fn play(&self, count: u32) -> Result<Pairs> {
        let bar = progress_bar(2 * count as usize, "games");
        let new_engines = || {
            self.weights.each_ref().map(|weights| {
                let mut engine = system::engine();
                engine.set_weights(Some(weights.clone()));
                engine
            })
        };
        let play = |engines: &mut [Engine; 2], number: u32| {
            self.play_pair(engines, number).inspect(|_| bar.inc(2))
        };
        let points: Vec<f64> =
            (0..count).into_par_iter().map_init(new_engines, play).collect::<Result<_>>()?;
        bar.finish_and_clear();
        let mut pairs = Pairs::default();
        points.into_iter().for_each(|points| pairs.add(points));
        Ok(pairs)
    }

    fn play_pair(&self, engines: &mut [Engine; 2], number: u32) -> Result<f64> {
        let test = LevelTest { nodes: self.nodes.saturating_mul(4), margin: OPENING_MARGIN };
        // The engines take turns to choose the opening. Choosing is a handicap, because it selects
        // positions that the chooser may have misjudged as level.
        let judge = &mut engines[number as usize % 2];
        let empty = &self.boards[number as usize / 2 % self.boards.len()];
        let mut random = Random::for_job(self.seed, number.into());
        let opening = level_opening(judge, empty, test, &mut random)?;
        let points = |candidate: Colour| {
            self.play_game(engines, opening.clone(), candidate).points_for(candidate)
        };
        Ok(Colour::BOTH.map(points).iter().sum())
    }

    fn play_game(&self, engines: &mut [Engine; 2], mut board: Board, candidate: Colour) -> Outcome {
        engines.iter_mut().for_each(Engine::clear);
        while !board.is_full() && board.moves().len() < MOST_STONES {
            let engine = &mut engines[usize::from(board.to_move != candidate)];
            let report = engine.search_nodes(&board, self.nodes);
            match report.best().score {
                score if score.is_win() => return Outcome::Win(board.to_move),
                score if score.is_loss() => return Outcome::Win(!board.to_move),
                _ => board.play(report.best().first_move()),
            }
        }
        Outcome::Draw
    }
}
