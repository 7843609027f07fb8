//! Libraries: their bytes, finding positions in them, and joining them.

use super::*;

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

#[test]
fn renlib_bytes_are_read_as_renlib_writes_them() {
    let nodes =
        b"\x78\x08hi\x08yo\r\nu\0\0\x79\xc1\x00\x01A\0\x11\xc3\x00\x01b1\0\0\x69\x70ol\xe4\0";
    for bytes in [[HEADER, nodes].concat(), nodes.to_vec()] {
        let library = read_library(&bytes, TOP.for_file_named("a.LIB")).unwrap();
        let bytes = library.to_bytes(Format::Sgf, None).unwrap();
        let moves = ";B[hh]C[hi\nyo\nu]LB[ih:A][ab:b1]\n(;W[ih])\n(;W[ig]C[old]HO[1]))\n";
        assert_eq!(
            String::from_utf8(bytes).unwrap(),
            format!("(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4]{moves}")
        );
    }
}

#[test]
fn database_bytes_are_as_yixin_has_them() {
    // Renju, with Black on c1 and White on b1, stored as its transpose.
    let record = b"\x07\0\x02\x0f\x0f\x00\x02\x00\x01\x11\0w\xd4\x8a\x2b\0@BTXT@0AZ\x08hi";
    let mut database =
        Database::read(&[b"\x01\0\0\0".as_slice(), record].concat()[..], &[], None).unwrap();
    let key = Key::of(&board_of("15 renju m15n15")).unwrap();
    let entry = database.get(&key).unwrap();
    assert_eq!(
        entry.value,
        Some(Value {
            rule: Rule::Renju,
            tag: Tag::WON,
            points: -29_996,
            depth: 10,
            bound: Value::EXACT
        })
    );
    assert_eq!(
        (key.on_board(entry.labels[0].0).next(), entry.comment.as_str()),
        ("e15".parse().ok(), "hi")
    );
    assert_eq!(
        Key::of(&board_of("15 renju h8")).unwrap().stored(Cell::new(10, 5)),
        Cell::new(5, 4)
    );
    database.edit(&key, |entry| entry.comment = "ho".into()).unwrap();
    let plain = unpacked(
        &Library::new(Contents::Database(database)).to_bytes(Format::Database, None).unwrap(),
    );
    let about = b"\x02\0\0\0\x03\0\0\0\0\x14\0\0\0\0\0\0charset=\"UTF-8\"";
    assert_eq!(plain, [about, &record[..record.len() - 1], b"o"].concat());
}

#[test]
fn a_position_is_found_through_any_symmetry_and_move_order() {
    let library = sgf(
        "(;RU[4];B[hh](;W[ih];B[ig]C[here]LB[gg:A];W[jf])(;W[ji];B[ig];W[ih])(;W[ii];B[ig];W[ih]))",
    );
    let known = library.look_up(&board_of("15 renju g7g8h8"));
    let shown: Vec<_> =
        known.continuations.iter().map(|it| (it.cell.to_string(), it.is_move)).collect();
    assert_eq!(
        (known.comment().as_str(), shown),
        (
            "here",
            vec![
                ("f6".into(), true),
                ("i7".into(), false),
                ("f9".into(), true),
                ("g9".into(), true)
            ]
        )
    );
    assert!(!library.look_up(&board_of("15 renju g8g7h8")).is_found);

    let library = sgf("(;RU[4](;B[hh];W[ih];B[jf];W[aa];B[ce])(;B[jf];W[aa];B[ce];W[ih];B[hh]))");
    assert_eq!(
        library.look_up(&board_of("15 renju h8i8c5a1")).continuations[0].cell.to_string(),
        "j6"
    );
}

