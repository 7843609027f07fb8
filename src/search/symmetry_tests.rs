//! Searches for several lines in symmetric positions, where twin moves share one line.

use std::collections::BTreeSet;

use super::control::{SearchControl, Team};
use super::vcf::{Scope, Vcf};
use super::{
    Engine, Observer, Pv, Report, Request, RootEvent, SearchLimits, Unobserved, fixed_weights,
};
use crate::eval::Score;
use crate::game::samples::{board_of, picture, random_board};
use crate::game::{Board, Cell, Rule, Size, Stone, Symmetry, notation, referee};
use crate::system::Native;
use crate::util::Random;

const ALL: usize = Size::MAX_AREA;
/// This position is symmetric about the h-file.
const ON_ONE_FILE: &str = "15 renju h8h9h10h7";

fn cells(names: &str) -> Vec<Cell> {
    notation::read_moves(names, Size::FIFTEEN).unwrap()
}

fn request(lines: usize, nodes: u64) -> Request {
    Request { lines, ..Request::analysis(SearchLimits::nodes(nodes)) }
}

fn search(board: &Board, request: &Request) -> Vec<Pv> {
    fixed_weights::engine(board.rule).search(board, request, &mut Unobserved).lines
}

fn first_moves(lines: &[Pv]) -> BTreeSet<Cell> {
    lines.iter().map(Pv::first_move).collect()
}

/// The number of sets of twins that the cells belong to.
fn count_sets(board: &Board, cells: impl IntoIterator<Item = Cell>) -> usize {
    cells.into_iter().map(|cell| board.twins(cell).min()).collect::<BTreeSet<_>>().len()
}

#[track_caller]
fn assert_distinct(board: &Board, lines: &[Pv], count: usize) {
    assert_eq!((lines.len(), count_sets(board, first_moves(lines))), (count, count), "{lines:?}");
    assert!(lines.is_sorted_by_key(|line| -line.score), "{lines:?}");
}

/// Asserts that each allowed move has one line, and that the lines of twins mirror each other.
#[track_caller]
fn assert_complete(board: &Board, lines: &[Pv], excluded: &[Cell]) {
    let allowed: BTreeSet<Cell> =
        referee::legal_moves(board).filter(|cell| !excluded.contains(cell)).collect();
    assert_eq!((lines.len(), &first_moves(lines)), (allowed.len(), &allowed), "{board:?}");
    assert!(lines.is_sorted_by_key(|line| -line.score), "{lines:?}");
    let size = board.size();
    let keeps_stones =
        |it: &Symmetry| size.cells().all(|at| board.stone(it.apply(size, at)) == board.stone(at));
    let symmetries: Vec<Symmetry> = Symmetry::all(size).filter(keeps_stones).collect();
    for line in lines {
        let twins: Vec<Cell> = board.twins(line.first_move()).collect();
        for other in lines.iter().filter(|other| twins.contains(&other.first_move())) {
            let maps_line = |it: &Symmetry| {
                line.moves.iter().map(|&cell| it.apply(size, cell)).eq(other.moves.iter().copied())
            };
            assert!(line.score == other.score, "{line:?} {other:?}");
            assert!(symmetries.iter().any(maps_line), "{line:?} {other:?}");
        }
    }
}

/// Symmetric boards, each with the number of sets of twins among its legal moves.
fn symmetric_boards() -> Vec<(Board, usize)> {
    let with_dead_stones = picture(Rule::Freestyle, "#.....# ....... ...X... ...O... .......").0;
    vec![
        (board_of(ON_ONE_FILE), 116),
        // A diagonal, a half turn, and all eight symmetries of the square.
        (board_of("15 standard h8i9"), 118),
        (board_of("15 freestyle g8g6i8i10"), 111),
        (board_of("15 renju h8"), 35),
        (Board::new(Size::FIFTEEN, Rule::Freestyle), 36),
        (Board::new("6".parse().unwrap(), Rule::Caro), 6),
        (Board::new("8x5".parse().unwrap(), Rule::Standard), 12),
        (board_of("9x7 freestyle e4"), 19),
        (with_dead_stones, 17),
    ]
}

