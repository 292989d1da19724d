//! Writing and locking files, on any kind of disk.

use std::fs::File;
use std::io;

use nix::fcntl::{FcntlArg, fcntl};
use nix::sys::signal::{SigHandler, Signal, signal};

/// Makes a write beyond `ulimit -f` fail with an error, instead of killing the process.
pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal installs no handler.
    let _ = unsafe { signal(Signal::SIGXFSZ, SigHandler::SigIgn) };
}

/// Waits until a file's or a folder's data is on the disk. A disk that cannot sync is no error.
pub fn sync(file: &File) -> io::Result<()> {
    // `sync_data` is the stronger call on macOS, where only it flushes the drive's cache. Network
    // disks may refuse it, and older NetBSD kernels refuse it for a folder; both take `fsync`.
    let synced = match file.sync_data() {
        Err(error) if is_unsupported(&error) || error.raw_os_error() == Some(libc::EBADF) => {
            nix::unistd::fsync(file).map_err(io::Error::from)
        }
        synced => synced,
    };
    match synced {
        Err(error) if is_unsupported(&error) => Ok(()),
        synced => synced,
    }
}

/// Whether `error` means that the disk has no locks or no sync, as on some NFS and FUSE mounts.
pub fn is_unsupported(error: &io::Error) -> bool {
    let numbers = [
        libc::ENOLCK,
        libc::ENOSYS,
        libc::EINVAL,
        libc::ENOTSUP,
        libc::EOPNOTSUPP,
        libc::ENOTTY,
    ];
    error
        .raw_os_error()
        .is_some_and(|number| numbers.contains(&number))
}

/// Describes an `fcntl` lock on a whole file. `lock_type` is `F_RDLCK`, `F_WRLCK` or `F_UNLCK`.
pub fn whole_file_lock(lock_type: libc::c_short) -> libc::flock {
    // The struct's fields differ between systems, so it cannot be written as a literal.
    // SAFETY: all zeros is a valid `flock`, and covers the whole file.
    let mut lock: libc::flock = unsafe { std::mem::zeroed() };
    lock.l_type = lock_type;
    lock
}

/// Takes or releases an `fcntl` lock on the whole file, without waiting.
pub fn set_record_lock(file: &File, lock_type: libc::c_short) -> io::Result<()> {
    let request = whole_file_lock(lock_type);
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
