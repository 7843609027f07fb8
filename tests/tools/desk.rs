//! Running the command in a scratch folder.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-fivefold");

/// A scratch folder to run commands in. In a command line, `ENGINE` is the engine's path.
pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn output(&self, line: &str, input: &str) -> Output {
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

    /// Runs a line of `sh`, in which `fivefold` and `$ENGINE` are the programs.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> (Option<i32>, String) {
        let folder = std::path::Path::new(ENGINE).parent().unwrap().display();
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!("PATH={folder}:$PATH; {script}")).env("ENGINE", ENGINE);
        let output = command.current_dir(self.0.path()).stdin(Stdio::null()).output().unwrap();
        (
            output.status.code(),
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        )
    }

    pub fn feed(&self, line: &str, input: &str) -> String {
        let output = self.output(line, input);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn run(&self, line: &str) -> String {
        self.feed(line, "")
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    pub fn error(&self, line: &str) -> String {
        let output = self.output(line, "");
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Copies the files of a folder under `tests/data`.
    pub fn with_data(folder: &str) -> Self {
        let (desk, data) = (Self::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/"));
        for entry in fs::read_dir(format!("{data}{folder}")).unwrap().map(Result::unwrap) {
            desk.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
        desk
    }

    /// Runs the engine on a 15x15 board, with ` / ` between the lines of its input.
    #[cfg(unix)]
    pub fn talk(&self, lines: &str) -> String {
        let lines = lines.replace(" / ", "\n");
        self.write("input", format!("START 15\nINFO max_node 999\n{lines}\n"));
        self.shell("$ENGINE < input").1
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

/// The strings in a JSON list or, if it lists objects, their moves.
pub fn strings(list: &Value) -> Vec<&str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item.get("move").unwrap_or(item).as_str().unwrap()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}
