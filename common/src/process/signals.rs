//! Turns signals into events. A handler only records that its signal has arrived, and
//! [`Signals::wait`] waits for a signal, for input and for a deadline at the same time.

use std::collections::VecDeque;
use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use signal_hook::low_level::unregister;
use signal_hook::{SigId, flag};

use super::background;
use super::watchdog::{self, WatchedSocket};
use crate::error::{Error, Result, reason};
use crate::sys::wait::{self, Interest};
use crate::sys::{files, signal, tty};

/// A request to end the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// SIGINT, as from Ctrl-C.
    Interrupt,
    /// SIGQUIT, as from Ctrl-\\.
    Quit,
    /// SIGTERM, or any other signal that would have ended the program, such as SIGUSR1 or SIGXCPU.
    Terminate,
    /// SIGHUP, as when the terminal is closed.
    HangUp,
}

/// Why [`Signals::wait`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    /// The input has data, or has ended.
    Readable,
    /// The deadline has passed.
    Timeout,
    /// The program has been asked to end.
    Signal(Signal),
    /// The terminal has changed size (SIGWINCH).
    Resize,
    /// Ctrl-Z was pressed (SIGTSTP). The caller should restore the terminal, then call [`Signals::suspend`].
    Suspend,
}

const CAUGHT: [(c_int, Wake); 6] = [
    (libc::SIGINT, Wake::Signal(Signal::Interrupt)),
    (libc::SIGQUIT, Wake::Signal(Signal::Quit)),
    (libc::SIGTERM, Wake::Signal(Signal::Terminate)),
    (libc::SIGHUP, Wake::Signal(Signal::HangUp)),
    (libc::SIGWINCH, Wake::Resize),
    (libc::SIGTSTP, Wake::Suspend),
];

/// The signals that have been caught. Once this exists, the signals in [`Wake`] do not end or stop
/// the process by themselves.
pub struct Signals {
    delivery: SignalDelivery<UnixStream, SignalOnly>,
    /// Set by every signal, so that `wait` can see without a system call that none has come.
    /// That saves about 7% of the CPU time of a move in greed.
    has_signal: Arc<AtomicBool>,
    /// The handlers that set `has_signal`.
    handlers: Vec<SigId>,
    arrived: VecDeque<Wake>,
    connection: Option<WatchedSocket>,
}

impl Signals {
    /// Installs the signal handlers.
    pub fn catch() -> Result<Self> {
        files::survive_file_size_limit();
        // `nohup` ignores SIGHUP on purpose, and a shell without job control ignores SIGTSTP.
        let stays_ignored =
            |number| matches!(number, libc::SIGHUP | libc::SIGTSTP) && signal::is_ignored(number);
        let numbers = CAUGHT
            .iter()
            .map(|&(number, _)| number)
            .filter(|&number| !stays_ignored(number));
        let delivery = watchdog::install()
            .and_then(|()| UnixStream::pair())
            .and_then(|(read, write)| {
                SignalDelivery::with_pipe(read, write, SignalOnly, numbers.clone())
            })
            .map_err(cannot_catch)?;
        let has_signal = Arc::new(AtomicBool::new(false));
        let handlers = numbers.map(|number| flag::register(number, has_signal.clone()));
        let handlers = handlers.collect::<io::Result<_>>().map_err(cannot_catch)?;
        // A replay program catches signals anew for each screen, and one may have come in between.
        let missed = watchdog::is_ending().then_some(Wake::Signal(Signal::Terminate));
        Ok(Self {
            delivery,
            has_signal,
            handlers,
            arrived: missed.into_iter().collect(),
            connection: None,
        })
    }

    /// Sleeps until a signal arrives, `input` can be read or `deadline` passes. If several of those
    /// have happened, they are reported in that order.
    pub fn wait(&mut self, input: BorrowedFd, deadline: Option<Instant>) -> Wake {
        loop {
            if let Some(wake) = self.arrived.pop_front() {
                return wake;
            }
            let timeout =
                deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let sources = [self.delivery.get_read().as_fd(), input];
            let [signalled, readable] = wait::until_ready(sources, Interest::Read, timeout);
            // A signal sent just before a key may have been handled only as `poll` returned, too
            // late for `signalled`. It must still come first.
            if (self.has_signal.swap(false, SeqCst) || signalled) && self.collect() {
                continue;
            }
            if readable {
                return Wake::Readable;
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Wake::Timeout;
            }
        }
    }

    /// Stops the process until it is continued. If it was continued only to be ended, as by
    /// `kill %1`, returns the signal that ends it.
    pub fn suspend(&mut self) -> Option<Signal> {
        background::prepare_to_suspend();
        signal::stop_until_continued(libc::SIGTSTP);
        self.ending()
    }

    /// Shuts down the socket `connection` if the program has not ended soon after a termination
    /// signal, SIGINT or SIGQUIT. That frees a program that is blocked on an unresponsive server.
    ///
    /// This keeps a duplicate of the socket open until [`Signals::unwatch_connection`] is called,
    /// another connection is watched, or `self` is dropped.
    pub fn watch_connection(&mut self, connection: BorrowedFd) -> Result<()> {
        self.connection = Some(WatchedSocket::new(connection).map_err(cannot_catch)?);
        Ok(())
    }

    /// Closes the duplicate that [`Signals::watch_connection`] keeps, so that the server can see
    /// the connection end.
    pub fn unwatch_connection(&mut self) {
        self.connection = None;
    }

    /// Whether a termination signal has arrived, though [`Signals::wait`] may not have returned it yet.
    pub fn is_ending(&self) -> bool {
        watchdog::is_ending()
    }

    /// Like [`Signals::suspend`], but after `bg` the process stops again, until it is in the foreground.
    pub(crate) fn suspend_until_foreground(&mut self) -> Option<Signal> {
        let mut ending = self.suspend();
        while ending.is_none() && tty::is_in_background() {
            signal::stop_until_continued(libc::SIGTTOU);
            if tty::is_in_background() {
                // A job whose shell has exited cannot be stopped, so it sleeps to avoid spinning.
                std::thread::sleep(Duration::from_millis(100));
            }
            ending = self.ending();
        }
        ending
    }

    /// A termination signal that has arrived, but that `wait` has not returned yet.
    fn ending(&mut self) -> Option<Signal> {
        self.collect();
        [Signal::Terminate, Signal::HangUp]
            .into_iter()
            .find(|&signal| self.arrived.contains(&Wake::Signal(signal)))
    }

    /// Queues the signals that the handlers have recorded. Returns whether the queue holds any.
    fn collect(&mut self) -> bool {
        for number in self.delivery.pending() {
            let caught = CAUGHT.iter().find(|&&(caught, _)| caught == number);
            self.arrived.extend(caught.map(|&(_, wake)| wake));
        }
        !self.arrived.is_empty()
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        for &handler in &self.handlers {
            unregister(handler);
        }
    }
}

/// Whether SIGHUP is ignored, as it is under `nohup`. A program should then leave it ignored.
pub fn is_hang_up_ignored() -> bool {
    signal::is_ignored(libc::SIGHUP)
}

/// The message for an `error` in installing a signal handler.
pub fn cannot_catch(error: io::Error) -> Error {
    format!("cannot catch signals: {}", reason(error)).into()
}
