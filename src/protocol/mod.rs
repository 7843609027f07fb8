//! The Piskvork/Gomocup protocol, with Yixin-Board's extensions. `docs/protocol.md` is the manual.
//!
//! A thread of its own reads input ([`inbox`]) and turns it into commands ([`command`], [`lists`]).
//! The [`session`] carries them out in order. Those that need a search go to [`answers`],
//! and meanwhile a [`reporter`] keeps an eye on the inbox.

mod answers;
mod command;
#[cfg_attr(not(feature = "records"), path = "no_database.rs")]
mod database;
mod edits;
mod inbox;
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

/// Arguments are ignored: hosts pass ones meant for other engines.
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
