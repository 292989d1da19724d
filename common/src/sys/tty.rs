//! The terminal device: its size, its modes and its foreground job.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;

use nix::sys::termios::{
    self, ControlFlags, FlowArg, InputFlags, LocalFlags, OutputFlags, SetArg, Termios,
};
use nix::unistd::{getpgrp, tcgetpgrp};

/// The rows and columns of `terminal`, if it is a terminal and knows them.
pub fn size(terminal: BorrowedFd) -> Option<(usize, usize)> {
    let mut size = libc::winsize {
        ws_row: 0,
        ws_col: 0,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    // SAFETY: TIOCGWINSZ writes one `winsize`.
    let status = unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCGWINSZ, &mut size) };
    let is_known = status == 0 && size.ws_row > 0 && size.ws_col > 0;
    is_known.then_some((size.ws_row.into(), size.ws_col.into()))
}

/// Whether another job is in the foreground of the terminal on standard output.
pub fn is_in_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|group| group.as_raw() > 0 && group != getpgrp())
}

/// Opens standard input again for reads that never block, if it is the controlling terminal.
/// Setting that flag on standard input itself would also set it for the shell.
pub fn reopen_stdin_nonblocking() -> Option<File> {
    tcgetpgrp(io::stdin()).ok()?;
    let mut options = File::options();
    options.read(true).custom_flags(libc::O_NONBLOCK);
    options.open("/dev/tty").ok()
}

/// Restarts standard output after Ctrl-S has stopped it.
pub fn restart_output() {
    // On Linux, TCOON restarts only output that TCOOFF has stopped.
    let _ = termios::tcflow(io::stdout(), FlowArg::TCOOFF);
    let _ = termios::tcflow(io::stdout(), FlowArg::TCOON);
}

/// The saved modes of the terminal on standard output.
pub struct Modes {
    /// A duplicate, which still reaches the terminal after standard output has been redirected.
    terminal: OwnedFd,
    saved: libc::termios,
}

impl Modes {
    /// Returns `None` if standard output is not a terminal.
    pub fn save() -> Option<Self> {
        let terminal = io::stdout().as_fd().try_clone_to_owned().ok()?;
        let saved = termios::tcgetattr(&terminal).ok()?.into();
        Some(Self { terminal, saved })
    }

    /// Restores the modes at once, without waiting for output to drain.
    pub fn restore(&self) {
        self.set(false);
    }

    /// Like [`Modes::restore`], but keys are not echoed, and can be read before a line is complete.
    pub fn restore_without_echo(&self) {
        self.set(true);
    }

    fn set(&self, turns_echo_off: bool) {
        // The conversion drops every flag that nix has no name for, so the flags are copied again.
        let mut modes = Termios::from(self.saved);
        modes.input_flags = InputFlags::from_bits_retain(self.saved.c_iflag);
        modes.output_flags = OutputFlags::from_bits_retain(self.saved.c_oflag);
        modes.control_flags = ControlFlags::from_bits_retain(self.saved.c_cflag);
        modes.local_flags = LocalFlags::from_bits_retain(self.saved.c_lflag);
        if turns_echo_off {
            modes.local_flags -= LocalFlags::ECHO | LocalFlags::ECHONL | LocalFlags::ICANON;
            modes.control_chars[libc::VMIN] = 1;
        }
        let _ = termios::tcsetattr(&self.terminal, SetArg::TCSANOW, &modes);
    }
}
