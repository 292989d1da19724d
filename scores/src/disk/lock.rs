//! Whole-file locks with a bounded wait: anyone who can read a file can hold its lock for ever.

use std::fs::File;
use std::io;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::platform::set_record_lock;
use crate::{Error, Notice};

pub const LONGEST_WAIT: Duration = Duration::from_secs(5);
const SILENT_WAIT: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_millis(5);

/// A file takes one kind only: locally the two do not see each other, and over NFS they are the same.
#[derive(Clone, Copy, Debug)]
pub enum LockKind {
    Flock,
    Fcntl,
}

/// What a reader does about a lock that someone else holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    Wait,
    /// Read without it: a game in progress cannot stall.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Access {
    Read,
    Write,
}

/// Held until dropped.
pub struct Lock<'a> {
    file: &'a File,
    kind: LockKind,
}

impl<'a> Lock<'a> {
    /// Takes the lock if it is free. On a disk with no locks it always is: the slight risk of a race
    /// is better than the certain loss of the score.
    pub fn attempt(file: &'a File, kind: LockKind, access: Access) -> io::Result<Option<Self>> {
        // Spelled out, because `File` has methods of the same names.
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
            Err(error) if system::is_unsupported(&error) => Ok(Some(Self { file, kind })),
            Err(error) => Err(error),
        }
    }

    pub fn wait_for(
        file: &'a File,
        path: &Path,
        kind: LockKind,
        access: Access,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let mut notice = Some(Notice::WaitingForLock(path.into()));
        loop {
            match Self::attempt(file, kind, access) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) if start.elapsed() < LONGEST_WAIT => {}
                Ok(None) => return Err(Error::StillLocked(path.into())),
                Err(error) => return Err(Error::Lock(path.into(), error)),
            }
            if let Some(notice) = notice.take_if(|_| start.elapsed() >= SILENT_WAIT) {
                notify(notice);
            }
            sleep(RETRY_INTERVAL);
        }
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // Should this fail, closing the file releases the lock.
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
            // Elsewhere an `fcntl` lock is the process's, and so never in its own way.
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
