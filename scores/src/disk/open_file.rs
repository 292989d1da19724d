//! One open score file, as bytes.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use common::sys::files;
use nix::unistd::{self, AccessFlags};

use super::error::{Error, Notice};
use super::lock::{Access, Lock, LockKind, LockWait};
use super::{links, rewrite};

/// The size in bytes of the largest table that is read or written.
const MAX_TABLE_SIZE: usize = 16 << 20;
/// The largest table must still open when a recovery copy follows it.
const MAX_FILE_SIZE: usize = MAX_TABLE_SIZE + (512 << 10);

/// Which symbolic links to follow.
#[derive(Clone, Copy, Debug)]
pub enum FollowLinks {
    All,
    /// Only links that nobody but root could have made.
    OnlyRoots,
}

/// An open regular file of acceptable size, and the path by which it was opened.
pub struct OpenFile {
    file: File,
    path: PathBuf,
}

impl OpenFile {
    pub fn open(path: &Path, access: Access, links: FollowLinks) -> Result<Self, Error> {
        Self::open_with(
            OpenOptions::new().write(access == Access::Write),
            path,
            links,
        )
    }

    pub fn create(path: &Path, mode: u32) -> Result<Self, Error> {
        Self::open_with(
            OpenOptions::new().write(true).create(true).mode(mode),
            path,
            FollowLinks::All,
        )
    }

    fn open_with(
        options: &mut OpenOptions,
        path: &Path,
        links: FollowLinks,
    ) -> Result<Self, Error> {
        // Opening a FIFO must not block, and a terminal must not become the controlling terminal.
        const FLAGS: libc::c_int = libc::O_NONBLOCK | libc::O_NOCTTY;
        let opened = match links {
            FollowLinks::All => options.read(true).custom_flags(FLAGS).open(path),
            FollowLinks::OnlyRoots => links::follow_trusted(path).and_then(|target| {
                options
                    .read(true)
                    .custom_flags(FLAGS | libc::O_NOFOLLOW)
                    .open(target)
            }),
        };
        let file = opened.map_err(|error| match error.raw_os_error() {
            Some(libc::EISDIR | libc::ENXIO) => Error::NotRegular(path.into()),
            _ => Error::Open(path.into(), error),
        })?;
        let metadata = file
            .metadata()
            .map_err(|error| Error::Read(path.into(), error))?;
        if !metadata.is_file() {
            return Err(Error::NotRegular(path.into()));
        }
        if metadata.len() > MAX_FILE_SIZE as u64 {
            return Err(Error::TooLarge(path.into(), MAX_TABLE_SIZE));
        }
        Ok(Self {
            file,
            path: path.into(),
        })
    }

    /// Refuses a table over [`MAX_TABLE_SIZE`].
    ///
    /// Opening accepts a slightly larger file, because the excess may be the recovery copy of an
    /// interrupted save. Such a file has to be read to find out.
    pub fn check_size(&self) -> Result<(), Error> {
        match self.file.metadata() {
            Ok(metadata) if metadata.len() > MAX_TABLE_SIZE as u64 => self.contents().map(drop),
            _ => Ok(()),
        }
    }

    /// Whether the path still leads to this file. A score saved to a deleted or replaced file is
    /// lost.
    pub fn is_in_place(&self) -> bool {
        let identity = |metadata: &Metadata| (metadata.dev(), metadata.ino());
        self.file
            .metadata()
            .is_ok_and(|open| match fs::metadata(&self.path) {
                Ok(named) => identity(&named) == identity(&open),
                // The folder may be searchable only by the group that the process has given up.
                Err(error) => error.kind() == io::ErrorKind::PermissionDenied && open.nlink() > 0,
            })
    }

