//! Tests of the search against slow reference implementations, on seeded random boards under every
//! rule.

use super::*;
use crate::analysis::level::Strength;
use crate::game::samples::random_board;
use crate::game::{Rule, Size, notation, referee};
use crate::position::Duty;
use crate::search::control::Team;
use crate::search::{Pv, Request, SearchLimits, Unobserved, fixed_weights};
use crate::system::Native;
use crate::util::Random;

const NO_LIMITS: SearchLimits = SearchLimits { clock: None, depth: None, nodes: None };

/// Runs `work` on a new searcher with an empty transposition table.
fn with_searcher<T>(
    board: &Board,
    evaluator: &Evaluator,
    parameters: Parameters,
    limits: SearchLimits,
    work: impl FnOnce(&mut Searcher) -> T,
) -> T {
    let (mut table, team, mut observer) =
        (TranspositionTable::default(), Team::new(&Native), Unobserved);
    table.prepare(10_000, 1 << 20);
    let control = SearchControl::new(limits, board, &team, &mut observer);
    work(&mut Searcher::new(
        Shared { board, evaluator, table: &table, barred: &BarredMoves::new(), parameters },
        control,
        &mut Histories::new(),
    ))
}

/// Plain minimax over every legal move. It shares only the VCF with the real search.
fn minimax(searcher: &mut Searcher, plies: i32) -> Score {
    let ply = searcher.ply();
    if let Some(win) = searcher.position.quick_win() {
        return Score::win_in(ply + win.plies());
    }
    if searcher.position.is_full() {
        return Score::DRAW;
    }
    let is_forced = searcher.position.faces_four();
    if plies <= 0 && !is_forced {
        let win = searcher.win_by_fours(searcher.parameters.quiescence_scope());
        return win.unwrap_or_else(|| searcher.accumulators.value(&searcher.position));
    }
    let mut best = Score::loss_in(ply + 2);
    for cell in searcher.position.free_cells().iter() {
        if !searcher.position.is_banned(cell) {
            searcher.play(cell);
            best = best.max(-minimax(searcher, plies - 1));
            searcher.position.undo();
        }
    }
    best
}

/// Drops the distance from a win or a loss. A duty gives only an upper bound on the plies to a
/// loss, so the search and minimax may disagree on the distance.
fn without_distance(score: Score) -> Score {
    score.clamp(-Score::LIKELY_WIN, Score::LIKELY_WIN)
}

#[test]
fn without_pruning_the_search_is_minimax() {
    let mut random = Random::new(1);
    for rule in Rule::ALL {
        let evaluator = fixed_weights::evaluator(rule);
        let mut estimates = 0;
        for _ in 0..30 {
            let board = random_board(&mut random, rule, 7, 70);
            let goes_on = |&cell: &Cell| referee::winning_line(&board, cell).is_none();
            let Some(first) = referee::legal_moves(&board).find(goes_on) else { continue };
            for plies in 1..=3 {
                let (alpha, beta) = (-Score::INFINITY, Score::INFINITY);
                let node = Node { kind: NodeKind::Pv, depth: Depth::plies(plies), alpha, beta };
                let [found, right] =
                    with_searcher(&board, &evaluator, Parameters::exact(), NO_LIMITS, |searcher| {
                        searcher.play(first);
                        [searcher.search(node), minimax(searcher, plies)].map(without_distance)
                    });
                assert_eq!(found, right, "{board:?}");
                estimates += usize::from(found.is_estimate());
            }
        }
        assert!(estimates > 75, "{rule}: {estimates}");
    }
}