#[test]
fn merging_joins_lines_and_comments_and_names_the_labels_that_clash() {
    let first = sgf("(;PB[x];B[hh]C[one]LB[ih:A];W[ih])");
    let second = sgf("(;B[hh]C[two]LB[ih:B](;W[ih];B[aa])(;W[ii]))");
    for format in FORMATS {
        let Joined { library, losses } = joined(&[&first, &second], format).unwrap();
        let known = library.look_up(&board_of("15 freestyle h8"));
        let labels: String = known.continuations.iter().map(|it| it.label.as_str()).collect();
        assert_eq!((count(&library), known.comment(), labels), (4, "one\ntwo".into(), "A".into()));
        assert!(losses.last().unwrap().contains("the label \"B\" gave way to \"A\""), "{losses:?}");
        assert_eq!(losses.iter().any(|it| it.contains("hold names")), format != Format::Sgf);
    }
    let refused = joined(&[&first, &sgf("(;SZ[20])")], Format::RenLib).err().unwrap();
    assert!(refused.to_string().contains("20x20"));
}

#[test]
fn a_proof_is_kept_in_either_order_and_the_contradiction_is_named() {
    let valued = |value: &str| sgf(&format!("(;RU[4];B[hh]C[[value {value}\\]])"));
    let (proof, tag) = (valued("-29990 depth 8 bound 3 tag w"), valued("0 depth 9 bound 3 tag l"));
    for (format, inputs) in
        FORMATS.into_iter().flat_map(|it| [(it, [&proof, &tag]), (it, [&tag, &proof])])
    {
        let Joined { library, losses } = joined(&inputs, format).unwrap();
        assert_eq!(library.look_up(&board_of("15 renju h8")).value.unwrap().caption(), "W11");
        let sentence = "Contradiction after h8: the value \"L\" gave way to \"W11\".";
        assert_eq!(losses.last().unwrap(), sentence);
    }
}

#[test]
fn an_earlier_trees_label_outranks_a_later_databases_and_the_other_way_round() {
    let tree = sgf("(;RU[4];B[hh]LB[hi:mine];W[hi])");
    let database = through(&sgf("(;RU[4];B[hh]LB[gh:hers];W[gh])"), Format::Database);
    for format in FORMATS {
        for (inputs, label) in [([&tree, &database], "mine"), ([&database, &tree], "hers")] {
            let known = joined(&inputs, format).unwrap().library.look_up(&board_of("15 renju h8"));
            let shown: Vec<_> =
                known.continuations.iter().map(|it| (it.is_move, &*it.label)).collect();
            assert_eq!(shown, [(true, label)]);
        }
    }
}

#[test]
fn sgf_keeps_every_property_of_every_node_and_game() {
    let two_names = text_of(&sgf("(;GM[4];B[hh]N[first];N[second])"));
    assert!(two_names.ends_with(";B[hh]N[first];N[second])\n"), "{two_names}");
    let two_games = text_of(&sgf("(;PB[a]AP[x];B[hh];W[ii])(;PB[b]AP[y]RE[W+];B[hh];W[hi])"));
    assert!(
        two_games.ends_with("PB[a]AP[x];B[hh]\n(;W[ii])\n(;W[hi]PB[b]RE[W+]))\n"),
        "{two_games}"
    );
}

#[test]
fn each_game_stays_under_its_rule() {
    let library = sgf("(;GM[4]RU[0];B[hh];W[ii])(;GM[4]RU[4];B[hh];W[hi])(;SZ[20];B[aa])");
    for format in [Format::Sgf, Format::Database] {
        let saved = through(&library, format);
        let has = |position: &str| saved.look_up(&board_of(position)).is_found;
        assert!(has("15 freestyle h8i9") && has("15 renju h8h9") && has("20 freestyle a1"));
        assert!(!has("15 freestyle h8h9") && !has("15 renju h8i9"));
        let assumed = "The rule of input was taken to be freestyle: --rule names another.";
        let notes = Vec::from_iter((format == Format::Sgf).then_some(assumed));
        assert_eq!(joined(&[&saved], format).unwrap().losses, notes);
    }
    let to_renlib = joined(&[&through(&library, Format::Database)], Format::RenLib).unwrap();
    assert!(
        to_renlib.losses[0].contains("2 positions of freestyle on 15x15"),
        "{:?}",
        to_renlib.losses
    );
}

