//! The home folder in which the games keep personal files.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::unistd::{Uid, User};

/// `$HOME`, or else the home folder in the user's passwd entry.
///
/// Root ignores a `$HOME` that belongs to another user, as after `sudo -E`. Files that root made
/// there would be out of that user's reach.
pub fn home_folder() -> Option<PathBuf> {
    let is_given = |path: &PathBuf| !path.as_os_str().is_empty();
    let from_passwd = || Some(User::from_uid(Uid::current()).ok()??.dir);
    std::env::var_os("HOME")
        .map(PathBuf::from)
        .filter(|home| is_given(home) && !is_foreign_to_root(home))
        .or_else(from_passwd)
        .filter(is_given)
}

/// Replaces a leading `~` with the home folder, if there is one. A quoted value, fish's `export` and a
/// systemd unit all pass it on as it was typed.
pub fn expand_tilde(path: PathBuf) -> PathBuf {
    let expanded = (path.strip_prefix("~").ok()).and_then(|rest| Some(home_folder()?.join(rest)));
    expanded.unwrap_or(path)
}

/// Whether this process is root's, and `path` belongs to another user.
/// A path that does not exist yet belongs to the owner of its nearest parent that does.
pub fn is_foreign_to_root(path: &Path) -> bool {
    let nearest = || path.ancestors().find_map(|parent| parent.metadata().ok());
    Uid::current().is_root() && nearest().is_some_and(|metadata| metadata.uid() != 0)
}
