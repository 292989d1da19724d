//! Errors and warnings about score files. Their `Display` text is what the player sees.

use std::fmt;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::{lock, open_file};
use crate::sys::names;

/// Why a score file could not be used.
#[derive(Debug)]
pub enum Error {
    /// The file could not be opened or created.
    Open(PathBuf, io::Error),
    /// The file could not be read.
    Read(PathBuf, io::Error),
    /// The locking call itself failed.
    Lock(PathBuf, io::Error),
    /// The file could not be written, and holds what it held before.
    Write(PathBuf, io::Error),
    /// The path leads to a folder, a FIFO, a socket or a device.
    NotRegular(PathBuf),
    /// The table is over the size limit.
    TooLarge(PathBuf),
    /// Another process held the lock for too long.
    StillLocked(PathBuf),
    /// The file was replaced each time that it was locked.
    Replaced(PathBuf),
    /// The file is not a valid table, for the reason given.
    Damaged(PathBuf, String),
    /// The file that this environment variable names cannot hold scores.
    BadVariable(&'static str, Box<Error>),
    /// A personal file is needed, but the user has no home folder.
    NoHome,
    /// The user may not write the table that a merge would change.
    MergeNotAllowed,
    /// The program is installed set-uid root.
    SetUidRoot,
    /// The set-gid or set-uid rights could not be given up.
    KeptPrivilege(io::Error),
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Open(path, error) => {
                write!(f, "unable to open {}: {}", quoted(path), reason(error))
            }
            Self::Read(path, error) => {
                write!(f, "unable to read {}: {}", quoted(path), reason(error))
            }
            Self::Lock(path, error) => {
                write!(f, "unable to lock {}: {}", quoted(path), reason(error))
            }
            Self::Write(path, error) => {
                write!(f, "unable to write {}: {}", quoted(path), reason(error))
            }
            Self::NotRegular(path) => write!(f, "{} is not a regular file", quoted(path)),
            Self::TooLarge(path) => {
                write!(
                    f,
                    "{} is too large for a score file (over {} MiB)",
                    quoted(path),
                    open_file::MAX_TABLE_SIZE >> 20
                )
            }
            Self::StillLocked(path) => {
                write!(
                    f,
                    "{} is still locked after {} seconds",
                    quoted(path),
                    lock::LONGEST_WAIT.as_secs()
                )
            }
            Self::Replaced(path) => write!(f, "{} keeps being replaced", quoted(path)),
            Self::Damaged(path, damage) => write!(f, "{} is damaged: {damage}", quoted(path)),
            Self::BadVariable(name, error) => write!(f, "{name}: {error}"),
            Self::NoHome => f.write_str("no home folder for a personal score file; set HOME"),
            Self::MergeNotAllowed => {
                f.write_str("scorefile merging only allowed for game owner or root")
            }
            Self::SetUidRoot => {
                f.write_str("refusing to run set-uid root; install it set-gid games")
            }
            Self::KeptPrivilege(error) => {
                write!(f, "unable to give up privileges: {}", reason(error))
            }
        }
    }
}

impl std::error::Error for Error {}

/// A warning for the player. The operation that gave it goes on.
#[derive(Debug)]
pub enum Notice {
    /// Another process has held this file's lock for a second.
    WaitingForLock(PathBuf),
    /// The file is unusual in the way described, but no entry was lost.
    Odd(PathBuf, String),
    /// A listing lacks some or all of a file's entries.
    Unlisted(Error),
    /// The site-wide file could not be updated, so the score goes to the personal file.
    SavingPersonally(Error),
    /// A damaged personal file was renamed to this path.
    SetAside(Error, PathBuf),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WaitingForLock(path) => write!(f, "waiting for the lock on {}", quoted(path)),
            Self::Odd(path, warning) => write!(f, "{}: {warning}", quoted(path)),
            Self::Unlisted(error) => error.fmt(f),
            Self::SavingPersonally(error) => {
                write!(f, "{error}; using your personal score file instead")
            }
            Self::SetAside(error, path) => write!(f, "{error}; it is kept as {}", quoted(path)),
        }
    }
}

fn quoted(path: &Path) -> String {
    format!(
        "`{}'",
        String::from_utf8_lossy(&names::printable(path.as_os_str().as_bytes()))
    )
}

/// The system's message for `error`, without the " (os error N)" that Rust appends.
fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error")
        .next()
        .unwrap_or_default()
        .to_owned()
}