#[test]
fn a_game_that_names_no_rule_joins_those_that_do() {
    let (plain, renju) = (sgf("(;B[hh];W[ii])"), sgf("(;RU[4];B[hh];W[hi])"));
    let boards = |library: &Library| library.boards();
    let expected = [((Rule::Renju, Size::FIFTEEN), 3)];
    assert_eq!(boards(&joined(&[&plain, &renju], Format::Database).unwrap().library), expected);
    assert_eq!(boards(&sgf("(;B[hh];W[ii])(;RU[4];B[hh];W[hi])")), expected);
}

#[test]
fn a_value_is_shown_under_its_own_rule_only() {
    let library = sgf("(;RU[0];B[hh]C[mine\n[value -29990 depth 8 bound 3 tag w\\]])");
    let bytes = library.to_bytes(Format::RenLib, None).unwrap();
    let value_under = |rule: Option<Rule>| {
        let library = read_library(&bytes, ReadOptions { rule, ..TOP }).unwrap();
        let rule = library.setting(TOP).rule.value;
        let known = library.look_up(&board_of(&format!("15 {rule} h8")));
        assert_eq!(known.comment(), "mine");
        (rule, known.value.map(Value::caption), count(&through(&library, Format::Database)))
    };
    assert_eq!(value_under(None), (Rule::Freestyle, Some("W11".into()), 1));
    assert_eq!(value_under(Some(Rule::Renju)), (Rule::Renju, None, 2));
}

#[test]
fn a_label_stays_on_its_move_through_a_database() {
    for (label, cell) in [("hi", "hi"), ("gg", "gg"), ("jg", "jg")] {
        let library = sgf(&format!("(;GM[4]RU[4];B[hh]LB[{label}:A];W[{cell}])"));
        let back = through(&through(&library, Format::Database), Format::Sgf);
        let tree = back.tree(TOP).unwrap();
        let last = tree.main_line(NodeId::ROOT).last().unwrap();
        assert_eq!((tree.node_ids().len(), tree.note(last).label.as_str()), (3, "A"));
    }
}

#[test]
fn results_in_labels_are_read_and_written_as_rapfi_reads_them() {
    let library = sgf("(;RU[4];B[hh]LB[hi:W10][ii:L9][aa:Look](;W[hi])(;W[ii])(;W[aa]))");
    let database = through(&library, Format::Database);
    let score = |cell: &str| {
        let value = database.look_up(&board_of(&format!("15 renju h8{cell}"))).value;
        value.map(|it| (it.tag, it.points))
    };
    assert_eq!(
        ["h9", "i9", "a1"].map(score),
        [Some((Tag::WON, -29_992)), Some((Tag::LOST, 29_993)), None]
    );
    let bytes = joined(&[&database], Format::RenLib)
        .unwrap()
        .library
        .to_bytes(Format::RenLib, None)
        .unwrap();
    for label in [&b"W10\0"[..], b"L9\0", b"Look\0"] {
        assert_eq!(bytes.windows(label.len()).filter(|it| it == &label).count(), 1);
    }
}

#[test]
fn tags_are_read_in_either_case_and_zeros_at_the_end_of_texts_are_dropped() {
    let file = b"\x01\0\0\0\x05\0\x02\x0f\x0f\x07\x07\x13\0W\0\0\0\0@BTXT@67A\0\x08hi\0";
    let known =
        read_library(file, TOP.for_file_named("a.db")).unwrap().look_up(&board_of("15 renju h8"));
    assert_eq!((known.value.unwrap().tag, &*known.continuations[0].label), (Tag::WON, "A"));
    assert_eq!(known.comment(), "hi");
}

