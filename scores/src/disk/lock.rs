//! Whole-file locks. The wait is bounded, because anyone who can read a file can lock it for ever.

use std::fs::File;
use std::io;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use common::sys::files::{self, set_record_lock};

use super::error::{Error, Notice};

const LONGEST_WAIT: Duration = Duration::from_secs(5);
const SILENT_WAIT: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_millis(5);

/// The system call that locks a file.
///
/// Each format uses only one. On a local Linux disk the two ignore each other, but over NFS and on
/// macOS they conflict, so a process that took both would block itself.
#[derive(Clone, Copy, Debug)]
pub enum LockKind {
    /// `flock(2)`.
    Flock,
    /// An `fcntl(2)` record lock on the whole file.
    Fcntl,
}

/// What a reader does when another process holds the lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockWait {
    /// Wait for a few seconds, and then read without the lock.
    Briefly,
    /// Read at once without the lock, so that a game in progress does not stall.
    Never,
}

/// How a file is opened or locked. `Write` includes reading, and compares as the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Access {
    Read,
    Write,
}

/// A lock that is held until this value is dropped.
pub struct Lock<'a> {
    file: &'a File,
    kind: LockKind,
}

impl<'a> Lock<'a> {
    /// Takes the lock without waiting, or returns `None` if another process holds it.
    ///
    /// This succeeds on a file system that has no locks: a slight risk of a race is better than
    /// certainly losing the score.
    pub fn attempt(file: &'a File, kind: LockKind, access: Access) -> io::Result<Option<Self>> {
        // The trait is named because `File` has inherent methods that would shadow fs2's.
        let result = match (kind, access) {
            (LockKind::Flock, Access::Read) => fs2::FileExt::try_lock_shared(file),
            (LockKind::Flock, Access::Write) => fs2::FileExt::try_lock_exclusive(file),
            (LockKind::Fcntl, Access::Read) => set_record_lock(file, libc::F_RDLCK as _),
            (LockKind::Fcntl, Access::Write) => set_record_lock(file, libc::F_WRLCK as _),
        };
        match result {
            Ok(()) => Ok(Some(Self { file, kind })),
            Err(error) if matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EACCES)) => {
                Ok(None)
            }
            Err(error) if files::is_unsupported(&error) => Ok(Some(Self { file, kind })),
            Err(error) => Err(error),
        }
    }

    /// Waits up to [`LONGEST_WAIT`] for the lock, and notifies the player once if it takes a while.
    pub fn wait_for(
        file: &'a File,
        path: &Path,
        kind: LockKind,
        access: Access,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let mut has_notified = false;
        loop {
            match Self::attempt(file, kind, access) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) if start.elapsed() < LONGEST_WAIT => {}
                Ok(None) => return Err(Error::StillLocked(path.into(), LONGEST_WAIT)),
                Err(error) => return Err(Error::Lock(path.into(), error)),
            }
            if !has_notified && start.elapsed() >= SILENT_WAIT {
                has_notified = true;
                notify(Notice::WaitingForLock(path.into()));
            }
            sleep(RETRY_INTERVAL);
        }
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // If this fails, closing the file releases the lock.
        let _ = match self.kind {
            LockKind::Flock => fs2::FileExt::unlock(self.file),
            LockKind::Fcntl => set_record_lock(self.file, libc::F_UNLCK as _),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_share_and_a_writer_excludes() {
        for kind in [LockKind::Flock, LockKind::Fcntl] {
            // On other systems an `fcntl` lock belongs to the process, so it never conflicts with itself.
            if matches!(kind, LockKind::Fcntl) && !cfg!(target_os = "linux") {
                continue;
            }
            let file = tempfile::NamedTempFile::new().unwrap();
            let (ours, theirs) = (file.reopen().unwrap(), file.reopen().unwrap());
            let is_free = |access| Lock::attempt(&theirs, kind, access).unwrap().is_some();

            let reading = Lock::attempt(&ours, kind, Access::Read).unwrap();
            assert!(is_free(Access::Read) && !is_free(Access::Write));
            drop(reading);
            let writing = Lock::attempt(&ours, kind, Access::Write).unwrap();
            assert!(!is_free(Access::Read));
            drop(writing);
            assert!(is_free(Access::Write));
        }
    }
}
