//! Waiting for file descriptors to become ready.

use std::ffi::c_int;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout};
use nix::sys::select::{FD_SETSIZE, FdSet};
use nix::sys::time::{TimeVal, TimeValLike};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    Read,
    Write,
}

/// Sleeps until a descriptor is ready, a signal arrives or the time is up, and returns which
/// descriptors are ready. One that has ended or failed counts as ready, so that using it reports why.
pub fn until_ready<const N: usize>(
    descriptors: [BorrowedFd; N],
    interest: Interest,
    timeout: Option<Duration>,
) -> [bool; N] {
    // Rounded up, or the caller would spin for the last fraction of a millisecond.
    let milliseconds = timeout.map(|timeout| {
        c_int::try_from(timeout.as_nanos().div_ceil(1_000_000)).unwrap_or(c_int::MAX)
    });
    // On macOS, `poll` does not support terminals or other devices.
    let fits_select = |descriptor: &BorrowedFd| (descriptor.as_raw_fd() as usize) < FD_SETSIZE;
    if cfg!(target_vendor = "apple") && descriptors.iter().all(fits_select) {
        select(descriptors, interest, milliseconds)
    } else {
        poll(descriptors, interest, milliseconds)
    }
}

fn poll<const N: usize>(
    descriptors: [BorrowedFd; N],
    interest: Interest,
    milliseconds: Option<c_int>,
) -> [bool; N] {
    let events = match interest {
        Interest::Read => PollFlags::POLLIN,
        Interest::Write => PollFlags::POLLOUT,
    };
    let mut polled = descriptors.map(|descriptor| PollFd::new(descriptor, events));
    let timeout = milliseconds.and_then(|time| PollTimeout::try_from(time).ok());
    let _ = nix::poll::poll(&mut polled, timeout);
    // `any` returns `None` for an event that nix has no name for.
    polled.map(|descriptor| descriptor.any().unwrap_or(true))
}

/// The descriptors must be below `FD_SETSIZE`.
fn select<const N: usize>(
    descriptors: [BorrowedFd; N],
    interest: Interest,
    milliseconds: Option<c_int>,
) -> [bool; N] {
    use nix::sys::select::select;
    let mut timeout = milliseconds.map(|time| TimeVal::milliseconds(time.into()));
    let mut set = FdSet::new();
    for descriptor in descriptors {
        set.insert(descriptor);
    }
    let selected = match interest {
        Interest::Read => select(None, &mut set, None, None, &mut timeout),
        Interest::Write => select(None, None, &mut set, None, &mut timeout),
    };
    match selected {
        Ok(_) => descriptors.map(|descriptor| set.contains(descriptor)),
        Err(Errno::EINTR) => [false; N],
        Err(_) => [true; N],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;
    use std::os::fd::AsFd;

    #[test]
    fn select_answers_as_poll_does() {
        let [(empty, writable), (filled, mut writer)] = [(); 2].map(|()| std::io::pipe().unwrap());
        writer.write_all(b"x").unwrap();
        let (empty, filled, writable) = (empty.as_fd(), filled.as_fd(), writable.as_fd());
        for wait in [poll, select] {
            assert_eq!(wait([empty; 2], Interest::Read, Some(1)), [false; 2]);
            assert_eq!(wait([empty, filled], Interest::Read, None), [false, true]);
            assert_eq!(wait([writable; 2], Interest::Write, Some(0)), [true; 2]);
        }
    }
}
