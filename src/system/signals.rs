//! The signals that ask a process to stop.

use signal_hook::consts::signal::*;

/// The signals to stop on: `SIGINT` (Ctrl-C), `SIGTERM` and, on Unix, `SIGHUP`. `SIGHUP` is left
/// out if the process ignores it, as it does under `nohup`.
pub fn requests_to_stop() -> Vec<i32> {
    let hang_up = cfg_select! { unix => Some(SIGHUP).filter(|&it| !is_ignored(it)), _ => None };
    [SIGINT, SIGTERM].into_iter().chain(hang_up).collect()
}

#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With a null new action, the call only writes the
    // current action into `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Starts a thread that waits for a stop signal, then runs `tidy_up` and exits the process.
#[cfg(unix)]
pub fn before_stopping(tidy_up: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(requests_to_stop())?;
    std::thread::spawn(move || {
        signals.forever().next();
        tidy_up();
        std::process::exit(130);
    });
    Ok(())
}
