use super::floats::Floats;
use super::forward::Side;
use super::gradient::Backprop;
use super::sample::Sample;
use super::*;
use crate::eval::nnue::{Layout, Part};
use crate::eval::{AccumulatorStack, POLICY_PER_NAT, Score, shortlist};
use crate::game::samples::random_board;
use crate::game::{Board, Rule};
use crate::lab::train::targets::Step;
use crate::position::{Duty, Plane};
use crate::util::Random;

/// The embedded network, with every weight off the grid that quantising rounds to.
fn shaken_model(rule: Rule, random: &mut Random) -> Model {
    let mut model = Model::new(rule, Weights::embedded(rule).network.as_ref(), 1);
    for term in &mut model.terms {
        term.value.0.fill_with(|| (random.below(2001) as f32 - 1000.0) / 500_000.0);
    }
    model.rebuild_rows();
    model
}

/// The sample of a board whose best move is the tables' favourite.
fn sample_of(board: &Board, evaluator: &Evaluator, sampler: &Sampler) -> Sample {
    let (position, mut scores) = (evaluator.position(board), Plane::ZERO);
    evaluator.score_moves(&position, &Duty::Free, &mut scores);
    let best = scores.highest().0;
    let step = Step { played: best, best: Some(best), win_chance: Some(0.7) };
    sampler.sample(&position, &Duty::Free, &step)
}

#[test]
fn the_quantised_network_agrees_with_the_float_one() {
    let mut random = Random::new(1);
    for rule in Rule::ALL {
        let (model, mut weights) = (shaken_model(rule, &mut random), Weights::embedded(rule));
        weights.network = Some(model.quantised());
        let evaluator = Evaluator::new(rule, &weights);
        let sampler = Sampler::new(rule, &evaluator);
        let (mut errors, mut corrections) = (0, 0);
        for _ in 0..100 {
            let board = random_board(&mut random, rule, 22, 15);
            let (position, sample) =
                (evaluator.position(&board), sample_of(&board, &evaluator, &sampler));
            let side = Side::new(model.rows(), Layout::of(rule), board.to_move);
            let activity = side.activity(&sample, &mut Vec::new());
            let mut stack = AccumulatorStack::new(&evaluator, &position);

            let points = side.value(&sample, &activity) * Score::POINTS_PER_NAT as f32;
            errors += (Score::estimate(points.round() as i32) - stack.value(&position)).abs();
            corrections += (stack.value(&position) - evaluator.value(&position)).abs();

            let (mut by_tables, mut by_stack) = (Plane::ZERO, Plane::ZERO);
            evaluator.score_moves(&position, &Duty::Free, &mut by_tables);
            stack.score_moves(&position, &Duty::Free, sample::SHORTLIST_GAP, &mut by_stack);
            let candidates = &sample.choice.as_ref().unwrap().shortlist;
            for (cell, candidate) in
                shortlist(&by_tables, sample::SHORTLIST_GAP).iter().zip(candidates)
            {
                let score = side.score(candidate, &side.query(&activity)).1 * POLICY_PER_NAT as f32;
                assert!((score.clamp(1.0, 255.0) - f32::from(by_stack[cell])).abs() < 2.0);
            }
        }
        assert!(
            errors < 500 && corrections > 10 * errors,
            "{errors} and {corrections} points in all"
        );
    }
}

#[test]
fn the_gradients_are_those_of_the_loss() {
    let (mut random, rule) = (Random::new(2), Rule::Renju);
    let (model, evaluator) = (shaken_model(rule, &mut random), Evaluator::embedded(rule));
    let sampler = Sampler::new(rule, &evaluator);
    let boards = (0..8).map(|_| random_board(&mut random, rule, 12, 15));
    let samples: Vec<Sample> =
        boards.map(|board| sample_of(&board, &evaluator, &sampler)).collect();
    let gradient = |rows: &[Floats]| {
        let mut gradient = Backprop::new(Layout::of(rule));
        gradient.add(&samples, rows, Layout::of(rule));
        gradient
    };
    let gradients = gradient(model.rows()).gradients;
    let layout = Layout::of(rule);
    let head = layout.head(samples[0].mover).start;
    let parts = Part::ALL.map(|part| head + part.range().start..head + part.range().end);
    for part in parts.into_iter().chain(std::iter::once(0..layout.features)) {
        let norm = gradients[part.clone()].iter().map(|row| row.dot(*row)).sum::<f32>().sqrt();
        let loss_after = |step: f32| {
            let mut rows = model.rows().to_vec();
            part.clone().for_each(|row| rows[row] += gradients[row] * (step / norm));
            gradient(&rows).loss.total(gradient::CHOICE_WEIGHT) as f32
        };
        let measured = (loss_after(0.002) - loss_after(-0.002)) / 0.004;
        assert!((measured / norm - 1.0).abs() < 0.05, "{part:?}: {measured}, not {norm}");
    }
}

#[test]
fn a_checkpoint_restores_the_whole_state_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (output, rule) = (folder.path().join("out"), Rule::Freestyle);
    let gradients = vec![Floats([0.25; _]); Layout::of(rule).rows()];
    let (mut steady, mut resumed) = (Model::new(rule, None, 1), Model::new(rule, None, 1));
    let checkpoint = Checkpoint::beside(&output, 7);
    assert_eq!(checkpoint.resume(&mut resumed).unwrap(), 0);
    steady.step(gradients.clone(), 10, 1.0);
    checkpoint.save(&steady, 3).unwrap();
    assert_eq!(checkpoint.resume(&mut resumed).unwrap(), 3);
    steady.step(gradients.clone(), 10, 0.5);
    resumed.step(gradients.clone(), 10, 0.5);
    assert!(steady.rows() == resumed.rows());

    assert!(Checkpoint::beside(&output, 8).resume(&mut resumed).is_err());
    let path = folder.path().join("out.checkpoint");
    let bytes = std::fs::read(&path).unwrap();
    for length in [0, 5, 9, bytes.len() - 1] {
        std::fs::write(&path, &bytes[..length]).unwrap();
        assert!(checkpoint.resume(&mut resumed).is_err());
    }
}
