//! Giving up the rights of a set-gid or set-uid program.

use std::io;

use nix::unistd::{getegid, geteuid, getgid, getuid, setegid, seteuid};

use super::platform;

/// Whether an ordinary user is running this program with root's rights.
pub fn is_set_uid_root() -> bool {
    geteuid().is_root() && !getuid().is_root()
}

/// Permanently sets all user and group ids to the real ones, and verifies the result.
pub fn give_up() -> io::Result<()> {
    let (user, old_user) = (getuid(), geteuid());
    let (group, old_group) = (getgid(), getegid());
    if (old_user, old_group) == (user, group) {
        return Ok(());
    }
    platform::set_every_id(group, user)?;

    // Not every system can report the saved ids, so try to switch back to them. Root always can.
    let can_switch_back = !user.is_root()
        && ((old_group != group && setegid(old_group).is_ok())
            || (old_user != user && seteuid(old_user).is_ok()));
    if can_switch_back || (geteuid(), getegid()) != (user, group) {
        return Err(io::Error::other("an id did not change"));
    }
    Ok(())
}
