//! Users' files survive slips, full disks and kills.

use crate::desk::{Desk, assert_has};

const GAME: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n";
const SELF_PLAY: &str = "selfplay --size 9 --nodes 200 --threads 1";

#[test]
fn no_command_writes_over_its_input_or_over_games() {
    let desk = Desk::new();
    desk.write("g.psq", GAME);
    desk.write("moves", "h8i9");
    desk.run(&format!("{SELF_PLAY} --games 3 -o a.games"));
    desk.run("train --epochs 0 -o w");
    desk.shell("cp a.games b.games; ln moves hard; ln -s moves soft");
    let files = || ["g.psq", "moves", "a.games", "w"].map(|name| desk.read(name));
    let before = files();
    for (command, reason) in [
        ("train -o a.games a.games", "an input too"),
        ("train -o a.games b.games", "holds games"),
        ("train -o g.psq .", "holds games"),
        ("train --start w -o w a.games", "an input too"),
        ("review --html moves < moves", "an input too"),
        ("review --html hard moves", "an input too"),
        ("review --html soft moves", "an input too"),
        ("review --html g.psq h8", "holds games"),
        ("openings -o w", "holds weights"),
        ("train -o missing/w a.games", "cannot write missing/w"),
        ("train -o /proc/w a.games", "cannot write /proc/w"),
    ] {
        let (code, said) = desk.shell(&format!("fivefold {command}"));
        assert!(
            code == Some(1) && said.starts_with("error") && said.contains(reason),
            "{command}: {said}"
        );
    }
    assert!(files() == before);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let desk = Desk::new();
    desk.feed("play --level 1", "h8\nsave saved.psq\n");
    desk.run(&format!("{SELF_PLAY} --games 1 -o a.games"));
    ["page", "list", "w"].iter().for_each(|name| desk.write(name, "old"));
    // The limit is in blocks of 512 bytes, so self-play fails in the middle of a record.
    let blocks = desk.read("a.games").len() / 512 + 1;
    let state =
        || (["saved.psq", "page", "list", "w"].map(|name| desk.read(name)), desk.shell("ls -A"));
    let before = state();
    for command in [
        "printf 'a1\\nsave\\n' | fivefold play --resume saved.psq",
        "fivefold review h8 --nodes 9 --html page",
        "fivefold openings --count 1 --nodes 500 -o list",
        "fivefold train --epochs 0 -o w",
        &format!("ulimit -f {blocks}; fivefold {SELF_PLAY} --games 20 -o a.games"),
    ] {
        let limit = if command.starts_with("ulimit") { "" } else { "ulimit -f 0;" };
        assert_has(&desk.shell(&format!("{limit} {command}")).1, &["cannot write"]);
    }
    assert!(state() == before);
    assert!(!desk.shell("fivefold train a.games -o x").1.contains("cut short"));
}

#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    let script = "echo old > page; chmod 640 page; ln -s page link
        fivefold review h8 --nodes 9 --html link > /dev/null; ls -l link page; head -n 1 page";
    assert_has(&Desk::new().shell(script).1, &["link -> page", "-rw-r-----", "<!doctype html>"]);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_read_and_a_full_stream_is_a_failure() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let desk = Desk::new();
    std::fs::write(desk.0.path().join(OsStr::from_bytes(b"caf\xe9.psq")), GAME).unwrap();
    assert_has(&desk.shell("fivefold review caf*.psq --nodes 9").1, &["ends after move 2"]);
    let to_full =
        "echo h8 > o; fivefold match $ENGINE $ENGINE --openings o --games 2 --nodes 9 > /dev/full";
    assert_eq!(desk.shell(to_full).0, Some(1));
    assert_eq!(desk.shell("fivefold solve h8h8 2> /dev/full").0, Some(1));
}
