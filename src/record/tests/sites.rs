//! The games that players bring from sites and contests. Rows count from the bottom here.

use std::io::Write;

use super::*;

pub const PLAYOK: &str = include_str!("../../../tests/data/imports/playok.txt");
pub const QUEST: &str = include_str!("../../../tests/data/imports/quest.sgf");
pub const C5: &str = include_str!("../../../tests/data/imports/c5.txt");
pub const COLLECTION: &str = include_str!("../../../tests/data/imports/rif-all.rif");
pub const GZIPPED: &[u8] = include_bytes!("../../../tests/data/imports/gzip.rif.gz");
pub const LINKS: [&str; 5] = [
    "https://www.gomocalc.com/#/c3b3d3m12e3m10f3",
    "https://www.playok.com/p/?g=gm+c3b3d3m12e3m10f3#7",
    "playok.com/p/?g=gm%2Bc3b3d3m12e3m10f3",
    "https://renjuportal.com/board?mvs=2c1c3cc34cc55c",
    "https://v1.renjuportal.com/board/?mv=2c1c3cc34cc55c",
];

fn read(bytes: impl AsRef<[u8]>) -> Result<Record> {
    read_record(bytes.as_ref(), ReadOptions::default())
}

/// The moves, the rule, Black's name in lower case, and the result.
fn gist(record: &Record) -> (String, Rule, String, Option<Outcome>) {
    let black = record.players[Colour::Black].as_deref().unwrap_or_default().to_lowercase();
    (notation::write_pos(record.board.moves(), ""), record.board.rule, black, record.outcome())
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn playok(turns: &str) -> Record {
    read(format!("[Black \"first\"]\n[White \"second\"]\n\n{turns}")).unwrap()
}

const BLACK_WINS: Option<Outcome> = Some(Outcome::Win(Colour::Black));

#[test]
fn each_sites_game_is_read_right_however_it_was_saved() {
    let games = [
        (PLAYOK, ("d12e11f13k4e12k6f12m4g12c12h12", Rule::Standard, "chooser", BLACK_WINS)),
        (QUEST, ("h8i9j8g10i8c13g8f8k8", Rule::Renju, "one (1500)", BLACK_WINS)),
        (C5, ("h8h9i9g9j10c2g7f6k11", Rule::Renju, "甲队", BLACK_WINS)),
        (COLLECTION, ("h8h9j10i9g9", Rule::Renju, "player one", BLACK_WINS)),
        (LINKS[0], ("c3b3d3m12e3m10f3", Rule::Freestyle, "", None)),
        (LINKS[1], ("c3b3d3m12e3m10f3", Rule::Standard, "", None)),
        (LINKS[2], ("c3b3d3m12e3m10f3", Rule::Standard, "", None)),
        (LINKS[3], ("c3b3d3m12e3m10f3", Rule::Renju, "", None)),
        (LINKS[4], ("c3b3d3m12e3m10f3", Rule::Renju, "", None)),
    ];
    for (text, (moves, rule, black, outcome)) in games {
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n\n {}\n\n", text.replace('\n', " \n\n\t")).into(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            gzipped(marked.as_bytes()),
            marked.clone().into_bytes(),
        ] {
            let record = read(&bytes).unwrap_or_else(|problem| panic!("{text}: {problem:#}"));
            assert_eq!(gist(&record), (moves.into(), rule, black.into(), outcome));
        }
    }
}

#[test]
fn renjunets_database_is_read_as_it_is_served() {
    assert_eq!(gist(&read(GZIPPED).unwrap()).0, "h8h9i7g9j6f9k5l4g7");
    assert!(format!("{:#}", read(&GZIPPED[..100]).unwrap_err()).contains("cut short"));
    let bomb = RecordFile::open_within(&gzipped(&vec![b' '; 3 << 20]), TOP, 2 << 20).map(drop);
    assert_eq!(bomb.unwrap_err().to_string(), "it unpacks to over 2 MB");
    let latin =
        COLLECTION.replace("\"1.0\"", "\"1.0\" encoding=\"ISO-8859-1\"").replace("One", "\u{d6}");
    let record = read(latin.chars().map(|letter| letter as u8).collect::<Vec<u8>>()).unwrap();
    assert_eq!(record.players[Colour::Black].as_deref(), Some("Player Ö"));
}

#[test]
fn a_library_has_every_game_of_a_collection() {
    let next_moves = |text: &str, position: &str| -> Vec<String> {
        let board = board_of(position).image(Rows::Bottom.symmetry());
        let known = read_library(text.as_bytes(), ReadOptions::default()).unwrap().look_up(&board);
        let name = |cell| Rows::Bottom.symmetry().apply(board.size(), cell).to_string();
        known.continuations.iter().map(|it| name(it.cell)).collect()
    };
    assert_eq!(next_moves(COLLECTION, "15 renju h8h9j10"), ["i9", "g7"]);
    let two_games = [PLAYOK.trim(), &PLAYOK.replace("k4", "a1")].concat();
    assert_eq!(next_moves(&two_games, "15 standard d12e11f13"), ["k4", "a1"]);
    assert_eq!(
        next_moves(&[C5, &C5.replace("G,9", "A,1")].concat(), "15 renju h8h9i9"),
        ["g9", "a1"]
    );

    let with_bad_game = COLLECTION.replace("g7", "z7");
    assert_eq!(next_moves(&with_bad_game, "15 renju h8h9j10"), ["i9"]);
    assert!(
        sgf(&with_bad_game).notes()[1].contains("1 game that cannot be read. The first is game 2")
    );
}

