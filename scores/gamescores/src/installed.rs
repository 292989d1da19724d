//! Finds installed programs and tables, and reports their modes, groups and file systems.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::sys::statvfs::{FsFlags, statvfs};
use nix::unistd::{Gid, Group};

pub const SET_UID: u32 = 0o4000;
pub const SET_GID: u32 = 0o2000;

/// A file or folder that exists. Symbolic links are followed.
pub struct Installed {
    pub path: PathBuf,
    pub metadata: Metadata,
}

impl Installed {
    pub fn at(path: &Path) -> Option<Self> {
        Some(Self {
            metadata: fs::metadata(path).ok()?,
            path: path.into(),
        })
    }

    /// The program of that name that a player is most likely to run.
    pub fn program(name: &str) -> Option<Self> {
        Self::programs(name).next()
    }

    /// Every program of that name in `PATH` or in a games folder, which root's `PATH` seldom includes.
    pub fn programs(name: &str) -> impl Iterator<Item = Self> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut folders: Vec<PathBuf> = std::env::split_paths(&path).collect();
        let own_path = std::env::current_exe().unwrap_or_default();
        if let Some(own_folder) = own_path.parent() {
            folders.extend([own_folder.to_owned(), own_folder.with_file_name("games")]);
        }
        folders.extend(["/usr/local/games", "/usr/games"].map(PathBuf::from));
        folders
            .into_iter()
            .filter_map(move |folder| Self::at(&folder.join(name)))
            .filter(|found| found.metadata.is_file())
    }

    /// Whether the mode has all of these bits.
    pub fn has_mode(&self, bits: u32) -> bool {
        self.metadata.mode() & bits == bits
    }

    /// The group that a set-gid program runs with.
    pub fn set_gid_group(&self) -> Option<u32> {
        self.has_mode(SET_GID).then(|| self.metadata.gid())
    }

    /// Whether the file system is mounted with `flag`.
    pub fn is_mounted(&self, flag: FsFlags) -> bool {
        statvfs(&self.path).is_ok_and(|disk| disk.flags().contains(flag))
    }

    /// Whether the file system has no space left for ordinary users.
    pub fn is_on_full_disk(&self) -> bool {
        // Some file systems report no sizes at all.
        statvfs(&self.path).is_ok_and(|disk| disk.blocks() > 0 && disk.blocks_available() == 0)
    }
}

/// The group's name, or its number if it has none.
pub fn group_name(id: u32) -> String {
    match Group::from_gid(Gid::from_raw(id)) {
        Ok(Some(group)) => group.name,
        Ok(None) | Err(_) => id.to_string(),
    }
}
