//! Safe forms of the few C library calls that the standard library lacks.

use std::ffi::{CStr, c_int};
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::ptr::{null, null_mut};
use std::time::Duration;

/// Sleeps until a descriptor can be read, a signal comes or the time is up, and says which
/// descriptors are ready. One that has ended or failed is ready too: reading it tells.
pub fn poll<const N: usize>(sources: [BorrowedFd; N], timeout: Option<Duration>) -> [bool; N] {
    let mut polled = sources.map(|source| libc::pollfd {
        fd: source.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    });
    // Rounded up, or the last fraction of a millisecond would be spent spinning.
    let milliseconds = timeout.map_or(-1, |timeout| {
        c_int::try_from(timeout.as_nanos().div_ceil(1_000_000)).unwrap_or(c_int::MAX)
    });
    // SAFETY: the pointer and the count describe `polled`.
    unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, milliseconds) };
    polled.map(|source| source.revents != 0)
}

pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only asks for the current one.
    unsafe {
        let mut current: libc::sigaction = zeroed();
        libc::sigaction(signal, null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write beyond `ulimit -f` an error to report, not the end of the process.
pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Stops the process as an uncaught Ctrl-Z would, and returns when it is continued.
pub fn stop_until_continued() {
    // SAFETY: all zeros is the default action, and the handler that is put back is the one taken out.
    unsafe {
        let mut handler: libc::sigaction = zeroed();
        libc::sigaction(libc::SIGTSTP, &zeroed(), &mut handler);
        libc::raise(libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &handler, null_mut());
    }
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
pub fn terminal_size() -> Option<(u16, u16)> {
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
            (known && size.ws_row > 0 && size.ws_col > 0).then_some((size.ws_row, size.ws_col))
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

// Linking the unwinder in spares every program a shared library, which is a tenth of its start-up.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}
