//! Sees to it that a signal to end is obeyed, even by a program that is stuck in a write.
//!
//! Curses and the X library both retry a write that a signal interrupts, so the main loop may never
//! get to see the signal. Its handler therefore restarts output that Ctrl-S has stopped, and starts a
//! timer. Each time that runs out, a stream that still takes nothing is swapped for `/dev/null`.
//!
//! All that the handlers call is a plain system call, and so is safe there.

use std::ffi::c_int;
use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};

use crate::{platform, system};

const PATIENCE: libc::timeval = libc::timeval {
    tv_sec: 0,
    tv_usec: 500_000,
};

static ENDING: AtomicBool = AtomicBool::new(false);
/// The connection to the X server, or -1.
static CONNECTION: AtomicI32 = AtomicI32::new(-1);

pub fn install() -> io::Result<()> {
    let register = |signal: c_int, action: fn()| {
        // SAFETY: the actions use only atomics and system calls.
        unsafe { signal_hook::low_level::register(signal, action) }.map(drop)
    };
    register(libc::SIGTERM, begin_ending)?;
    register(libc::SIGALRM, on_timer)?;
    if !system::is_ignored(libc::SIGHUP) {
        register(libc::SIGHUP, begin_ending)?;
    }
    platform::other_fatal_signals().for_each(treat_as_sigterm);
    Ok(())
}

/// Has `connection` cut as well, and on Ctrl-C too. It must stay open until the process ends.
pub fn watch_connection(connection: BorrowedFd) -> io::Result<()> {
    CONNECTION.store(connection.as_raw_fd(), SeqCst);
    [libc::SIGINT, libc::SIGQUIT]
        .into_iter()
        .try_for_each(|signal| {
            // SAFETY: the action uses only atomics and system calls.
            unsafe { signal_hook::low_level::register(signal, begin_ending) }.map(drop)
        })
}

pub fn is_ending() -> bool {
    ENDING.load(SeqCst)
}

/// Unless it is ignored, or has a handler such as a profiler's.
fn treat_as_sigterm(signal: c_int) {
    extern "C" fn handler(_signal: c_int) {
        raise_sigterm();
    }
    // SAFETY: all zeros is a valid `sigaction`, and the handler makes one system call.
    unsafe {
        let (mut ours, mut previous): (libc::sigaction, libc::sigaction) = (zeroed(), zeroed());
        ours.sa_sigaction = handler as extern "C" fn(c_int) as libc::sighandler_t;
        ours.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, &ours, &mut previous);
        if previous.sa_sigaction != libc::SIG_DFL {
            libc::sigaction(signal, &previous, null_mut());
        }
    }
}

fn raise_sigterm() {
    // SAFETY: takes a plain number.
    unsafe { libc::raise(libc::SIGTERM) };
}

fn begin_ending() {
    if ENDING.swap(true, SeqCst) {
        return;
    }
    let timer = libc::itimerval {
        it_interval: PATIENCE,
        it_value: PATIENCE,
    };
    // SAFETY: the calls take plain numbers, and read one `itimerval`.
    unsafe {
        // In the background, touching the terminal would stop the process again.
        libc::signal(libc::SIGTTIN, libc::SIG_IGN);
        libc::signal(libc::SIGTTOU, libc::SIG_IGN);
        libc::setitimer(libc::ITIMER_REAL, &timer, null_mut());
        if system::is_stalled(libc::STDOUT_FILENO) && !system::is_in_background() {
            // Linux restarts only what was stopped in the same way.
            libc::tcflow(libc::STDOUT_FILENO, libc::TCOOFF);
            libc::tcflow(libc::STDOUT_FILENO, libc::TCOON);
        }
    }
}

fn on_timer() {
    if !is_ending() {
        // The timer is not running, so this SIGALRM is somebody else's.
        return raise_sigterm();
    }
    // SAFETY: the path is a C string, and each descriptor that is replaced stays open.
    unsafe {
        for stream in [libc::STDOUT_FILENO, libc::STDERR_FILENO] {
            if system::is_stalled(stream) {
                let nowhere = libc::open(c"/dev/null".as_ptr(), libc::O_WRONLY);
                libc::dup2(nowhere, stream);
                libc::close(nowhere);
            }
        }
        libc::shutdown(CONNECTION.load(SeqCst), libc::SHUT_RDWR);
    }
}
