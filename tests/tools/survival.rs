//! Edits survive signals, kills and a second writer.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::desk::{Desk, ENGINE, assert_has};

/// A running engine with `fivefold.db` open.
struct Editor {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Editor {
    fn start(desk: &Desk) -> Self {
        let mut command = Command::new(ENGINE);
        command.current_dir(desk.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut editor = Self { output: BufReader::new(child.stdout.take().unwrap()), child };
        editor.send("START 15\nINFO usedatabase 1\nyxquerydatabaseone\ndone\n");
        editor.answer();
        editor
    }

    fn send(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Whether the next edit or query was carried out, or `None` once the engine has gone.
    fn answer(&mut self) -> Option<bool> {
        let mut lines = (&mut self.output).lines().map_while(Result::ok);
        lines
            .find(|it| it.contains("DATABASE ONE") || it.starts_with("ERROR"))
            .map(|it| it.contains("ONE"))
    }

    fn edit(&mut self, number: usize) -> bool {
        self.send(&edit(number));
        self.answer().unwrap()
    }

    fn finish(mut self) {
        self.send("END\n");
        assert!(self.child.wait().unwrap().success());
    }
}

/// Each number has a position of its own, which no symmetry turns into another's.
fn position(number: usize) -> String {
    let cell = |index: usize| format!("{},{}", index % 15, 2 + index / 15);
    format!("0,0\n2,1\n{}\n{}\ndone\n", cell(number % 90), cell(90 + number / 90))
}

fn edit(number: usize) -> String {
    format!("yxedittvddatabase 6 0 7 {number}\n{}", position(number))
}

/// Checks that the database opens, and has these edits.
fn assert_stored(desk: &Desk, numbers: &[usize]) {
    let queries: String =
        numbers.iter().map(|&it| format!("yxquerydatabaseone\n{}", position(it))).collect();
    let said = desk.talk(&format!(
        "INFO usedatabase 1\nINFO database_readonly 1\nyxquerydatabasetext\ndone\n{queries}"
    ));
    assert!(!said.contains("ERROR"), "{said}");
    for number in numbers {
        assert!(said.contains(&format!("ONE -1 7 {number} 3")), "edit {number} is lost");
    }
}

fn files(desk: &Desk) -> String {
    desk.shell("ls -A | grep fivefold").1
}

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("kill")
            .args(["-s", name, &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn the_engine_saves_on_a_signal_and_on_a_closed_pipe() {
    for ending in ["TERM", "INT", "HUP", "input", "output"] {
        let desk = Desk::new();
        let mut editor = Editor::start(&desk);
        assert!(editor.edit(5));
        let Editor { mut child, output } = editor;
        let mut input = child.stdin.take();
        match ending {
            "input" => input = None,
            "output" => {
                drop(output);
                input.as_mut().unwrap().write_all(b"ABOUT\n").unwrap();
            }
            name => signal(&child, name),
        }
        child.wait().unwrap();
        drop(input);
        assert_eq!(files(&desk), "fivefold.db\n", "{ending}");
        assert_stored(&desk, &[5]);
    }
}

/// Starts `library expand`, and waits until it has claimed its file and done some work.
fn expanding(desk: &Desk, runner: &str, file: &str) -> Child {
    let mut command = Command::new(runner);
    command.args([
        env!("CARGO_BIN_EXE_fivefold"),
        "library",
        "expand",
        file,
        "h8",
        "--nodes",
        "500",
    ]);
    let child = command.current_dir(desk.0.path()).stdin(Stdio::null()).stdout(Stdio::null());
    let child = child.spawn().unwrap();
    while !desk.0.path().join(format!(".{file}.lock")).exists() {
        thread::sleep(Duration::from_millis(5));
    }
    thread::sleep(Duration::from_millis(500));
    child
}

#[test]
fn expand_saves_on_a_signal_and_goes_on_under_nohup() {
    let desk = Desk::new();
    for (name, file) in [("TERM", "a.sgf"), ("INT", "a.lib"), ("HUP", "a.db")] {
        let mut child = expanding(&desk, "env", file);
        signal(&child, name);
        assert!(child.wait().unwrap().success());
        assert_eq!(desk.json(&format!("library show {file} h8"))["found"], true);
    }
    let mut child = expanding(&desk, "nohup", "b.db");
    signal(&child, "HUP");
    thread::sleep(Duration::from_millis(200));
    assert!(child.try_wait().unwrap().is_none());
    signal(&child, "TERM");
    child.wait().unwrap();
}

#[test]
fn a_second_writer_is_refused_at_once_or_has_its_work_kept() {
    let desk = Desk::new();
    let mut editor = Editor::start(&desk);
    assert!(editor.edit(1));
    desk.shell("ln -s fivefold.db link.db");
    for command in ["expand fivefold.db", "expand link.db", "convert input fivefold.db --force"] {
        assert_has(
            &desk.shell(&format!("touch input; fivefold library {command}")).1,
            &["another Fivefold"],
        );
    }
    // A reader sees the edit before it is saved.
    assert_eq!(desk.json("library show fivefold.db")["nodes"], 1);
    editor.send("yxsavedatabase\nyxquerydatabaseone\ndone\n");
    editor.answer();

    let mut expansion = expanding(&desk, "env", "fivefold.db");
    assert!(!editor.edit(2));
    assert_has(&desk.error("library expand fivefold.db"), &["another Fivefold"]);
    signal(&expansion, "TERM");
    expansion.wait().unwrap();
    assert!(editor.edit(3));
    editor.finish();
    assert_stored(&desk, &[1, 3]);
    assert_eq!(desk.json("library show fivefold.db h8")["found"], true);
}

#[test]
fn the_work_of_a_program_that_ignores_the_lock_is_kept_too() {
    let desk = Desk::new();
    desk.write("theirs.sgf", "(;RU[0];B[aa]C[theirs])");
    desk.run("library convert theirs.sgf theirs.db");
    let mut editor = Editor::start(&desk);
    assert!(editor.edit(1));
    desk.write("fivefold.db", desk.read("theirs.db"));
    editor.finish();
    assert_stored(&desk, &[1]);

    let mut expansion = expanding(&desk, "env", "book.sgf");
    desk.write("book.sgf", desk.read("theirs.sgf"));
    signal(&expansion, "TERM");
    expansion.wait().unwrap();
    assert_eq!(desk.json("library show book.sgf h8")["found"], true);
    for file in ["fivefold.db", "book.sgf"] {
        assert_eq!(desk.json(&format!("library show {file} a1"))["comment"], "theirs");
    }
}

#[test]
fn a_save_through_a_dangling_link_keeps_the_link() {
    let desk = Desk::new();
    desk.shell("mkdir books; ln -s books/real.db fivefold.db; ln -s second first.sgf; ln -s books/real.sgf second");
    let mut editor = Editor::start(&desk);
    assert!(editor.edit(1));
    editor.finish();
    desk.run("library convert fivefold.db first.sgf");
    let listed = desk.shell("ls -l fivefold.db first.sgf; ls -A books").1;
    assert_has(&listed, &["fivefold.db -> books", "first.sgf -> second", "\nreal.db\nreal.sgf\n"]);
}

#[test]
fn two_hundred_kills_lose_no_edit_that_was_answered() {
    const EDITS: usize = 30;
    let (desk, mut random, mut answered) = (Desk::new(), ChaCha8Rng::seed_from_u64(1), Vec::new());
    for round in 0..200 {
        let mut editor = Editor::start(&desk);
        let numbers = round * EDITS..(round + 1) * EDITS;
        let save = |random: &mut ChaCha8Rng| {
            if random.random_ratio(1, 6) { "yxsavedatabase\n" } else { "" }
        };
        editor.send(&numbers.clone().map(|it| edit(it) + save(&mut random)).collect::<String>());
        let awaited = random.random_range(0..EDITS);
        let mut count = (0..awaited).filter(|_| editor.answer().unwrap()).count();
        assert_eq!(count, awaited);
        thread::sleep(Duration::from_micros(random.random_range(0..3000)));
        editor.child.kill().unwrap();
        editor.child.wait().unwrap();
        count += std::iter::from_fn(|| editor.answer()).count();
        answered.extend(numbers.take(count));
    }
    assert_stored(&desk, &answered);
}

#[test]
fn two_hundred_races_lose_no_edit_that_was_answered() {
    let (desk, mut answered, mut refused) = (Desk::new(), Vec::new(), 0);
    for round in 0..200 {
        let mut editors = [0, 1].map(|side| (Editor::start(&desk), 8 * round + 4 * side));
        for (editor, first) in &mut editors {
            let [a, b, c, d] = [0, 1, 2, 3].map(|index| edit(*first + index));
            editor.send(&format!("{a}{b}yxsavedatabase\n{c}{d}"));
        }
        for (mut editor, first) in editors {
            for number in first..first + 4 {
                if editor.answer().unwrap() { answered.push(number) } else { refused += 1 }
            }
            editor.finish();
        }
    }
    assert!(answered.len() >= 200, "{refused} were refused");
    assert_stored(&desk, &answered);
    assert_eq!(files(&desk), "fivefold.db\n");
}