#[test]
fn playoks_seats_follow_the_choice_of_colours() {
    for (turns, black, winner, stones, preset) in [
        ("1. a1 b2 2. c3 black 3. d4 e5 1-0", "second", Colour::White, 5, 3),
        ("1. a1 b2 2. c3 white 3. -- d4 1-0", "first", Colour::Black, 4, 3),
        ("1. a1 b2 2. c3 d4 3. e5 -- 4. black f6 0-1", "first", Colour::White, 6, 5),
        ("1. a1 b2 2. c3 d4 3. e5 -- 4. white -- 5.\nf6 0-1", "second", Colour::Black, 6, 5),
        ("1. a1 b2 2. c3 d4 0-1", "first", Colour::White, 4, 0),
    ] {
        let record = playok(turns);
        let (_, _, name, outcome) = gist(&record);
        assert_eq!((name.as_str(), outcome), (black, Some(Outcome::Win(winner))), "{turns}");
        assert_eq!((record.board.moves().len(), record.preset), (stones, preset));
        assert!(record.board.is_in_turn_order());
    }
    let passed = playok("1. a1 b2 2. c3 black 3. -- d4 1/2-1/2");
    assert!(passed.board.holds("d4".parse().unwrap(), Colour::Black));
    assert_eq!(passed.outcome(), Some(Outcome::Draw));
}

#[test]
fn a_move_after_the_five_is_left_out_if_the_result_agrees() {
    let turns = "1. a1 a2 2. b1 b2 3. c1 c2 4. d1 -- 5. e1 d2";
    let record = playok(&format!("{turns} 1-0"));
    assert_eq!((record.board.moves().len(), record.outcome()), (8, BLACK_WINS));
    assert_eq!(record.notes(), ["Move 10 (d2) comes after the five."]);
    assert!(read(format!("[Black \"a\"] {turns} 0-1")).is_err());
}

#[test]
fn playoks_renju_keeps_the_fifth_move_that_was_chosen() {
    for (turns, black) in [
        ("1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7. -- k9 8. k6 *", "first"),
        ("1. h8 -- 2. h9 -- 3. h6 black 4. i8 j7 5. -- i7 6. i7 -- 7. k9 k6 *", "second"),
    ] {
        let record = playok(turns);
        assert_eq!(gist(&record), ("h8h9h6i8i7k9k6".into(), Rule::Renju, black.into(), None));
        assert!(record.board.is_in_turn_order());
    }
}

#[test]
fn c5_is_read_as_its_programs_write_it() {
    let expected = gist(&read(C5).unwrap());
    for text in [
        C5.replace("{[C5]", "{{C5}"),
        C5.replace(';', "；\n").replace(',', "，"),
        C5.replace("B(I,9)", "B(I, 9)MARK[1]").replace('}', ";}"),
    ] {
        assert_eq!(gist(&read(&text).unwrap()), expected, "{text}");
    }
    let gbk = GBK.encode(C5).0;
    assert!(explained(read(&gbk).unwrap_err()).contains("--encoding"));
    let options = ReadOptions { encoding: Some(GBK), ..ReadOptions::default() };
    assert_eq!(gist(&read_record(&gbk, options).unwrap()), expected);
}

#[test]
fn damage_and_cuts_are_named() {
    for (text, problem) in [
        (PLAYOK.replace("k6 ", ""), "line 14: a turn is missing or repeated before '5'"),
        (PLAYOK.replace("k6", "kk"), "line 14: 'kk' is not a move such as h8"),
        (C5.replace("W(G,9);", "\n"), "line 2: move 4 is Black's, out of turn"),
        (C5.replace("G,9", "G9"), "line 1: 'W(G9)' is not a move such as B(H,8)"),
        ("https://www.playok.com/p/?g=gm148862421#38".into(), "holds only a game's number"),
        ("https://example.com/?x=gomocalc.com/#/h8".into(), "only the links of Gomocalc"),
        ("https://renjuportal.com/board?mvs=778".into(), "cut off in a move"),
    ] {
        let found = format!("{:#}", read(&text).unwrap_err());
        assert!(found.contains(problem), "{found}");
    }
    for cut in [&PLAYOK[..PLAYOK.find("5. m4").unwrap()], &C5[..C5.find(";W(C").unwrap()]] {
        assert!(read(cut).unwrap().notes()[0].contains("cut off"));
    }
}
