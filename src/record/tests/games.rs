//! Games in the formats of programs: .psq, SGF and move strings.

use super::*;

const PSQ: &str = "Piskvorky 20x20, 11:11, 0\n8,8,0\n9,9,120\n10,8,5\nZoë.zip\nBob\n-1\n1,Renju2\n";

fn read(bytes: &[u8]) -> Result<Record> {
    read_record(bytes, TOP)
}

fn moves(text: &str) -> String {
    notation::write_pos(read(text.as_bytes()).unwrap().board.moves(), "")
}

fn problem(text: &str) -> String {
    format!("{:#}", read(text.as_bytes()).unwrap_err())
}

#[test]
fn a_psq_file_reads_the_same_however_it_was_saved() {
    let utf16 = |order: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{PSQ}");
    for bytes in [
        PSQ.into(),
        PSQ.replace('\n', "\r\n").into(),
        PSQ.replace('\n', "\r").into(),
        PSQ.replace('\n', " \n\n\t")
            .replace(',', " , ")
            .replace("Piskvorky 20x", "PISKVORKY 20X")
            .into(),
        utf16(u16::to_le_bytes, &marked),
        utf16(u16::to_be_bytes, &marked),
        marked.clone().into(),
    ] {
        let record = read(&bytes).unwrap();
        assert_eq!(notation::write_pos(record.board.moves(), ""), "h8i9j8");
        assert_eq!((record.board.rule, record.board.size().width()), (Rule::Renju, 20));
        assert_eq!(record.players[Colour::White].as_deref(), Some("Bob"));
        assert_eq!(record.outcome(), Some(Outcome::Win(Colour::White)));
    }
}

#[test]
fn a_damaged_psq_move_never_passes_for_the_footer() {
    for (damage, line) in [("9,9,120", 3), ("10,8,5", 4)] {
        for broken in ["9,x,120", "x,9,120", "9;9;120", "9,", "9", "9,9,120,4", "oops"] {
            let with_footer = PSQ.replace(damage, broken);
            let without = with_footer.split("Zoë").next().unwrap().to_owned();
            for text in [with_footer, without] {
                assert!(
                    problem(&text).contains(&format!("line {line}:")),
                    "{text}: {}",
                    problem(&text)
                );
            }
        }
    }
}

#[test]
fn only_the_last_move_may_be_illegal() {
    let forfeit = read(PSQ.replace("10,8,5", "8,8,5").as_bytes()).unwrap();
    assert_eq!(
        forfeit.ending,
        Ending::Illegal { text: "8,8".into(), reason: "is on an occupied cell" }
    );
    assert_eq!(forfeit.outcome_on_board(), Some(Outcome::Win(Colour::White)));
    assert_eq!(
        problem(&PSQ.replace("9,9,120", "21,9,120")),
        "line 3: move 2 (21,9) is off the board"
    );
    assert!(
        problem("a1a2b1b2c1c2d1d2e1\ne2").starts_with("line 2: move 10 (e2) comes after a five")
    );
}

#[test]
fn a_saved_game_reads_back_whatever_the_names() {
    for rule in Rule::ALL {
        let board = Board::from_moves("22x5".parse().unwrap(), rule, &[Cell::new(21, 4)]).unwrap();
        for name in ["", "0", "1,2,3", "two\nlines"] {
            let file = PsqFile {
                board: &board,
                times: &[],
                preset: 0,
                players: ByColour([name; 2]),
                between_engines: false,
                outcome: None,
            };
            assert_eq!(read(file.to_string().as_bytes()).unwrap().board, board);
        }
    }
}

#[test]
fn a_game_saved_as_sgf_reads_back() {
    let board = crate::game::samples::board_of("22x20 caro v1t20a3");
    let (names, result) = (
        ["a]\\", "日(;B[aa])"],
        StatedResult { outcome: Outcome::Win(Colour::White), cause: Some(Cause::Time) },
    );
    let record =
        read(SgfGame { board: &board, players: ByColour(names), result }.to_string().as_bytes())
            .unwrap();
    assert_eq!((record.board, record.stated_result), (board, Some(result)));
    assert_eq!(record.players.0, names.map(|name| Some(name.into())));
}

