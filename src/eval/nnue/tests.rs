//! Compares the incremental update with a refresh, and each instruction set with the portable code.

use super::*;
use crate::eval::samples::fixed_weights;
use crate::eval::{AccumulatorStack, Evaluator, Score};
use crate::game::samples::random_board;
use crate::game::{Board, Cell, Rule, Size};
use crate::position::{Duty, LineTable, Plane, Position};
use crate::util::{Instructions, Portable, Random, checksum, using};

/// A network of random 16-bit weights, shifted right by `spare_bits`. With a small shift, most are
/// clamped to their limits, where the sums come nearest to overflowing.
fn random_evaluator(rule: Rule, spare_bits: u32, random: &mut Random) -> Evaluator {
    let mut row = |_| Vector(std::array::from_fn(|_| random.next() as i16 >> spare_bits));
    let rows = (0..Layout::of(rule).rows()).map(&mut row).collect();
    let mut weights = fixed_weights(rule);
    weights.network = Some(StoredNnue::new(rule, rows).unwrap());
    Evaluator::new(rule, &weights)
}

fn for_each_evaluator(check: impl Fn(&Evaluator, &mut Random)) {
    let mut random = Random::new(1);
    for rule in Rule::ALL {
        check(&Evaluator::new(rule, &fixed_weights(rule)), &mut random);
        for spare_bits in [0, 10] {
            check(&random_evaluator(rule, spare_bits, &mut random), &mut random);
        }
    }
}

fn outputs(stack: &mut AccumulatorStack, position: &Position) -> (Score, Vec<u8>) {
    let mut scores = Plane::ZERO;
    stack.score_moves(position, &Duty::Free, 40, &mut scores);
    (stack.value(position), scores.rows().to_vec())
}

fn fresh_outputs(evaluator: &Evaluator, board: &Board) -> (Score, Vec<u8>) {
    let position = evaluator.position(board);
    outputs(&mut AccumulatorStack::new(evaluator, &position), &position)
}

#[test]
fn lazy_updates_agree_with_a_fresh_accumulator() {
    for_each_evaluator(|evaluator, random| {
        for _ in 0..4 {
            let mut board = random_board(random, evaluator.rule(), 22, 20);
            let mut position = evaluator.position(&board);
            let mut stack = AccumulatorStack::new(evaluator, &position);
            for _ in 0..120 {
                let free: Vec<Cell> = board.free_cells().collect();
                match random.pick(&free) {
                    Some(cell) if position.ply() == 0 || random.percent_chance(60) => {
                        position.play(cell);
                        board.play(cell);
                    }
                    _ => {
                        position.undo();
                        board.undo();
                    }
                }
                if random.percent_chance(30) {
                    assert_eq!(outputs(&mut stack, &position), fresh_outputs(evaluator, &board));
                }
            }
        }
    });
}

/// What each kernel gives for a position that is one move on from `before`.
fn results(
    cpu: impl lanes::Lanes,
    network: &Nnue,
    before: &Accumulator,
    position: &Position,
) -> (Accumulator, Output, Vec<i32>) {
    let (mut accumulator, weights) = (*before, network.serving(position));
    kernels::update(cpu, &network.features, before, position.changes_from(0), &mut accumulator);
    assert_eq!(accumulator, kernels::refresh(cpu, &network.features, position));
    let output = kernels::output(cpu, weights, &accumulator, position, Score::estimate(-4000));
    let mut corrections = Vec::new();
    let collect = |_, correction| corrections.push(correction);
    kernels::rescore(cpu, weights, &output, position, position.free_cells(), collect);
    (accumulator, output, corrections)
}

#[test]
fn all_instructions_give_the_portable_results() {
    for_each_evaluator(|evaluator, random| {
        let network = evaluator.network.as_ref().unwrap();
        for _ in 0..20 {
            let board = random_board(random, evaluator.rule(), 22, 40);
            let mut position = evaluator.position(&board);
            let before = network.refresh(&position);
            position.play(random.pick(&board.free_cells().collect::<Vec<_>>()).unwrap());

            let portable = results(Portable, network, &before, &position);
            for instructions in Instructions::available() {
                let found = using!(instructions, |cpu| results(cpu, network, &before, &position));
                assert_eq!(found, portable, "{instructions:?}");
            }
        }
    });
}

#[test]
fn turning_the_board_over_leaves_the_value_alone() {
    let mut random = Random::new(2);
    for rule in Rule::ALL {
        let evaluator = random_evaluator(rule, 10, &mut random);
        let mut cells: Vec<Cell> = Size::FIFTEEN.cells().collect();
        let moves: Vec<Cell> =
            (0..30).map(|_| cells.swap_remove(random.below(cells.len()))).collect();
        let value = |turn: fn(&Cell) -> Cell| {
            let mut board = Board::new(Size::FIFTEEN, rule);
            moves.iter().map(turn).for_each(|cell| board.play(cell));
            fresh_outputs(&evaluator, &board).0
        };
        assert_eq!(value(|&cell| cell), value(|cell| Cell::new(cell.y(), cell.x())));
        assert_eq!(value(|&cell| cell), value(|cell| Cell::new(14 - cell.x(), cell.y())));
    }
}

/// A file identifies a row only by its place, so renumbering the lines would break stored networks.
#[test]
fn lines_keep_their_numbers() {
    let numbering = |rule: Rule| {
        let features = LineTable::of(rule).described_features().map(|described| described.feature);
        let views = features.flat_map(|feature| [feature.own, feature.theirs]);
        let spans = views.flat_map(|view| [view.own, view.free, view.enemy]);
        (Layout::of(rule).features, checksum(&spans.flat_map(u16::to_le_bytes).collect::<Vec<_>>()))
    };
    let caro = (14_982, 2_342_389_512);
    let pinned =
        [(1694, 3_602_414_253), (7338, 3_606_435_636), (14_520, 3_429_811_161), caro, caro];
    assert_eq!(Rule::ALL.map(numbering), pinned);
    assert_eq!(Part::HEAD_ROWS, 3482);
}
