//! Another process's marker, as it is found in the history folder.

use std::fs::{self, File, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::str::Split;

use common::sys::clock;
use nix::fcntl::{FcntlArg, fcntl};
use nix::unistd;

use super::marker::{NAME_PREFIX, machine_names, write_lock};
use crate::id::Id;
use crate::recording::{read_bounded, running_copy};

/// The marker of a game that is running or was killed, or a sync tool's copy of one.
pub struct FoundMarker {
    pub path: PathBuf,
    file: File,
    metadata: Metadata,
    /// The running copy, as it was when the marker was found.
    pub(super) contents: Vec<u8>,
    /// Whether it was locked then.
    pub(super) is_running: bool,
    /// Several machines may share a home folder, and only this one's locks and process ids can be trusted.
    pub(super) is_from_this_machine: bool,
}

impl FoundMarker {
    /// `None` unless `path` is a regular file that can be read and has a marker's name.
    pub(super) fn open(path: &Path) -> Option<Self> {
        let metadata = fs::symlink_metadata(path).ok().filter(Metadata::is_file)?;
        let mut names = machine_in_name(path)?.zip(machine_names());
        let mut marker = Self {
            path: path.into(),
            file: File::open(path).ok()?,
            metadata,
            contents: Vec::new(),
            is_running: false,
            is_from_this_machine: names.any(|(part, ours)| part == ours),
        };
        match marker.lock_holder() {
            Ok(holder) => marker.is_running = holder.is_some(),
            // The disk has no locks, so as with another machine's game, we cannot tell whether it is running.
            Err(_) => marker.is_from_this_machine = false,
        }
        // A game locks its marker before it writes, so the lock of one that was empty says nothing.
        if marker.metadata.len() > 0 {
            marker.contents = read_bounded(Ok(&marker.file)).ok()?;
        }
        Some(marker)
    }

    /// The id that the process that holds the lock has in our own PID namespace.
    pub(super) fn lock_holder(&self) -> nix::Result<Option<i32>> {
        let mut lock = write_lock();
        fcntl(&self.file, FcntlArg::F_GETLK(&mut lock))?;
        Ok((lock.l_type == write_lock().l_type).then_some(lock.l_pid))
    }

    /// Whether it belongs to this user. Nobody else's is converted or deleted, even by root.
    pub(super) fn is_own(&self) -> bool {
        self.metadata.uid() == unistd::getuid().as_raw()
    }

    /// Whether its game is presumed dead. Another machine's lock may not be visible here, so that
    /// machine's marker must be a day old. If it was only paused, it makes a new marker at its next move.
    pub fn is_dead(&self) -> bool {
        const DAY: i64 = 24 * 60 * 60;
        !self.is_running
            && (self.is_from_this_machine || clock::now() - self.metadata.mtime() > DAY)
    }

    /// When its round began, in seconds since 1970.
    pub fn since(&self) -> i64 {
        let since = self
            .field(running_copy::SINCE)
            .and_then(|text| text.parse().ok());
        since.unwrap_or(self.metadata.mtime())
    }

    /// The fraction of a second at which it was last written.
    pub(super) fn nanoseconds(&self) -> u32 {
        self.metadata.mtime_nsec() as u32
    }

    /// The name of its round. The markers of earlier releases have none.
    pub fn round(&self) -> Option<Id> {
        Id::parse(self.field(running_copy::ROUND)?)
    }

    pub(super) fn field(&self, name: &str) -> Option<&str> {
        running_copy::field(&self.contents, name)
    }

    /// Deletes it if it is this user's. Returns whether it did.
    pub fn delete(&self) -> bool {
        self.is_own() && fs::remove_file(&self.path).is_ok()
    }
}

pub fn has_marker_name(path: &Path) -> bool {
    machine_in_name(path).is_some()
}

/// If `path` has a marker's name, the parts of it, which begin with [`machine_names`]. A sync tool may
/// have added to either end of the name.
fn machine_in_name(path: &Path) -> Option<Split<'_, char>> {
    let (_, rest) = path.file_name()?.to_str()?.split_once(NAME_PREFIX)?;
    let (host, _) = rest.split_once('-')?;
    (host.len() == 8 && u32::from_str_radix(host, 16).is_ok()).then(|| rest.split('-'))
}