#[test]
fn sgf_gives_its_main_line() {
    let text = "(;FF[4]GM[4]SZ[15]RU[4]PB[A \\] B]RE[W+R]C[a ) in a comment]\n;B[hh];W[II](;B[jh]LB[aa:1][bb:2])(;B[aa]))";
    let record = read(text.as_bytes()).unwrap();
    assert_eq!(moves(text), "h8i9j8");
    assert_eq!(
        (record.board.rule, record.players[Colour::Black].as_deref()),
        (Rule::Renju, Some("A ] B"))
    );
    assert!(problem("(;B[hh]\n;B[ii])").starts_with("line 2: move 2 is Black's, out of turn"));
    assert!(problem("(;B[hh];W[i])").contains("not two letters"));
    assert!(problem("(;B[hh];W[ii]").contains("ends before"));
}

#[test]
fn a_move_string_gets_the_smallest_usual_board() {
    assert_eq!(moves("0,0, 1,1"), "h8i9");
    assert_eq!(moves("0,0, 9,1"), "k11t12");
    assert_eq!(read(b"h8 t20").unwrap().board.size().width(), 20);
}

fn summary(text: &str) -> String {
    read(text.as_bytes()).unwrap().summary()
}

fn psq(times: &[u32], footer: &str) -> String {
    let moves = times
        .iter()
        .enumerate()
        .map(|(index, time)| format!("{},{},{time}\n", index + 1, 1 + index % 2 * 4));
    format!("Piskvorky 15x15, 11:11, 0\n{}{footer}", moves.collect::<String>())
}

#[test]
fn an_archives_result_counts_from_the_preset_stones_and_our_own_is_a_colour() {
    let winner = |times, footer| match read(psq(times, footer).as_bytes()).unwrap().outcome() {
        Some(Outcome::Win(colour)) => colour,
        other => panic!("{other:?}"),
    };
    assert_eq!(winner(&[0, 0, 0, 9, 9, 9], "a\nb\n-1\n1,Renju"), Colour::White);
    assert_eq!(winner(&[0, 0, 0, 9, 9], "a\nb\n-1\n2,Renju"), Colour::Black);
    assert_eq!(winner(&[0, 0, 9, 9, 9], "a\nb\n-1\n1,Fastgame"), Colour::Black);
    assert_eq!(winner(&[0, 0, 0, 9, 0, 9, 0], "a\nb\n-1\n1,Fastgame"), Colour::Black);
    assert_eq!(winner(&[0, 0, 0, 9, 9, 9], "a\nb\n-1\n1,renju"), Colour::Black);
}

#[test]
fn the_judges_file_name_settles_how_many_stones_were_preset() {
    let options =
        ReadOptions { result_in_name: formats::psq::result_in_name("6_30_33_1.psq"), ..TOP };
    let record = read_record(psq(&[0, 0, 0, 9, 9], "a\nb\n-1\n1,Fastgame").as_bytes(), options);
    assert_eq!(record.unwrap().outcome(), Some(Outcome::Win(Colour::Black)));
    assert_eq!(formats::psq::result_in_name("game_1.psq"), None);
}

#[test]
fn piskvorks_status_says_how_the_game_was_lost() {
    assert_eq!(summary(&psq(&[5, 5, 5], "a\nb\n15")), "Black won on time.");
    assert_eq!(summary(&psq(&[5, 5], "-2")), "White won by forfeit.");
    for footer in ["3", "a\nb\n3", "a\nb\n99"] {
        assert_eq!(summary(&psq(&[5, 5], footer)), "The record ends after move 2, without a five.");
    }
}

#[test]
fn names_follow_the_seat_that_moved_first() {
    let record = read(psq(&[5], "left\nright\n0").replace("11, 0", "11, 1").as_bytes()).unwrap();
    assert_eq!(record.players[Colour::Black].as_deref(), Some("right"));
}