#[test]
fn the_best_lines_include_no_twins() {
    let board = board_of(ON_ONE_FILE);
    assert_distinct(&board, &search(&board, &request(10, 30_000)), 10);
    for (board, _) in symmetric_boards() {
        assert_distinct(&board, &search(&board, &request(5, 10_000)), 5);
    }
}

#[test]
fn asking_for_all_moves_lists_each_twin_with_the_mirrored_line() {
    for (board, _) in symmetric_boards() {
        for nodes in [1, 10_000] {
            assert_complete(&board, &search(&board, &request(ALL, nodes)), &[]);
        }
    }
}

#[test]
fn twins_are_listed_only_if_the_count_covers_every_legal_move() {
    for (board, sets) in symmetric_boards() {
        let legal = referee::legal_moves(&board).count();
        assert_eq!(count_sets(&board, referee::legal_moves(&board)), sets);
        for count in [sets, sets + 1, legal - 1] {
            assert_distinct(&board, &search(&board, &request(count, 2000)), sets);
        }
        assert_complete(&board, &search(&board, &request(legal, 2000)), &[]);
    }
}

#[derive(Default)]
struct Recorder {
    tried: BTreeSet<Cell>,
    reports: Vec<Report>,
}

impl Observer for Recorder {
    fn depth_finished(&mut self, report: &Report) {
        self.reports.push(report.clone());
    }

    fn root_event(&mut self, event: RootEvent) {
        if let RootEvent::Trying(cell) = event {
            self.tried.insert(cell);
        }
    }
}

/// Asks for all moves to depth 3, and records what the search does.
fn record(engine: &mut Engine, board: &Board) -> Recorder {
    let limits = SearchLimits { depth: Some(3), ..SearchLimits::default() };
    let mut recorder = Recorder::default();
    engine.search(board, &Request { lines: ALL, ..Request::analysis(limits) }, &mut recorder);
    recorder
}

#[test]
fn one_move_of_each_set_is_searched_and_every_iteration_reports_all() {
    let board = board_of("15 renju h8");
    let Recorder { tried, reports } = record(&mut fixed_weights::engine(board.rule), &board);
    assert_eq!((tried.len(), count_sets(&board, tried), reports.len()), (35, 35, 3));
    reports.iter().for_each(|report| assert_complete(&board, &report.lines, &[]));
}

#[test]
fn several_threads_list_no_twins_either() {
    let board = board_of(ON_ONE_FILE);
    let mut engine = fixed_weights::engine(board.rule);
    engine.threads = 3;
    let limits = SearchLimits { depth: Some(4), ..SearchLimits::default() };
    let request = Request { lines: 6, ..Request::analysis(limits) };
    assert_distinct(&board, &engine.search(&board, &request, &mut Unobserved).lines, 6);
}

#[test]
fn the_twin_of_an_excluded_move_is_still_a_candidate() {
    let board = board_of("15 renju h8");
    for excluded in [cells("g7"), cells("g7i7g9"), cells("i9h7")] {
        let lines = search(&board, &Request { excluded: excluded.clone(), ..request(35, 3000) });
        assert_distinct(&board, &lines, 35);
        assert!(excluded.iter().all(|cell| !first_moves(&lines).contains(cell)));
        let lines = search(&board, &Request { excluded: excluded.clone(), ..request(ALL, 3000) });
        assert_complete(&board, &lines, &excluded);
    }
    let whole_set = Request { excluded: cells("g7i7g9i9"), ..request(35, 3000) };
    assert_distinct(&board, &search(&board, &whole_set), 34);
}

#[test]
fn a_dead_stone_breaks_the_symmetry() {
    let mut board = board_of("7 freestyle d4");
    board.put(Cell::new(1, 0), Stone::Dead);
    assert_eq!(record(&mut fixed_weights::engine(board.rule), &board).tried.len(), 47);
}

