//! An engine's process. It may crash, hang or print anything without harming the match.

use std::fmt;
use std::io::{BufReader, Read, Write};
use std::process::{ChildStdin, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::adjudication::ReportedScore;
use super::command_line::CommandLine;
use crate::util::excerpt;

const LONGEST_LINE: usize = 64 << 10;

/// Set on Ctrl-C, on an error, or once the SPRT has ended. Every wait for an engine then ends.
pub static STOPPED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// How an engine can lose without being outplayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Crash,
    Silence,
    Time,
    BadReply(String),
    IllegalMove(String),
    Foul,
}

impl Forfeit {
    pub fn is_on_time(&self) -> bool {
        *self == Self::Time
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash => write!(out, "crashed or quit"),
            Self::Silence => write!(out, "hung: no reply in time"),
            Self::Time => write!(out, "lost on time: no reply in time"),
            Self::BadReply(line) => write!(out, "babbled: {}", excerpt(line)),
            Self::IllegalMove(line) => write!(out, "made an illegal move: {}", excerpt(line)),
            Self::Foul => write!(out, "played a banned move"),
        }
    }
}

/// A running engine. Dropping this ends the engine and every process that it started.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    remarks: Arc<Mutex<Remarks>>,
}

impl Process {
    /// Starts an engine. `keys` are the `INFO` keys for which a refusal should be reported.
    pub fn start(command_line: &str, keys: Vec<String>) -> Result<Self> {
        let mut command = CommandLine::parse(command_line)?.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());

        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let (input, output) =
            (child.stdin().take(), child.stdout().take().context("it has no output")?);
        let (sender, lines) = sync_channel(64);
        let listener = Listener { keys, remarks: Arc::default(), replies: sender };
        let remarks = Arc::clone(&listener.remarks);
        thread::spawn(move || listener.listen(output));
        Ok(Self { child, input, lines, remarks })
    }

    pub fn refusal(&self) -> Option<String> {
        lock(&self.remarks).refusal.clone()
    }

    pub fn take_score(&self) -> Option<ReportedScore> {
        lock(&self.remarks).score.take()
    }

    /// Sends lines to the engine. If the write fails, the next read reports a crash.
    pub fn send(&mut self, lines: &str) {
        if let Some(input) = &mut self.input {
            input.write_all((lines.replace('\n', "\r\n") + "\r\n").as_bytes()).ok();
        }
    }

    /// Waits for the next line that is not a `MESSAGE` or a `DEBUG`.
    pub fn reply(&mut self, deadline: Instant) -> Result<String, Forfeit> {
        const POLL_INTERVAL: Duration = Duration::from_millis(50);
        loop {
            let wait = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(wait.min(POLL_INTERVAL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Forfeit::Crash),
                Err(_) if wait <= POLL_INTERVAL || STOPPED.load(Ordering::Relaxed) => {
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

/// What the match needs to know from an engine's messages.
#[derive(Default)]
struct Remarks {
    /// The first message that refused a setting.
    refusal: Option<String>,
    /// The latest score.
    score: Option<ReportedScore>,
}

fn lock(remarks: &Mutex<Remarks>) -> MutexGuard<'_, Remarks> {
    remarks.lock().expect("no listener panics")
}

/// Sorts an engine's output into replies and remarks.
struct Listener {
    keys: Vec<String>,
    remarks: Arc<Mutex<Remarks>>,
    replies: SyncSender<String>,
}

impl Listener {
    /// Reads lines until the output ends. The protocol lets a line end in CR, in LF or in both.
    fn listen(&self, output: impl Read) {
        let mut line = Vec::new();
        for byte in BufReader::new(output).bytes().map_while(Result::ok).chain([b'\n']) {
            line.push(byte);
            if matches!(byte, b'\r' | b'\n') || line.len() == LONGEST_LINE {
                if !self.hear(String::from_utf8_lossy(&line).trim()) {
                    return;
                }
                line.clear();
            }
        }
    }

    /// Handles one line. Returns false once the [`Process`] has been dropped.
    fn hear(&self, line: &str) -> bool {
        let lower = line.to_ascii_lowercase();
        let objects = lower.starts_with("error")
            || (lower.starts_with("message") && lower.contains(" ignored"));
        let mut words = lower.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        if objects && words.any(|word| self.keys.iter().any(|key| key.eq_ignore_ascii_case(word))) {
            lock(&self.remarks).refusal.get_or_insert_with(|| line.replace(char::is_control, "?"));
        }
        if let Some(score) = ReportedScore::in_message(&lower) {
            lock(&self.remarks).score = Some(score);
        }
        let is_chat = line.is_empty() || lower.starts_with("message") || lower.starts_with("debug");
        is_chat || self.replies.send(line.to_owned()).is_ok()
    }
}