#[test]
fn a_game_between_people_is_marked_so_for_piskvork() {
    let board = crate::game::samples::board_of("15 renju h8");
    let players = ByColour(["Player", "Fivefold level 5"]);
    let text = PsqFile {
        board: &board,
        times: &[],
        preset: 0,
        players,
        between_engines: false,
        outcome: None,
    }
    .to_string();
    assert_eq!(
        text,
        "Piskvorky 15x15, 0:0, 0\n8,8,1\nhomo-Player\nhomo-Fivefold level 5\n-1\n-1,renju\n"
    );
    assert_eq!(read(text.as_bytes()).unwrap().players.0, players.0.map(|name| Some(name.into())));
}

#[test]
fn a_foul_that_the_record_leaves_out_is_named() {
    let text = "(;RU[4]RE[W+];B[aa];W[bb];B[gf];W[cc];B[hf];W[dd];B[fg];W[oo];B[fh];W[ee])";
    assert_eq!(summary(text), "White won by a forced foul: Black's only block, f6, is banned.");
}

#[test]
fn sgf_is_read_as_real_programs_write_it() {
    for text in ["(;GM[5]FF[4];B[hh];W[ig])", "(;GM[4]SZ[15]5A[gg];B[hh];W[ig])", "(;B[hh];W[ig];)"]
    {
        assert_eq!(moves(text), "h8i7");
    }
    assert_eq!(summary("(;RE[B+Draw];B[hh])"), "The game was drawn after move 1.");
    assert_eq!(summary("(;RE[W+T];B[hh])"), "White won on time.");
    assert_eq!(summary("(;RE[B+Resign];B[hh])"), "Black won by resignation.");
}

#[test]
fn passes_and_a_stated_turn_decide_who_moves() {
    let state = |text: &str| {
        let record = read(text.as_bytes()).unwrap();
        assert_eq!(record.ending, Ending::Open);
        (record.board.moves().len(), record.board.to_move)
    };
    assert_eq!(state("(;SZ[15];B[hh];W[ig];B[ii];W[tt])"), (3, Colour::Black));
    assert_eq!(state("(;SZ[15];B[hh];W[];B[ii])"), (2, Colour::White));
    assert_eq!(state("(;SZ[20];B[hh];W[tt])"), (2, Colour::Black));
    assert_eq!(state("(;B[gh];W[aa];B[hh];W[oo];PL[W])"), (4, Colour::White));
    assert_eq!(state("(;PL[W];W[hh];B[ii])"), (2, Colour::White));
}

#[test]
fn every_game_of_a_file_can_be_reached_and_nothing_is_left_out_in_silence() {
    let game = |text: &str, game| read_record(text.as_bytes(), ReadOptions { game, ..TOP });
    let sgf = "(;B[hh](;W[ii](;B[aa])(;B[bb]))(;W[jj]))\nnext (of two):\n(;B[cc])";
    let first = game(sgf, None).unwrap().notes();
    assert!(
        first[0].contains("game 1 of 2") && first[1].contains("2 other variations"),
        "{first:?}"
    );
    assert_eq!(game(sgf, Some(2)).unwrap().board.moves(), [Cell::new(2, 2)]);
    assert_eq!(game(sgf, Some(3)).unwrap_err().to_string(), "there is no game 3: it holds 2 games");

    let cut = &sgf[..sgf.len() - 2];
    assert!(game(cut, None).unwrap().notes()[2].contains("cannot be read: line 3"));
    assert!(game(cut, Some(2)).is_err());

    let joined = psq(&[1], "-1\n") + &psq(&[1, 1], "-1\n");
    assert_eq!(game(&joined, Some(2)).unwrap().board.moves().len(), 2);
}

