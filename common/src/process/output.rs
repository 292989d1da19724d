//! Standard output and standard error outside curses. Unlike `println!`, nothing here panics.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::ExitCode;
use std::time::Duration;

use nix::sys::stat::{FileStat, fstat};
use nix::unistd::dup2_stdout;

use super::environment;
use crate::error::{Result, reason};
use crate::fail;
use crate::sys::wait::{self, Interest};
use crate::sys::{files, tty};

/// Unbuffered standard output. The standard library's hides a bad descriptor, and a write to a
/// duplicate would stay blocked when the watchdog redirects the stream.
struct RawStdout;

impl Write for RawStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(nix::unistd::write(io::stdout(), bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes to standard output. A closed pipe or a terminal that has hung up is not an error.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    files::survive_file_size_limit();
    match RawStdout.write_all(text.as_ref()) {
        Err(error) if !reader_is_gone(&error) => {
            fail!("cannot write to standard output: {}", reason(error))
        }
        _ => Ok(()),
    }
}

/// Runs `action` with standard output redirected to `/dev/null`. It is not run if that fails.
pub(crate) fn discard_during(action: impl FnOnce()) -> io::Result<()> {
    let saved = io::stdout().as_fd().try_clone_to_owned()?;
    dup2_stdout(File::options().write(true).open("/dev/null")?)?;
    action();
    Ok(dup2_stdout(saved)?)
}

fn reader_is_gone(error: &io::Error) -> bool {
    let is_device = |status: FileStat| status.st_mode & libc::S_IFMT == libc::S_IFCHR;
    let hung_up =
        error.raw_os_error() == Some(libc::EIO) && fstat(io::stdout()).is_ok_and(is_device);
    hung_up || error.kind() == ErrorKind::BrokenPipe
}

/// Whether a write to standard output or standard error would block, as it does after Ctrl-S.
/// A caller with a score to save should then save first and print afterwards.
pub fn is_stalled() -> bool {
    would_block(io::stdout().as_fd()) || would_block(io::stderr().as_fd())
}

/// Whether a write to `stream` would block, because of Ctrl-S or because nobody is reading.
pub fn would_block(stream: BorrowedFd) -> bool {
    wait::until_ready([stream], Interest::Write, Some(Duration::ZERO)) == [false]
}

/// The width of the terminal on standard output, or `None` if that is not a terminal.
/// As in curses, `COLUMNS` overrides the terminal's own width, and an unknown width counts as 80.
pub fn terminal_columns() -> Option<usize> {
    let stdout = io::stdout();
    if !stdout.is_terminal() {
        return None;
    }
    let (_, own_width) = tty::size(stdout.as_fd()).unwrap_or((24, 80));
    Some(environment::screen_dimension("COLUMNS").unwrap_or(own_width))
}

/// Writes a line to standard error. A failure is ignored, as there is nowhere left to report it.
pub fn warn(line: impl Display) {
    write_to_stderr(line.to_string().as_bytes());
}

/// Prints the message of an error that has reached `main`, and returns the status to exit with.
pub fn exit_status(result: Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    if !error.message.is_empty() {
        write_to_stderr(&error.message);
    }
    error.status.into()
}

fn write_to_stderr(line: &[u8]) {
    files::survive_file_size_limit();
    let _ = io::stderr().write_all(&[line, b"\n"].concat());
}
