//! Reads input on a separate thread, so that commands can reach a running search.
//!
//! An `END` from a live host must stop a search at once, but an `END` in a piped script must wait
//! until the earlier commands are done. Only their timing tells the two apart, so every command
//! carries a timestamp.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use super::command::Command;
use super::lists::Assembler;
use crate::search::Timestamp;
use crate::system;

const LONGEST_LINE: usize = 64 << 10;
const CHUNK_BYTES: usize = 64 << 10;
/// If a read returns within this time, its input is assumed to have been waiting in the pipe.
const PROMPTLY: Duration = Duration::from_millis(10);
/// The capacity of the channel, and also of the queue. Further input waits in the pipe.
const MOST_WAITING: usize = 96;

/// A command with its timestamps.
pub struct Arrival {
    /// `None` at the end of input.
    pub command: Option<Command>,
    /// When the command was read.
    pub time: Timestamp,
    /// An estimate of when the host sent the command. It is earlier than `time` if the command had
    /// to wait in the pipe.
    pub sent: Timestamp,
}

pub struct Inbox {
    channel: Receiver<Arrival>,
    /// Commands that a search has peeked at, but that have not been carried out yet.
    queue: VecDeque<Arrival>,
}

impl Inbox {
    pub fn reading(input: impl Read + Send + 'static) -> Self {
        let (sender, channel) = sync_channel(MOST_WAITING);
        let reader = Reader {
            sender,
            sent: system::now(),
            line: Vec::new(),
            last_byte: 0,
            assembler: Assembler::default(),
        };
        thread::spawn(move || reader.read_all(input));
        Self { channel, queue: VecDeque::new() }
    }

    /// Waits for the next command and its time of arrival. `None` is the end of input.
    pub fn next(&mut self) -> Option<(Command, Timestamp)> {
        let Arrival { command, time, .. } =
            self.queue.pop_front().or_else(|| self.channel.recv().ok())?;
        Some((command?, time))
    }

    /// The command at index `place` in the queue, if it has arrived. This neither blocks nor
    /// removes the command.
    pub fn peek(&mut self, place: usize) -> Option<&Arrival> {
        if place == self.queue.len() && place < MOST_WAITING {
            self.queue.extend(self.channel.try_recv());
        }
        self.queue.get(place)
    }

    /// Drops the command at the head of the queue.
    pub fn skip(&mut self) {
        self.queue.pop_front();
    }
}

/// The input thread, which splits bytes into lines and sends the parsed commands to the inbox.
struct Reader {
    sender: SyncSender<Arrival>,
    sent: Timestamp,
    /// The line so far, cut off one byte past the longest allowed.
    line: Vec<u8>,
    last_byte: u8,
    assembler: Assembler,
}

impl Reader {
    fn read_all(mut self, mut input: impl Read) {
        let mut chunk = [0; CHUNK_BYTES];
        loop {
            let asked = system::now();
            let count = match input.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => {
                    result.inspect_err(|error| log::error!("cannot read: {error}")).unwrap_or(0)
                }
            };
            // After a prompt read, advance `sent` only by the time that the read took. Input that
            // was waiting in the pipe then keeps its early timestamp, however late it is read.
            self.sent = if (system::now() - asked) < PROMPTLY {
                self.sent + (system::now() - asked)
            } else {
                system::now()
            };
            if count == 0 {
                return self.finish();
            }
            chunk[..count].iter().for_each(|&byte| self.take_byte(byte));
        }
    }

    fn take_byte(&mut self, byte: u8) {
        match (std::mem::replace(&mut self.last_byte, byte), byte) {
            (b'\r', b'\n') => {}
            (_, b'\r' | b'\n') => self.end_line(),
            _ if self.line.len() <= LONGEST_LINE => self.line.push(byte),
            _ => {}
        }
    }

    fn end_line(&mut self) {
        let mut emit = emitter(&self.sender, self.sent);
        let text = String::from_utf8_lossy(&self.line);
        let text = text.trim_start_matches('\u{feff}');
        if self.line.len() > LONGEST_LINE {
            self.assembler.refuse("the line is longer than 64 KiB", &mut emit);
        } else {
            log::debug!("< {text}");
            self.assembler.take_line(text, &mut emit);
        }
        self.line.clear();
    }

    fn finish(mut self) {
        self.end_line();
        self.assembler.abandon(&mut emitter(&self.sender, self.sent));
        self.sender.send(Arrival { command: None, time: system::now(), sent: self.sent }).ok();
    }
}

fn emitter(sender: &SyncSender<Arrival>, sent: Timestamp) -> impl FnMut(Command) {
    // Sending fails only after the session has ended, when commands no longer matter.
    move |command| drop(sender.send(Arrival { command: Some(command), time: system::now(), sent }))
}
