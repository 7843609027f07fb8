//! The real engine as a child process.

use std::env;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

/// Tells a hang from a slow machine. Speed is not tested here.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Engine {
    child: Child,
    lines: Receiver<String>,
    /// Takes the files that a dialogue asks for with a relative path.
    _working_folder: TempDir,
}

impl Engine {
    pub fn start() -> Self {
        let engine =
            env::var_os("FIVEFOLD_ENGINE").unwrap_or(env!("CARGO_BIN_EXE_pbrain-fivefold").into());
        let mut words =
            env::var_os("FIVEFOLD_RUNNER").into_iter().chain([engine, "--force-utf8".into()]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let working_folder = tempfile::tempdir().unwrap();
        let mut child = command.current_dir(&working_folder).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines, _working_folder: working_folder }
    }

    #[allow(dead_code, reason = "only some test programs use it")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        if let Some(input) = &mut self.child.stdin {
            input.write_all(bytes.as_ref()).unwrap();
        }
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// The next line of output, or `None` once the engine has exited.
    pub fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(line)
                .inspect(|line| assert!(line.is_ascii() && line.trim() == line, "{line:?}")),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
        }
    }

    /// The next line that is not a message.
    pub fn reply(&mut self) -> Option<String> {
        let line = self.line()?;
        assert!(!line.contains("the search failed"));
        if line.starts_with("MESSAGE ") { self.reply() } else { Some(line) }
    }

    /// Closes the input, and checks that the engine leaves with nothing more to say.
    pub fn finish(mut self) {
        self.close_input();
        assert_eq!(self.reply(), None, "a stray reply");
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!(errors, "");
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
