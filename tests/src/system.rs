//! The C library calls that the harness needs.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

fn check(status: libc::c_int) -> io::Result<libc::c_int> {
    if status == -1 {
        Err(io::Error::last_os_error())
    } else {
        Ok(status)
    }
}

/// Opens a pseudo-terminal. Returns its master, which never blocks, and its slave.
pub fn open_pty() -> (File, File) {
    let flags = libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
    // SAFETY: each call takes plain numbers, and each new descriptor gets one owner.
    unsafe {
        let master = check(libc::posix_openpt(flags | libc::O_NONBLOCK)).unwrap();
        check(libc::unlockpt(master)).unwrap();
        let slave = check(libc::ioctl(master, libc::TIOCGPTPEER, flags)).unwrap();
        (File::from_raw_fd(master), File::from_raw_fd(slave))
    }
}

/// Sets a pseudo-terminal's size, which sends SIGWINCH to its foreground job.
pub fn set_size(pty: &File, rows: u16, columns: u16) {
    let size = libc::winsize {
        ws_row: rows,
        ws_col: columns,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    // SAFETY: TIOCSWINSZ reads one `winsize`.
    check(unsafe { libc::ioctl(pty.as_raw_fd(), libc::TIOCSWINSZ, &size) }).unwrap();
}

/// A terminal's input, output and local modes.
pub fn modes(pty: &File) -> [libc::tcflag_t; 3] {
    // SAFETY: all zeros is a valid `termios`, and the call writes one.
    unsafe {
        let mut modes: libc::termios = std::mem::zeroed();
        check(libc::tcgetattr(pty.as_raw_fd(), &mut modes)).unwrap();
        [modes.c_iflag, modes.c_oflag, modes.c_lflag]
    }
}

/// Whether `file` can be read without blocking, or becomes so within `wait`.
pub fn is_readable(file: &File, wait: Duration) -> bool {
    let mut polled = libc::pollfd {
        fd: file.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: the pointer is to one `pollfd`.
    unsafe { libc::poll(&mut polled, 1, wait.as_millis() as libc::c_int) > 0 }
}

/// Starts `command` as a login would: in a new session, with its standard output as the
/// controlling terminal.
pub fn as_session_leader(command: &mut Command) -> &mut Command {
    // SAFETY: the closure makes only calls that are safe after a fork.
    unsafe {
        command.pre_exec(|| {
            check(libc::setsid())
                .and_then(|_| check(libc::ioctl(1, libc::TIOCSCTTY, 0)))
                .map(drop)
        })
    }
}

/// Gives each ignored signal a handler that does nothing. Under `nohup` or `&` the tests start with
/// some signals ignored. Children would inherit that, but they do not inherit a handler.
pub fn stop_passing_on_ignored_signals() {
    extern "C" fn do_nothing(_signal: libc::c_int) {}
    for signal in [
        libc::SIGHUP,
        libc::SIGINT,
        libc::SIGQUIT,
        libc::SIGTSTP,
        libc::SIGTTIN,
        libc::SIGTTOU,
    ] {
        // SAFETY: the handler does nothing, and any other that was there is put back.
        unsafe {
            let previous = libc::signal(
                signal,
                do_nothing as extern "C" fn(libc::c_int) as libc::sighandler_t,
            );
            if previous != libc::SIG_IGN {
                libc::signal(signal, previous);
            }
        }
    }
}

/// Sends `signal` to the process with this ID.
pub fn send_signal(process: u32, signal: libc::c_int) {
    // SAFETY: takes plain numbers.
    check(unsafe { libc::kill(process.cast_signed(), signal) }).unwrap();
}

/// Moves this thread, and the processes that it starts, into a new mount namespace.
pub fn unshare_mounts() -> io::Result<()> {
    // SAFETY: takes plain numbers.
    check(unsafe { libc::unshare(libc::CLONE_NEWNS) }).map(drop)
}

/// Takes an `fcntl` write lock that lasts until `file` is closed.
pub fn lock_with_fcntl(file: &File) {
    // SAFETY: all zeros is a valid `flock` that covers the whole file.
    unsafe {
        let mut request: libc::flock = std::mem::zeroed();
        request.l_type = libc::F_WRLCK as libc::c_short;
        check(libc::fcntl(file.as_raw_fd(), libc::F_OFD_SETLKW, &request)).unwrap();
    }
}
