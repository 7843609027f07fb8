//! The public API, used as another crate uses it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fivefold::*;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn renju(moves: &str) -> Game {
    Game::from_moves(Rule::Renju, Size::FIFTEEN, moves).unwrap()
}

#[test]
fn each_kind_of_bad_input_has_its_own_error() {
    assert!(matches!("h".parse::<Cell>(), Err(ParseError::Cell(_))));
    assert!(matches!("4".parse::<Size>(), Err(ParseError::UnsupportedSize(_))));
    assert_eq!("go".parse::<Rule>(), Err(ParseError::Rule));
    assert!(matches!(
        Game::from_moves(Rule::Renju, Size::FIFTEEN, "h8 ?"),
        Err(MoveError::Unreadable(_))
    ));
    assert!(Engine::new().set_weights(b"FFWT").is_err());

    let mut game = renju("f8 a1 g8 a3 h6 a5 h7 a7");
    assert_eq!(game.play(cell("f8")), Err(MoveError::Taken(cell("f8"))));
    assert_eq!(game.play(cell("p1")), Err(MoveError::OffBoard(cell("p1"), Size::FIFTEEN)));
    assert_eq!(game.play(cell("h8")), Err(MoveError::Banned(cell("h8"), Ban::DoubleThree)));
    assert_eq!(
        (game.banned_cells().collect(), game.legal_moves().count()),
        (vec![cell("h8")], 216)
    );
    assert_eq!(game, renju("f8 a1 g8 a3 h6 a5 h7 a7"));

    let twice =
        Game::set_up(Rule::Renju, Size::FIFTEEN, &[cell("a1")], &[cell("a1")], Colour::Black);
    assert_eq!(twice, Err(SetUpError::Twice(Colour::White, cell("a1"))));
}

#[test]
fn a_finished_game_takes_no_move_and_no_search_until_it_is_undone() {
    let (mut game, mut engine) = (renju("a1 a2 b1 b2 c1 c2 d1 d2 e1"), Engine::new());
    assert_eq!((game.play(cell("e2")), game.legal_moves().count()), (Err(MoveError::GameOver), 0));
    assert_eq!(engine.best_move(&game, Limits::nodes(9)), Err(GameOver));
    assert!(engine.solve(&game, Limits::nodes(9), SolveOptions::default()).is_err());
    assert_eq!(game.undo(), Some(cell("e1")));
    assert_eq!(engine.best_move(&game, Limits::nodes(9)).unwrap().first_move(), cell("e1"));
}

#[test]
fn limits_of_nothing_and_a_set_flag_still_give_a_legal_move() {
    let (game, mut engine) = (renju("h8 i9"), Engine::new());
    engine.set_threads(0);
    engine.set_hash_bytes(0);
    for limits in [Limits::nodes(0), Limits::depth(0), Limits::time(Default::default())] {
        let report = engine.analyse(&game, limits, 0).unwrap();
        assert!(game.legal_moves().any(|cell| cell == report.best().first_move()));
    }

    engine.set_stop_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(engine.analyse(&game, Limits::default(), 1).unwrap().lines.len(), 1);
    let solution = engine.solve(&game, Limits::default(), SolveOptions::default()).unwrap();
    assert_eq!(solution.result(), SolveResult::Unknown);
}

#[test]
fn progress_comes_once_for_each_depth() {
    let mut depths = Vec::new();
    let note_depth = |report: &Report| depths.push((report.depth, report.lines.len()));
    Engine::new()
        .analyse_with_progress(&renju("h8 i9 k7"), Limits::depth(4), 2, note_depth)
        .unwrap();
    assert_eq!(depths, [(1, 2), (2, 2), (3, 2), (4, 2)]);
}

#[cfg(feature = "records")]
#[test]
fn a_game_is_saved_and_read_back_with_the_same_names_of_cells() {
    let mut puzzle =
        Game::set_up(Rule::Caro, Size::TWENTY, &[cell("a1"), cell("b1")], &[], Colour::Black)
            .unwrap();
    puzzle.play(cell("t20")).unwrap();
    for game in [renju("a1 a2 b1 b2 c1 c2 d1 d2 e1"), puzzle] {
        let mut record = Record::from(game.clone());
        record.set_player(Colour::White, "Zoë ]");
        for text in [Some(record.to_sgf()), record.to_psq()].into_iter().flatten() {
            let back = Record::read(text.as_bytes(), ReadOptions::default()).unwrap();
            assert_eq!((back.game().moves(), back.game().rule()), (game.moves(), game.rule()));
            assert_eq!(
                (back.outcome(), back.player(Colour::White)),
                (game.outcome(), Some("Zoë ]"))
            );
        }
    }
}

#[cfg(feature = "records")]
#[test]
fn a_bad_record_tells_its_kind_and_spares_the_other_games() {
    let options = ReadOptions::default();
    let kind = |read: Result<Record, ReadError>| read.unwrap_err().kind();
    assert_eq!(kind(Record::read(b"(;PB[\xe9])", options)), ReadErrorKind::Encoding);
    assert_eq!(kind(Record::read(b"h8", options.game(2))), ReadErrorKind::NoSuchGame);
    assert_eq!(kind(Record::read(b"h8h8h9", options)), ReadErrorKind::Malformed);
    assert_eq!(kind(Record::open("no such file", options)), ReadErrorKind::Io);
    let games = Record::read_all(b"(;B[hh])(;B[h])(;B[aa];W[bb])", options).unwrap();
    let lengths: Vec<_> =
        games.iter().map(|it| Some(it.as_ref().ok()?.game().moves().len())).collect();
    assert_eq!(lengths, [Some(1), None, Some(2)]);

    let mut engine = Engine::new();
    engine.set_stop_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(engine.review(games[0].as_ref().unwrap(), Limits::default()).err(), Some(Stopped));
}

#[cfg(feature = "records")]
#[test]
fn a_resigned_game_is_saved_with_its_result() {
    use fivefold::{Colour, Outcome, ReadOptions, Record};

    let game = Game::from_moves(Rule::Renju, Size::FIFTEEN, "h8i9j8").unwrap();
    assert_eq!(game.set_up_stones(), 0);
    let puzzle = Game::set_up(game.rule(), game.size(), game.moves(), &[], Colour::White).unwrap();
    assert_eq!(puzzle.set_up_stones(), 3);
    let mut record = Record::from(game);
    record.set_outcome(Outcome::Win(Colour::Black));
    let reopened = Record::read(record.to_sgf().as_bytes(), ReadOptions::default()).unwrap();
    assert_eq!(reopened.outcome().unwrap().to_string(), "Black wins");
    assert_eq!(reopened.game().to_move_text(), "h8 i9 j8");
}
