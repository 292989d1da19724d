//! Signals as events: handlers only set flags, and one wait watches them, an input and the clock.

use std::collections::VecDeque;
use std::ffi::c_int;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::platform::{self, Interest};
use crate::{system, watchdog};

/// A request to end the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Interrupt,
    Quit,
    /// SIGTERM, or any other signal that would have ended the program, such as SIGUSR1 or SIGXCPU.
    Terminate,
    HangUp,
}

/// Why [`Signals::wait`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    Readable,
    Timeout,
    Signal(Signal),
    Resize,
    /// Ctrl-Z. Tidy up, then call [`Signals::suspend`].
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

/// Once this has been made, the signals in [`Wake`] no longer end or stop the process by themselves.
pub struct Signals {
    delivery: SignalDelivery<UnixStream, SignalOnly>,
    arrived: VecDeque<Wake>,
}

impl Signals {
    pub fn catch() -> Result<Self, String> {
        ::system::survive_file_size_limit();
        // `nohup`, and a shell without job control, ignore these two for a reason.
        let stays_ignored = |number: c_int| {
            matches!(number, libc::SIGHUP | libc::SIGTSTP) && system::is_ignored(number)
        };
        let numbers = CAUGHT
            .iter()
            .map(|&(number, _)| number)
            .filter(|&number| !stays_ignored(number));
        let delivery = watchdog::install()
            .and_then(|()| UnixStream::pair())
            .and_then(|(read, write)| SignalDelivery::with_pipe(read, write, SignalOnly, numbers))
            .map_err(cannot_catch)?;
        Ok(Self {
            delivery,
            arrived: VecDeque::new(),
        })
    }

    /// Sleeps until a signal comes, `input` can be read or `deadline` passes, in that order of rank.
    pub fn wait(&mut self, input: BorrowedFd, deadline: Option<Instant>) -> Wake {
        loop {
            if let Some(wake) = self.arrived.pop_front() {
                return wake;
            }
            let timeout =
                deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let sources = [self.delivery.get_read().as_raw_fd(), input.as_raw_fd()];
            let [signalled, readable] =
                platform::wait_until_ready(sources, Interest::Read, timeout);
            // A signal sent just before a key may have been handled as `poll` returned.
            if (signalled || readable) && self.collect() {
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

    /// Stops the process until it is continued. Returns the signal if that was only to end it, as
    /// `kill %1` does.
    pub fn suspend(&mut self) -> Option<Signal> {
        system::stop_until_continued(libc::SIGTSTP);
        self.ending()
    }

    /// Sees to it that a signal to end is obeyed even if the server on `connection` has stopped, by
    /// cutting that. It must stay open until the program is done with signals.
    pub fn watch_connection(&mut self, connection: BorrowedFd) -> Result<(), String> {
        watchdog::watch_connection(connection).map_err(cannot_catch)
    }

    /// Whether a signal to end has come, though [`Signals::wait`] may not have returned it yet.
    pub fn is_ending(&self) -> bool {
        watchdog::is_ending()
    }

    /// As [`Signals::suspend`], but after `bg` it stops again, until the terminal is ours.
    pub(crate) fn suspend_until_foreground(&mut self) -> Option<Signal> {
        let mut ending = self.suspend();
        while ending.is_none() && system::is_in_background() {
            system::stop_until_continued(libc::SIGTTOU);
            if system::is_in_background() {
                // A job that has lost its shell cannot be stopped, and must not spin.
                std::thread::sleep(Duration::from_millis(100));
            }
            ending = self.ending();
        }
        ending
    }

    fn ending(&mut self) -> Option<Signal> {
        self.collect();
        [Signal::Terminate, Signal::HangUp]
            .into_iter()
            .find(|&signal| self.arrived.contains(&Wake::Signal(signal)))
    }

    fn collect(&mut self) -> bool {
        for number in self.delivery.pending() {
            let caught = CAUGHT.iter().find(|&&(caught, _)| caught == number);
            self.arrived.extend(caught.map(|&(_, wake)| wake));
        }
        !self.arrived.is_empty()
    }
}

fn cannot_catch(error: std::io::Error) -> String {
    format!("cannot catch signals: {error}")
}
