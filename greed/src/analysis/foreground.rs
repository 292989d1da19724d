//! Runs a search as a foreground job: it shows its progress, and a signal ends it early.
//!
//! The games' `Signals` would discard output that is stuck and exit with 0. Here the output is the
//! whole result, so losing it must be a failure.

use std::ffi::c_int;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use common::error::Result;
use common::process::output;
use common::process::signals::{self, cannot_catch};
use greed_solver::Progress;
use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
use signal_hook::flag;

/// The signals that end a search early.
const SIGNALS: [c_int; 8] = [
    SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,
];
/// After one of them, the program gives up if it cannot write its result within this many seconds.
const SECONDS_TO_WRITE: u32 = 2;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// How many columns are cleared before the progress is shown again.
const PROGRESS_COLUMNS: usize = 50;

/// Runs `search` on this thread. If standard error is a terminal, it shows `status` meanwhile.
///
/// Afterwards a signal ends the program, even if it is blocked in a write.
pub fn run<T>(
    search: impl FnOnce(&Progress) -> T,
    status: impl Fn(&Progress) -> String + Sync,
) -> Result<T> {
    let progress = Progress::default();
    let is_fatal = Arc::new(AtomicBool::new(false));
    for signal in SIGNALS {
        if signal == SIGHUP && signals::is_hang_up_ignored() {
            continue;
        }
        flag::register(signal, progress.stop_flag()).map_err(cannot_catch)?;
        flag::register_conditional_default(signal, Arc::clone(&is_fatal)).map_err(cannot_catch)?;
    }

    let shows_progress = io::stderr().is_terminal();
    let result = thread::scope(|scope| {
        // Dropping the sender ends the other thread.
        let (_searching, finished) = mpsc::channel();
        if shows_progress {
            let show = || show_progress(finished, || status(&progress));
            // If no thread can be started, the search goes on without showing its progress.
            let _ = thread::Builder::new().spawn_scoped(scope, show);
        }
        search(&progress)
    });

    if progress.is_stopped() {
        // A second signal must not lose the result: `timeout`, for one, sends two at once.
        flag::register_conditional_shutdown(SIGALRM, 1, progress.stop_flag())
            .map_err(cannot_catch)?;
        nix::unistd::alarm::set(SECONDS_TO_WRITE);
    } else {
        is_fatal.store(true, SeqCst);
    }
    if shows_progress {
        rewrite_line("");
    }
    Ok(result)
}

fn show_progress(finished: Receiver<()>, status: impl Fn() -> String) {
    while finished.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        rewrite_line(&status());
    }
}

/// Replaces the terminal's current line, unless its output is paused, as by Ctrl-S.
fn rewrite_line(text: &str) {
    if !output::would_block(io::stderr().as_fd()) {
        let line = format!("\r{:PROGRESS_COLUMNS$}\r{text}", "");
        let _ = io::stderr().write_all(line.as_bytes());
    }
}
