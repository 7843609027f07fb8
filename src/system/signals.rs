//! The signals that ask a process to stop.

use signal_hook::consts::signal::*;

/// Ctrl-C, a request to end, and a hang-up, unless `nohup` has asked to ignore that.
pub fn requests_to_stop() -> Vec<i32> {
    let hang_up = cfg_select! { unix => Some(SIGHUP).filter(|&it| !is_ignored(it)), _ => None };
    [SIGINT, SIGTERM].into_iter().chain(hang_up).collect()
}

#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`. With no new action, the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Tidies up, on a thread of its own, before a request to stop ends the process.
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
