//! Runs the dialogues in `protocol-tests/`, whose README explains them.

mod common;

use std::time::Duration;
use std::{fs, thread};

use common::Engine;
use regex::Regex;

#[test]
fn every_dialogue_goes_as_written() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/protocol-tests")).unwrap();
    let files = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "txt"));
    let (mut passed, mut failed) = (0, Vec::new());
    for path in files {
        for dialogue in format!("\n{}", fs::read_to_string(&path).unwrap()).split("\n== ").skip(1) {
            let (name, script) = dialogue.split_once('\n').unwrap();
            let (name, script) = (format!("{}: {name}", path.display()), script.to_owned());
            match thread::Builder::new()
                .name(name.clone())
                .spawn(move || run(&script))
                .unwrap()
                .join()
            {
                Ok(()) => passed += 1,
                Err(_) => failed.push(name),
            }
        }
    }
    assert!(failed.is_empty() && passed > 0, "{failed:#?}");
}

fn run(script: &str) {
    let mut engine = Engine::start();
    let (mut unsent, mut line_end, mut skipped) = (Vec::new(), "\n", None);
    for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if !line.starts_with('>') && !line.starts_with("@ repeat") {
            engine.send(std::mem::take(&mut unsent));
        }
        match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
            [">", ..] => unsent.extend(unescape(&(line[2..].replace(" / ", line_end) + line_end))),
            ["<", ..] => expect(&mut engine, &line[2..], skipped),
            ["@", "crlf"] => line_end = "\r\n",
            ["@", "wait", time] => thread::sleep(Duration::from_millis(time.parse().unwrap())),
            ["@", "repeat", count, text] => {
                unsent.extend(unescape(text).repeat(count.parse().unwrap()))
            }
            ["@", "skip", word] => skipped = Some(word),
            ["@", "close"] => engine.close_input(),
            ["@", "exit"] => assert_eq!(engine.reply(), None),
            _ => panic!("cannot read {line:?}"),
        }
    }
    engine.send(unsent);
    engine.finish();
}

fn expect(engine: &mut Engine, expected: &str, skipped: Option<&str>) {
    let (pattern, refused) = expected.split_once(" but ").unwrap_or((expected, ""));
    let pattern = regex::escape(pattern)
        .replace(r"\*", ".*")
        .replace(r" \| ", "|")
        .replace("CELL", r"\d+,\d+");
    let pattern = Regex::new(&format!("^({pattern})$")).unwrap();
    loop {
        let line =
            engine.line().unwrap_or_else(|| panic!("expected {expected:?}, but the engine exited"));
        if pattern.is_match(&line) && line != refused {
            return;
        }
        let is_passed_over =
            line.starts_with("MESSAGE ") || skipped.is_some_and(|word| line.starts_with(word));
        assert!(
            is_passed_over && !line.contains("the search failed"),
            "expected {expected:?}, got {line:?}"
        );
    }
}

fn unescape(text: &str) -> Vec<u8> {
    let mut parts = text.split(r"\x");
    let mut bytes = Vec::from(parts.next().unwrap());
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    bytes
}
