//! Trees through every format and back, and what damage does to their readers.

use std::collections::BTreeSet;

use encoding_rs::{GBK, UTF_8};

use super::database::{Database, Key};
use super::tree::Visit;
use super::*;
use crate::game::samples::board_of;
use crate::game::{Board, Cell, Colour, Outcome, Rule, Size, Symmetry, notation};
use crate::util::Random;

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
const RIF: &str = r#"<?xml version="1.0"?><database><rules><rule id="1" name="Gomoku - Swap2"/><rule id="2" name="RIF"/></rules>
<players><player id="7" name="A" surname="B &amp; C"/></players><games>
<game id="1" rule="1" black="7" white="9" bresult="0.5"><move></move></game>
<game id="2" rule="2" black="9" white="7" bresult="0"><move>h8 i9
j10</move><info>x</info></game></games></database>"#;

fn sgf(text: &str) -> Library {
    read_library(text.as_bytes(), ReadOptions::default()).unwrap()
}

fn through(library: &Library, format: Format) -> Library {
    let (bytes, _) = library.to_bytes(format, GBK).unwrap();
    let encoding = (format == Format::RenLib).then_some(GBK);
    read_library(&bytes, ReadOptions { encoding, ..ReadOptions::default() }).unwrap()
}

/// A small patch of the board, so that lines transpose.
fn random_tree(random: &mut Random) -> Tree {
    const TEXTS: [&str; 7] =
        ["a", "", "花月", "two\nlines\n\nmore", "]\\[(;", "\nno title", " x: y "];
    let mut tree = Tree::new(Size::FIFTEEN, Some(Rule::Renju));
    for _ in 0..random.below(30) {
        let (mut id, mut board) = (NodeId::ROOT, tree.empty_board());
        for _ in 0..random.below(7) {
            let cell = Cell::new(6 + random.below(3), 6 + random.below(3));
            let play = if board.is_free(cell) { Play::Stone(cell) } else { Play::Pass };
            id = tree.child(id, play).unwrap();
            play.make(&mut board);
        }
        let value = Value {
            tag: Value::WON,
            score: random.next() as i16,
            depth: random.below(99) as i16 - 5,
            bound: 3,
        };
        let (comment, value) =
            (random.pick(&TEXTS).unwrap(), random.percent_chance(30).then_some(value));
        tree.edit_note(id, |note| {
            (note.comment, note.value, note.is_marked) =
                (comment.into(), value, random.percent_chance(20))
        });
        let label = tree.child(id, Play::Caption(Cell::new(6 + random.below(9), 6))).unwrap();
        tree.edit_note(label, |note| note.label = random.pick(&["A", "胜", "1:]"]).unwrap().into());
    }
    tree
}

/// Each node with the way to it, and apart from those the order of the moves.
fn contents(tree: &Tree) -> (BTreeSet<String>, Vec<Play>) {
    let (mut path, mut order) = (Vec::new(), Vec::new());
    let mut nodes = BTreeSet::from([format!("{:?}", tree.note(NodeId::ROOT))]);
    for visit in tree.walk(NodeId::ROOT) {
        let Visit::Enter(id) = visit else {
            path.pop();
            continue;
        };
        path.push(tree.play(id));
        order.extend(Some(tree.play(id)).filter(|play| play.is_turn()));
        nodes.insert(format!("{path:?} {:?}", tree.note(id)));
    }
    (nodes, order)
}

fn boards(tree: &Tree) -> Vec<(NodeId, Board)> {
    let mut open = vec![(NodeId::ROOT, tree.empty_board())];
    let pop = || {
        let (id, board) = open.pop()?;
        for child in tree.turns(id) {
            let mut after = board.clone();
            tree.play(child).make(&mut after);
            open.push((child, after));
        }
        Some((id, board))
    };
    std::iter::from_fn(pop).collect()
}

#[test]
fn renlib_and_sgf_keep_every_move_comment_label_and_value() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let library = Library::new(random_tree(&mut random));
        let as_renlib = through(&library, Format::RenLib);
        assert_eq!(contents(&as_renlib.tree), contents(&library.tree));
        assert_eq!(contents(&through(&as_renlib, Format::Sgf).tree), contents(&library.tree));
    }
}

