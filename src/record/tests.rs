use super::*;
use crate::cli::source::read_stream;
use crate::game::{Cell, Colour};

const PSQ: &str = "Piskvorky 20x20, 11:11, 0\n8,8,0\n9,9,120\n10,8,5\nZoë.zip\nBob\n-1\n1,Renju2\n";

fn read(bytes: &[u8]) -> Result<Record> {
    Record::parse(&read_stream(bytes)?, Assumptions::default())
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
        utf16(u16::to_le_bytes, PSQ),
        marked.clone().into(),
        PSQ.chars().map(|letter| letter as u8).collect(),
    ] {
        let record = read(&bytes).unwrap();
        assert_eq!(notation::write_pos(record.board.moves(), ""), "h8i9j8");
        assert_eq!((record.board.rule, record.board.size().width()), (Rule::Renju, 20));
        assert_eq!(record.players[Colour::White].as_deref(), Some("Bob"));
        assert_eq!(record.stated_outcome, Some(Outcome::Win(Colour::Black)));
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
            let file =
                PsqFile { board: &board, times: &[], players: ByColour([name; 2]), outcome: None };
            assert_eq!(read(file.to_string().as_bytes()).unwrap().board, board);
        }
    }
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

#[test]
fn endless_input_is_refused() {
    assert!(read_stream(std::io::repeat(b' ')).unwrap_err().to_string().contains("16 MB"));
}