#[test]
fn a_barred_move_breaks_the_symmetry_if_the_search_can_meet_it_and_not_its_image() {
    let board = board_of("7 freestyle d4");
    let moves_searched = |bars: &[(&str, &str)]| {
        let mut engine = fixed_weights::engine(board.rule);
        for (position, cell) in bars {
            engine.bar(&board_of(position), cells(cell)[0], true);
        }
        record(&mut engine, &board).tried.len()
    };
    assert_eq!(moves_searched(&[]), 9);
    assert_eq!(moves_searched(&[("7 freestyle d4d3", "c3")]), 48);
    // Each of these leaves the reflection in the d-file.
    assert_eq!(moves_searched(&[("7 freestyle d4d3", "d2")]), 27);
    assert_eq!(moves_searched(&[("7 freestyle d4c3", "c4"), ("7 freestyle d4e3", "e4")]), 27);
    // The search meets none of these below the root.
    for position in ["7 freestyle d4", "7 freestyle a2d3", "9 freestyle d4d3", "7 renju d4d3"] {
        assert_eq!(moves_searched(&[(position, "c3")]), 9, "{position}");
    }
}

/// A random board with its left half mirrored onto its right half.
fn mirrored_board(random: &mut Random, rule: Rule) -> Board {
    let source = random_board(random, rule, 15, 45);
    let mut board = Board::new(source.size(), rule);
    for &cell in source.moves() {
        let image = Cell::new(source.size().width() - 1 - cell.x(), cell.y());
        if cell.x() + 1 < image.x() {
            [cell, image].into_iter().for_each(|it| board.put(it, source.stone(cell).unwrap()));
        }
    }
    board
}

/// The best scores of one-iteration searches for two lines and for all moves.
fn best_scores(engine: &mut Engine, board: &Board) -> [Score; 2] {
    [2, ALL].map(|lines| {
        engine.clear();
        let limits = SearchLimits { depth: Some(1), ..SearchLimits::nodes(50_000) };
        let request = Request { lines, ..Request::analysis(limits) };
        engine.search(board, &request, &mut Unobserved).best().score
    })
}

/// The root finds a VCF for one of two twins only, so that twin has to be the one searched.
#[test]
fn a_vcf_that_the_root_finds_is_not_lost_to_its_twin() {
    let (mut random, mut engine) = (Random::new(21), fixed_weights::engine(Rule::Freestyle));
    let evaluator = engine.evaluator(Rule::Freestyle);
    let mut checked = 0;
    while checked < 30 {
        let board = mirrored_board(&mut random, Rule::Freestyle);
        let mut position = evaluator.position(&board);
        if position.faces_four() || position.quick_win().is_some() {
            continue;
        }
        let (team, mut observer) = (Team::new(&Native), Unobserved);
        let mut control = SearchControl::new(SearchLimits::default(), &board, &team, &mut observer);
        // Before its first iteration, the root spends 100 nodes on ever wider VCF searches.
        let mut vcf = Vcf::default();
        let wins = [0, 1]
            .map(|leaps| vcf.find_win(&mut position, &mut control, Scope { nodes: 100, leaps }));
        let ([None, Some(win)], ..100) = (wins, control.own_nodes()) else { continue };
        checked += 1;
        for score in best_scores(&mut engine, &board) {
            assert!(score >= Score::win_in(win.plies), "{score} {:?}", board.moves());
        }
    }
}

#[test]
fn every_move_is_listed_wherever_the_search_stops() {
    let board = board_of("7 freestyle d4d3c4d5e4");
    let mut engine = fixed_weights::engine(board.rule);
    for nodes in (1..6000).step_by(23) {
        engine.clear();
        let lines = engine.search(&board, &request(ALL, nodes), &mut Unobserved).lines;
        assert_complete(&board, &lines, &[]);
    }
}
