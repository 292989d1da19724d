//! Errors and warnings about score files. Their `Display` text is what the player sees.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use common::error::reason;
use common::text;

/// Why a score file could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file could not be opened or created.
    #[error("unable to open {}: {}", quoted(.0), reason(.1))]
    Open(PathBuf, io::Error),
    /// The file could not be read.
    #[error("unable to read {}: {}", quoted(.0), reason(.1))]
    Read(PathBuf, io::Error),
    /// The locking call itself failed.
    #[error("unable to lock {}: {}", quoted(.0), reason(.1))]
    Lock(PathBuf, io::Error),
    /// The file could not be written, and holds what it held before.
    #[error("unable to write {}: {}", quoted(.0), reason(.1))]
    Write(PathBuf, io::Error),
    /// The path leads to a folder, a FIFO, a socket or a device.
    #[error("{} is not a regular file", quoted(.0))]
    NotRegular(PathBuf),
    /// The table is over this limit, in bytes.
    #[error("{} is too large for a score file (over {} MiB)", quoted(.0), .1 >> 20)]
    TooLarge(PathBuf, usize),
    /// Another process held the lock for all of this time.
    #[error("{} is still locked after {} seconds", quoted(.0), .1.as_secs())]
    StillLocked(PathBuf, Duration),
    /// The file was replaced each time that it was locked.
    #[error("{} keeps being replaced", quoted(.0))]
    Replaced(PathBuf),
    /// The file is not a valid table, for the reason given.
    #[error("{} is damaged: {}", quoted(.0), .1)]
    Damaged(PathBuf, String),
    /// The file that this environment variable names cannot hold scores.
    #[error("{0}: {1}")]
    BadVariable(&'static str, Box<Error>),
    /// A personal file is needed, but the user has no home folder.
    #[error("no home folder for a personal score file; set HOME")]
    NoHome,
    /// The user may not write the table that a merge would change.
    #[error("scorefile merging only allowed for game owner or root")]
    MergeNotAllowed,
}

impl Error {
    pub(crate) fn is_missing_file(&self) -> bool {
        matches!(self, Self::Open(_, error) if error.kind() == io::ErrorKind::NotFound)
    }

    pub(crate) fn is_forbidden(&self) -> bool {
        use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
        matches!(self, Self::Open(_, error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem))
    }
}

impl From<Error> for common::error::Error {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

/// A warning for the player. The operation that gave it goes on.
#[derive(Debug, thiserror::Error)]
pub enum Notice {
    /// Another process has held this file's lock for a second.
    #[error("waiting for the lock on {}", quoted(.0))]
    WaitingForLock(PathBuf),
    /// The file is unusual in the way described, but no entry was lost.
    #[error("{}: {}", quoted(.0), .1)]
    Odd(PathBuf, String),
    /// A listing lacks some or all of a file's entries.
    #[error("{0}")]
    Unlisted(Error),
    /// The site-wide file could not be updated, so the score goes to the personal file.
    #[error("{0}; using your personal score file instead")]
    SavingPersonally(Error),
    /// A damaged personal file was copied to this path, and rewritten with its good entries.
    #[error("{}; it is kept as {}, and any good entries are carried over", .0, quoted(.1))]
    Repaired(Error, PathBuf),
}

fn quoted(path: &Path) -> String {
    format!("`{}'", text::printable(path.display()))
}
