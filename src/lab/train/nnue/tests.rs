use super::checkpoint::Progress;
use super::floats::Floats;
use super::forward::SideWeights;
use super::gradient::Backprop;
use super::model::Model;
use super::sample::{Sample, Sampler};
use super::*;
use crate::eval::nnue::{Layout, Part};
use crate::eval::samples::fixed_weights;
use crate::eval::weights_migration::ShortHead;
use crate::eval::{AccumulatorStack, POLICY_PER_NAT, Score, risk_by_tension, shortlist};
use crate::game::samples::random_board;
use crate::game::{Board, Rule};
use crate::lab::train::targets::Step;
use crate::position::{Duty, Plane};
use crate::util::{Random, checksum};

/// A trained network, with every weight nudged so that quantising has to round it.
fn perturbed_model(rule: Rule, random: &mut Random) -> Model {
    let mut model = Model::new(rule, fixed_weights(rule).network.as_ref(), 1);
    for term in &mut model.terms {
        term.value.0.fill_with(|| (random.below(2001) as f32 - 1000.0) / 500_000.0);
    }
    model.rebuild_rows();
    model
}

/// The sample of a board whose best move is the classical policy's first choice.
fn sample_of(board: &Board, evaluator: &Evaluator, sampler: &Sampler) -> Sample {
    let (position, mut scores) = (evaluator.position(board), Plane::ZERO);
    evaluator.score_moves(&position, &Duty::Free, &mut scores);
    let best = scores.highest().0;
    // No value falls short of a win, so the risk's target does not move with the weights.
    let score = Some(Score::win_in(9));
    let step = Step { played: best, best: Some(best), win_chance: Some(0.7), score };
    sampler.sample(&position, &Duty::Free, &step)
}

#[test]
fn quantising_takes_the_nearest_fixed_point_number() {
    let model = perturbed_model(Rule::Renju, &mut Random::new(1));
    for (&float, &fixed) in model.rows().iter().zip(model.quantised().rows()) {
        let errors = float.zip(fixed.into(), |float, fixed| (float - fixed).abs());
        assert!(errors.0.iter().all(|&error| error <= 0.5 / floats::ONE), "{fixed:?}");
    }
}

#[test]
fn the_quantised_network_agrees_with_the_float_one() {
    let mut random = Random::new(1);
    for rule in Rule::ALL {
        let mut weights = fixed_weights(rule);
        weights.network = Some(perturbed_model(rule, &mut random).quantised());
        // Both get the same rounded weights, so that only their arithmetic can differ.
        let model = Model::new(rule, weights.network.as_ref(), 1);
        let evaluator = Evaluator::new(rule, &weights);
        let sampler = Sampler::new(rule, &evaluator);
        let (mut errors, mut corrections, mut move_errors) = (0, 0, Vec::new());
        let mut worst_risk = 0.0_f32;
        for _ in 0..100 {
            let board = random_board(&mut random, rule, 22, 15);
            let (position, sample) =
                (evaluator.position(&board), sample_of(&board, &evaluator, &sampler));
            let side = SideWeights::new(model.rows(), Layout::of(rule), board.to_move);
            let activations = side.activations(&sample, &mut Vec::new());
            let mut stack = AccumulatorStack::new(&evaluator, &position);

            let points = side.value(&sample, &activations) * Score::POINTS_PER_NAT as f32;
            errors += (Score::estimate(points.round() as i32) - stack.value(&position)).abs();
            corrections += (stack.value(&position) - evaluator.value(&position)).abs();
            let risk = side.risk(&sample, &activations) * Score::POINTS_PER_NAT as f32;
            let by_engine = risk_by_tension(&position) + stack.value_and_extra_risk(&position).1;
            worst_risk = worst_risk.max((risk - by_engine as f32).abs());

            let (mut classical, mut by_stack) = (Plane::ZERO, Plane::ZERO);
            evaluator.score_moves(&position, &Duty::Free, &mut classical);
            stack.score_moves(&position, &Duty::Free, sample::SHORTLIST_GAP, &mut by_stack);
            let candidates = &sample.choice.as_ref().unwrap().shortlist;
            for (cell, candidate) in
                shortlist(&classical, sample::SHORTLIST_GAP).iter().zip(candidates)
            {
                let score =
                    side.score(candidate, &side.query(&activations)).1 * POLICY_PER_NAT as f32;
                move_errors.push((score.clamp(1.0, 255.0) - f32::from(by_stack[cell])).abs());
            }
        }
        assert!(errors < 300 && corrections > 100 * errors, "{errors} and {corrections} points");
        assert!(worst_risk < 1.0, "{rule:?}: {worst_risk}");
        // Rounding a move's score to a whole number alone costs a quarter of a point on average.
        let mean = move_errors.iter().sum::<f32>() / move_errors.len() as f32;
        let worst = move_errors.into_iter().fold(0.0, f32::max);
        assert!(mean < 0.25 && worst < 2.0, "{rule:?}: {mean} on average, and {worst} at worst");
    }
}

