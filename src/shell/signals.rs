//! Signals. A hang-up is caught only on a terminal, so that `nohup` keeps its meaning.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::signal::*;

use crate::search::{Interrupt, Observer};

fn requests_to_stop() -> Vec<i32> {
    let hang_up = cfg_select! { unix => Some(SIGHUP), _ => None };
    [SIGINT, SIGTERM].into_iter().chain(hang_up.filter(|_| io::stdout().is_terminal())).collect()
}

/// Sets the flag on Ctrl-C or a like request, in place of ending the process.
pub fn catch_requests_to_stop(flag: &Arc<AtomicBool>) -> io::Result<()> {
    let catch = |signal: i32| signal_hook::flag::register(signal, Arc::clone(flag)).map(drop);
    requests_to_stop().into_iter().try_for_each(catch)
}

/// Stops searches on Ctrl-C, so that their results can still be shown or saved.
pub struct StopRequest(Arc<AtomicBool>);

impl StopRequest {
    pub fn catch() -> io::Result<Self> {
        let flag = Arc::default();
        catch_requests_to_stop(&flag).map(|()| Self(flag))
    }

    pub fn is_made(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Observer for StopRequest {
    fn interrupt(&mut self) -> Option<Interrupt> {
        self.is_made().then_some(Interrupt::Stop)
    }
}

/// Tidies up, from a thread of its own, before a request to stop ends the process.
#[cfg(unix)]
pub fn before_stopping(tidy_up: fn()) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(requests_to_stop())?;
    std::thread::spawn(move || {
        signals.forever().next();
        tidy_up();
        std::process::exit(130);
    });
    Ok(())
}

/// Makes a write past the limit on a file's size fail as a full disk does, not end the process.
#[cfg(unix)]
pub fn survive_file_size_limit() {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).ok();
}
