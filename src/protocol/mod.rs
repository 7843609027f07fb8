//! The Piskvork/Gomocup protocol, with Yixin-Board's extensions. `docs/protocol.md` is the manual.
//!
//! A thread of its own reads input ([`inbox`]) and turns it into commands ([`command`], [`lists`]).
//! The [`session`] carries them out in order. Those that need a search go to [`answers`],
//! and meanwhile a [`watcher`] keeps an eye on the inbox.

mod command;
mod edits;
mod inbox;
mod lists;
mod logging;
mod reply;
mod session;
mod settings;

mod answers;
#[cfg(test)]
mod tests;
mod watcher;

use std::io;
use std::process::ExitCode;
use std::thread;

use crate::search::STACK_BYTES;
use inbox::Inbox;
use reply::Outbox;
use session::Session;

/// Arguments are ignored: hosts pass ones meant for other engines.
pub fn main() -> ExitCode {
    logging::start();
    let inbox = Inbox::reading(io::stdin());
    let serve = || Session::new(inbox, Outbox::new(Box::new(io::stdout()))).run();
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).map(thread::JoinHandle::join)
    {
        Ok(Ok(())) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
