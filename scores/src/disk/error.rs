//! Errors and warnings about score files. Their `Display` text is what the player sees.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use common::text;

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
    /// The table is over this limit, in bytes.
    TooLarge(PathBuf, usize),
    /// Another process held the lock for all of this time.
    StillLocked(PathBuf, Duration),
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
        let unable =
            |verb, path, error| format!("unable to {verb} {}: {}", quoted(path), reason(error));
        match self {
            Self::Open(path, error) => f.write_str(&unable("open", path, error)),
            Self::Read(path, error) => f.write_str(&unable("read", path, error)),
            Self::Lock(path, error) => f.write_str(&unable("lock", path, error)),
            Self::Write(path, error) => f.write_str(&unable("write", path, error)),
            Self::NotRegular(path) => write!(f, "{} is not a regular file", quoted(path)),
            Self::TooLarge(path, limit) => {
                let (path, limit) = (quoted(path), limit >> 20);
                write!(f, "{path} is too large for a score file (over {limit} MiB)")
            }
            Self::StillLocked(path, wait) => {
                let (path, seconds) = (quoted(path), wait.as_secs());
                write!(f, "{path} is still locked after {seconds} seconds")
            }
            Self::Replaced(path) => write!(f, "{} keeps being replaced", quoted(path)),
            Self::Damaged(path, damage) => write!(f, "{} is damaged: {damage}", quoted(path)),
            Self::BadVariable(name, error) => write!(f, "{name}: {error}"),
            Self::NoHome => f.write_str("no home folder for a personal score file; set HOME"),
            Self::MergeNotAllowed => {
                f.write_str("scorefile merging only allowed for game owner or root")
            }
        }
    }
}

impl From<Error> for common::error::Error {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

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
    /// A damaged personal file was copied to this path, and rewritten with its good entries.
    Repaired(Error, PathBuf),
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
            Self::Repaired(error, copy) => {
                let copy = quoted(copy);
                write!(
                    f,
                    "{error}; it is kept as {copy}, and any good entries are carried over"
                )
            }
        }
    }
}

fn quoted(path: &Path) -> String {
    format!("`{}'", text::printable(path.display()))
}

/// The system's message for `error`, without the " (os error N)" that Rust appends.
fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error")
        .next()
        .unwrap_or_default()
        .to_owned()
}
