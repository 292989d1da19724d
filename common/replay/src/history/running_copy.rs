//! Another process's running copy, as it is found in the history folder.

use std::fs::{self, File, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::str::Split;

use nix::fcntl::{FcntlArg, fcntl};

use super::copy_writer::{NAME_PREFIX, machine_names, write_lock};
use super::disk;
use crate::id::{Id, Reference, RoundName};
use crate::notation::Setup;
use crate::recording::read_bounded;
use crate::recording::running_copy::{self, CONTINUES, ROUND, SINCE};

/// The running copy of a game that is running or was killed, or a sync tool's copy of one.
pub struct RunningCopy {
    pub(super) path: PathBuf,
    file: File,
    metadata: Metadata,
    /// Its text, as it was when the file was found.
    pub(super) contents: Vec<u8>,
    /// Whether it was locked then, and so its game was running.
    pub(super) is_locked: bool,
    /// Several machines may share a home folder, and only this one's locks and process ids can be trusted.
    pub(super) is_from_this_machine: bool,
}

impl RunningCopy {
    /// `None` unless the file can be read, and has both the name and the contents of a running copy.
    pub(super) fn open(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let mut names = machine_in(name)?.zip(machine_names());
        let metadata = fs::symlink_metadata(path).ok().filter(Metadata::is_file)?;
        let mut copy = Self {
            file: File::open(path).ok()?,
            path: path.into(),
            metadata,
            contents: Vec::new(),
            is_locked: false,
            is_from_this_machine: names.any(|(part, ours)| part == ours),
        };
        // A game locks its file before it writes. An empty one is about to be locked, or was left by a kill.
        if copy.metadata.len() == 0 {
            return name.starts_with(NAME_PREFIX).then_some(copy);
        }
        match copy.lock_holder() {
            Ok(holder) => copy.is_locked = holder.is_some(),
            // The disk has no locks, so as with another machine's game, we cannot tell whether it is running.
            Err(_) => copy.is_from_this_machine = false,
        }
        copy.contents = read_bounded(Ok(&copy.file)).ok()?;
        copy.round().map(|_| copy)
    }

    /// The id that the process that holds the lock has in our own PID namespace.
    pub(super) fn lock_holder(&self) -> nix::Result<Option<i32>> {
        let mut lock = write_lock();
        fcntl(&self.file, FcntlArg::F_GETLK(&mut lock))?;
        Ok((lock.l_type == write_lock().l_type).then_some(lock.l_pid))
    }

    pub(super) fn is_own(&self) -> bool {
        disk::is_own(&self.metadata)
    }

    /// Whether its game is presumed dead. Another machine's lock may not be visible here, so that machine's
    /// copy must be a day old. If the game was only paused, it makes a new copy at its next move.
    pub fn is_dead(&self) -> bool {
        !self.is_locked && (self.is_from_this_machine || disk::is_old(&self.metadata))
    }

    /// When its round began, in seconds since 1970.
    pub fn since(&self) -> i64 {
        let since = self.field(SINCE).and_then(|text| text.parse().ok());
        since.unwrap_or(self.metadata.mtime())
    }

    /// The fraction of a second at which it was last written.
    pub(super) fn nanoseconds(&self) -> u32 {
        self.metadata.mtime_nsec() as u32
    }

    /// `None` only if the file is empty.
    pub(super) fn round(&self) -> Option<RoundName> {
        Reference::parse(self.field(ROUND)?).map(RoundName)
    }

    /// The recording that its round is the continuation of, if any.
    pub(super) fn continues(&self) -> Option<Id> {
        Reference::parse(self.field(CONTINUES)?).map(Id)
    }

    /// The name of the game's terminal, if it has one.
    pub fn terminal(&self) -> Option<&str> {
        let terminal = running_copy::fields(&self.contents).next();
        terminal.filter(|name| !name.is_empty())
    }

    /// The game's settings. Any that cannot be read have their default.
    pub fn setup<S: Setup>(&self) -> S {
        let mut setup = S::default();
        for name in S::NAMES {
            let _ = self.field(name).map(|value| setup.set(name, value));
        }
        setup
    }

    /// About how many bytes the game needs to keep its recording.
    pub fn room_needed(&self) -> usize {
        self.contents.len()
    }

    pub(super) fn field(&self, name: &str) -> Option<&str> {
        running_copy::field(&self.contents, name)
    }

    /// Deletes it if it is this user's. Returns whether it did.
    pub fn delete(&self) -> bool {
        self.is_own() && fs::remove_file(&self.path).is_ok()
    }
}

/// If `name` is that of a running copy, the parts of it, which begin with [`machine_names`]. A sync tool
/// may have added to either end of the name.
pub fn machine_in(name: &str) -> Option<Split<'_, char>> {
    let (_, rest) = name.split_once(NAME_PREFIX)?;
    let (host, _) = rest.split_once('-')?;
    (host.len() == 8 && u32::from_str_radix(host, 16).is_ok()).then(|| rest.split('-'))
}
