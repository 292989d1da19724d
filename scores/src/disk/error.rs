//! What can go wrong with a score file, in words for the player.

use std::fmt;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::{file, lock, names};

#[derive(Debug)]
pub enum Error {
    Open(PathBuf, io::Error),
    Read(PathBuf, io::Error),
    Lock(PathBuf, io::Error),
    Write(PathBuf, io::Error),
    NotRegular(PathBuf),
    TooLarge(PathBuf),
    StillLocked(PathBuf),
    Replaced(PathBuf),
    Damaged(PathBuf, String),
    /// The file that this variable names can never hold scores.
    BadVariable(&'static str, Box<Error>),
    NoHome,
    MergeNotAllowed,
    SetUidRoot,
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
                    file::LARGEST >> 20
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

/// Something that the player should be told, though the work goes on.
#[derive(Debug)]
pub enum Notice {
    WaitingForLock(PathBuf),
    Odd(PathBuf, String),
    /// A listing lacks some or all of a file.
    Unlisted(Error),
    /// The site-wide file could not take the score.
    SavingPersonally(Error),
    /// A damaged personal file now has this other name.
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

/// The system's own words, without the number that Rust adds.
fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error")
        .next()
        .unwrap_or_default()
        .to_owned()
}
