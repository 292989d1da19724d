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
    pub(super) round: RoundName,
    /// Whether it was locked then, and so its game was running.
    pub(super) is_locked: bool,
    /// Several machines may share a home folder, and only this one's locks and process ids can be trusted.
    is_from_this_machine: bool,
}

impl RunningCopy {
    /// `None` unless the file can be read, and has both the name and the contents of a running copy.
    pub(super) fn open(path: &Path) -> Option<Self> {
        let mut names = copy_name_parts(path.file_name()?.to_str()?)?.zip(machine_names());
        let metadata = fs::symlink_metadata(path).ok().filter(Metadata::is_file)?;
        let file = File::open(path).ok()?;
        // The lock is looked at first: once it is gone, the contents are final.
        let (holder, contents) = (lock_holder(&file), read_bounded(Ok(&file)).ok()?);
        Some(Self {
            path: path.into(),
            file,
            metadata,
            round: RoundName(Reference::parse(running_copy::field(&contents, ROUND)?)?),
            contents,
            is_locked: matches!(holder, Ok(Some(_))),
            // On a disk without locks, as with another machine's game, we cannot tell whether it is running.
            is_from_this_machine: holder.is_ok() && names.any(|(part, ours)| part == ours),
        })
    }

    /// `None` if the game has ended, or is out of reach. The kernel gives an id of 0 or less for a
    /// process in a PID namespace that we cannot see into.
    pub fn process_id(&self) -> Option<i32> {
        let holder = lock_holder(&self.file).ok()?;
        holder.filter(|&id| id > 0 && self.is_from_this_machine)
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

    /// How far into the second `played` it was last written.
    pub(super) fn nanoseconds(&self, played: Option<i64>) -> u32 {
        // Files are dated by a coarser clock, which may still have been in the second before.
        if played.is_some_and(|played| self.metadata.mtime() < played) {
            return 0;
        }
        self.metadata.mtime_nsec() as u32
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

/// The id that the process that holds the lock on `file` has in our own PID namespace.
fn lock_holder(file: &File) -> nix::Result<Option<i32>> {
    let mut lock = write_lock();
    fcntl(file, FcntlArg::F_GETLK(&mut lock))?;
    Ok((lock.l_type == write_lock().l_type).then_some(lock.l_pid))
}

/// If `name` is that of a running copy, the parts of it, which begin with [`machine_names`]. A sync tool
/// may have added to either end of the name.
pub fn copy_name_parts(name: &str) -> Option<Split<'_, char>> {
    let (_, rest) = name.split_once(NAME_PREFIX)?;
    let (host, _) = rest.split_once('-')?;
    (host.len() == 8 && u32::from_str_radix(host, 16).is_ok()).then(|| rest.split('-'))
}
