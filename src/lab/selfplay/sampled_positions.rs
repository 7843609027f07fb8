//! A sample of the positions that one search evaluated. A detour begins from one of them.

use crate::eval::Score;
use crate::game::Cell;
use crate::position::Position;
use crate::search::Observer;
use crate::util::Random;

/// A position's chance of being picked halves for every 300 points that either side is ahead. A
/// lopsided position costs as much to search as a level one, and teaches the network less.
const POINTS_PER_HALVING: i32 = 300;

#[derive(Default)]
pub struct SampledPositions(Vec<SampledPosition>);

struct SampledPosition {
    /// The moves from the search's root.
    line: Vec<Cell>,
    value: Score,
}

impl Observer for SampledPositions {
    fn position_sampled(&mut self, position: &Position, value: Score) {
        self.0.push(SampledPosition { line: position.line().collect(), value });
    }
}

impl SampledPositions {
    /// Picks a position, and returns the moves that lead to it. The pick uses only static values:
    /// picking by the search's results would bias the training targets.
    pub fn pick_line(&self, random: &mut Random) -> Option<&[Cell]> {
        let merits: Vec<(&[Cell], i32)> =
            self.0.iter().map(|seen| (&seen.line[..], -seen.value.points().abs())).collect();
        random.pick_by_merit(&merits, POINTS_PER_HALVING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::AccumulatorStack;
    use crate::eval::samples::fixed_weights;
    use crate::game::{Board, Rule, Size};
    use crate::search::{Request, SearchLimits};
    use crate::system;

    #[test]
    fn each_line_leads_to_the_position_that_was_evaluated() {
        for rule in Rule::ALL {
            let mut root = Board::new(Size::FIFTEEN, rule);
            [(7, 7), (8, 8), (7, 9)].into_iter().for_each(|(x, y)| root.play(Cell::new(x, y)));
            let (mut engine, mut samples) = (system::engine(), SampledPositions::default());
            engine.set_weights(Some(fixed_weights(rule)));
            engine.search(&root, &Request::analysis(SearchLimits::nodes(5000)), &mut samples);
            assert!(samples.0.len() > 20, "{}", samples.0.len());

            let evaluator = engine.evaluator(rule);
            for SampledPosition { line, value } in samples.0 {
                let mut board = root.clone();
                line.into_iter().for_each(|cell| board.play(cell));
                let position = evaluator.position(&board);
                assert_eq!(AccumulatorStack::new(&evaluator, &position).value(&position), value);
            }
        }
    }

    #[test]
    fn level_positions_are_picked_most() {
        let sample = |moves: usize, points: i32| SampledPosition {
            line: vec![Cell::new(0, 0); moves],
            value: Score::estimate(points),
        };
        let samples = SampledPositions(vec![sample(0, 0), sample(1, 600), sample(2, -600)]);
        let (mut random, mut picks) = (Random::new(1), [0; 3]);
        for _ in 0..6000 {
            picks[samples.pick_line(&mut random).unwrap().len()] += 1;
        }
        assert_eq!(picks.map(|count| (count + 500) / 1000), [4, 1, 1]);
        assert_eq!(SampledPositions::default().pick_line(&mut random), None);
    }
}