    /// Reads the whole file, under a shared lock if possible.
    pub fn read(
        &self,
        kind: LockKind,
        wait: LockWait,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<Vec<u8>, Error> {
        // Read even if the lock cannot be had: a slightly stale listing is better than none.
        let _lock = match wait {
            LockWait::Briefly => {
                Lock::wait_for(&self.file, &self.path, kind, Access::Read, notify).ok()
            }
            LockWait::Never => Lock::attempt(&self.file, kind, Access::Read).ok().flatten(),
        };
        self.contents()
    }

    /// Locks the file for a rewrite and reads it. Fails if it was replaced during the wait.
    pub fn lock(
        &self,
        kind: LockKind,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<LockedFile<'_>, Error> {
        let lock = Lock::wait_for(&self.file, &self.path, kind, Access::Write, notify)?;
        if !self.is_in_place() {
            return Err(Error::Replaced(self.path.clone()));
        }
        Ok(LockedFile {
            contents: self.contents()?,
            file: self,
            _lock: lock,
        })
    }

    fn contents(&self) -> Result<Vec<u8>, Error> {
        (&self.file)
            .rewind()
            .map_err(|error| Error::Read(self.path.clone(), error))?;
        read_bounded(&self.file, &self.path)
    }
}

/// Fails if the user could not create a file at `path`. Nothing is created.
pub fn check_creatable(path: &Path) -> Result<(), Error> {
    // Creating a file through a dangling symbolic link creates the link's target.
    let target = match fs::read_link(path) {
        Ok(target) => links::folder_of(path).join(target),
        Err(_) => path.to_owned(),
    };
    unistd::access(
        links::folder_of(&target),
        AccessFlags::W_OK | AccessFlags::X_OK,
    )
    .map_err(|error| Error::Open(path.into(), error.into()))
}

/// Reads a stream to its end, and fails if it holds a table over [`MAX_TABLE_SIZE`].
pub fn read_bounded(stream: impl Read, path: &Path) -> Result<Vec<u8>, Error> {
    // There is room for any ordinary table, so that one call reads it.
    let mut contents = Vec::with_capacity(16 << 10);
    stream
        .take(MAX_FILE_SIZE as u64 + 1)
        .read_to_end(&mut contents)
        .map_err(|error| Error::Read(path.into(), error))?;
    if contents.len() > MAX_TABLE_SIZE && rewrite::table_in(&contents).len() > MAX_TABLE_SIZE {
        return Err(Error::TooLarge(path.into(), MAX_TABLE_SIZE));
    }
    Ok(contents)
}

/// A file under an exclusive lock, and what it held when the lock was taken.
pub struct LockedFile<'a> {
    pub contents: Vec<u8>,
    file: &'a OpenFile,
    _lock: Lock<'a>,
}

impl LockedFile<'_> {
    /// Replaces the file's table. After an error the file holds the table that it held before.
    pub fn replace(&self, table: &[u8]) -> Result<(), Error> {
        let OpenFile { file, path } = self.file;
        let peak = rewrite::peak_length(rewrite::table_in(&self.contents), table);
        if table.len() > MAX_TABLE_SIZE || peak > MAX_FILE_SIZE {
            return Err(Error::TooLarge(path.clone(), MAX_TABLE_SIZE));
        }
        files::survive_file_size_limit();
        rewrite::replace(&mut &*file, &self.contents, table)
            .map_err(|error| Error::Write(path.clone(), error))
    }

    /// Copies the file to one that ends in `.damaged`, and returns the copy's path. Unlike
    /// renaming, this keeps the file's owner, and running games still have the right file open.
    pub fn copy_aside(&self) -> Result<PathBuf, Error> {
        let name = self.unused_damaged_name();
        let failed = |error| Error::Write(name.clone(), error);
        let metadata = self.file.file.metadata().map_err(failed)?;
        let mut options = OpenOptions::new();
        options
            .write(true)
            .create_new(true)
            .mode(metadata.mode() & 0o644);
        let mut copy = options.open(&name).map_err(failed)?;
        // Only root may change the owner. Anyone else keeps the copy as their own.
        let _ = fchown(&copy, Some(metadata.uid()), Some(metadata.gid()));
        files::survive_file_size_limit();
        let written = copy
            .write_all(&self.contents)
            .and_then(|()| files::sync(&copy))
            .and_then(|()| files::sync(&File::open(links::folder_of(&name))?));
        if let Err(error) = written {
            let _ = fs::remove_file(&name);
            return Err(failed(error));
        }
        Ok(name)
    }

    /// The first unused path among `FILE.damaged`, `FILE.damaged.1` and so on.
    fn unused_damaged_name(&self) -> PathBuf {
        let with_suffix = |suffix| {
            let mut name = self.file.path.clone().into_os_string();
            name.push(suffix);
            PathBuf::from(name)
        };
        let (mut name, mut number) = (with_suffix(".damaged".to_owned()), 0);
        while name.symlink_metadata().is_ok() {
            number += 1;
            name = with_suffix(format!(".damaged.{number}"));
        }
        name
    }
}