#[test]
fn a_database_keeps_what_is_known_of_each_position_in_any_orientation() {
    let mut random = Random::new(2);
    for _ in 0..60 {
        let library = Library::new(random_tree(&mut random));
        let back = through(&library, Format::Database);
        for (id, board) in boards(&library.tree) {
            let symmetry = Symmetry::all(board.size()).nth(random.below(8)).unwrap();
            let (note, known) = (library.tree.note(id), back.tree.look_up(&board.image(symmetry)));
            assert!(
                known.home.is_some() && known.note.comment.contains(&note.comment),
                "{board:?}"
            );
            assert!(note.value.is_none() || known.note.value.is_some());
            for child in library
                .tree
                .children(id)
                .filter(|&child| !library.tree.note(child).label.is_empty())
            {
                let cell = symmetry.apply(board.size(), library.tree.play(child).cell().unwrap());
                let twins: Vec<Cell> = board.image(symmetry).twins(cell).collect();
                assert!(
                    known
                        .continuations
                        .iter()
                        .any(|it| twins.contains(&it.cell) && !it.note.label.is_empty())
                );
            }
        }
    }
}

#[test]
fn renlib_bytes_are_read_as_renlib_writes_them() {
    let nodes =
        b"\x78\x08hi\x08yo\r\nu\0\0\x79\xc1\x00\x01A\0\x11\xc3\x00\x01b1\0\0\x69\x70ol\xe4\0";
    for bytes in [[HEADER, nodes].concat(), nodes.to_vec()] {
        let (bytes, _) = read_library(&bytes, ReadOptions::named("a.LIB"))
            .unwrap()
            .to_bytes(Format::Sgf, UTF_8)
            .unwrap();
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
        Database::from_bytes(&[b"\x01\0\0\0".as_slice(), record].concat(), UTF_8).unwrap();
    let key = Key::of(&board_of("15 renju m15n15")).unwrap();
    let entry = database.get(&key).unwrap();
    assert_eq!(
        entry.value,
        Some(Value { tag: Value::WON, score: -29_996, depth: 10, bound: Value::EXACT })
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
    let mut plain = Vec::new();
    std::io::copy(
        &mut lz4_flex::frame::FrameDecoder::new(&database.to_bytes().unwrap()[..]),
        &mut plain,
    )
    .unwrap();
    assert_eq!(plain[4..], [&record[..record.len() - 1], b"o"].concat());
}

#[test]
fn a_position_is_found_through_any_symmetry_and_move_order() {
    let library = sgf(
        "(;RU[4];B[hh](;W[ih];B[ig]C[here]LB[gg:A];W[jf])(;W[ji];B[ig];W[ih])(;W[ii];B[ig];W[ih]))",
    );
    let known = library.tree.look_up(&board_of("15 renju g7g8h8"));
    let shown: Vec<_> =
        known.continuations.iter().map(|it| (it.cell.to_string(), it.is_move)).collect();
    assert_eq!(
        (known.note.comment.as_str(), shown),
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
    assert!(library.tree.look_up(&board_of("15 renju g8g7h8")).home.is_none());

    let library = sgf("(;RU[4](;B[hh];W[ih];B[jf];W[aa];B[ce])(;B[jf];W[aa];B[ce];W[ih];B[hh]))");
    assert_eq!(
        library.tree.look_up(&board_of("15 renju h8i8c5a1")).continuations[0].cell.to_string(),
        "j6"
    );
}

#[test]
fn merging_joins_lines_and_comments_and_counts_the_labels_that_clash() {
    let mut library = sgf("(;PB[x];B[hh]C[one]LB[ih:A];W[ih])");
    let clash = library.merge(sgf("(;B[hh]C[two]LB[ih:B](;W[ih];B[aa])(;W[ii]))")).unwrap();
    assert_eq!(
        (library.tree.count_moves(), clash.unwrap().as_str()),
        (4, "1 label gave way to an earlier file's.")
    );
    assert_eq!(library.tree.look_up(&board_of("15 freestyle h8")).note.comment, "one\ntwo");
    assert!(library.to_bytes(Format::RenLib, UTF_8).unwrap().1[0].contains("names"));
    assert!(library.merge(sgf("(;SZ[20])")).unwrap_err().to_string().contains("20x20"));
}

#[test]
fn the_plain_lists_and_renjunets_games_are_records() {
    let moves = |bytes: &[u8], name| {
        notation::write_pos(read(bytes, ReadOptions::named(name)).unwrap().board.moves(), "")
    };
    assert_eq!(moves(b"15\r\n15\r\n2\r\n7 7\r\n6 8\r\n", "a.sav"), "h8i7");
    assert_eq!(moves(b"One\nTwo\n7,7,0\n19,6,12\n0\n", "a.rec"), "h8t7");
    assert_eq!(moves(b"\x02\x70\x62", "a.pos"), "h8i7");
    assert_eq!(moves(b"h8i7\n", "a.pos"), "h8i7");
    let game = |game| read(RIF.as_bytes(), ReadOptions { game, ..ReadOptions::default() }).unwrap();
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
    assert!(
        library.tree.count_moves() == 3
            && library.notes()[0].contains("1 move on a cell that is taken")
    );
    assert_eq!(through(&library, Format::Database).tree.count_moves(), 1);
}

#[test]
fn set_up_stones_are_preset() {
    let text = "(;AB[aa][bb][cc]AW[dd];W[ee])";
    let record = read(text.as_bytes(), ReadOptions::default()).unwrap();
    assert_eq!((record.preset, record.board.to_move), (4, Colour::Black));
    assert!(
        record.board.holds(Cell::new(2, 2), Colour::Black)
            && record.board.holds(Cell::new(4, 4), Colour::White)
    );
    assert!(sgf(text).tree.look_up(&record.board).home.is_some());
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
        let found = format!("{:#}", read_library(&bytes, ReadOptions::named(name)).err().unwrap());
        assert!(found.contains(problem), "{found}");
    }
}

/// `FIVEFOLD_FUZZ_ROUNDS` makes it run for longer.
#[test]
fn no_damage_makes_a_reader_panic_and_whatever_opens_can_be_saved() {
    let rounds =
        std::env::var("FIVEFOLD_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let (mut random, mut opened) = (Random::new(3), 0);
    for _ in 0..rounds {
        let library = Library::new(random_tree(&mut random));
        let [lib, sgf, packed] = [Format::RenLib, Format::Sgf, Format::Database]
            .map(|it| library.to_bytes(it, GBK).unwrap().0);
        let mut plain = Vec::new();
        std::io::copy(&mut lz4_flex::frame::FrameDecoder::new(&packed[..]), &mut plain).unwrap();
        let lists = [
            (".sav", "15\n15\n2\n7 7\n6 8\n"),
            (".rec", "a\nb\n7,7,0\n0\n"),
            (".pos", "\x02pb"),
            (".rif", RIF),
        ];
        let files = [(".lib", lib), (".sgf", sgf), (".db", packed), (".db", plain)];
        for (name, mut bytes) in
            files.into_iter().chain(lists.map(|(name, text)| (name, text.into())))
        {
            for _ in 0..=random.below(3) {
                let (at, from) = (random.below(bytes.len()), random.below(bytes.len()));
                bytes[at] =
                    if random.percent_chance(40) { random.next() as u8 } else { bytes[from] };
            }
            bytes.truncate(
                bytes.len() - usize::from(random.percent_chance(15)) * random.below(bytes.len()),
            );
            read(&bytes, ReadOptions::named(name)).map(|record| record.summary()).ok();
            if let Ok(library) = read_library(&bytes, ReadOptions::named(name)) {
                assert_eq!(
                    through(&library, Format::Sgf).tree.count_moves(),
                    library.tree.count_moves()
                );
                library.to_bytes(Format::RenLib, GBK).ok();
                library.to_bytes(Format::Database, GBK).ok();
                opened += 1;
            }
        }
    }
    assert!(opened > rounds / 2);
}
