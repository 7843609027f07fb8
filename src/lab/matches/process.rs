//! Another engine's process, which is trusted with nothing.

use std::fmt;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::util::excerpt;

const LONGEST_LINE: u64 = 64 << 10;

/// Set on Ctrl-C or once a match is decided. Every wait for an engine then ends.
pub static CALLED_OFF: AtomicBool = AtomicBool::new(false);

/// How an engine can lose without being outplayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Crash,
    Silence,
    Time,
    Babble(String),
    IllegalMove(String),
    Foul,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash => write!(out, "crashed or quit"),
            Self::Silence => write!(out, "hung: no reply in time"),
            Self::Time => write!(out, "lost on time: no reply in time"),
            Self::Babble(line) => write!(out, "babbled: {}", excerpt(line)),
            Self::IllegalMove(line) => write!(out, "made an illegal move: {}", excerpt(line)),
            Self::Foul => write!(out, "played a banned move"),
        }
    }
}

/// Dropping it ends the engine and everything that the engine started.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    /// Runs a command line, or a path with spaces, in the program's own folder as hosts do.
    pub fn start(command_line: &str) -> Result<Self> {
        let words = match Path::new(command_line).is_file() {
            true => vec![path::absolute(command_line)?.to_string_lossy().into_owned()],
            false => shlex::split(command_line).context("its quotes do not match")?,
        };
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut command = Command::new(program);
        if Path::new(program).components().count() > 1 {
            let program = path::absolute(program)?;
            command = Command::new(&program);
            command.current_dir(program.parent().context("it is not a program")?);
        }
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());

        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let (input, output) =
            (child.stdin().take(), child.stdout().take().context("it has no output")?);
        let (sender, lines) = sync_channel(64);
        thread::spawn(move || forward_replies(output, &sender));
        Ok(Self { child, input, lines })
    }

    /// A write that fails shows as a crash at the next read.
    pub fn send(&mut self, lines: &str) {
        if let Some(input) = &mut self.input {
            input.write_all((lines.replace('\n', "\r\n") + "\r\n").as_bytes()).ok();
        }
    }

    /// The next line that is not a message.
    pub fn reply(&mut self, deadline: Instant) -> Result<String, Forfeit> {
        const GLANCE: Duration = Duration::from_millis(50);
        loop {
            let wait = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(wait.min(GLANCE)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Forfeit::Crash),
                Err(_) if wait <= GLANCE || CALLED_OFF.load(Ordering::Relaxed) => {
                    return Err(Forfeit::Silence);
                }
                Err(_) => {}
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("END");
        self.input = None;
        let deadline = Instant::now() + Duration::from_millis(500);
        while Instant::now() < deadline && self.reply(deadline).is_ok() {}
        self.child.start_kill().ok();
        self.child.wait().ok();
    }
}

fn forward_replies(output: impl Read, sender: &SyncSender<String>) {
    let mut output = BufReader::new(output);
    let mut bytes = Vec::new();
    while output
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)
        .is_ok_and(|count| count > 0)
    {
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim();
        let starts_with = |word: &str| {
            line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let is_chat = line.is_empty() || starts_with("MESSAGE") || starts_with("DEBUG");
        if !is_chat && sender.send(line.to_owned()).is_err() {
            return;
        }
        bytes.clear();
    }
}
