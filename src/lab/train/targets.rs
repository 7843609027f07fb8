//! Turns games into training targets: a win chance and a best move for each position.

use super::Args;
use crate::eval::{Evaluator, Score};
use crate::game::{Board, Cell, Colour, Ending, Outcome, Rule, Size};
use crate::lab::game_file::{Detour, Segment, SelfPlayGame};
use crate::position::{Duty, Position};
use crate::record::Record;
use crate::util::checksum;

/// The share of a position's target that comes from the next position's target, as in TD(lambda).
/// The rest is its own score. Scores alone would repeat the errors of the evaluation that made
/// them, and results alone are mostly noise.
const TD_LAMBDA: f64 = 0.75;

/// A game with its targets, from self-play or from a .psq file.
pub struct TrainingGame {
    pub size: Size,
    pub rule: Rule,
    steps: Vec<Step>,
    branches: Vec<Branch>,
}

/// A side branch that leaves the game after its first `fork` steps.
struct Branch {
    fork: usize,
    steps: Vec<Step>,
}

/// A move, and the targets for the position before it.
#[derive(Clone, Copy)]
pub struct Step {
    pub played: Cell,
    pub best: Option<Cell>,
    pub win_chance: Option<f32>,
    /// The score of the position's own search.
    pub score: Option<Score>,
}

impl TrainingGame {
    pub fn from_self_play(game: &SelfPlayGame) -> Self {
        let branch =
            |detour: &Detour| Branch { fork: detour.fork, steps: steps_of(&detour.segment, None) };
        Self {
            size: game.size,
            rule: game.rule,
            steps: steps_of(&game.main_line, Some(game.outcome)),
            branches: game.detours.iter().map(branch).collect(),
        }
    }

    pub fn from_record(record: &Record, Args { teachers, network, .. }: &Args) -> Self {
        /// Records do not mark where the given opening ends.
        const PRESUMED_OPENING: usize = 6;
        let is_teacher = |colour: Colour| {
            let name = record.players[colour].as_deref().unwrap_or_default().to_lowercase();
            teachers.is_empty()
                || teachers.iter().any(|teacher| name.starts_with(&teacher.to_lowercase()))
        };
        let teaches = Colour::BOTH.map(is_teacher);
        // The result of a forfeit, or of a game between unequal players, says little about its
        // positions. A network gets no results at all: it would memorise a tournament's few
        // openings.
        let outcome = match record.ending {
            _ if *network || teaches[0] != teaches[1] => None,
            Ending::Five(_) | Ending::FullBoard => record.outcome_on_board(),
            _ => record.outcome().filter(|&outcome| outcome == Outcome::Draw),
        };
        let step = |(index, &played): (usize, &Cell)| {
            let (mover, is_chosen) = (Colour::after_stones(index), index >= PRESUMED_OPENING);
            let win_chance =
                outcome.filter(|_| is_chosen).map(|outcome| outcome.points_for(mover) as f32);
            Step {
                played,
                best: (is_chosen && teaches[mover as usize]).then_some(played),
                win_chance,
                score: None,
            }
        };
        let board = &record.board;
        Self {
            size: board.size(),
            rule: board.rule,
            steps: board.moves().iter().enumerate().map(step).collect(),
            branches: Vec::new(),
        }
    }

    /// Calls `show` for each position that has a target. It skips those with a quick win or a four
    /// to block, because the search never evaluates them.
    pub fn replay(&self, evaluator: &Evaluator, mut show: impl FnMut(&Position, &Duty, &Step)) {
        let mut position = evaluator.position(&Board::new(self.size, self.rule));
        let mut take = |step: &Step, position: &mut Position| {
            let has_targets = step.best.is_some() || step.win_chance.is_some();
            if has_targets && !position.faces_four() && position.quick_win().is_none() {
                let duty = position.duty();
                show(position, &duty, step);
            }
            position.play(step.played);
        };
        for (stones, step) in self.steps.iter().enumerate() {
            for branch in self.branches.iter().filter(|branch| branch.fork == stones) {
                branch.steps.iter().for_each(|step| take(step, &mut position));
                branch.steps.iter().for_each(|_| position.undo());
            }
            take(step, &mut position);
        }
    }

    /// A checksum of the moves and the targets. Checkpoints depend on it, so it must not change.
    pub fn fingerprint(&self) -> u32 {
        let steps = self.branches.iter().flat_map(|branch| &branch.steps).chain(&self.steps);
        let words = steps.flat_map(|step| {
            let best = step.best.map_or(u32::MAX, |cell| cell.index() as u32);
            [step.played.index() as u32, best, step.win_chance.map_or(u32::MAX, f32::to_bits)]
        });
        let words = words.chain([self.size.width() as u32, self.size.height() as u32]);
        checksum(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
    }

    pub fn moves(&self) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(|step| step.played)
    }
}

/// Computes a segment's targets, from its last move backwards. A detour has no `outcome`.
fn steps_of(segment: &Segment, outcome: Option<Outcome>) -> Vec<Step> {
    let stones = segment.lead_in.len() + segment.turns.len();
    let mut later = outcome.map(|outcome| outcome.points_for(Colour::after_stones(stones)));
    let mut steps = Vec::with_capacity(stones);
    for turn in segment.turns.iter().rev() {
        let own = turn.score.win_chance();
        // After a random move, the rest of the game says nothing about this position's value.
        let hindsight = later.filter(|_| turn.played == turn.best).map_or(own, |later| 1.0 - later);
        let target = own + TD_LAMBDA * (hindsight - own);
        let best = (!turn.score.is_loss()).then_some(turn.best);
        let (win_chance, score) = (Some(target as f32), Some(turn.score));
        steps.push(Step { played: turn.played, best, win_chance, score });
        later = Some(target);
    }
    let unsearched = |&played: &Cell| Step { played, best: None, win_chance: None, score: None };
    steps.extend(segment.lead_in.iter().rev().map(unsearched));
    steps.reverse();
    steps
}
