//! The socket to the X server, with fewer system calls than x11rb's own.
//!
//! x11rb polls the socket before every request, even one that only goes into its buffer. Those
//! polls would be more than half of the game's system calls.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use x11rb::rust_connection::{DefaultStream, PollMode, RustConnection, Stream};
use x11rb::utils::RawFdContainer;

/// An X connection over a [`Socket`].
pub type XConnection = RustConnection<Socket>;

/// A non-blocking socket that only waits to become writable after a write has found it full.
pub struct Socket {
    stream: DefaultStream,
    is_full: AtomicBool,
}

impl From<DefaultStream> for Socket {
    fn from(stream: DefaultStream) -> Self {
        Self {
            stream,
            is_full: AtomicBool::new(false),
        }
    }
}

impl Stream for Socket {
    fn poll(&self, mode: PollMode) -> io::Result<()> {
        // The trait allows a poll to return early, as long as that does not make x11rb spin.
        if mode.writable() && !self.is_full.load(Relaxed) {
            return Ok(());
        }
        self.stream.poll(mode)
    }

    fn read(&self, buffer: &mut [u8], fds: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        self.stream.read(buffer, fds)
    }

    fn write(&self, bytes: &[u8], fds: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        let result = self.stream.write(bytes, fds);
        let is_full = matches!(&result, Err(error) if error.kind() == ErrorKind::WouldBlock);
        self.is_full.store(is_full, Relaxed);
        result
    }
}

impl AsFd for Socket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.stream.as_fd()
    }
}
