//! Standard output and error outside curses. Unlike `println!`, nothing here panics.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::FileTypeExt;

use crate::system;

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), String> {
    ::system::survive_file_size_limit();
    let mut stdout = system::stdout();
    match stdout.write_all(text.as_ref()) {
        Err(error) if !reader_is_gone(&stdout, &error) => {
            Err(format!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Whether printing would block just now, as after Ctrl-S. A save must not wait behind that.
pub fn is_stalled() -> bool {
    would_block(io::stdout().as_fd()) || would_block(io::stderr().as_fd())
}

pub fn would_block(stream: BorrowedFd) -> bool {
    system::is_stalled(stream.as_raw_fd())
}

fn reader_is_gone(stdout: &File, error: &io::Error) -> bool {
    let is_device = || {
        stdout
            .metadata()
            .is_ok_and(|about| about.file_type().is_char_device())
    };
    let hung_up = error.raw_os_error() == Some(libc::EIO) && is_device();
    hung_up || error.kind() == ErrorKind::BrokenPipe
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn warn(line: impl Display) {
    warn_bytes(line.to_string().as_bytes());
}

/// As [`warn`], for a line that quotes an argument byte for byte.
pub fn warn_bytes(line: &[u8]) {
    ::system::survive_file_size_limit();
    let _ = io::stderr().write_all(&[line, b"\n"].concat());
}

/// `text` with a `?` for each control character, which could command the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}
