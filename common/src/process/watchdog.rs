//! Makes sure that a termination signal ends the program, even one that is blocked in a write.
//!
//! Curses and the X library both retry a write that a signal interrupts, so the main loop might
//! never see the signal. The handler therefore restarts output that Ctrl-S has stopped, and starts a
//! timer. Each time the timer expires, a stream that is still blocked is redirected to `/dev/null`.
//!
//! The handlers use only atomics and system calls, and never allocate or take a lock.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use nix::fcntl::{OFlag, open};
use nix::sys::stat::Mode;
use nix::unistd::{dup2_stderr, dup2_stdout};
use signal_hook::SigId;
use signal_hook::low_level::{raise, register, unregister};

use super::output::would_block;
use crate::sys::{signal, tty};

/// How long the program has to end by itself before its output is cut off.
const GRACE_PERIOD: Duration = Duration::from_millis(500);

static INSTALLED: AtomicBool = AtomicBool::new(false);
static ENDING: AtomicBool = AtomicBool::new(false);
static GRACE_PERIOD_IS_OVER: AtomicBool = AtomicBool::new(false);

/// Installs the handlers, unless that has already been done.
pub fn install() -> io::Result<()> {
    if INSTALLED.swap(true, SeqCst) {
        return Ok(());
    }
    // The first call allocates a buffer, which must not happen in a handler.
    let _ = io::stdout();
    begin_ending_on(libc::SIGTERM)?;
    if !signal::is_ignored(libc::SIGHUP) {
        begin_ending_on(libc::SIGHUP)?;
    }
    // SAFETY: `on_timer` uses only atomics and system calls.
    unsafe { register(libc::SIGALRM, on_timer) }?;
    signal::other_fatal_signals().for_each(signal::redirect_to_sigterm);
    Ok(())
}

/// Whether a termination signal has arrived.
pub fn is_ending() -> bool {
    ENDING.load(SeqCst)
}

/// While this exists, the watchdog also shuts down a socket when the grace period is over.
pub struct WatchedSocket(SigId);

impl WatchedSocket {
    /// Watches a duplicate of `socket`, and makes SIGINT and SIGQUIT start the grace period too.
    pub fn new(socket: BorrowedFd) -> io::Result<Self> {
        begin_ending_on(libc::SIGINT)?;
        begin_ending_on(libc::SIGQUIT)?;
        // It may be a TCP socket, but `shutdown` is the same call for every kind.
        let socket = UnixStream::from(socket.try_clone_to_owned()?);
        let shut_down = move || {
            if GRACE_PERIOD_IS_OVER.load(SeqCst) {
                let _ = socket.shutdown(Shutdown::Both);
            }
        };
        // SAFETY: `shut_down` uses only an atomic and a system call.
        unsafe { register(libc::SIGALRM, shut_down) }.map(Self)
    }
}

impl Drop for WatchedSocket {
    /// Removes the handler, which closes the duplicate that it owns.
    fn drop(&mut self) {
        unregister(self.0);
    }
}

fn begin_ending_on(signal: libc::c_int) -> io::Result<SigId> {
    // SAFETY: `begin_ending` uses only atomics and system calls.
    unsafe { register(signal, begin_ending) }
}

fn begin_ending() {
    if ENDING.swap(true, SeqCst) {
        return;
    }
    // In the background, using the terminal would stop the process again.
    signal::ignore(libc::SIGTTIN);
    signal::ignore(libc::SIGTTOU);
    signal::start_timer(GRACE_PERIOD);
    if would_block(io::stdout().as_fd()) && !tty::is_in_background() {
        tty::restart_output();
    }
}

fn on_timer() {
    if !is_ending() {
        // Our timer is not running, so this SIGALRM came from outside and is a request to end.
        let _ = raise(libc::SIGTERM);
        return;
    }
    GRACE_PERIOD_IS_OVER.store(true, SeqCst);
    let null = || open(c"/dev/null", OFlag::O_WRONLY, Mode::empty());
    if would_block(io::stdout().as_fd()) {
        let _ = null().and_then(dup2_stdout);
    }
    if would_block(io::stderr().as_fd()) {
        let _ = null().and_then(dup2_stderr);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    #[test]
    fn a_watched_socket_stays_open_exactly_as_long_as_it_is_watched() {
        let (ours, mut peer) = UnixStream::pair().unwrap();
        peer.set_nonblocking(true).unwrap();
        let watched = WatchedSocket::new(ours.as_fd()).unwrap();
        drop(ours);
        let still_open = peer.read(&mut [0]).unwrap_err();
        assert_eq!(still_open.kind(), io::ErrorKind::WouldBlock);
        drop(watched);
        // A process that another test is starting may hold a copy until it calls `exec`.
        peer.set_nonblocking(false).unwrap();
        peer.set_read_timeout(Some(Duration::from_secs(10)))
            .unwrap();
        assert_eq!(peer.read(&mut [0]).unwrap(), 0);
    }
}