#[test]
fn each_sgf_game_is_read_in_the_encoding_that_it_states() {
    let name = |bytes: &[u8], game| {
        let record = read_record(bytes, ReadOptions { game, ..TOP }).unwrap();
        record.players[Colour::Black].clone().unwrap()
    };
    // The second byte of the name's last letter equals `]`.
    let bytes =
        [b"(;CA[GB2312]PB[\xd0\xbb\x81\x5d];B[hh])".as_slice(), "(;PB[日];B[hh])".as_bytes()]
            .concat();
    assert_eq!((name(&bytes, None), name(&bytes, Some(2))), ("谢乚".into(), "日".into()));
    assert_eq!(name(b"(;PB[\xd5\xc5]CA[gbk];B[hh])", None), "张");
}

#[test]
fn an_unstated_encoding_is_asked_for_and_not_guessed() {
    let latin: Vec<u8> = PSQ.chars().map(|letter| letter as u8).collect();
    assert_eq!(
        explained(read(&latin).unwrap_err()),
        "line 5: its text is not in UTF-8. Name its encoding with --encoding, such as gbk, big5, \
         shift_jis or windows-1252"
    );
    let utf16: Vec<u8> = PSQ.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(explained(read(&utf16).unwrap_err()).contains("--encoding utf-16le"));
    for (bytes, name) in [(latin, "latin1"), (utf16, "utf-16le")] {
        let options = ReadOptions { encoding: encoding_named(name).ok(), ..TOP };
        assert_eq!(read_record(&bytes, options).unwrap().players.0[0].as_deref(), Some("Zoë.zip"));
    }
}

#[test]
fn what_a_file_states_outranks_the_option() {
    let options = ReadOptions { encoding: Some(GBK), ..TOP };
    let name = |bytes: &[u8]| read_record(bytes, options).unwrap().players.0[0].clone().unwrap();
    assert_eq!(name("(;CA[UTF-8]PB[Größe];B[hh])".as_bytes()), "Größe");
    assert_eq!(name("\u{feff}(;CA[big5]PB[Größe];B[hh])".as_bytes()), "Größe");
    assert_eq!(name(b"(;PB[\xd5\xc5];B[hh])"), "张");
    let wrong = explained(read_record(b"(;CA[UTF-8]PB[\xd5\xc5];B[hh])", options).unwrap_err());
    assert!(wrong.contains("not in UTF-8, the encoding that it states"), "{wrong}");
}

#[test]
fn sgf_follows_the_standard_in_names_lists_and_line_breaks() {
    for text in
        ["(;GaMe[4];Black[hh];White[ii])", "(;gm[4]Sz[15];b[HH];w[ii])", "Look:\n(;B[hh];W[ii])"]
    {
        assert_eq!(moves(text), "h8i9", "{text}");
    }
    assert_eq!(moves("(;GM[4]AB[hh:ii])"), "h8i8h9i9");
    assert_eq!(moves("(;AddWhite[ca:aa]AddBlack[bb])"), "b2a1b1c1");
    for line_end in ["\n", "\r\n", "\r", "\n\r"] {
        let tree = tree_of(&"(;C[one \\\nline\nand \\\\\nmore])".replace('\n', line_end));
        assert_eq!(tree.note(NodeId::ROOT).comment, "one line\nand \\\nmore");
    }
}

#[test]
fn a_set_up_is_judged_whole() {
    let ending = |text: &str| read(text.as_bytes()).unwrap().ending;
    // Played one by one, the last black stone of the first set-up would be a double three, and the
    // fifth black stone of the other two would make five.
    assert_eq!(ending("(;RU[4]AB[fh][gh][hf][hg][hh]AW[aa][ca][ea][ga]PL[W])"), Ending::Open);
    assert_eq!(ending("(;RU[1]AB[aa:fa]AW[ac:dc][oo];W[kk])"), Ending::Open);
    assert_eq!(ending("(;RU[9]AB[ba:fa]AW[aa][ga])"), Ending::Open);
    let won = read(b"(;AB[aa:ea]AW[ac]PL[B])").unwrap();
    assert_eq!(won.outcome(), Some(Outcome::Win(Colour::Black)));
    assert_eq!(won.summary(), "Black has five in a row in the position that was set up.");
    assert!(problem("(;AB[aa:ea];W[hh])").contains("comes after a five"));
}

