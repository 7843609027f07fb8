//! Random damage never makes a reader panic. `FIVEFOLD_FUZZ_ROUNDS` makes these tests run longer.

use super::properties::random_library;
use super::sites::{C5, COLLECTION, GZIPPED, LINKS, PLAYOK, QUEST};
use super::*;

fn rounds() -> usize {
    std::env::var("FIVEFOLD_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap())
}

/// Changes, repeats or drops a few bytes, and may cut the file short.
fn damaged(mut bytes: Vec<u8>, random: &mut Random) -> Vec<u8> {
    for _ in 0..=random.below(3) {
        let (at, from) = (random.below(bytes.len()), random.below(bytes.len()));
        let piece = bytes[from..bytes.len().min(from + 1 + random.below(12))].to_vec();
        match random.below(5) {
            0 => bytes[at] = random.next() as u8,
            1 => drop(bytes.splice(at..at, piece)),
            2 if bytes.len() > piece.len() => drop(bytes.drain(from..from + piece.len())),
            _ => bytes[at] = piece[0],
        }
    }
    bytes
        .truncate(bytes.len() - usize::from(random.percent_chance(15)) * random.below(bytes.len()));
    bytes
}

/// Reads a file in every way, saves it in every format, and tells whether it opened as a library.
fn exercise(bytes: &[u8], name: &str) -> bool {
    let options = ReadOptions { encoding: Some(encoding_rs::GB18030), ..ReadOptions::default() };
    let Ok(file) = RecordFile::open(bytes, options.for_file_named(name)) else { return false };
    let said = file.record().map_or_else(|problem| problem.to_string(), |record| record.summary());
    assert!(said.len() > 3);
    file.records().ok();
    let Ok(library) = file.library() else { return false };
    saved(&[&library], Format::RenLib).ok();
    saved(&[&library], Format::Database).ok();
    if let (Contents::Trees(_), Ok(bytes)) = (&library.contents, saved(&[&library], Format::Sgf)) {
        assert_eq!(count(&reopened(&bytes)), count(&library));
    }
    true
}

#[test]
fn no_damage_to_a_game_makes_a_reader_panic() {
    let files = [
        (".psq", "Piskvorky 20x20, 11:11, 0\n8,8,0\n9,9,120\n10,8,5\nZoe.zip\nBob\n-1\n1,Renju2\n"),
        (".sgf", "(;CA[gbk]SZ[15]PL[B]RE[W+T]AB[aa:bb];B[hh](;W[tt];AE[aa];B[ii])(;W[]))(;B[aa])"),
        (".sav", "15\n15\n2\n7 7\n6 8\n"),
        (".rec", "a\nb\n7,7,0\n0\n"),
        (".pos", "\x02pb"),
        ("", "1. h8 i9 2. j7\nkagetsu g9"),
        ("", "0,0, -1,2\n0,0, 1,1"),
    ];
    let sites =
        [PLAYOK, QUEST, C5, COLLECTION, RIF].into_iter().chain(LINKS).map(|text| ("", text));
    let files = files.into_iter().chain(sites).map(|(name, text)| (name, text.as_bytes()));
    let mut random = Random::new(1);
    for (name, bytes) in files.chain([(".gz", GZIPPED)]) {
        let mut opens = || exercise(&damaged(bytes.into(), &mut random), name);
        let opened = (0..10 * rounds()).filter(|_| opens()).count();
        assert!(opened > 0, "{name}");
    }
}

#[test]
fn no_damage_to_a_library_makes_a_reader_panic_and_whatever_opens_can_be_saved() {
    let (mut random, mut opened) = (Random::new(3), 0);
    for _ in 0..rounds() {
        let library = random_library(&mut random);
        let [sgf, lib, packed] = FORMATS.map(|format| saved(&[&library], format).unwrap());
        for (name, bytes) in
            [(".db", unpacked(&packed)), (".db", packed), (".sgf", sgf), (".lib", lib)]
        {
            opened += usize::from(exercise(&damaged(bytes, &mut random), name));
        }
    }
    assert!(opened > rounds() / 2);
}

#[test]
fn an_edit_log_that_is_cut_anywhere_gives_the_edits_before_the_cut() {
    let (mut database, mut log, mut ends) = (Database::default(), Vec::new(), Vec::new());
    database.keep_log();
    for moves in ["h8", "h8h9", "h8h9a1"] {
        let key = Key::of(&board_of(&format!("15 renju {moves}"))).unwrap();
        database.edit(&key, |entry| entry.comment = "黑".into()).unwrap();
        log.extend(database.unlogged_changes().unwrap());
        database.mark_logged(log.len());
        ends.push(log.len());
    }
    for cut in 0..=log.len() {
        let library =
            Library::new(Contents::Database(Database::read(&[][..], &log[..cut], None).unwrap()));
        assert_eq!(count(&library), ends.iter().filter(|&&end| end <= cut).count());
    }
    let mut random = Random::new(4);
    let refused = (0..rounds())
        .filter(|_| Database::read(&[][..], &damaged(log.clone(), &mut random), None).is_err());
    assert!(refused.count() > rounds() / 2);
}