#[test]
fn every_move_outside_the_duty_against_fours_loses() {
    let mut random = Random::new(4);
    for rule in Rule::ALL {
        let (evaluator, mut engine, mut checked) =
            (fixed_weights::evaluator(rule), fixed_weights::engine(rule), 0);
        while checked < 60 {
            let board = random_board(&mut random, rule, 12, 50);
            let mut position = evaluator.position(&board);
            if position.duty() != Duty::Free || position.quick_win().is_some() {
                continue;
            }
            let duty = with_searcher(&board, &evaluator, Parameters::of(rule), NO_LIMITS, |it| {
                it.vcf.duty(&mut it.position, &mut it.control, it.parameters.quiescence_scope())
            });
            let Duty::Defend { moves, .. } = duty else { continue };
            checked += 1;
            for cell in referee::legal_moves(&board).filter(|&cell| !moves.contains(cell)) {
                assert!(
                    engine.search_nodes(&board.after(cell), 20_000).best().score.is_win(),
                    "{cell} {board:?}"
                );
            }
        }
    }
}

#[test]
fn every_search_gives_legal_lines_down_to_the_last_cell() {
    let mut random = Random::new(3);
    for rule in Rule::ALL {
        let mut engine = fixed_weights::engine(rule);
        for _ in 0..12 {
            let mut board = random_board(&mut random, rule, 9, 30);
            while !board.is_full() {
                let legal: Vec<Cell> = referee::legal_moves(&board).collect();
                let excluded: Vec<Cell> =
                    legal.iter().copied().filter(|_| random.percent_chance(30)).collect();
                let limits = SearchLimits::nodes(1 + random.below(600) as u64);
                let request =
                    Request { lines: 1 + random.below(3), excluded, ..Request::play(limits) };
                let strength: Strength =
                    random.pick(&["0", "40", "100", "100"]).unwrap().parse().unwrap();
                let report =
                    strength.search(&mut engine, &board, &request, &mut random, &mut Unobserved);
                for line in &report.lines {
                    let cell = line.first_move();
                    assert!(board.is_free(cell) && (legal.is_empty() || legal.contains(&cell)));
                    assert!(!request.excluded.contains(&cell) || request.excluded == legal);
                }
                board.play(report.best().first_move());
            }
        }
    }
}

fn opening() -> Board {
    let moves = notation::read_moves("e5f7h6d8g9", Size::FIFTEEN).unwrap();
    Board::from_moves(Size::FIFTEEN, Rule::Standard, &moves).unwrap()
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_result_every_time() {
    let [first, second] =
        [(); 2].map(|()| fixed_weights::engine(Rule::Standard).search_nodes(&opening(), 30_000));
    assert_eq!(
        (&first.lines, first.nodes, first.depth),
        (&second.lines, second.nodes, second.depth)
    );
    assert_eq!(first.nodes, 30_000);
}

#[test]
fn several_lines_begin_differently_and_come_best_first() {
    let request = Request {
        lines: 4,
        ..Request::analysis(SearchLimits { depth: Some(6), ..SearchLimits::default() })
    };
    let mut engine = fixed_weights::engine(Rule::Standard);
    engine.threads = 3;
    let lines = engine.search(&opening(), &request, &mut Unobserved).lines;
    let firsts: std::collections::HashSet<Cell> = lines.iter().map(Pv::first_move).collect();
    assert_eq!(firsts.len(), 4);
    assert!(lines.is_sorted_by_key(|line| -line.score));
}

#[test]
fn a_move_refuted_just_before_the_stop_goes_last_in_a_list_of_all_moves() {
    let (board, limits) = (opening(), SearchLimits::nodes(1));
    let evaluator = fixed_weights::evaluator(board.rule);
    let lines_with = |refuted: CellSet| {
        with_searcher(&board, &evaluator, Parameters::of(board.rule), limits, |searcher| {
            searcher.refuted = refuted;
            searcher.deepen(&Request { lines: Size::MAX_AREA, ..Request::analysis(limits) }).lines
        })
    };
    let best = lines_with(CellSet::EMPTY)[0].first_move();
    let lines = lines_with(CellSet::single(best));
    assert_eq!(lines.len(), 220);
    assert_eq!((lines[219].first_move(), lines[219].score), (best, -Score::LIKELY_WIN));
}