#[test]
fn a_branch_that_takes_a_stone_off_is_found_like_any_other() {
    let library = sgf(include_str!("../../../tests/data/imports/erase.sgf"));
    for format in FORMATS {
        let saved = through(&library, format);
        let rule = saved.setting(TOP).rule.value;
        let next = |moves: &str| {
            let known = saved.look_up(&board_of(&format!("15 {rule} {moves}")));
            (
                known.continuations.iter().map(|it| it.cell.to_string()).collect::<String>(),
                known.comment(),
            )
        };
        assert_eq!(next("h8h7j6"), ("i7".into(), String::new()));
        assert_eq!(next("h8h7j7"), ("i8".into(), "With the third stone here instead".into()));
    }
}

#[test]
fn unconnected_positions_become_one_set_up_each() {
    let (mut random, mut database) = (Random::new(1), Database::default());
    for _ in 0..1500 {
        let mut board = Board::new(Size::FIFTEEN, Rule::Freestyle);
        while board.moves().len() < 20 {
            board.play(random.pick(&board.free_cells().collect::<Vec<_>>()).unwrap());
        }
        database.edit(&Key::of(&board).unwrap(), |entry| entry.comment = "puzzle".into()).unwrap();
    }
    let library = Library::new(Contents::Database(database));
    let as_sgf = through(&library, Format::Sgf);
    assert_eq!([&library, &as_sgf, &through(&as_sgf, Format::Database)].map(count), [1500; 3]);
}

#[test]
fn each_of_many_games_keeps_its_comment() {
    let game = |number| format!("(;GM[4]SZ[15]C[Club championship\ngame {number}];B[hh];W[ii])");
    let library = sgf(&(0..10_000).map(game).collect::<String>());
    let comment = library.look_up(&Board::new(Size::FIFTEEN, Rule::Freestyle)).comment();
    assert_eq!((count(&library), comment.lines().count()), (2, 20_000));
}

#[test]
fn text_of_an_unknown_encoding_is_copied_only_byte_for_byte() {
    let gbk = sgf("(;RU[4];B[hh]C[黑胜])").to_bytes(Format::RenLib, Some(GBK)).unwrap();
    let unknown = read_library(&gbk, TOP).unwrap();
    let rewritten = |inputs: &[&Library], format| {
        let input = |(name, &library): (&str, &&Library)| Input {
            name: name.into(),
            library: library.clone(),
        };
        let inputs = ["b.lib", "a.lib"][2 - inputs.len()..].iter().copied().zip(inputs).map(input);
        join_libraries(inputs.collect(), format, None, TOP)?.library.to_bytes(format, None)
    };
    assert_eq!(rewritten(&[&unknown, &sgf("(;B[hh])")], Format::RenLib).unwrap(), gbk);
    let german = sgf("(;B[hh]C[Größe])");
    for (inputs, format) in [
        (&[&unknown][..], Format::Sgf),
        (&[&unknown], Format::Database),
        (&[&german, &unknown], Format::RenLib),
    ] {
        let problem = explained(rewritten(inputs, format).unwrap_err());
        assert!(problem.starts_with("a.lib: it does not state") && problem.contains("--encoding"));
    }
    let problem = explained(rewritten(&[&sgf("(;C[黑])")], Format::RenLib).unwrap_err());
    assert!(problem.starts_with("'黑' cannot be written") && problem.contains("--to-encoding"));
}

#[test]
fn one_spoilt_comment_is_kept_but_a_wrong_encoding_is_refused() {
    let comments = |good: usize| {
        let nodes =
            (0..good).map(|index| format!("(;B[{}a]C[黑胜])", char::from(b'a' + index as u8 % 15)));
        let tree = sgf(&format!("(;RU[4]C[⟦F6⟧ x]{})", nodes.collect::<String>()));
        tree.to_bytes(Format::RenLib, Some(GBK)).unwrap()
    };
    let as_gbk = |bytes: &[u8]| read_library(bytes, ReadOptions { encoding: Some(GBK), ..TOP });
    let library = as_gbk(&comments(30)).unwrap();
    assert!(library.notes()[0].contains("1 text with bytes that are no letters"));
    assert_eq!(
        through(&library, Format::Sgf).to_bytes(Format::RenLib, Some(GBK)).unwrap(),
        comments(30)
    );
    assert!(explained(as_gbk(&comments(2)).err().unwrap()).contains("its text is not in GBK"));
}

