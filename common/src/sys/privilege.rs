//! The rights of a set-gid or set-uid program, and giving them up.

use std::io;

use nix::unistd::{self, Gid, Uid, getegid, geteuid, getgid, getuid, setegid, seteuid};

use crate::error::{Result, reason};
use crate::fail;

/// Runs `privileged` with any set-gid group, and then permanently gives up all set-gid and set-uid
/// rights. It refuses to run set-uid root.
pub fn give_up_after<R>(privileged: impl FnOnce() -> R) -> Result<R> {
    if is_set_uid_root() {
        return fail!("refusing to run set-uid root; install it set-gid games");
    }
    let result = privileged();
    give_up().map_err(|error| format!("unable to give up privileges: {}", reason(error)))?;
    Ok(result)
}

/// Whether this process has Linux's no-new-privileges flag. Its children inherit the flag, and it makes
/// them run a set-gid program without the group.
pub fn is_set_gid_ignored() -> bool {
    #[cfg(target_os = "linux")]
    return nix::sys::prctl::get_no_new_privs().unwrap_or(false);
    #[cfg(not(target_os = "linux"))]
    false
}

/// Whether an ordinary user is running this program with root's rights.
fn is_set_uid_root() -> bool {
    geteuid().is_root() && !getuid().is_root()
}

/// Permanently sets all user and group ids to the real ones, and verifies the result.
fn give_up() -> io::Result<()> {
    let (user, old_user) = (getuid(), geteuid());
    let (group, old_group) = (getgid(), getegid());
    if (old_user, old_group) == (user, group) {
        return Ok(());
    }
    set_every_id(group, user)?;

    // Not every system can report the saved ids, so try to switch back to them. Root always can.
    let can_switch_back = !user.is_root()
        && ((old_group != group && setegid(old_group).is_ok())
            || (old_user != user && seteuid(old_user).is_ok()));
    if can_switch_back || (geteuid(), getegid()) != (user, group) {
        return Err(io::Error::other("an id did not change"));
    }
    Ok(())
}

/// Sets the real, effective and saved group ids to `group`, and the three user ids to `user`.
#[cfg(any(target_os = "linux", target_os = "freebsd", target_os = "openbsd"))]
fn set_every_id(group: Gid, user: Uid) -> nix::Result<()> {
    unistd::setresgid(group, group, group)?;
    unistd::setresuid(user, user, user)
}

/// Sets the real, effective and saved group ids to `group`, and the three user ids to `user`.
///
/// macOS and NetBSD have no `setresgid`. For an ordinary user, only `setregid` changes the saved id
/// on macOS, and only `setgid` does on NetBSD, so both are called. The same goes for the user ids.
#[cfg(not(any(target_os = "linux", target_os = "freebsd", target_os = "openbsd")))]
fn set_every_id(group: Gid, user: Uid) -> nix::Result<()> {
    use nix::errno::Errno;
    // SAFETY: both calls take plain numbers. `nix` wraps neither.
    unsafe {
        Errno::result(libc::setregid(group.as_raw(), group.as_raw()))?;
        unistd::setgid(group)?;
        Errno::result(libc::setreuid(user.as_raw(), user.as_raw()))?;
        unistd::setuid(user)
    }
}