#[test]
fn preset_stones_are_judged_whole_too() {
    let stones = ";B[fh];W[];B[gh];W[];B[hf];W[];B[hg];W[];B[hh])";
    assert_eq!(read(format!("(;RU[4]PRESET[5]{stones}").as_bytes()).unwrap().ending, Ending::Open);
    assert!(matches!(read(format!("(;RU[4]{stones}").as_bytes()).unwrap().ending, Ending::Foul(_)));
}

#[test]
fn a_game_begins_at_its_last_set_up() {
    let record = read(b"(;B[hh];W[hg];B[jf];AE[jf]AB[jg];W[ih])").unwrap();
    assert_eq!(notation::write_pos(record.board.moves(), ""), "h8h7j7i8");
    assert_eq!((record.set_up, record.preset, record.board.to_move), (3, 3, Colour::Black));
    assert!(record.notes()[0].contains("last set-up"));
}

#[test]
fn a_psq_file_keeps_its_preset_stones() {
    let opened = read(psq(&[0, 0, 0, 9, 0], "-1").as_bytes()).unwrap();
    let players = ByColour(["a", "b"]);
    let (board, preset) = (&opened.board, opened.preset);
    let file =
        PsqFile { board, times: &[], preset, players, between_engines: false, outcome: None };
    assert_eq!((preset, read(file.to_string().as_bytes()).unwrap().preset), (3, 3));
}

#[test]
fn a_psq_file_that_is_cut_off_says_so() {
    let whole = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,12,40\n-1\n";
    assert_eq!(read(whole.as_bytes()).unwrap().notes(), [""; 0]);
    for (end, stones) in [("40\n", 2), (",4", 2), ("9,1", 1)] {
        let record = read(&whole.as_bytes()[..whole.rfind(end).unwrap() + end.len()]).unwrap();
        assert_eq!(record.board.moves().len(), stones);
        assert!(record.notes()[0].contains(&format!("cut off after move {stones}")));
    }
}

#[test]
fn lines_of_moves_are_one_game_only_if_nothing_else_makes_sense() {
    for text in
        ["h8\ni9\ng7\nh9", "1. h8 i9\n2. g7 h9", "1. h8 i9 2.\ng7 h9", "0,0\n1,1\n-1,-1\n0,1"]
    {
        assert_eq!(moves(text), "h8i9g7h9", "{text}");
    }
    assert!(problem("h8i9\ng7h9j10\n").starts_with("line 2: it is ambiguous"));
    let second = |text: &str| read_record(text.as_bytes(), ReadOptions { game: Some(2), ..TOP });
    assert_eq!(second("h8i9\ng7h9j10\n").unwrap().board.moves().len(), 3);
    for text in
        ["# openings\nh8i9\nh8h9j10", "0,0, 1,1\n0,0, 0,1, 2,2", "1. h8 i9\n1. g7 h9 2. j10"]
    {
        assert_eq!((moves(text), read(text.as_bytes()).unwrap().place.games), ("h8i9".into(), 2));
        assert_eq!(second(text).unwrap().board.moves().len(), 3);
    }
}

#[test]
fn the_setting_tells_what_was_stated_given_and_assumed() {
    let assumed = |text: &str, options: ReadOptions| -> Vec<String> {
        let setting = read_record(text.as_bytes(), options).unwrap().setting;
        setting.assumptions().into_iter().map(|(_, words)| words).collect()
    };
    let none = ReadOptions::default();
    assert_eq!(
        assumed("h8", none),
        ["the freestyle rule", "a 15x15 board", "rows from the bottom"]
    );
    assert_eq!(assumed("kagetsu", TOP), ["the renju rule", "a 15x15 board"]);
    assert_eq!(assumed("(;SZ[15]RU[1]PB[Zoë])", none), ["UTF-8 text"]);
    let given = ReadOptions { rule: Some(Rule::Caro), size: Some(Size::TWENTY), ..TOP };
    assert_eq!(assumed("kagetsu", given), [""; 0]);
    assert_eq!(read_record(b"kagetsu", given).unwrap().board.rule, Rule::Caro);
}
