//! Stopping a command on a signal without losing its work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[cfg(unix)]
pub use crate::system::signals::before_stopping;
use crate::system::signals::requests_to_stop;

/// Makes Ctrl-C, SIGTERM and SIGHUP set the flag instead of ending the process.
pub fn catch_requests_to_stop(flag: &Arc<AtomicBool>) -> io::Result<()> {
    let catch = |signal: i32| signal_hook::flag::register(signal, Arc::clone(flag)).map(drop);
    requests_to_stop().into_iter().try_for_each(catch)
}

/// A flag that is set on Ctrl-C, so that the work so far can still be shown or saved.
pub fn stop_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    catch_requests_to_stop(&flag).map(|()| flag)
}

/// Catches SIGXFSZ, so that a write past the file size limit returns an error, as on a full disk,
/// instead of ending the process.
#[cfg(unix)]
pub fn survive_file_size_limit() {
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
}
