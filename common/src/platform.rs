//! All that differs between systems.

use std::ffi::c_int;
use std::os::fd::RawFd;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    Read,
    Write,
}

/// Sleeps until a descriptor is ready, a signal comes or the time is up, and says which are ready.
/// One that has ended or failed is ready too: using it tells.
pub fn wait_until_ready<const N: usize>(
    descriptors: [RawFd; N],
    interest: Interest,
    timeout: Option<Duration>,
) -> [bool; N] {
    // Rounded up, or the last fraction of a millisecond would be spent spinning.
    let milliseconds = timeout.map(|timeout| {
        c_int::try_from(timeout.as_nanos().div_ceil(1_000_000)).unwrap_or(c_int::MAX)
    });
    // macOS's `poll` does not support devices, terminals among them.
    let fits_select = |&descriptor: &RawFd| (descriptor as usize) < libc::FD_SETSIZE;
    if cfg!(target_vendor = "apple") && descriptors.iter().all(fits_select) {
        select(descriptors, interest, milliseconds)
    } else {
        poll(descriptors, interest, milliseconds)
    }
}

fn poll<const N: usize>(
    descriptors: [RawFd; N],
    interest: Interest,
    milliseconds: Option<c_int>,
) -> [bool; N] {
    let mut polled = descriptors.map(|fd| libc::pollfd {
        fd,
        events: match interest {
            Interest::Read => libc::POLLIN,
            Interest::Write => libc::POLLOUT,
        },
        revents: 0,
    });
    // SAFETY: the pointer and the count describe `polled`.
    unsafe {
        libc::poll(
            polled.as_mut_ptr(),
            N as libc::nfds_t,
            milliseconds.unwrap_or(-1),
        )
    };
    polled.map(|source| source.revents != 0)
}

/// The descriptors must be below `FD_SETSIZE`.
fn select<const N: usize>(
    descriptors: [RawFd; N],
    interest: Interest,
    milliseconds: Option<c_int>,
) -> [bool; N] {
    use std::ptr::{from_mut, null_mut};
    let mut timeout = milliseconds.map(|milliseconds| libc::timeval {
        tv_sec: (milliseconds / 1000) as _,
        tv_usec: (milliseconds % 1000 * 1000) as _,
    });
    let timeout = timeout.as_mut().map_or(null_mut(), from_mut);
    let count = descriptors.into_iter().max().unwrap_or(0) + 1;
    // SAFETY: all zeros is an empty set, which has room for each descriptor.
    unsafe {
        let mut set: libc::fd_set = std::mem::zeroed();
        descriptors
            .iter()
            .for_each(|&fd| libc::FD_SET(fd, &mut set));
        let status = match interest {
            Interest::Read => libc::select(count, &mut set, null_mut(), null_mut(), timeout),
            Interest::Write => libc::select(count, null_mut(), &mut set, null_mut(), timeout),
        };
        let failed =
            status < 0 && std::io::Error::last_os_error().raw_os_error() != Some(libc::EINTR);
        descriptors.map(|fd| failed || (status > 0 && libc::FD_ISSET(fd, &set)))
    }
}

/// The signals that end a process by default and are no fault of its own, besides those in `Wake`
/// and SIGALRM.
pub fn other_fatal_signals() -> impl Iterator<Item = c_int> {
    let everywhere = [
        libc::SIGUSR1,
        libc::SIGUSR2,
        libc::SIGXCPU,
        libc::SIGVTALRM,
        libc::SIGPROF,
    ];
    #[cfg(target_os = "linux")]
    let here = [libc::SIGIO, libc::SIGPWR]
        .into_iter()
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    #[cfg(not(target_os = "linux"))]
    let here = [];
    everywhere.into_iter().chain(here)
}

/// On macOS the ncurses crate links the library under its narrow name. The system's is wide all the
/// same, but another might not be, and would tear UTF-8 characters apart.
pub fn curses_is_wide() -> bool {
    !cfg!(target_vendor = "apple")
        // SAFETY: the name is a C string, and the result is only compared.
        || !unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"wadd_wch".as_ptr()) }.is_null()
}

// Linking the unwinder in spares every program a shared library, which is a tenth of its start-up.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;
    use std::os::fd::AsRawFd;

    #[test]
    fn select_answers_as_poll_does() {
        let [(idle, _open), (filled, mut writer)] = [(); 2].map(|()| std::io::pipe().unwrap());
        writer.write_all(b"x").unwrap();
        let readers = [&idle, &filled].map(AsRawFd::as_raw_fd);
        for wait in [poll, select] {
            assert_eq!(wait([readers[0]; 2], Interest::Read, Some(1)), [false; 2]);
            assert_eq!(wait(readers, Interest::Read, None), [false, true]);
            assert_eq!(
                wait([writer.as_raw_fd(); 2], Interest::Write, Some(0)),
                [true; 2]
            );
        }
    }
}