#[test]
fn the_plain_lists_and_renjunets_games_are_records() {
    let moves = |bytes: &[u8], name| {
        notation::write_pos(read_record(bytes, TOP.for_file_named(name)).unwrap().board.moves(), "")
    };
    assert_eq!(moves(b"15\r\n15\r\n2\r\n7 7\r\n6 8\r\n", "a.sav"), "h8i7");
    assert_eq!(moves(b"One\nTwo\n7,7,0\n19,6,12\n0\n", "a.rec"), "h8t7");
    assert_eq!(moves(b"\x02\x70\x62", "a.pos"), "h8i7");
    assert_eq!(moves(b"h8i7\n", "a.pos"), "h8i7");
    let game = |game| read_record(RIF.as_bytes(), ReadOptions { game, ..TOP }).unwrap();
    assert_eq!(
        (game(None).board.rule, game(None).outcome()),
        (Rule::Standard, Some(Outcome::Draw))
    );
    assert_eq!(game(Some(2)).board, board_of("15 renju h8i7j6"));
    assert_eq!(game(Some(2)).players[Colour::White].as_deref(), Some("A B & C"));
}

#[test]
fn a_line_with_two_stones_on_a_cell_is_kept_and_named() {
    let library = through(&sgf("(;B[hh];W[hh];B[aa])"), Format::RenLib);
    assert!(count(&library) == 3 && library.notes()[0].contains("1 move on a cell that is taken"));
    assert_eq!(count(&through(&library, Format::Database)), 1);
}

#[test]
fn set_up_stones_are_preset() {
    let text = "(;AB[aa][bb][cc]AW[dd];W[ee])";
    let record = read_record(text.as_bytes(), TOP).unwrap();
    assert_eq!((record.preset, record.board.to_move), (4, Colour::Black));
    assert!(
        record.board.holds(Cell::new(2, 2), Colour::Black)
            && record.board.holds(Cell::new(4, 4), Colour::White)
    );
    assert!(sgf(text).look_up(&record.board).is_found);
}

#[test]
fn damage_is_named_with_its_place() {
    let deep = format!("(;{}", "(;B[];W[]".repeat(100_000));
    for (bytes, name, problem) in [
        ([HEADER, b"\x78\x00\x79"].concat(), "a.lib", "byte 22: the file is cut short"),
        ([HEADER, b"\xf1\x40"].concat(), "a.lib", "byte 22: the move 0xf1 is off the board"),
        ([HEADER, &b"\x78\xc0".repeat(5000)].concat(), "a.lib", "over 1000 continuations"),
        (b"\xff\xff\xff\xff\x03\0\x02".to_vec(), "a.db", "byte 6: the file is cut short"),
        (b"(;B[hh]\n(;W[hz]))".to_vec(), "a.sgf", "line 2: a move is off the board"),
        (deep.into_bytes(), "a.sgf", "over 1000 moves"),
        (b"15\n15\n2\n7 7\n".to_vec(), "a.sav", "ends before its last move"),
        (Vec::new(), "a.sgf", "it holds no moves"),
        (b"\x03\x70\x62".to_vec(), "a.pos", "announces 3 moves"),
        (RIF[..300].into(), "a.rif", "line 4"),
    ] {
        let found = format!("{:#}", read_library(&bytes, TOP.for_file_named(name)).err().unwrap());
        assert!(found.contains(problem), "{found}");
    }
}
