//! Sorts the files of the history folder by their names.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use common::error::{Result, reason};
use common::fail;

use super::disk::{self, TEMPORARY_PREFIX};
use super::running_copy::{RunningCopy, copy_name_parts};

/// The regular files in a folder, in no order.
#[derive(Default)]
pub struct Files {
    /// Those whose names do not begin with a dot.
    pub visible: Vec<PathBuf>,
    /// Those that are named like a running copy, whether they are visible or not.
    named_as_copies: Vec<PathBuf>,
    /// Files that are still being written, or whose process was killed meanwhile.
    temporary: Vec<PathBuf>,
}

impl Files {
    /// Opens the running copies in `folder`, and lists its other files.
    pub fn with_running_copies(folder: &Path) -> Result<(Self, Vec<RunningCopy>)> {
        let modified = || folder.metadata().and_then(|folder| folder.modified()).ok();
        let (before, mut files) = (modified(), Self::list(folder)?);
        let paths = files.named_as_copies.iter();
        let copies = Vec::from_iter(paths.filter_map(|path| RunningCopy::open(path)));
        // If a game ends during the listing, that can miss both its running copy and its recording.
        // A second listing finds the recording.
        if !files.named_as_copies.is_empty() || modified() != before {
            files = Self::list(folder)?;
            (files.visible).retain(|path| copies.iter().all(|copy| copy.path != *path));
        }
        Ok((files, copies))
    }

    /// A folder that does not exist is empty.
    pub fn list(folder: &Path) -> Result<Self> {
        let mut files = Self::default();
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(files),
            Err(error) => return fail!("{}: {}", folder.display(), reason(error)),
        };
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name());
            let name = name.to_string_lossy();
            // The entry's type costs no system call, but does not follow a symbolic link.
            if !(entry.file_type().is_ok_and(|kind| kind.is_file()) || path.is_file()) {
                continue;
            }
            (files.named_as_copies).extend(copy_name_parts(&name).map(|_| path.clone()));
            if !name.starts_with('.') {
                files.visible.push(path);
            } else if name.starts_with(TEMPORARY_PREFIX) && path.extension().is_none() {
                files.temporary.push(path);
            }
        }
        Ok(files)
    }

    /// Deletes this user's temporary files that are old.
    pub fn delete_leftovers(&self) {
        let is_leftover = |file: Metadata| disk::is_own(&file) && disk::is_old(&file);
        for path in &self.temporary {
            if path.symlink_metadata().is_ok_and(is_leftover) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Whether a file that is no recording is one that other programs leave in a folder: one that is
/// named after a recording, such as `a.txt.sha256`, or one of Windows's or macOS's own.
pub fn is_side_file(path: &Path) -> bool {
    const ENDS: [&str; 4] = ["zone.identifier", "thumbs.db", "desktop.ini", "icon\r"];
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    (name.contains(".txt") && !name.ends_with(".txt")) || ENDS.iter().any(|end| name.ends_with(end))
}
