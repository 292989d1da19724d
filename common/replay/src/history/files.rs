//! Sorts the files of the history folder by their names.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use common::error::Result;

use super::found_marker::{FoundMarker, has_marker_name};

/// The regular files in a folder, in no order.
#[derive(Default)]
pub struct Files {
    pub markers: Vec<PathBuf>,
    /// The others whose names begin with a dot, such as recordings that are still being written.
    pub hidden: Vec<PathBuf>,
    pub visible: Vec<PathBuf>,
}

impl Files {
    /// A folder that does not exist is empty.
    pub fn list(folder: &Path) -> Result<Self> {
        let mut files = Self::default();
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(files),
            Err(error) => return Err(format!("{}: {error}", folder.display()).into()),
        };
        for entry in entries {
            let path = entry.path();
            // The entry's type costs no system call, but does not follow a symbolic link.
            if !(entry.file_type().is_ok_and(|kind| kind.is_file()) || path.is_file()) {
                continue;
            } else if has_marker_name(&path) {
                files.markers.push(path);
            } else if entry.file_name().as_encoded_bytes().starts_with(b".") {
                files.hidden.push(path);
            } else {
                files.visible.push(path);
            }
        }
        Ok(files)
    }

    /// Those of the markers that are still there.
    pub fn open_markers(&self) -> Vec<FoundMarker> {
        let paths = self.markers.iter();
        paths.filter_map(|path| FoundMarker::open(path)).collect()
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
