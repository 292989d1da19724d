//! Threads that work beside a game's main loop.

use std::io;
use std::sync::Mutex;
use std::thread;

use nix::sys::signal::{SigSet, SigmaskHow};

static BEFORE_SUSPENDING: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

/// Runs `work` on a new thread that gets no signals, because those have to interrupt the main
/// thread's system calls. Nothing waits for it when the program ends.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let previous = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let spawned = thread::Builder::new().spawn(work);
    previous.thread_set_mask()?;
    spawned.map(drop)
}

/// Has `action` run whenever Ctrl-Z is about to stop the process. It replaces any earlier action.
pub fn before_suspending(action: impl Fn() + Send + 'static) {
    if let Ok(mut slot) = BEFORE_SUSPENDING.lock() {
        *slot = Some(Box::new(action));
    }
}

pub(super) fn prepare_to_suspend() {
    if let Ok(Some(action)) = BEFORE_SUSPENDING.lock().as_deref() {
        action();
    }
}
