//! All that differs between systems.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

/// Turns a C call's -1 into the error that `errno` names.
pub fn check(status: libc::c_int) -> io::Result<()> {
    if status == -1 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Makes `group` the real, effective and saved group id, and `user` likewise.
#[cfg(any(target_os = "linux", target_os = "freebsd", target_os = "openbsd"))]
pub fn set_every_id(group: libc::gid_t, user: libc::uid_t) -> io::Result<()> {
    // SAFETY: both take plain numbers.
    unsafe {
        check(libc::setresgid(group, group, group))?;
        check(libc::setresuid(user, user, user))
    }
}

/// macOS and NetBSD have no `setresgid`. Their `setgid` sets the saved id too, on macOS only for root;
/// there `setregid` does it, as POSIX asks. The caller checks that the old ids are out of reach.
#[cfg(not(any(target_os = "linux", target_os = "freebsd", target_os = "openbsd")))]
pub fn set_every_id(group: libc::gid_t, user: libc::uid_t) -> io::Result<()> {
    // SAFETY: all take plain numbers.
    unsafe {
        check(libc::setregid(group, group)).and(check(libc::setgid(group)))?;
        check(libc::setreuid(user, user)).and(check(libc::setuid(user)))
    }
}

/// Takes or releases an `fcntl` lock on the whole file, without waiting.
pub fn set_record_lock(file: &File, lock_type: libc::c_short) -> io::Result<()> {
    // SAFETY: all zeros is a valid `flock` that covers the whole file, and the call only reads it.
    let set = |command: libc::c_int| unsafe {
        let mut request: libc::flock = std::mem::zeroed();
        request.l_type = lock_type;
        check(libc::fcntl(file.as_raw_fd(), command, &request))
    };
    // Linux's open-file-description locks exclude the classic ones, but unlike those they survive
    // the closing of another descriptor for the same file.
    #[cfg(target_os = "linux")]
    match set(libc::F_OFD_SETLK) {
        Err(error) if error.raw_os_error() == Some(libc::EINVAL) => {}
        result => return result,
    }
    set(libc::F_SETLK)
}
