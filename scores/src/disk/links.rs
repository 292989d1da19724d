//! Which symbolic links a set-gid program may follow: those that only root can have made.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const MAX_LINKS: usize = 8;
const WRITABLE_BY_OTHERS: u32 = 0o022;
const STICKY: u32 = 0o1000;

/// Follows the symbolic links at the end of `path`, and fails at one that a user could have made.
/// Such a link could make the game overwrite another file that the group can write.
pub fn follow_trusted(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for followed in 0..MAX_LINKS {
        let link = match fs::symlink_metadata(&path) {
            Ok(metadata) if metadata.is_symlink() => metadata,
            // The target may be on unmounted storage. Report that, unlike a missing table.
            Err(error) if followed > 0 && error.kind() == io::ErrorKind::NotFound => {
                return Err(io::Error::other(
                    "it is a symbolic link to a file that does not exist",
                ));
            }
            _ => return Ok(path),
        };
        let folder = folder_of(&path);
        let metadata = fs::metadata(folder)?;
        if !only_root_can_have_made(link.uid(), metadata.uid(), metadata.mode()) {
            return Err(io::Error::other(
                "it is a symbolic link that someone other than root could have put there",
            ));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::from_raw_os_error(libc::ELOOP))
}

/// The folder that contains `path`, which is `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn only_root_can_have_made(owner: u32, folder_owner: u32, folder_mode: u32) -> bool {
    (owner, folder_owner) == (0, 0)
        && (folder_mode & WRITABLE_BY_OTHERS == 0 || folder_mode & STICKY != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_must_be_roots_and_in_a_folder_where_nobody_else_can_swap_it() {
        for (owner, folder_owner, mode, trusted) in [
            (0, 0, 0o755, true),
            (0, 0, 0o1777, true),
            (1000, 0, 0o755, false),
            (0, 1000, 0o755, false),
            (0, 0, 0o2775, false),
        ] {
            assert_eq!(only_root_can_have_made(owner, folder_owner, mode), trusted);
        }
    }
}