#[test]
fn the_gradients_are_those_of_the_loss() {
    let (mut random, rule) = (Random::new(2), Rule::Renju);
    let (model, evaluator) =
        (perturbed_model(rule, &mut random), Evaluator::new(rule, &fixed_weights(rule)));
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
            gradient(&rows).loss.total(gradient::CHOICE_WEIGHT, gradient::RISK_WEIGHT) as f32
        };
        let measured = (loss_after(0.002) - loss_after(-0.002)) / 0.004;
        assert!((measured / norm - 1.0).abs() < 0.05, "{part:?}: {measured}, not {norm}");
    }
}

fn args_writing_to(folder: &tempfile::TempDir) -> Args {
    let output = folder.path().join("out");
    let words = ["train", "--network", "--epochs", "4", "--output", output.to_str().unwrap()];
    let command = <Args as clap::Args>::augment_args(clap::Command::new("train"));
    clap::FromArgMatches::from_arg_matches(&command.get_matches_from(words)).unwrap()
}

fn released_weights() -> Vec<u8> {
    include_bytes!("../../../../weights/version-2/freestyle.weights").to_vec()
}

fn step(progress: &mut Progress) {
    let gradients = vec![Floats([0.25; _]); Layout::of(Rule::Freestyle).rows()];
    progress.model.step(gradients, 10, 1.0);
}

#[test]
fn a_checkpoint_restores_the_whole_state_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let args = args_writing_to(&folder);
    let checkpoint = Checkpoint::beside_output(&args, [7].into_iter());
    let (then, now) = (fixed_weights(Rule::Standard), || fixed_weights(Rule::Freestyle));
    let mut steady = checkpoint.resume(then).unwrap();
    assert_eq!(std::mem::replace(&mut steady.epochs_done, 3), 0);
    step(&mut steady);
    checkpoint.save(&steady).unwrap();
    let path = folder.path().join("out.checkpoint");
    assert!(weights_of_checkpoint(&path, &args).unwrap() == steady.weights());

    let mut resumed = checkpoint.resume(now()).unwrap();
    step(&mut steady);
    step(&mut resumed);
    assert!(resumed.epochs_done == 3 && steady.model.rows() == resumed.model.rows());

    assert!(Checkpoint::beside_output(&args, [8].into_iter()).resume(now()).is_err());
    let bytes = std::fs::read(&path).unwrap();
    for length in [0, 5, 9, bytes.len() - 1] {
        std::fs::write(&path, &bytes[..length]).unwrap();
        assert!(checkpoint.resume(now()).is_err());
    }
}

#[test]
fn a_checkpoint_of_version_one_goes_on_from_the_weights_embedded_at_its_time() {
    let folder = tempfile::tempdir().unwrap();
    let args = args_writing_to(&folder);
    let mut saved = Progress::new(Weights::from_bytes(&released_weights()).unwrap(), &args);
    step(&mut saved);
    let terms = keep_first_terms(&mut saved, 5768);
    let fingerprint =
        checksum(&[&released_weights(), b"freestyle 4 1\x07\0\0\0".as_slice()].concat());
    let body = [[fingerprint, 2, 1].map(u32::to_le_bytes).as_flattened(), &terms].concat();
    assert_resumes(&folder, b"FFCP\x01", &body, &saved);
}

#[test]
fn a_checkpoint_of_version_two_goes_on_with_untrained_supports() {
    let folder = tempfile::tempdir().unwrap();
    let start = Weights::from_bytes(&released_weights()).unwrap();
    let file = ShortHead::BeforeSupports.file_of(&start);
    assert_eq!((file[4], file.len()), (3, 305_197));
    let mut saved = Progress::new(start, &args_writing_to(&folder));
    step(&mut saved);
    let terms = keep_first_terms(&mut saved, 5769);
    let fingerprint = checksum(&[&file, b"freestyle 4 1\x07\0\0\0".as_slice()].concat());
    let words = [fingerprint, 2, 1, file.len() as u32].map(u32::to_le_bytes);
    assert_resumes(&folder, b"FFCP\x02", &[words.as_flattened(), &file, &terms].concat(), &saved);
}

/// Resets the terms of the parts that an old version lacked, and returns the bytes of the others.
fn keep_first_terms(progress: &mut Progress, count: usize) -> Vec<u8> {
    progress.model.terms[count..].fill(term::Term::new(Floats::ZERO));
    progress.model.rebuild_rows();
    let terms = progress.model.terms[..count].iter();
    let rows = terms.flat_map(|term| [term.value, term.mean_gradient, term.mean_square]);
    rows.flat_map(|row| row.0).flat_map(f32::to_le_bytes).collect()
}

/// Checks that a checkpoint with this beginning and body holds `saved`, after two epochs.
fn assert_resumes(folder: &tempfile::TempDir, mark: &[u8], body: &[u8], saved: &Progress) {
    let (args, path) = (args_writing_to(folder), folder.path().join("out.checkpoint"));
    std::fs::write(&path, [mark, body, &checksum(body).to_le_bytes()].concat()).unwrap();
    let checkpoint = Checkpoint::beside_output(&args, [7].into_iter());
    let resumed = checkpoint.resume(fixed_weights(Rule::Standard)).unwrap();
    assert!(resumed.epochs_done == 2 && resumed.model.rows() == saved.model.rows());
    assert!(weights_of_checkpoint(&path, &args).unwrap() == saved.weights());
}
