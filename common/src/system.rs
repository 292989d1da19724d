//! Safe forms of the few C library calls that the standard library lacks.

use std::ffi::{CStr, c_int};
use std::fs::File;
use std::mem::{ManuallyDrop, zeroed};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::ptr::{null, null_mut};
use std::time::Duration;

use crate::platform::{self, Interest};
use crate::size::Size;

/// Whether a write would block: Ctrl-S was pressed, or the other end takes nothing.
pub fn is_stalled(stream: RawFd) -> bool {
    platform::wait_until_ready([stream], Interest::Write, Some(Duration::ZERO)) == [false]
}

/// Standard output as a file, because `Stdout` hides a bad descriptor. It is no duplicate: a write
/// to one would stay stuck when the watchdog swaps the stream.
pub fn stdout() -> ManuallyDrop<File> {
    // SAFETY: standard output stays open, and this file is never closed.
    ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDOUT_FILENO) })
}

/// Whether the terminal on standard output belongs to another job just now.
pub fn is_in_background() -> bool {
    // SAFETY: both take plain numbers.
    let (foreground, ours) = unsafe { (libc::tcgetpgrp(libc::STDOUT_FILENO), libc::getpgrp()) };
    foreground > 0 && foreground != ours
}

pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only asks for the current one.
    unsafe {
        let mut current: libc::sigaction = zeroed();
        libc::sigaction(signal, null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Stops the process as `signal` would if it were not caught, and returns when it is continued.
pub fn stop_until_continued(signal: c_int) {
    // SAFETY: all zeros is the default action, and the handler that is put back is the one taken out.
    unsafe {
        let mut handler: libc::sigaction = zeroed();
        libc::sigaction(signal, &zeroed(), &mut handler);
        libc::raise(signal);
        libc::sigaction(signal, &handler, null_mut());
    }
}

/// The modes of the terminal on standard output, and a way to it that outlasts that stream.
pub struct Modes(OwnedFd, libc::termios);

impl Modes {
    pub fn save() -> Option<Self> {
        let terminal = std::io::stdout().as_fd().try_clone_to_owned().ok()?;
        // SAFETY: all zeros is a valid `termios`, and the call writes one.
        unsafe {
            let mut modes: libc::termios = zeroed();
            (libc::tcgetattr(terminal.as_raw_fd(), &mut modes) == 0)
                .then_some(Self(terminal, modes))
        }
    }

    /// At once, without waiting for output to drain.
    pub fn restore(&self) {
        // SAFETY: the call reads one `termios`.
        unsafe { libc::tcsetattr(self.0.as_raw_fd(), libc::TCSANOW, &self.1) };
    }
}

pub fn replace_stdin(with: &File) {
    // SAFETY: the call takes plain numbers, and standard input stays open.
    unsafe { libc::dup2(with.as_raw_fd(), libc::STDIN_FILENO) };
}

pub fn set_variable(name: &str, value: usize) {
    // SAFETY: no program has a second thread by the time that it opens its screen.
    unsafe { std::env::set_var(name, value.to_string()) };
}

/// Lets `action` set the terminal's modes even if the shell has already taken the terminal back.
pub fn even_in_background(action: impl FnOnce()) {
    // SAFETY: SIGTTOU has no handler here, so `signal` returns all there is to put back.
    let previous = unsafe { libc::signal(libc::SIGTTOU, libc::SIG_IGN) };
    action();
    // SAFETY: as above.
    unsafe { libc::signal(libc::SIGTTOU, previous) };
}

/// The rows and columns of the terminal on standard output or, as for curses, standard error.
pub fn terminal_size() -> Option<Size> {
    [libc::STDOUT_FILENO, libc::STDERR_FILENO]
        .into_iter()
        .find_map(|descriptor| {
            let mut size = libc::winsize {
                ws_row: 0,
                ws_col: 0,
                ws_xpixel: 0,
                ws_ypixel: 0,
            };
            // SAFETY: TIOCGWINSZ writes one `winsize`.
            let known = unsafe { libc::ioctl(descriptor, libc::TIOCGWINSZ, &mut size) } == 0;
            (known && size.ws_row > 0 && size.ws_col > 0).then_some(Size {
                rows: size.ws_row.into(),
                columns: size.ws_col.into(),
            })
        })
}

pub fn adopt_locale_encoding() {
    // SAFETY: the name is a C string, and no other thread is using the locale.
    unsafe { libc::setlocale(libc::LC_CTYPE, c"".as_ptr()) };
}

/// Asks the C library, because `LANG` may name a locale that is not installed.
pub fn locale_is_utf8() -> bool {
    // SAFETY: `nl_langinfo` returns a C string, which lasts until the locale next changes.
    unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8" }
}
