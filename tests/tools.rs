//! The `fivefold` command, used as people use it.
#![cfg(feature = "tools")]

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-fivefold");

/// A scratch folder to run commands in. In a command line, `ENGINE` is the engine's path.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn output(&self, line: &str, input: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command
            .args(line.split(' ').map(|word| if word == "ENGINE" { ENGINE } else { word }))
            .current_dir(self.0.path());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    fn feed(&self, line: &str, input: &str) -> String {
        let output = self.output(line, input);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn run(&self, line: &str) -> String {
        self.feed(line, "")
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    fn error(&self, line: &str) -> String {
        let output = self.output(line, "");
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

#[test]
fn tree_gives_the_known_values_of_tic_tac_toe() {
    let desk = Desk::new();
    assert_has(&desk.run("tree b2b1 --size 3 --row 3 --depth 0"), &["6 - 4 = 2"]);
    let shallow = desk.json("tree --depth 2");
    let values: Vec<&Value> =
        shallow["moves"].as_array().unwrap().iter().map(|it| &it["value"]).collect();
    assert_eq!(json!(values), json!([-1, -2, -1, -2, 1, -2, -1, -2, -1]));
    assert_eq!((&shallow["best"], &shallow["minimax_nodes"]), (&json!("b2"), &json!(82)));
    let whole = desk.json("tree --depth 9");
    assert_eq!((&whole["value"], &whole["minimax_nodes"]), (&json!(0), &json!(549_946)));
    assert!(whole["alphabeta_nodes"].as_u64().unwrap() < 20_000);
    assert_eq!(desk.json("tree a1a2b1b2")["value"], "+inf");
    assert_has(&desk.run("tree --dot"), &["digraph", "cut", "dashed"]);
    assert_has(&desk.error("tree --size 15 --row 5 --depth 9"), &["too large"]);
    assert_has(&desk.error("tree b2b2"), &["b2 is played twice"]);
}

#[test]
fn solve_keeps_its_three_answers_apart() {
    let desk = Desk::new();
    assert_has(&desk.run("solve h8a1i8a3j8a5 --nodes 9000"), &["Proved win", "x1", "o2", "x3"]);
    assert_has(&desk.run("solve h8a1i8a3j8a5k8 --nodes 9000"), &["Proved loss"]);
    assert_has(&desk.run("solve h8h9 --nodes 900"), &["Nothing proved"]);
    assert_eq!(desk.json("solve h8a1i8a3j8a5 --nodes 9000")["plies"], 3);
    assert_has(&desk.error("solve h8h8"), &["occupied"]);
}

#[test]
fn review_finds_the_missed_win_and_the_losing_move() {
    // White ignores a three, Black lets the open four go, and White ignores the three again.
    let review = Desk::new().json("review b2c3b3c4b4o15o1o13b5b1b6 --nodes 5000");
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 11);
    assert_eq!(moves[6]["verdict"], "missed win");
    assert_eq!((&review["losing_move"], &review["result"]), (&json!(8), &json!("black")));
    assert_eq!(moves[10]["black_win_chance"], 1.0);
}

#[test]
fn review_keeps_names_as_text_and_names_damage_by_line() {
    let desk = Desk::new();
    desk.write(
        "game.psq",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n8,8,0\n</script><b>\n\x1b[2J\n-1\n2,Renju\n",
    );
    let table = desk.run("review game.psq --nodes 500 --html game.html");
    assert_has(&table, &["rule renju", "Black forfeited with an illegal move", "?[2J"]);
    assert!(!String::from_utf8(desk.read("game.html")).unwrap().contains("<b>"));
    desk.write("game.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n7,7,0\n");
    assert_has(&desk.error("review game.psq"), &["game.psq", "line 3"]);
    assert_has(&desk.error("review missing.psq"), &["not a file"]);
    assert_has(&desk.feed("review --nodes 500 --rule caro", "0,0, 1,1"), &["rule caro", "i9"]);
}

#[test]
fn a_piped_game_can_be_undone_saved_and_resumed() {
    let desk = Desk::new();
    let first = desk.feed(
        "play --rule renju --level 5 --time 0.1",
        "h8\nh8\nz9\nundo\nhint\na1\nsave game.psq\nquit\n",
    );
    assert_has(
        &first,
        &[
            "Fivefold plays",
            "h8 is taken",
            "off the 15x15 board",
            "Took back h8",
            "Hint: h8",
            "Saved as",
        ],
    );
    assert_has(
        &desk.feed("play --resume game.psq", "undo\n"),
        &["renju", "level 5", "You are Black", "Took back a1"],
    );
    assert_has(&desk.feed("play", "save game.psq\n"), &["already exists"]);
}

#[test]
fn self_play_resumes_merges_and_trains() {
    let desk = Desk::new();
    let play = |seed, file| {
        desk.run(&format!(
            "selfplay --size 9 --games 12 --nodes 300 --threads 1 --seed {seed} -o {file}"
        ))
    };
    play(1, "a.games");
    play(2, "b.games");
    let whole = desk.read("a.games");
    desk.write("a.games", &whole[..whole.len() - 5]);
    assert_has(&desk.error("train a.games -o out.weights"), &["a.games", "cut short"]);
    assert_has(&play(1, "a.games"), &["11 games kept, 1 played"]);
    assert_eq!(desk.read("a.games"), whole);

    desk.write("all.games", [whole, desk.read("b.games")].concat());
    assert_has(
        &desk.run("train all.games --epochs 2 -o out.weights"),
        &["24 games read", "epoch 2"],
    );
    desk.run("selfplay --size 9 --games 1 --nodes 300 --weights out.weights -o c.games");

    let train_network = |threads| {
        let command = format!(
            "train all.games --network --start out.weights --epochs 2 --threads {threads} -o net.weights"
        );
        assert_has(&desk.run(&command), &["epoch 2"]);
        desk.read("net.weights")
    };
    assert_eq!(train_network(1), train_network(2));
    desk.run(
        "selfplay --rule renju --size 9 --games 1 --nodes 300 --weights net.weights -o c.games",
    );
    desk.run("train --network --rule caro --borrow net.weights --epochs 0 -o caro.weights");
    assert_has(&desk.error("train --network --borrow out.weights -o x"), &["has no network"]);
    desk.write("net.weights.checkpoint", "something else");
    assert_has(
        &desk.error("train all.games --network -o net.weights"),
        &["net.weights.checkpoint", "not a Fivefold checkpoint"],
    );

    let weights = desk.read("out.weights");
    assert_has(
        &desk.error("train out.weights -o x"),
        &["out.weights", "not Fivefold self-play data"],
    );
    assert_has(&desk.error("selfplay -o out.weights"), &["not Fivefold self-play data"]);
    assert_eq!(desk.read("out.weights"), weights);
}

#[test]
fn a_match_plays_seeded_openings_in_pairs_and_saves_them() {
    let desk = Desk::new();
    let command = "openings --size 11x9 --rule caro --count 3 --nodes 2000 --offset";
    let openings = desk.run(command);
    assert_eq!((openings.lines().count(), &openings), (3, &desk.run(command)));
    desk.write("openings.txt", openings);
    let result = desk.run("match ENGINE ENGINE --size 11x9 --rule caro --openings openings.txt --games 6 --nodes 300 --pause 0 --concurrency 2 --save games");
    // The same deterministic engine on both sides must split every pair.
    assert_has(&result, &["6 games", "[0, 0, 3, 0, 0]", "0 forfeits"]);
    assert_has(
        &desk.run("review games/00006.psq --nodes 100"),
        &["11x9", "rule caro (from the record)"],
    );
    assert_has(
        &desk.error("match ENGINE ./missing --size 11x9 --openings openings.txt"),
        &["cannot run ./missing"],
    );
}

#[cfg(unix)]
#[test]
fn a_faulty_engine_forfeits_and_leaves_no_process() {
    let desk = Desk::new();
    desk.write("openings.txt", "h8");
    for (fault, reason) in [
        ("exit 3", "crashed"),
        ("sleep 1000 & echo $! > pid; wait", "no reply in time"),
        ("echo hello", "babbled: 'hello'"),
        ("echo 7,7", "illegal move"),
    ] {
        desk.write("faulty.sh", format!("while read -r line; do case $line in START*|ABOUT*) echo OK;; DONE*) {fault};; esac; done"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command
            .args(["match", ENGINE, "sh faulty.sh"])
            .args("--openings openings.txt --games 2 --move-time 0 --tolerance 2".split(' '));
        let result =
            String::from_utf8(command.current_dir(desk.0.path()).output().unwrap().stdout).unwrap();
        assert_has(&result, &[reason, "2 won", "2 forfeits"]);
    }
    let pid = String::from_utf8(desk.read("pid")).unwrap();
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    assert!(matches!(state.trim_ascii(), [] | [b'Z', ..]));
}

/// A change that is meant to alter the search brings a new total, and a match to justify it.
#[test]
fn the_bench_covers_every_rule_and_keeps_its_total() {
    let bench = Desk::new().run("bench");
    assert_has(&bench, &["freestyle", "standard", "renju", "caro ", "caro-overline"]);
    assert_has(&bench, &["\n3494669 nodes ", " nps\n"]);
}
