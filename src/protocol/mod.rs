//! The Piskvork/Gomocup protocol, with Yixin-Board's extensions. `docs/protocol.md` is the manual.
//!
//! A separate thread reads input ([`inbox`]) and parses it into commands ([`command`], [`lists`]).
//! The [`session`] carries them out in order. Commands that need a search go to [`answers`]. During
//! a search, a [`reporter`] sends progress and checks the inbox for urgent commands.

mod answers;
mod best_move;
mod command;
#[cfg_attr(not(feature = "records"), path = "no_database.rs")]
mod database;
mod edits;
mod inbox;
mod learning;
mod line_command;
mod lists;
mod logging;
mod reply;
mod reporter;
mod session;
mod settings;
mod soosyrv;
#[cfg(test)]
mod tests;
mod time_control;
mod words;

use std::io;
use std::process::ExitCode;
use std::thread;

use crate::system;
use inbox::Inbox;
use reply::Outbox;
use session::Session;

/// Runs the protocol on standard input and output. Command-line arguments are ignored, because
/// hosts pass arguments that are meant for other engines.
pub fn main() -> ExitCode {
    system::memory::return_large_blocks();
    logging::start();
    let inbox = Inbox::reading(io::stdin());
    let serve = || Session::new(inbox, Outbox::new(Box::new(io::stdout()))).run();
    match system::searching_thread().spawn(serve).map(thread::JoinHandle::join) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
