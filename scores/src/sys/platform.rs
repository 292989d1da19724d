//! The system calls that differ between systems.

use std::fs::File;
use std::io;

use nix::fcntl::{FcntlArg, fcntl};
use nix::unistd::{self, Gid, Uid};

/// Sets the real, effective and saved group ids to `group`, and the three user ids to `user`.
#[cfg(any(target_os = "linux", target_os = "freebsd", target_os = "openbsd"))]
pub fn set_every_id(group: Gid, user: Uid) -> nix::Result<()> {
    unistd::setresgid(group, group, group)?;
    unistd::setresuid(user, user, user)
}

/// Sets the real, effective and saved group ids to `group`, and the three user ids to `user`.
///
/// macOS and NetBSD have no `setresgid`. For an ordinary user, only `setregid` changes the saved id
/// on macOS, and only `setgid` does on NetBSD, so both are called. The same goes for the user ids.
#[cfg(not(any(target_os = "linux", target_os = "freebsd", target_os = "openbsd")))]
pub fn set_every_id(group: Gid, user: Uid) -> nix::Result<()> {
    use nix::errno::Errno;
    // SAFETY: both calls take plain numbers. `nix` wraps neither.
    unsafe {
        Errno::result(libc::setregid(group.as_raw(), group.as_raw()))?;
        unistd::setgid(group)?;
        Errno::result(libc::setreuid(user.as_raw(), user.as_raw()))?;
        unistd::setuid(user)
    }
}

/// Takes or releases an `fcntl` lock on the whole file, without waiting.
pub fn set_record_lock(file: &File, lock_type: libc::c_short) -> io::Result<()> {
    let request = system::whole_file_lock(lock_type);
    // Linux's open-file-description locks conflict with the classic ones, but are not released when
    // the process closes another descriptor for the same file. Old kernels answer EINVAL.
    #[cfg(target_os = "linux")]
    match fcntl(file, FcntlArg::F_OFD_SETLK(&request)) {
        Ok(_) => return Ok(()),
        Err(nix::Error::EINVAL) => {}
        Err(error) => return Err(error.into()),
    }
    fcntl(file, FcntlArg::F_SETLK(&request))?;
    Ok(())
}
