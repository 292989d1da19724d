//! The rights and limits of the process.

use std::ffi::CString;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::Error;
use crate::platform::{self, check};

/// The real and the effective id.
type Ids = (u32, u32);

fn users_and_groups() -> (Ids, Ids) {
    // SAFETY: these take nothing and cannot fail.
    unsafe {
        (
            (libc::getuid(), libc::geteuid()),
            (libc::getgid(), libc::getegid()),
        )
    }
}

/// Runs `first` with the set-gid group, and then gives that up so that nothing can get it back.
/// Set-uid root is refused.
pub fn give_up_after<R>(first: impl FnOnce() -> R) -> Result<R, Error> {
    let ((user, old_user), (group, old_group)) = users_and_groups();
    if old_user == 0 && user != 0 {
        return Err(Error::SetUidRoot);
    }
    let result = first();
    if (old_user, old_group) == (user, group) {
        return Ok(result);
    }
    platform::set_every_id(group, user).map_err(Error::KeptPrivilege)?;
    // Not every system can show the saved ids, but all can be asked to go back to them. Root always may.
    // SAFETY: both take plain numbers.
    let can_go_back = user != 0
        && unsafe {
            (old_group != group && libc::setegid(old_group) == 0)
                || (old_user != user && libc::seteuid(old_user) == 0)
        };
    if can_go_back || users_and_groups() != ((user, user), (group, group)) {
        return Err(Error::KeptPrivilege(io::Error::other(
            "an id did not change",
        )));
    }
    Ok(result)
}

/// Whether the user may make a file in `folder`, without making one.
pub fn may_create_in(folder: &Path) -> io::Result<()> {
    let folder = CString::new(folder.as_os_str().as_bytes())?;
    // SAFETY: the path is a C string.
    check(unsafe { libc::access(folder.as_ptr(), libc::W_OK | libc::X_OK) })
}
