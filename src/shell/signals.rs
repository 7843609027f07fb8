//! Stopping a command on a signal without losing its work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::search::{Interrupt, Observer};
#[cfg(unix)]
pub use crate::system::signals::before_stopping;
use crate::system::signals::requests_to_stop;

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

/// Makes a write past the limit on a file's size fail as a full disk does, not end the process.
#[cfg(unix)]
pub fn survive_file_size_limit() {
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
}
